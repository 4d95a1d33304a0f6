/* Fields are encoded as codec.h says, in the order in which snapshot.c visits them.
 *
 *   snapshot  format, rules text, seat count, the body, the count of the hand's moves, each move
 *   entry     format, seat, cause, the move; for a person's move, the hash of what they sent
 *
 * A hand is stored as its seeds and its moves, never as the game's state, and is played again when
 * it is read. The move that ends a hand is stored in a snapshot, so an entry never settles scores.
 */
#include "table/stored.h"

#include "table/hand.h"
#include "table/move_log.h"
#include "table/snapshot.h"

static void visit_entry(struct codec *codec, table_move *move, char text[PZ_MOVE_MAX], int seats) {
    codec_int(codec, &move->seat, 0, seats - 1);
    move->cause = (move_cause)codec_number(codec, move->cause, BY_PERSON, BY_BOT);
    codec_text(codec, text, PZ_MOVE_MAX);
    if (move->cause == BY_PERSON)
        snapshot_visit_hash(codec, &move->request_hash);
}

static bool visit_format(struct codec *codec, pz_error *error) {
    codec->format = (int)codec_number(codec, STORED_FORMAT, 1, INT32_MAX);
    if (codec->format > STORED_FORMAT)
        return pz_fail(error, PZ_BAD_ARGUMENT, "it has format %d, from a newer paizhuo",
                       codec->format);
    return true;
}

void stored_write_snapshot(struct table *table, pz_buffer *out) {
    struct codec codec = {.out = out};
    const table_hand *hand = &table->hand;
    visit_format(&codec, NULL);
    codec_text(&codec, table->rules_text, RULES_TEXT_MAX);
    codec_int(&codec, &table->plan.seats, 1, PZ_SEATS_MAX);
    snapshot_visit_body(&codec, table);
    codec_number(&codec, hand->seq, 0, PZ_MOVES_MAX);
    int seat = 0;
    char move[PZ_MOVE_MAX];
    for (size_t at = 0; move_log_next(table, &at, &seat, move);) {
        codec_number(&codec, seat, 0, PZ_SEATS_MAX - 1);
        codec_text(&codec, move, sizeof move);
    }
}

void stored_write_move(struct table *table, pz_buffer *out) {
    struct codec codec = {.out = out};
    table_move move = table->last_move;
    char text[PZ_MOVE_MAX] = "";
    move_log_next(table, &move.log_at, &move.seat, text);
    visit_format(&codec, NULL);
    visit_entry(&codec, &move, text, table->plan.seats);
}

static bool intact(const struct codec *codec, pz_error *error) {
    return !codec->damaged || pz_fail(error, PZ_BAD_ARGUMENT, "its bytes are damaged");
}

static bool whole(struct codec *codec, pz_error *error) {
    codec->damaged |= codec->at != codec->end;
    return intact(codec, error);
}

static bool play_again(struct codec *codec, struct table *table, pz_error *error) {
    int count = (int)codec_number(codec, 0, 0, PZ_MOVES_MAX);
    if (!intact(codec, error) || (table->hand.number > 0 && !hand_deal_cards(table, error)))
        return false;
    for (int i = 0; i < count; i++) {
        char move[PZ_MOVE_MAX];
        int seat = (int)codec_number(codec, 0, 0, table->plan.seats - 1);
        codec_text(codec, move, sizeof move);
        if (!intact(codec, error) || !hand_replay_move(table, seat, move, error))
            return false;
    }
    return true;
}

/* What the rest of the table's code takes for granted. */
static bool consistent(const struct table *table, pz_error *error) {
    bool fits = table->stand_in == NO_SEAT || seat_has_person(&table->seats[table->stand_in]);
    fits &= table->playing || !table->hand.movers;
    for (int s = 0; s < table->plan.seats && table->hand.movers; s++)
        fits &= !pz_seat_in(table->hand.dealt_in, s) || table->parts[s].person.bot ||
                table_plays_own_part(table, s);
    return fits || pz_fail(error, PZ_BAD_ARGUMENT, "its seats do not fit its match");
}

struct table *stored_read_snapshot(uint32_t code, const char *bytes, size_t length,
                                   pz_error *error) {
    struct codec codec = {.at = bytes, .end = bytes + length};
    char rules_text[RULES_TEXT_MAX];
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    const pz_game_type *game;
    if (!visit_format(&codec, error))
        return NULL;
    codec_text(&codec, rules_text, sizeof rules_text);
    if (!intact(&codec, error) || !rules_text_read(rules_text, &game, rules, error))
        return NULL;
    int seats = (int)codec_number(&codec, 0, game->min_seats, game->max_seats);
    const pz_form *form = intact(&codec, error) ? pz_form_of(game, rules, seats, error) : NULL;
    if (!form)
        return NULL;
    struct table *table = table_allocate();
    if (!table || !table_furnish(table, form, rules, rules_text, seats)) {
        table_free(table);
        pz_set_error(error, PZ_NO_MEMORY, "out of memory");
        return NULL;
    }
    table->code = code;
    if (codec.format == 1)
        snapshot_read_format_1(&codec, table);
    else
        snapshot_visit_body(&codec, table);
    if (play_again(&codec, table, error) && whole(&codec, error) && consistent(table, error))
        return table;
    table_free(table);
    return NULL;
}

bool stored_read_move(struct table *table, const char *bytes, size_t length, pz_error *error) {
    struct codec codec = {.at = bytes, .end = bytes + length};
    table_move move = {0};
    char text[PZ_MOVE_MAX];
    if (!visit_format(&codec, error))
        return false;
    visit_entry(&codec, &move, text, table->plan.seats);
    unsigned changes = table->changes;
    if (!whole(&codec, error) ||
        !hand_apply_move(table, move.seat, text, move.cause, move.request_hash, error))
        return false;
    table->changes = changes;
    return table->hand.movers || pz_fail(error, PZ_BAD_ARGUMENT, "an entry ends its hand");
}
