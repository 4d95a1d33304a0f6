/* The hand and its deal, as one viewer may see them. */
#include "table/hand.h"
#include "table/views.h"

#include <stdlib.h>

_Static_assert((int)NO_SEAT == (int)PZ_VIEW_WATCHER, "whoever was not dealt in watches");

/* On the longest clock among `seats`; -1 if there are none. */
static int64_t ms_left(const struct table *table, pz_seat_set seats, int64_t now_ms) {
    int64_t left_ms = seats ? 0 : -1;
    for (int s = 0; seats >> s; s++)
        if (pz_seat_in(seats, s) && table->parts[s].deadline_ms - now_ms > left_ms)
            left_ms = table->parts[s].deadline_ms - now_ms;
    return left_ms;
}

static void write_move(void *writer, const char *move) {
    pz_write_string(writer, move);
}

bool table_has_hand(const struct table *table) {
    return table->hand.number > 0;
}

int view_ms_left(const struct table *table, int64_t now_ms) {
    return table_has_hand(table) ? (int)ms_left(table, table->hand.movers, now_ms) : -1;
}

void view_game(const struct table *table, const struct viewer *viewer, int64_t now_ms,
               pz_writer *writer) {
    const table_hand *hand = &table->hand;
    int seat = table_part_of(table, viewer->person.id);
    pz_write_object(writer);
    pz_put_hex(writer, "id", hand->id, sizeof hand->id);
    pz_put_int(writer, "number", hand->number);
    pz_put_int(writer, "seq", hand->seq);
    pz_put_seats(writer, "movers", hand->movers);
    pz_put_int_or_null(writer, "msLeft", ms_left(table, hand->movers, now_ms));
    if (pz_seat_in(hand->movers, seat)) {
        pz_put_object(writer, "prompt");
        pz_put_int(writer, "turn", table->parts[seat].turn);
        pz_put_array(writer, "legal");
        table->engine->each_legal(hand->state, seat, write_move, writer);
        pz_write_end(writer);
        pz_put_int(writer, "msLeft", ms_left(table, pz_seat_bit(seat), now_ms));
        pz_write_end(writer);
    } else {
        pz_put_null(writer, "prompt");
    }
    table->engine->write_view(hand->state, seat, writer);
    pz_write_end(writer);
}

void view_hints(const struct table *table, int seat, pz_writer *writer) {
    void *sight = malloc(table->engine->sight_size);
    pz_write_array(writer);
    if (sight) {
        table->engine->observe(table->hand.state, seat, sight);
        table->engine->each_hint(sight, write_move, writer);
    } else {
        table->engine->each_legal(table->hand.state, seat, write_move, writer);
    }
    pz_write_end(writer);
    free(sight);
}

static void skip_move(void *context, const char *move) {
    (void)context, (void)move;
}

bool view_readings(const struct table *table, int seat, const char *cards, pz_writer *writer,
                   refusal *why) {
    if (!table->engine->each_reading)
        return refuse(why, BAD_ARGUMENT, "no move of %s is made of cards", table->form->game->name);
    pz_error error;
    if (writer)
        pz_write_array(writer);
    bool read = table->engine->each_reading(table->hand.state, seat, cards,
                                            writer ? write_move : skip_move, writer, &error);
    if (writer)
        pz_write_end(writer);
    return read || refuse(why, BAD_ARGUMENT, "%s", error.message);
}

static void put_commit_step(const struct table *table, const struct viewer *viewer,
                            pz_writer *writer) {
    const table_deal *deal = &table->deal;
    fair_context context = hand_fair_context(table, deal->number, deal->dealt_in);
    fair_hash commit = fair_server_commit(&context, &deal->server_seed);
    int seat = table_seat_of(table, &viewer->person);
    bool wanted = viewer->contributes && pz_seat_in(deal->wanted, seat);
    pz_put_hex(writer, "tableId", table->id, sizeof table->id);
    pz_put_int(writer, "deckSize", context.deck_size);
    pz_put_int(writer, "seats", context.players);
    pz_put_int_or_null(writer, "index", wanted ? deal_index(deal->dealt_in, seat) : -1);
    pz_put_string(writer, "rules", table->rules_text);
    pz_put_hex(writer, "serverCommit", commit.bytes, sizeof commit.bytes);
}

static void put_reveal_step(const struct table *table, pz_writer *writer) {
    pz_put_array(writer, "commits");
    for (int s = 0; s < table->plan.seats; s++)
        if (pz_seat_in(table->deal.dealt_in, s))
            pz_write_hex(writer, table->parts[s].next_commit.bytes, FAIR_HASH_SIZE);
    pz_write_end(writer);
}

void view_deal(const struct table *table, const struct viewer *viewer, table_change step,
               pz_writer *writer) {
    pz_write_object(writer);
    if (step == SHOW_VOID) { /* the next deal has begun by now */
        pz_put_string(writer, "step", "void");
        pz_put_int(writer, "number", table->deal.number - 1);
        pz_put_seats(writer, "seats", table->deal.voided_by);
    } else {
        pz_put_string(writer, "step", step == SHOW_COMMIT ? "commit" : "reveal");
        pz_put_int(writer, "number", table->deal.number);
        if (step == SHOW_COMMIT)
            put_commit_step(table, viewer, writer);
        else
            put_reveal_step(table, writer);
    }
    pz_write_end(writer);
}
