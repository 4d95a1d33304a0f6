#include "table/deal.h"

#include "lib/base/text.h"
#include "table/hand.h"
#include "table/match.h"
#include "table/play.h"

#include <assert.h>

enum { SEED_WAIT_MS = 3000 };

static pz_setup next_setup(const struct table *table) {
    pz_seating seating = {.dealt_in = table->deal.dealt_in, .host = NO_SEAT};
    memset(seating.moved_to, NO_SEAT, sizeof seating.moved_to);
    for (int s = 0; s < table->plan.seats; s++) {
        if (!pz_seat_in(seating.dealt_in, s))
            continue;
        const person *who = &table->seats[s].person;
        int was_at = table_part_of(table, who->id);
        if (was_at != NO_SEAT)
            seating.moved_to[was_at] = (int8_t)s;
        if (table_is_host(table, who))
            seating.host = s;
    }
    const void *previous = table->hand.in_this_match ? table->hand.state : NULL;
    return table->engine->next_setup(table->rules, previous, seating);
}

static void begin_hand(struct table *table, const table_world *world) {
    table_deal *deal = &table->deal;
    table_hand *hand = &table->hand;
    hand->setup = next_setup(table);
    hand->in_this_match = true;
    hand->number = deal->number;
    hand->server_seed = deal->server_seed;
    hand->dealt_in = deal->dealt_in;
    hand->seeded = deal->revealed;
    world->draw(world->context, hand->id, sizeof hand->id);
    for (int s = 0; s < table->plan.seats; s++) {
        table->parts[s].person = table->seats[s].person;
        table->parts[s].seed = table->parts[s].next_seed;
        if (pz_seat_in(hand->dealt_in, s) && !ledger_open(&table->ledger, &table->parts[s].person))
            table->changes |= OUT_OF_MEMORY;
    }
    ledger_rank(&table->ledger);
    deal->step = DEAL_NONE;
    deal->barred = 0;

    bool dealt = hand_deal_cards(table, NULL);
    assert(dealt && "a game accepts its own setup");
    (void)dealt;
    play_start_clocks(table, world, hand->movers, 0);
    table->changes |= TABLE_CHANGED | SHOW_GAME;
}

static void ask_for_seeds(struct table *table, const table_world *world) {
    table->deal.step = DEAL_REVEAL;
    table->changes |= SHOW_REVEAL;
    deal_restart_clock(table, world);
    if (!table->deal.committed)
        begin_hand(table, world);
}

void deal_begin(struct table *table, const table_world *world) {
    table_deal *deal = &table->deal;
    deal->step = DEAL_COMMIT;
    deal->number++;
    deal->dealt_in = match_players(table);
    deal->wanted = deal->committed = deal->revealed = 0;
    world->draw(world->context, &deal->server_seed, sizeof deal->server_seed);
    for (int s = 0; s < table->plan.seats; s++)
        table->parts[s].next_commit = table->parts[s].next_seed = (fair_hash){0};
    for (const struct viewer *viewer = world->viewers; viewer; viewer = viewer->next) {
        int seat = table_seat_of(table, &viewer->person);
        if (viewer->contributes && pz_seat_in(deal->dealt_in & (pz_seat_set)~deal->barred, seat))
            deal->wanted |= pz_seat_bit(seat);
    }
    table->changes |= STORE_TABLE | SHOW_COMMIT;
    deal_restart_clock(table, world);
    if (!deal->wanted)
        ask_for_seeds(table, world);
}

void deal_restart_clock(struct table *table, const table_world *world) {
    table->deal.deadline_ms = world->now_ms + SEED_WAIT_MS;
}

void deal_stop_waiting(struct table *table, const table_world *world) {
    table_deal *deal = &table->deal;
    if (deal->step == DEAL_COMMIT) {
        ask_for_seeds(table, world);
        return;
    }
    /* Dealing without a promised seed would let its owner choose between two decks. */
    deal->voided_by = deal->committed & (pz_seat_set)~deal->revealed;
    deal->barred |= deal->voided_by;
    table->voided_deals++;
    table->changes |= SHOW_VOID | SHOW_TABLE;
    deal_begin(table, world);
}

/* What Commit and Reveal check alike. */
static bool read_answer(const struct table *table, const person *who, deal_step step,
                        int64_t number, const char *hex, int *seat, fair_hash *hash, refusal *why) {
    if (!table_require_seat(table, who, seat, why))
        return false;
    if (!pz_hex_parse(hex, hash->bytes, sizeof hash->bytes))
        return refuse(why, BAD_ARGUMENT, "expected 64 hex digits");
    const table_deal *deal = &table->deal;
    if (deal->step != step || deal->number != number)
        return refuse(why, STALE_DEAL, "deal %lld is not at that step", (long long)number);
    if (!pz_seat_in(step == DEAL_COMMIT ? deal->wanted : deal->committed, *seat))
        return refuse(why, STALE_DEAL, "this deal goes on without a seed of yours");
    return true;
}

bool table_commit(struct table *table, const table_world *world, const person *who, int64_t number,
                  const char *hex, refusal *why) {
    table_deal *deal = &table->deal;
    int seat;
    fair_hash commit;
    if (!read_answer(table, who, DEAL_COMMIT, number, hex, &seat, &commit, why))
        return false;
    if (fair_is_zero(&commit))
        return refuse(why, BAD_ARGUMENT, "all zeros stands for no commitment");
    if (pz_seat_in(deal->committed, seat) &&
        memcmp(&commit, &table->parts[seat].next_commit, sizeof commit) != 0)
        return refuse(why, STALE_DEAL, "your seat has already committed to a seed");
    table->parts[seat].next_commit = commit;
    deal->committed |= pz_seat_bit(seat);
    if (deal->committed == deal->wanted)
        ask_for_seeds(table, world);
    return true;
}

bool table_reveal(struct table *table, const table_world *world, const person *who, int64_t number,
                  const char *hex, refusal *why) {
    table_deal *deal = &table->deal;
    int seat;
    fair_hash seed;
    if (!read_answer(table, who, DEAL_REVEAL, number, hex, &seat, &seed, why))
        return false;
    fair_context context = hand_fair_context(table, deal->number, deal->dealt_in);
    fair_hash commit = fair_player_commit(&context, deal_index(deal->dealt_in, seat), &seed);
    if (memcmp(&commit, &table->parts[seat].next_commit, sizeof commit) != 0)
        return refuse(why, BAD_ARGUMENT, "that seed does not match your commitment");
    table->parts[seat].next_seed = seed;
    deal->revealed |= pz_seat_bit(seat);
    if (deal->revealed == deal->committed)
        begin_hand(table, world);
    return true;
}
