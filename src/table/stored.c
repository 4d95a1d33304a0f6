/* Format 1. Fields are encoded as codec.h says, in the order in which this file visits them.
 *
 *   snapshot  format, rules text, seat count, the table, each seat, the latest hand, its moves
 *   entry     format, seat, cause, the move; for a person's move, the hash of what they sent
 *
 * A hand is stored as its seeds and its moves, never as the game's state, and is played again when
 * it is read. The move that ends a hand is stored in a snapshot, so an entry never settles scores.
 * To add a field, raise STORED_FORMAT and visit the field only from that format on. */
#include "table/stored.h"

#include "table/codec.h"

#define SCORE_MAX ((INT64_C(1) << 53) - 1)

static void visit_person(struct codec *codec, person *who) {
    codec_bytes(codec, who->id, sizeof who->id);
    codec_text(codec, who->name, sizeof who->name);
}

static void visit_hash(struct codec *codec, uint64_t *hash) {
    *hash = (uint64_t)codec_number(codec, (int64_t)*hash, INT64_MIN, INT64_MAX);
}

static void visit_table(struct codec *codec, struct table *table) {
    codec_bytes(codec, table->id, sizeof table->id);
    codec_text(codec, table->plan.name, sizeof table->plan.name);
    codec_int(codec, &table->plan.hands, 1, PZ_HANDS_MAX);
    codec_int(codec, &table->plan.turn_seconds, TURN_SECONDS_MIN, TURN_SECONDS_MAX);
    codec_flag(codec, &table->plan.unlisted);
    codec_flag(codec, &table->plan.quick);
    codec_bytes(codec, table->host, sizeof table->host);
    codec_flag(codec, &table->locked);
    codec_flag(codec, &table->joinable);
    codec_flag(codec, &table->has_password);
    if (table->has_password) {
        codec_bytes(codec, table->password_hash.bytes, FAIR_HASH_SIZE);
        codec_bytes(codec, table->invite, sizeof table->invite);
    }
    codec_flag(codec, &table->playing);
    codec_flag(codec, &table->has_match);
    codec_bytes(codec, table->match_id, sizeof table->match_id);
    codec_int(codec, &table->hands_played, 0, PZ_HANDS_MAX);
    codec_int(codec, &table->leaver_count, 0, LEAVERS_KEPT);
    for (table_leaver *each = table->leavers; each < table->leavers + table->leaver_count; each++) {
        codec_bytes(codec, each->id, sizeof each->id);
        each->score = codec_number(codec, each->score, -SCORE_MAX, SCORE_MAX);
    }
    table->deal.number = (uint32_t)codec_number(codec, table->deal.number, 0, UINT32_MAX);

    /* A deal under way cannot be taken up again, so it is stored as already voided. */
    int voided = table->voided_deals + (table->deal.step != DEAL_NONE);
    codec_int(codec, &voided, 0, INT32_MAX / 2);
    if (!codec->out)
        table->voided_deals = voided;
}

static void visit_seat(struct codec *codec, table_seat *seat) {
    codec_flag(codec, &seat->taken);
    if (!seat->taken)
        return;
    visit_person(codec, &seat->person);
    seat->score = codec_number(codec, seat->score, -SCORE_MAX, SCORE_MAX);
    codec_flag(codec, &seat->bot);
    codec_flag(codec, &seat->ready);
    codec_flag(codec, &seat->auto_play);
    codec_flag(codec, &seat->leaving);
    seat->level = (uint8_t)codec_number(codec, seat->level, PZ_LEVEL_RANDOM, PZ_LEVEL_HARD);
    seat->timeouts = (uint8_t)codec_number(codec, seat->timeouts, 0, INT8_MAX);
    seat->last_act.turn = codec_number(codec, seat->last_act.turn, 0, INT64_MAX);
    visit_hash(codec, &seat->last_act.request_hash);
    codec_int(codec, &seat->last_act.seq, 0, PZ_MOVES_MAX);
}

static void visit_hand(struct codec *codec, struct table *table) {
    table_hand *hand = &table->hand;
    hand->number = (uint32_t)codec_number(codec, hand->number, 0, table->deal.number);
    if (hand->number == 0)
        return;
    int seats = table->plan.seats;
    codec_bytes(codec, hand->id, sizeof hand->id);
    codec_flag(codec, &hand->in_this_match);
    hand->setup.banker = (int8_t)codec_number(codec, hand->setup.banker, NO_SEAT, seats - 1);
    hand->setup.passed_out = (uint8_t)codec_number(codec, hand->setup.passed_out, 0, UINT8_MAX);
    codec_bytes(codec, hand->server_seed.bytes, FAIR_HASH_SIZE);
    hand->dealt_in = (pz_seat_set)codec_number(codec, hand->dealt_in, 1, (1 << seats) - 1);
    hand->seeded = (pz_seat_set)codec_number(codec, hand->seeded, 0, hand->dealt_in);
    codec->damaged |= (hand->seeded & ~hand->dealt_in) != 0;
    for (int s = 0; s < seats; s++) {
        if (pz_seat_in(hand->dealt_in, s)) {
            visit_person(codec, &table->seats[s].dealt.person);
            codec_flag(codec, &table->seats[s].dealt.bot);
        }
        if (pz_seat_in(hand->seeded, s))
            codec_bytes(codec, table->seats[s].dealt.seed.bytes, FAIR_HASH_SIZE);
    }
}

static void visit_body(struct codec *codec, struct table *table) {
    visit_table(codec, table);
    for (int s = 0; s < table->plan.seats; s++)
        visit_seat(codec, &table->seats[s]);
    visit_hand(codec, table);
}

static void visit_entry(struct codec *codec, table_move *move, int seats) {
    codec_int(codec, &move->seat, 0, seats - 1);
    move->cause = (move_cause)codec_number(codec, move->cause, BY_PERSON, BY_BOT);
    codec_text(codec, move->text, sizeof move->text);
    if (move->cause == BY_PERSON)
        visit_hash(codec, &move->request_hash);
}

static bool visit_format(struct codec *codec, pz_error *error) {
    int64_t format = codec_number(codec, STORED_FORMAT, 1, INT32_MAX);
    if (format > STORED_FORMAT)
        return pz_fail(error, PZ_BAD_ARGUMENT, "it has format %d, from a newer paizhuo",
                       (int)format);
    return true;
}

void stored_write_snapshot(struct table *table, pz_buffer *out) {
    struct codec codec = {.out = out};
    const table_hand *hand = &table->hand;
    visit_format(&codec, NULL);
    codec_text(&codec, table->rules_text, RULES_TEXT_MAX);
    codec_int(&codec, &table->plan.seats, 1, PZ_SEATS_MAX);
    visit_body(&codec, table);
    codec_number(&codec, hand->seq, 0, PZ_MOVES_MAX);
    int seat = 0;
    char move[PZ_MOVE_MAX];
    for (size_t at = 0; table_next_logged_move(table, &at, &seat, move);) {
        codec_number(&codec, seat, 0, PZ_SEATS_MAX - 1);
        codec_text(&codec, move, sizeof move);
    }
}

void stored_write_move(struct table *table, pz_buffer *out) {
    struct codec codec = {.out = out};
    visit_format(&codec, NULL);
    visit_entry(&codec, &table->last_move, table->plan.seats);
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
    if (!intact(codec, error) || (table->hand.number > 0 && !table_deal_cards(table, error)))
        return false;
    for (int i = 0; i < count; i++) {
        char move[PZ_MOVE_MAX];
        char exact[PZ_MOVE_MAX];
        int seat = (int)codec_number(codec, 0, 0, table->plan.seats - 1);
        codec_text(codec, move, sizeof move);
        if (!intact(codec, error) || !table_replay_move(table, seat, move, exact, error))
            return false;
    }
    return true;
}

/* What the rest of the table's code takes for granted. */
static bool consistent(const struct table *table, pz_error *error) {
    pz_seat_set taken = table_taken_seats(table);
    bool match_fits = !table->playing || seat_count(taken) >= table->game->min_seats;
    bool hand_fits = !table->hand.movers || (table->playing && !(table->hand.dealt_in & ~taken));
    return (match_fits && hand_fits) ||
           pz_fail(error, PZ_BAD_ARGUMENT, "its seats do not fit its match");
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
    struct table *table = table_allocate(game, rules, rules_text, seats);
    if (!table) {
        pz_set_error(error, PZ_NO_MEMORY, "out of memory");
        return NULL;
    }
    table->code = code;
    visit_body(&codec, table);
    if (play_again(&codec, table, error) && whole(&codec, error) && consistent(table, error))
        return table;
    table_free(table);
    return NULL;
}

bool stored_read_move(struct table *table, const char *bytes, size_t length, pz_error *error) {
    struct codec codec = {.at = bytes, .end = bytes + length};
    table_move move = {0};
    if (!visit_format(&codec, error))
        return false;
    visit_entry(&codec, &move, table->plan.seats);
    if (!whole(&codec, error) ||
        !table_apply_move(table, move.seat, move.text, move.cause, move.request_hash, error))
        return false;
    table->changes = 0;
    return table->hand.movers || pz_fail(error, PZ_BAD_ARGUMENT, "an entry ends its hand");
}
