#include "table/play.h"

#include "table/hand.h"
#include "table/match.h"

#include <assert.h>
#include <stdlib.h>

enum { SEARCH_WAIT_MS = 3000 }; /* after which a quick bot moves in place of a slow one */

void play_start_clocks(struct table *table, const table_world *world, pz_seat_set seats,
                       int64_t extra_ms) {
    int64_t pace_ms = world->settings->pace_ms;
    int64_t pause_ms = pace_ms * table->engine->paces(table->hand.state);
    for (int s = 0; s < table->plan.seats; s++) {
        if (!pz_seat_in(seats, s))
            continue;
        table_part *part = &table->parts[s];
        part->deadline_ms = world->now_ms + (int64_t)table->plan.turn_seconds * 1000 + extra_ms;
        part->bot_due_ms = world->now_ms + pause_ms;
        part->thinking = false;
        pause_ms += pace_ms / 6; /* bots that decide at once would look like a machine */
    }
}

static bool make_move(struct table *table, const table_world *world, int seat, const char *move,
                      move_cause cause, uint64_t request_hash, pz_error *error) {
    pz_seat_set still_deciding = table->hand.movers & (pz_seat_set)~pz_seat_bit(seat);
    if (!hand_apply_move(table, seat, move, cause, request_hash, error))
        return false;
    if (table->hand.movers)
        play_start_clocks(table, world, table->hand.movers & (pz_seat_set)~still_deciding, 0);
    else
        match_settle_hand(table, world);
    return true;
}

/* FNV-1a. A collision could only mislead the one who made it. */
static uint64_t hash_request(const char *move) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *move; move++)
        hash = (hash ^ (unsigned char)*move) * 0x100000001B3U;
    return hash;
}

bool table_may_move(const struct table *table, const person *who, int *seat, refusal *why) {
    return table_require_seat(table, who, seat, why) &&
           ((pz_seat_in(table->hand.movers, *seat) && table_plays_own_part(table, *seat)) ||
            refuse(why, NOT_YOUR_TURN, "it is not your turn"));
}

bool table_act(struct table *table, const table_world *world, const person *who, int64_t turn,
               const char *move, int *seq, refusal *why) {
    int s;
    if (!table_require_seat(table, who, &s, why))
        return false;
    const table_seat *seat = &table->seats[s];
    const table_part *part = &table->parts[s];
    uint64_t hash = hash_request(move);
    bool repeat = turn != 0 && seat->last_act.turn == turn && seat->last_act.request_hash == hash;
    if (!repeat) {
        if (!table_may_move(table, who, &s, why))
            return false;
        if (turn != part->turn)
            return refuse(why, STALE_TURN, "your turn is %lld, not %lld", (long long)part->turn,
                          (long long)turn);
        pz_error error;
        if (!make_move(table, world, s, move, BY_PERSON, hash, &error))
            return refuse(why, ILLEGAL_MOVE, "%s", error.message);
    }
    *seq = seat->last_act.seq;
    return true;
}

static void make_default_move(struct table *table, const table_world *world, int seat,
                              move_cause cause) {
    char move[PZ_MOVE_MAX];
    table->engine->timeout_move(table->hand.state, seat, move);
    bool made = make_move(table, world, seat, move, cause, 0, NULL);
    assert(made && "a game's move for a timeout is legal");
    (void)made;
}

void table_bot_move(struct table *table, const table_world *world, int seat, int64_t turn,
                    const char *move) {
    if (!pz_seat_in(table->hand.movers, seat) || table->parts[seat].turn != turn)
        return;
    if (!make_move(table, world, seat, move, BY_BOT, 0, NULL))
        make_default_move(table, world, seat, BY_BOT);
}

static bool is_automatic(const struct table *table, int s) {
    return table->parts[s].person.bot || table->seats[s].auto_play || table->seats[s].leaving;
}

int64_t play_due_ms(const struct table *table, int s) {
    const table_part *part = &table->parts[s];
    return is_automatic(table, s) ? part->bot_due_ms : part->deadline_ms;
}

static void consult_bot(struct table *table, const table_world *world, int s, const void *sight) {
    const pz_engine *engine = table->engine;
    table_part *part = &table->parts[s];
    bool seated_bot = part->person.bot && table_plays_own_part(table, s);
    pz_level level =
        seated_bot ? pz_real_level(engine, (pz_level)table->seats[s].level) : PZ_LEVEL_NORMAL;
    if (level == PZ_LEVEL_HARD && engine->hard_is_slow) {
        if (!part->thinking && world->think(world->context, engine, sight, s, part->turn)) {
            part->thinking = true;
            part->bot_due_ms = world->now_ms + SEARCH_WAIT_MS;
            return;
        }
        level = PZ_LEVEL_NORMAL;
    }
    uint64_t seed;
    char move[PZ_MOVE_MAX];
    world->draw(world->context, &seed, sizeof seed);
    engine->choose(sight, level, seed, move);
    table_bot_move(table, world, s, part->turn, move);
}

void play_move_for(struct table *table, const table_world *world, int seat) {
    if (!is_automatic(table, seat)) {
        make_default_move(table, world, seat, BY_TIMEOUT);
        return;
    }
    void *sight = malloc(table->engine->sight_size);
    if (!sight) {
        make_default_move(table, world, seat, BY_BOT);
        return;
    }
    table->engine->observe(table->hand.state, seat, sight);
    consult_bot(table, world, seat, sight);
    free(sight);
}
