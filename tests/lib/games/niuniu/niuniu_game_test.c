#include "support/niuniu_hand.h"
#include "support/niuniu_reference.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

/* Under classic: niuniu (x4), niu7 (x2), no niu. */
#define THREE_HANDS "KS QH JD TC TS  9S 8H 3D 2C 5H  AS AH 2D 4C KD"

/* Seats 0, 2 and 3 of four. Each lot picks its last candidate. */
static pz_deal three_hands(void) {
    pz_deal deal = {.seats = 4, .dealt_in = 0xD, .lot = {0, 0, 1, 2}};
    parse_cards(THREE_HANDS, deal.deck, 15);
    return deal;
}

/* Moves are such as "0 bid 2,3 pass". */
static nn_state play(const char *options, const char *moves) {
    nn_rules rules = niuniu_rules(options);
    pz_deal deal = three_hands();
    nn_state state = niuniu_start(&rules, &deal);
    char copy[256];
    (void)snprintf(copy, sizeof copy, "%s", moves);
    for (char *rest = *copy ? copy : NULL; rest;) {
        char *move = strsep(&rest, ",");
        niuniu_move(&state, move[0] - '0', move + 2);
    }
    return state;
}

static void expect_in_view(nn_state state, int viewer, const char *part) {
    view_text view = niuniu_view(&state, viewer);
    if (!strstr(view.text, part))
        fail_msg("%s is not in %s", part, view.text);
}

static void expect_legal(nn_state state, int seat, const char *moves) {
    view_text legal = {""};
    pz_niuniu.each_legal(&state, seat, append_move, &legal);
    assert_string_equal(legal.text, moves);
}

#define ALL_SHOW "0 show,2 show,3 show"
#define BIDS "0 bid 1,2 bid 3,3 pass"
#define BETS BIDS ",3 bet 10,0 bet 2"

static void an_open_bid_hand_from_deal_to_settlement(void **unused) {
    (void)unused;
    nn_state state = play("{}", "");
    expect_in_view(state, 0,
                   "{'phase':'bidding','cards':['KS','QH','JD','TC'],'last':null,'result':null,"
                   "'banker':null,'bid':1,'candidates':[],"
                   "'seats':[{'bid':null,'bet':null,'shown':null},null,"
                   "{'bid':null,'bet':null,'shown':null},{'bid':null,'bet':null,'shown':null}],"
                   "'best':null,'odds':{'win':0.7");
    expect_in_view(state, 0, "'points':1.223");
    expect_legal(state, 0, "pass,bid 1,bid 2,bid 3,bid 4,");
    expect_legal(state, 1, "");

    state = play("{}", BIDS);
    expect_in_view(state, 1, "'phase':'betting','cards':[],'last':{'seat':3,'move':'pass'}");
    expect_in_view(state, 1, "'banker':2,'bid':3,'candidates':[]");
    expect_legal(state, 0, "bet 1,bet 2,bet 5,bet 10,");
    expect_legal(state, 2, "");

    state = play("{}", BETS ",2 show");
    expect_in_view(state, 3, "'cards':['AS','AH','2D','4C','KD'],'last':{'seat':2,'move':'show'}");
    expect_in_view(state, 3,
                   "[{'bid':1,'bet':2,'shown':null},null,{'bid':3,'bet':null,'shown':"
                   "{'cards':['9S','8H','3D','2C','5H'],'class':'niu7','multiplier':2}},"
                   "{'bid':0,'bet':10,'shown':null}],'best':"
                   "{'cards':['AS','AH','2D','4C','KD'],'class':'no_niu','multiplier':1},"
                   "'odds':null}");
    expect_in_view(state, PZ_VIEW_ALL_CARDS, "'class':'niuniu'");

    /* Seat 0 wins 3 x 2 x 4; seat 3 loses 3 x 10 x 2. */
    state = play("{}", BETS "," ALL_SHOW);
    expect_in_view(state, PZ_VIEW_WATCHER, "'result':{'scores':[24,0,36,-60]}");
    pz_outcome outcome;
    pz_niuniu.outcome(&state, &outcome);
    assert_string_equal(outcome.roles[2], "banker");
    assert_string_equal(outcome.roles[0], "player");
    assert_null(outcome.roles[1]);
}

static void the_lot_picks_among_the_top_bids_or_among_all(void **unused) {
    (void)unused;
    nn_state state = play("{}", "0 bid 2,3 bid 1,2 bid 2");
    expect_in_view(state, 0, "'banker':2,'bid':2,'candidates':[0,2]");
    assert_int_equal(pz_niuniu.paces(&state), 3);
    expect_in_view(play("{}", "0 pass,2 pass,3 pass"), 0,
                   "'banker':3,'bid':1,'candidates':[0,2,3]");
}

static void each_option_alone_changes_what_it_should(void **unused) {
    (void)unused;
    expect_in_view(play("{'base':7}", BETS "," ALL_SHOW), 0, "[168,0,252,-420]");
    expect_in_view(play("{'ranking':'plain'}", BETS "," ALL_SHOW), 0, "[18,0,42,-60]");
    expect_in_view(play("{'multipliers':{'niu7':5}}", BETS "," ALL_SHOW), 0, "[24,0,126,-150]");
    expect_legal(play("{'bets':[1000,3]}", BIDS), 0, "bet 3,bet 1000,");
    expect_in_view(play("{'odds':false}", ""), 0, "'odds':null");
}

static void each_banker_mode_has_its_own_course(void **unused) {
    (void)unused;
    expect_legal(play("{'banker':'blind_bid'}", ""), 0, "pass,bid 1,");
    expect_in_view(play("{'banker':'blind_bid'}", "0 bid 1,2 pass,3 pass"), 2,
                   "'phase':'betting','cards':[]");
    expect_in_view(play("{'banker':'fixed'}", ""), 2, "'phase':'betting','cards':[]");
    expect_in_view(play("{'banker':'fixed'}", "2 bet 1,3 bet 5," ALL_SHOW), 2, "[24,0,-4,-20]");
    expect_in_view(play("{'banker':'niuniu'}", ""), 2, "'banker':3,'bid':1,'candidates':[0,2,3]");
    expect_in_view(play("{'banker':'none'}", ""), 2, "'phase':'showing','cards':['9S'");
    expect_in_view(play("{'banker':'none','base':5}", ALL_SHOW), 2,
                   "[40,0,-20,-20]},'banker':null");
}

static int next_banker(const nn_state *previous, pz_seat_set dealt_in, int host) {
    return pz_niuniu.next_setup(&previous->rules, previous, pz_seating_unchanged(dealt_in, host))
        .numbers[NN_SETUP_BANKER];
}

static void the_bank_moves_between_hands_as_seats_come_and_go(void **unused) {
    (void)unused;
    nn_state fixed = play("{'banker':'fixed'}", "2 bet 1,3 bet 1," ALL_SHOW);
    assert_int_equal(next_banker(&fixed, 0xD, 3), 3);
    assert_int_equal(next_banker(&fixed, 0xC, -1), 2);
    assert_int_equal(next_banker(&fixed, 0xC, 1), 2);

    nn_state rotate = play("{'banker':'rotate'}", "2 bet 1,3 bet 1," ALL_SHOW);
    assert_int_equal(next_banker(&rotate, 0xD, 0), 2);
    assert_int_equal(next_banker(&rotate, 0xF, 0), 1);
    rotate.banker = 3;
    assert_int_equal(next_banker(&rotate, 0xD, 2), 0);

    nn_state best = play("{'banker':'niuniu'}", "0 bet 1,2 bet 1," ALL_SHOW);
    assert_int_equal(next_banker(&best, 0xD, 2), 0);
    assert_int_equal(next_banker(&best, 0xC, 2), 3);
    assert_int_equal(next_banker(&best, 0x6, 2), -1);
    parse_cards("KS QH JD TC 9D", best.seats[0].cards, NN_HAND);
    assert_int_equal(next_banker(&best, 0xD, 2), 3);
}

static void a_refused_move_changes_nothing(void **unused) {
    (void)unused;
    static const struct {
        const char *before, *move;
        int seat;
        pz_status status;
    } cases[] = {
        {"", "bid 5", 0, PZ_ILLEGAL_MOVE},
        {"", "bid 0", 0, PZ_ILLEGAL_MOVE},
        {"", "bet 1", 0, PZ_ILLEGAL_MOVE},
        {"", "", 0, PZ_ILLEGAL_MOVE},
        {"", "pass", 1, PZ_NOT_YOUR_TURN},
        {"", "pass", -1, PZ_NOT_YOUR_TURN},
        {"", "pass", 99, PZ_NOT_YOUR_TURN},
        {"0 pass", "bid 1", 0, PZ_NOT_YOUR_TURN},
        {BIDS, "bet 3", 0, PZ_ILLEGAL_MOVE},
        {BIDS, "pass", 0, PZ_ILLEGAL_MOVE},
        {BIDS, "bet 1", 2, PZ_NOT_YOUR_TURN},
        {BETS, "bet 1", 0, PZ_ILLEGAL_MOVE},
        {BETS "," ALL_SHOW, "show", 0, PZ_NOT_YOUR_TURN},
    };
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        nn_state state = play("{}", cases[i].before);
        nn_state before;
        memcpy(&before, &state, sizeof state);
        char exact[PZ_MOVE_MAX];
        pz_error error;
        assert_false(pz_niuniu.apply(&state, cases[i].seat, cases[i].move, exact, &error));
        assert_int_equal(error.status, cases[i].status);
        assert_memory_equal(&state, &before, sizeof state);
    }
}

static void the_clock_passes_bets_least_and_shows(void **unused) {
    (void)unused;
    static const char *const cases[][2] = {{"", "pass"}, {BIDS, "bet 2"}, {BETS, "show"}};
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        nn_state state = play("{'bets':[10,2]}", cases[i][0]);
        char move[PZ_MOVE_MAX];
        pz_niuniu.timeout_move(&state, 0, move);
        assert_string_equal(move, cases[i][1]);
    }
}

static void a_setup_or_deal_that_does_not_fit_is_refused(void **unused) {
    (void)unused;
    nn_rules open_bid = niuniu_rules("{}");
    nn_rules fixed = niuniu_rules("{'banker':'fixed'}");
    pz_deal deal = three_hands();
    nn_state state;
    assert_false(pz_niuniu.start(&state, &open_bid, &(pz_setup){{0, 0}}, &deal, NULL));
    assert_false(pz_niuniu.start(&state, &open_bid, &(pz_setup){{-1, 1}}, &deal, NULL));
    assert_false(pz_niuniu.start(&state, &fixed, &(pz_setup){{-1, 0}}, &deal, NULL));
    assert_false(pz_niuniu.start(&state, &fixed, &(pz_setup){{1, 0}}, &deal, NULL));
    assert_false(pz_niuniu.start(&state, &fixed, &(pz_setup){{100, 0}}, &deal, NULL));
    assert_true(pz_niuniu.start(&state, &fixed, &(pz_setup){{0, 0}}, &deal, NULL));
    deal.dealt_in = 1;
    assert_false(pz_niuniu.start(&state, &fixed, &(pz_setup){{0, 0}}, &deal, NULL));
    deal.dealt_in = 0x11;
    assert_false(pz_niuniu.start(&state, &fixed, &(pz_setup){{0, 0}}, &deal, NULL));
}

static void expect_choice(nn_state state, int seat, pz_level level, const char *expected) {
    nn_sight sight;
    char move[PZ_MOVE_MAX];
    pz_niuniu.observe(&state, seat, &sight);
    pz_niuniu.choose(&sight, level, 1, move);
    assert_string_equal(move, expected);
}

static void bots_risk_most_on_good_cards_and_least_on_bad(void **unused) {
    (void)unused;
    for (pz_level level = PZ_LEVEL_EASY; level <= PZ_LEVEL_HARD; level++) {
        for (int show_odds = 0; show_odds <= 1; show_odds++) {
            const char *options = show_odds ? "{}" : "{'odds':false}";
            expect_choice(play(options, ""), 0, level, "bid 4");
            expect_choice(play(options, ""), 3, level, "pass");
            expect_choice(play(options, BIDS), 0, level, "bet 10");
            expect_choice(play(options, BIDS), 3, level, "bet 1");
        }
    }
}

/* Plays to the end with bots of every level, in a random order of seats. */
static void play_out(nn_state *state, pz_rng *rng) {
    size_t move_bytes = 0;
    for (int moves = 0; pz_niuniu.movers(state) != 0; moves++) {
        assert_true(moves < 3 * PZ_SEATS_MAX);
        int seat;
        do
            seat = (int)pz_rng_below(rng, PZ_SEATS_MAX);
        while (!pz_seat_in(pz_niuniu.movers(state), seat));
        nn_sight sight;
        char move[PZ_MOVE_MAX];
        pz_niuniu.observe(state, seat, &sight);
        pz_level level = (pz_level)pz_rng_below(rng, 8); /* half are random, which is quick */
        pz_niuniu.choose(&sight, level > PZ_LEVEL_HARD ? PZ_LEVEL_RANDOM : level, pz_rng_next(rng),
                         move);
        niuniu_move(state, seat, move);
        move_bytes += strlen(move) + 2;
    }
    assert_true(move_bytes <= pz_niuniu.move_bytes_max);
}

static void check_finished_hand(const nn_state *state, const pz_deal *deal) {
    pz_outcome outcome;
    pz_niuniu.outcome(state, &outcome);
    int64_t sum = 0;
    const pz_card *dealt = deal->deck;
    for (int seat = 0; seat < PZ_SEATS_MAX; seat++) {
        sum += outcome.scores[seat];
        assert_true(outcome.scores[seat] < (INT64_C(1) << 53) / PZ_HANDS_MAX);
        if (!pz_seat_in(deal->dealt_in, seat)) {
            assert_int_equal(outcome.scores[seat], 0);
            continue;
        }
        assert_memory_equal(state->seats[seat].cards, dealt, NN_HAND);
        if (state->banker != NN_NOBODY && seat != state->banker) {
            int ranking = state->rules.scoring.ranking;
            int to_beat = reference_order(ranking, state->seats[state->banker].cards);
            assert_int_equal(outcome.scores[seat] > 0, reference_order(ranking, dealt) > to_beat);
        }
        dealt += NN_HAND;
    }
    assert_int_equal(sum, 0);
}

static void play_match(const nn_rules *rules, pz_rng *rng) {
    nn_state state;
    for (int hand = 0; hand < 4; hand++) {
        pz_seat_set dealt_in;
        do
            dealt_in = (pz_seat_set)(hand == 0 ? 0x3FF : pz_rng_below(rng, 0x400));
        while (__builtin_popcount(dealt_in) < 2);
        pz_deal deal = niuniu_random_deal(rng, PZ_SEATS_MAX, dealt_in);
        int host = (int)pz_rng_below(rng, PZ_SEATS_MAX + 1) - 1;
        pz_setup setup = pz_niuniu.next_setup(rules, hand > 0 ? &state : NULL,
                                              pz_seating_unchanged(dealt_in, host));
        assert_true(pz_niuniu.start(&state, rules, &setup, &deal, NULL));
        play_out(&state, rng);
        check_finished_hand(&state, &deal);
    }
}

static void random_matches_under_every_combination_of_options_hold_up(void **unused) {
    (void)unused;
    static const char *const bankers[] = {"open_bid", "blind_bid", "fixed",
                                          "rotate",   "niuniu",    "none"};
    pz_rng rng = {7};
    for (int i = 0; i < 6 * 3 * 16; i++) {
        char json[256];
        (void)snprintf(json, sizeof json,
                       "{'banker':'%s','ranking':'%s','base':%s,'bets':%s,'multipliers':%s,"
                       "'odds':%s}",
                       bankers[i / 16 % 6], reference_rankings[i / 96], i & 1 ? "1000000" : "1",
                       i & 2 ? "[1000]" : "[1,2,3,4,5,6,7,999]",
                       i & 4 ? "{'no_niu':100,'niuniu':100,'niu9':100}" : "{}",
                       i & 8 ? "true" : "false");
        nn_rules rules = niuniu_rules(json);
        play_match(&rules, &rng);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_open_bid_hand_from_deal_to_settlement),
        cmocka_unit_test(the_lot_picks_among_the_top_bids_or_among_all),
        cmocka_unit_test(each_option_alone_changes_what_it_should),
        cmocka_unit_test(each_banker_mode_has_its_own_course),
        cmocka_unit_test(the_bank_moves_between_hands_as_seats_come_and_go),
        cmocka_unit_test(a_refused_move_changes_nothing),
        cmocka_unit_test(the_clock_passes_bets_least_and_shows),
        cmocka_unit_test(a_setup_or_deal_that_does_not_fit_is_refused),
        cmocka_unit_test(bots_risk_most_on_good_cards_and_least_on_bad),
        cmocka_unit_test(random_matches_under_every_combination_of_options_hold_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
