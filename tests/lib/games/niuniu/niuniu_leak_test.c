/* Plays the same moves on two deals that differ only in what one viewer may not see. All that the
 * viewer is told must be the same in both, byte for byte. */
#include "support/niuniu_hand.h"
#include "support/niuniu_reference.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

enum { SEATS = 5, DEALT_IN = 0x1B, PLAYERS = 4, EMPTY_SEAT = 2 };

typedef struct history {
    const nn_rules *rules;
    bool open_bid;
    pz_deal deal;
    pz_move moves[3 * PLAYERS];
    int count;
    int bets_left;
    pz_seat_set shown;
} history;

/* From the rule book and the moves alone, not from the game's own idea of it. */
static bool may_see(const history *hand, int viewer, int position) {
    static const int seat_of_index[PLAYERS] = {0, 1, 3, 4};
    if (position >= NN_HAND * PLAYERS)
        return false;
    int owner = seat_of_index[position / NN_HAND];
    if (pz_seat_in(hand->shown, owner))
        return true;
    return owner == viewer && (hand->bets_left == 0 || (hand->open_bid && position % NN_HAND < 4));
}

static nn_state replay(const history *hand, const pz_deal *deal) {
    nn_state state = niuniu_start(hand->rules, deal);
    for (int i = 0; i < hand->count; i++)
        niuniu_move(&state, hand->moves[i].seat, hand->moves[i].text);
    return state;
}

static nn_state with_hidden_cards_shuffled(const history *hand, int viewer, pz_rng *rng) {
    pz_deal deal = hand->deal;
    int hidden[NN_DECK];
    uint32_t count = 0;
    for (int position = 0; position < NN_DECK; position++) {
        if (may_see(hand, viewer, position))
            continue;
        hidden[count++] = position;
        int other = hidden[pz_rng_below(rng, count)];
        pz_card card = deal.deck[position];
        deal.deck[position] = deal.deck[other];
        deal.deck[other] = card;
    }
    /* Who would win a lot is as secret as a card until the bids are in. */
    if (hand->count < PLAYERS && hand->rules->banker_mode <= NN_BLIND_BID)
        memset(deal.lot, 0, sizeof deal.lot);
    return replay(hand, &deal);
}

static void collect_answers(const nn_state *state, int seat, view_text *told) {
    static const char *const attempts[] = {"pass", "bid 4", "bet 2", "bet 7", "show", "play AS"};
    for (size_t i = 0; i < PZ_COUNT(attempts); i++) {
        nn_state copy = *state;
        char exact[PZ_MOVE_MAX];
        pz_error error;
        bool accepted = pz_niuniu.apply(&copy, seat, attempts[i], exact, &error);
        append_move(told, accepted ? exact : error.message);
    }
}

/* Everything but the view: the pace, the movers, errors, legal moves, hints and bots' moves. */
static view_text all_else_told(const nn_state *state, int viewer, nn_sight *sight) {
    view_text told;
    (void)snprintf(told.text, sizeof told.text, "%d %d ", pz_niuniu.paces(state),
                   pz_niuniu.movers(state));
    memset(sight, 0, sizeof *sight);
    collect_answers(state, viewer, &told);
    if (!pz_seat_in(pz_niuniu.movers(state), viewer))
        return told;
    char move[PZ_MOVE_MAX];
    pz_niuniu.each_legal(state, viewer, append_move, &told);
    pz_niuniu.timeout_move(state, viewer, move);
    append_move(&told, move);
    pz_niuniu.observe(state, viewer, sight);
    pz_niuniu.each_hint(sight, append_move, &told);
    pz_niuniu.choose(sight, PZ_LEVEL_EASY, 1, move);
    append_move(&told, move);
    return told;
}

static void expect_no_leak(const history *hand, const nn_state *state, pz_rng *rng) {
    for (int viewer = PZ_VIEW_WATCHER; viewer < SEATS; viewer++) {
        nn_state other = with_hidden_cards_shuffled(hand, viewer, rng);
        assert_string_equal(niuniu_view(state, viewer).text, niuniu_view(&other, viewer).text);
        nn_sight sights[2];
        assert_string_equal(all_else_told(state, viewer, &sights[0]).text,
                            all_else_told(&other, viewer, &sights[1]).text);
        assert_memory_equal(&sights[0], &sights[1], sizeof sights[0]);
    }
    assert_string_equal(niuniu_view(state, EMPTY_SEAT).text,
                        niuniu_view(state, PZ_VIEW_WATCHER).text);
}

static void make_random_move(history *hand, nn_state *state, pz_rng *rng) {
    pz_move *move = &hand->moves[hand->count++];
    do
        move->seat = (uint8_t)pz_rng_below(rng, SEATS);
    while (!pz_seat_in(pz_niuniu.movers(state), move->seat));
    nn_sight sight;
    pz_niuniu.observe(state, move->seat, &sight);
    pz_niuniu.choose(&sight, PZ_LEVEL_RANDOM, pz_rng_next(rng), move->text);
    niuniu_move(state, move->seat, move->text);
    hand->bets_left -= strncmp(move->text, "bet", 3) == 0;
    if (strcmp(move->text, "show") == 0)
        hand->shown |= pz_seat_bit(move->seat);
}

static void nothing_hidden_reaches_a_viewer_in_any_phase_under_any_options(void **unused) {
    (void)unused;
    static const char *const bankers[] = {"open_bid", "blind_bid", "fixed",
                                          "rotate",   "niuniu",    "none"};
    pz_rng rng = {11};
    for (int i = 0; i < 6 * 3 * 2; i++) {
        const char *banker = bankers[i % 6];
        char json[256];
        (void)snprintf(json, sizeof json, "{'banker':'%s','ranking':'%s','odds':%s%s}", banker,
                       reference_rankings[i / 6 % 3], i < 18 ? "true" : "false",
                       i / 6 % 2 ? ",'base':9,'bets':[2,7],'multipliers':{'no_niu':2}" : "");
        nn_rules rules = niuniu_rules(json);
        history hand = {.rules = &rules,
                        .open_bid = strcmp(banker, "open_bid") == 0,
                        .deal = niuniu_random_deal(&rng, SEATS, DEALT_IN),
                        .bets_left = strcmp(banker, "none") == 0 ? 0 : PLAYERS - 1};
        nn_state state = replay(&hand, &hand.deal);
        expect_no_leak(&hand, &state, &rng);
        while (pz_niuniu.movers(&state) != 0) {
            make_random_move(&hand, &state, &rng);
            expect_no_leak(&hand, &state, &rng);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_hidden_reaches_a_viewer_in_any_phase_under_any_options),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
