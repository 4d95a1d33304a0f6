/* The steps of a fair deal: everyone commits to a seed, then everyone reveals it.
 *
 * Only the deal's number is stored until the cards are dealt. A deal that a crash cuts short counts
 * as voided, and the next has a new number and a new server seed. */
#include "lib/base/text.h"
#include "table/table.h"

#include <assert.h>

enum { SEED_WAIT_MS = 3000 };

fair_context table_fair_context(const struct table *table, uint32_t number, pz_seat_set dealt_in) {
    fair_context context = {
        .number = number,
        .deck_size = (uint8_t)table->game->deck_size,
        .players = (uint8_t)seat_count(dealt_in),
        .rules_hash = fair_sha256(table->rules_text, strlen(table->rules_text)),
    };
    memcpy(context.table_id, table->id, sizeof context.table_id);
    return context;
}

static int host_seat(const struct table *table) {
    for (int s = 0; s < table->plan.seats; s++)
        if (table->seats[s].taken && table_is_host(table, &table->seats[s].person))
            return s;
    return NO_SEAT;
}

static void begin_hand(struct table *table, const table_world *world) {
    table_deal *deal = &table->deal;
    table_hand *hand = &table->hand;
    int host = host_seat(table);
    hand->setup =
        table->game->next_setup(table->rules, hand->in_this_match ? hand->state : NULL,
                                deal->dealt_in, pz_seat_in(deal->dealt_in, host) ? host : NO_SEAT);
    hand->in_this_match = true;
    hand->number = deal->number;
    hand->server_seed = deal->server_seed;
    hand->dealt_in = deal->dealt_in;
    hand->seeded = deal->revealed;
    world->draw(world->context, hand->id, sizeof hand->id);
    for (int s = 0; s < table->plan.seats; s++) {
        table_seat *seat = &table->seats[s];
        seat->dealt.person = seat->person;
        seat->dealt.bot = seat->bot;
        seat->dealt.seed = seat->seed;
    }
    deal->step = DEAL_NONE;
    deal->barred = 0;

    bool dealt = table_deal_cards(table, NULL);
    assert(dealt && "a game accepts its own setup");
    (void)dealt;
    table_start_clocks(table, world, hand->movers, 0);
    table->changes |= STORE_TABLE | SHOW_GAME;
}

static void ask_for_seeds(struct table *table, const table_world *world) {
    table->deal.step = DEAL_REVEAL;
    table->changes |= SHOW_REVEAL;
    table_restart_deal_clock(table, world);
    if (!table->deal.committed)
        begin_hand(table, world);
}

void table_begin_deal(struct table *table, const table_world *world) {
    table_deal *deal = &table->deal;
    deal->step = DEAL_COMMIT;
    deal->number++;
    deal->dealt_in = table_taken_seats(table);
    deal->wanted = deal->committed = deal->revealed = 0;
    world->draw(world->context, &deal->server_seed, sizeof deal->server_seed);
    for (int s = 0; s < table->plan.seats; s++)
        table->seats[s].commit = table->seats[s].seed = (fair_hash){0};
    for (const struct viewer *viewer = world->viewers; viewer; viewer = viewer->next) {
        int seat = table_seat_of(table, &viewer->person);
        if (viewer->contributes && seat != NO_SEAT && !pz_seat_in(deal->barred, seat))
            deal->wanted |= pz_seat_bit(seat);
    }
    table->changes |= STORE_TABLE | SHOW_COMMIT;
    table_restart_deal_clock(table, world);
    if (!deal->wanted)
        ask_for_seeds(table, world);
}

void table_restart_deal_clock(struct table *table, const table_world *world) {
    table->deal.deadline_ms = world->now_ms + SEED_WAIT_MS;
}

void table_stop_waiting_for_seeds(struct table *table, const table_world *world) {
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
    table_begin_deal(table, world);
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
        memcmp(&commit, &table->seats[seat].commit, sizeof commit) != 0)
        return refuse(why, STALE_DEAL, "your seat has already committed to a seed");
    table->seats[seat].commit = commit;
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
    fair_context context = table_fair_context(table, deal->number, deal->dealt_in);
    fair_hash commit = fair_player_commit(&context, deal_index(deal->dealt_in, seat), &seed);
    if (memcmp(&commit, &table->seats[seat].commit, sizeof commit) != 0)
        return refuse(why, BAD_ARGUMENT, "that seed does not match your commitment");
    table->seats[seat].seed = seed;
    deal->revealed |= pz_seat_bit(seat);
    if (deal->revealed == deal->committed)
        begin_hand(table, world);
    return true;
}
