/* Bidding, doubling, playing and scoring, each option by itself, through the game interface. */
#include "support/doudizhu.h"

/* As landlord, seat 0 goes out with two straights and nothing is a bomb. */
static pz_deal two_straights(void) {
    return deal_of("3456789TJQ3456789", "22BR", "", "TJQ");
}
#define SPRING "play 3456789TJQ, pass, pass, play 3456789TJQ"

static ddz_state after(const char *options, const char *moves) {
    pz_deal deal = two_straights();
    ddz_state state = start_hand(options, &deal);
    make_moves(&state, moves);
    return state;
}

static void assert_view_after(const char *options, const char *moves, const char *expected) {
    ddz_state state = after(options, moves);
    assert_view_has(&state, PZ_VIEW_WATCHER, expected);
}

static void assert_refused(const ddz_state *state, int seat, const char *move, const char *why) {
    ddz_state copy;
    memcpy(&copy, state, sizeof copy);
    char exact[PZ_MOVE_MAX];
    pz_error error;
    assert_false(pz_doudizhu.apply(&copy, seat, move, exact, &error));
    assert_memory_equal(&copy, state, sizeof copy);
    assert_int_equal(error.status,
                     pz_seat_in(state->movers, seat) ? PZ_ILLEGAL_MOVE : PZ_NOT_YOUR_TURN);
    if (!strstr(error.message, why))
        fail_msg("%s: %s", move, error.message);
}

static void assert_bidding(const char *options, const char *moves, int landlord, int multiplier) {
    ddz_state state = after(options, moves);
    assert_view_has(&state, 0, "'phase':'playing'");
    assert_int_equal(first_mover(&state), landlord);
    assert_int_equal(state.landlord, landlord);
    assert_int_equal(pz_ddz_multiplier(&state), multiplier);
}

static void the_last_to_call_or_rob_is_landlord(void **unused) {
    (void)unused;
    assert_bidding("", "call, pass, pass", 0, 1);
    assert_bidding("", "call, rob, pass, rob", 0, 4);
    assert_bidding("", "call, rob, rob, pass", 2, 4);
    assert_bidding("", "call, rob, rob, rob", 0, 8);
    assert_bidding("", "pass, call, rob, pass", 2, 2);
    assert_bidding("", "pass, call, rob, rob", 1, 4);
    assert_bidding("", "pass, pass, call", 2, 1);
    ddz_state state = after("", "call");
    assert_refused(&state, 1, "call", "you may not call now");
    assert_refused(&state, 1, "bid 1", "you may not bid 1 now");
    assert_refused(&state, 1, "play 2", "before the bidding is over");
}

static void the_highest_bid_is_landlord(void **unused) {
    (void)unused;
    assert_bidding("bidding=points", "bid 3", 0, 3);
    assert_bidding("bidding=points", "bid 1, bid 2, pass", 1, 2);
    assert_bidding("bidding=points", "pass, pass, bid 1", 2, 1);
    assert_bidding("bidding=points", "bid 1, bid 3", 1, 3);
    ddz_state state = after("bidding=points", "bid 2");
    assert_refused(&state, 1, "bid 2", "you may not");
    assert_refused(&state, 1, "bid 4", "unknown move");
}

static void the_lot_makes_each_seat_landlord_about_equally_often(void **unused) {
    (void)unused;
    pz_rng rng = {3};
    int times[DDZ_SEATS] = {0};
    for (int i = 0; i < 900; i++) {
        pz_deal deal = random_deal(&rng);
        ddz_state state = start_hand("bidding=random", &deal);
        assert_int_equal(state.landlord, deal.lot[DDZ_SEATS]);
        times[state.landlord]++;
    }
    for (int seat = 0; seat < DDZ_SEATS; seat++)
        assert_in_range(times[seat], 250, 350);
}

static void two_deals_are_passed_out_and_the_third_is_not(void **unused) {
    (void)unused;
    ddz_rules rules = rules_of("");
    pz_deal deal = two_straights();
    ddz_state state = after("", "pass, pass, pass");
    for (int passed_out = 1; passed_out <= 2; passed_out++) {
        pz_outcome outcome;
        pz_doudizhu.outcome(&state, &outcome);
        assert_false(outcome.counts);
        assert_view_has(&state, 0,
                        "{'scores':[0,0,0],'winner':null,'multipliers':[null,null,null]}");
        pz_setup setup = pz_doudizhu.next_setup(&rules, &state, pz_seating_unchanged(7, 0));
        assert_int_equal(setup.numbers[DDZ_SETUP_PASSED_OUT], passed_out);
        assert_true(pz_doudizhu.start(&state, &rules, &setup, &deal, NULL));
        make_moves(&state, "pass, pass, pass");
    }
    make_moves(&state, SPRING);
    assert_view_has(&state, 0, "'scores':[4,-2,-2]");
    assert_int_equal(pz_doudizhu.next_setup(&rules, &state, pz_seating_unchanged(7, 0))
                         .numbers[DDZ_SETUP_PASSED_OUT],
                     0);
}

static void wrong_moves_are_refused_and_change_nothing(void **unused) {
    (void)unused;
    ddz_state state = after("bidding=random", "");
    assert_refused(&state, 0, "play 2", "you do not hold 2");
    assert_refused(&state, 0, "play 333", "you do not hold 333");
    assert_refused(&state, 0, "play 3S", "you do not hold 3S");
    assert_refused(&state, 0, "play 3D 3D", "3D");
    assert_refused(&state, 0, "play", "needs cards");
    assert_refused(&state, 0, "play ", "needs cards");
    assert_refused(&state, 0, "play 3344", "3344 is not a play");
    assert_refused(&state, 0, "pass", "may not pass");
    assert_refused(&state, 0, "open", "you may not open now");
    assert_refused(&state, 0, "", "unknown move");
    assert_refused(&state, 1, "play 2", "not your turn");
    assert_refused(&state, 5, "pass", "not your turn");
    assert_refused(&state, -1, "pass", "not your turn");
    make_moves(&state, "play 33");
    assert_refused(&state, 1, "play 2", "2 does not beat 33");
    state = after("bidding=random", SPRING);
    assert_refused(&state, 1, "pass", "the hand is over");
}

static void a_play_by_ranks_gives_up_the_kitty_first(void **unused) {
    (void)unused;
    assert_view_after("bidding=random", "play T", "'last':{'seat':0,'move':'play TC'}");
    assert_view_after("bidding=random", "play 10d", "'last':{'seat':0,'move':'play TD'}");
    assert_view_after("bidding=random", "play TC T", "'move':'play TD TC'");
}

static void the_clock_passes_or_leads_the_lowest_card(void **unused) {
    (void)unused;
    const char *cases[][2] = {
        {"", "pass"}, {"call, pass, pass", "play 3"}, {"call, pass, pass, play 3", "pass"}};
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        ddz_state state = after("", cases[i][0]);
        char move[PZ_MOVE_MAX];
        pz_doudizhu.timeout_move(&state, first_mover(&state), move);
        assert_string_equal(move, cases[i][1]);
    }
}

/* Seat 1 can bomb, play the rocket and go out with a straight. */
static ddz_state farmers_hand(const char *options, const char *moves) {
    pz_deal deal = deal_of("34", "2222BR3456789TJQK", "", "");
    ddz_state state = start_hand(options, &deal);
    make_moves(&state, moves);
    return state;
}
#define FARMER_GOES_OUT "play 2222, pass, pass, play BR, pass, pass, play 3456789TJQK"

static void a_landlord_who_played_once_and_lost_pays_double(void **unused) {
    (void)unused;
    ddz_state once = farmers_hand("bidding=random", "play 3, " FARMER_GOES_OUT);
    ddz_state twice =
        farmers_hand("bidding=random", "play 3, pass, pass, play 4, " FARMER_GOES_OUT);
    for (int viewer = PZ_VIEW_ALL_CARDS; viewer < DDZ_SEATS; viewer++) {
        assert_view_has(&once, viewer, "'scores':[-16,8,8],'winner':'farmers'");
        assert_view_has(&twice, viewer, "'scores':[-8,4,4],'winner':'farmers'");
    }
    assert_view_has(&once, 0,
                    "{'bid':1,'robs':0,'bombs':2,'rockets':1,'open':false,'spring':true}");
}

static void a_landlord_wins_double_only_if_no_farmer_played(void **unused) {
    (void)unused;
    assert_view_after("bidding=random", SPRING, "'scores':[4,-2,-2],'winner':'landlord'");
    assert_view_after("bidding=random",
                      "play 3, play 4, pass, play Q, pass, pass, play 456789TJ, pass, pass, "
                      "play 3456789TJQ",
                      "'scores':[2,-1,-1]");
}

static void a_redouble_counts_only_against_a_farmer_who_doubled(void **unused) {
    (void)unused;
    const char *options = "bidding=points doubling=competitive";
    ddz_state state = farmers_hand(options, "bid 3, double, pass");
    assert_view_has(&state, 0, "'kitty':null");
    assert_refused(&state, 0, "double", "you may not");
    make_moves(&state, "redouble, play 3, " FARMER_GOES_OUT);
    assert_view_has(&state, 0, "[-120,96,24],'winner':'farmers','multipliers':[null,96,24]");
    assert_view_after(options, "bid 3, pass, pass", "'phase':'playing'");
    assert_view_after(options, "bid 3, double, double, pass, " SPRING, "[24,-12,-12]");
}

static void doubling_together_is_secret_until_all_have_chosen(void **unused) {
    (void)unused;
    ddz_state state = after("bidding=random doubling=together", "");
    assert_int_equal(pz_doudizhu.movers(&state), 7);
    assert_view_has(&state, 1, "'kitty':['TC','JC','QC']");
    make_move(&state, 2, "double");
    assert_refused(&state, 2, "pass", "not your turn");
    assert_view_has(&state, 0, "'last':{'seat':2,'move':null}");
    assert_view_has(&state, 0, "'move':null,'doubled':null}]");
    assert_view_has(&state, 2, "'move':'double','doubled':true}]");
    make_moves(&state, "double, pass");
    assert_view_has(&state, 0, "'doubled':true}]");
    make_moves(&state, SPRING);
    assert_view_has(&state, 0, "'scores':[12,-4,-8]");
}

static void an_open_hand_is_shown_and_doubles(void **unused) {
    (void)unused;
    ddz_state state = after("bidding=random openHand=true", "open");
    assert_view_has(&state, 1, "{'count':20,'shown':['3D','3C',");
    assert_refused(&state, 0, "open", "you may not");
    make_moves(&state, SPRING);
    assert_view_has(&state, 1, "'scores':[8,-4,-4]");
    state = after("bidding=random openHand=true", "play 3, pass, pass");
    assert_refused(&state, 0, "open", "you may not");
}

static void base_multiplies_and_the_cap_includes_doubling(void **unused) {
    (void)unused;
    assert_view_after("bidding=random base=1000000", SPRING, "[4000000,-2000000,-2000000]");
    assert_view_after("cap=5", "call, rob, rob, rob", "'multiplier':5");
    assert_view_after("bidding=random doubling=together cap=3 base=10",
                      "pass, double, pass, " SPRING, "[50,-30,-20]");
}

static void the_view_has_all_that_a_client_draws(void **unused) {
    (void)unused;
    ddz_state state = after("", "call, pass, pass, play 3456789TJQ, pass");
    assert_view_has(
        &state, 0,
        "{'phase':'playing','cards':['3D','4D','5D','6D','7D','8D','9D','TD','JD','QD'],"
        "'last':{'seat':1,'move':'pass'},'landlord':0,'kitty':['TC','JC','QC'],'multiplier':1,"
        "'factors':{'bid':1,'robs':0,'bombs':0,'rockets':0,'open':false,'spring':false},'seats':["
        "{'count':10,'shown':null,'move':'play 3C 4C 5C 6C 7C 8C 9C TC JC QC','doubled':null},"
        "{'count':17,'shown':null,'move':'pass','doubled':null},"
        "{'count':17,'shown':null,'move':null,'doubled':null}],"
        "'toBeat':{'seat':0,'kind':'straight'},'counter':[2,2,2,2,2,2,2,2,2,2,4,4,4,1,1],"
        "'result':null}");
    make_moves(&state, "pass");
    assert_view_has(&state, 0, "[{'count':10,'shown':null,'move':null,");
    assert_view_has(&state, 0, "'toBeat':null");
    assert_view_after("", "", "'cards':[]");
    assert_view_after("", "", "'counter':[4,4,4,4,4,4,4,4,4,4,4,4,4,1,1]");
    assert_view_after("counter=false", "", "'counter':null");
}

static void bad_options_and_deals_are_refused(void **unused) {
    (void)unused;
    const char *bad[][2] = {{"base", "0"},      {"base", "1000001"}, {"base", "1.5"},
                            {"cap", "0"},       {"cap", ""},         {"bidding", "Rob"},
                            {"doubling", "on"}, {"openHand", "1"},   {"counter", "no"}};
    ddz_rules defaults = rules_of("");
    pz_error error;
    for (size_t i = 0; i < PZ_COUNT(bad); i++) {
        ddz_rules rules = defaults;
        assert_false(
            pz_game_option(&pz_doudizhu_game, bad[i][0], NULL)->set(&rules, bad[i][1], &error));
        assert_non_null(strstr(error.message, bad[i][0]));
        assert_memory_equal(&rules, &defaults, sizeof rules);
    }
    ddz_state state;
    pz_deal deals[] = {two_straights(), two_straights(), two_straights(), two_straights()};
    deals[0].deck[0] = deals[0].deck[1];
    deals[1].dealt_in = 3;
    deals[2].lot[DDZ_SEATS] = 3;
    for (int i = 0; i < 3; i++)
        assert_false(pz_doudizhu.start(&state, &defaults, &(pz_setup){{-1, 0}}, &deals[i], &error));
    assert_false(pz_doudizhu.start(&state, &defaults, &(pz_setup){{-1, 3}}, &deals[3], &error));
    assert_false(pz_doudizhu.start(&state, &defaults, &(pz_setup){{0, 0}}, &deals[3], &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_last_to_call_or_rob_is_landlord),
        cmocka_unit_test(the_highest_bid_is_landlord),
        cmocka_unit_test(the_lot_makes_each_seat_landlord_about_equally_often),
        cmocka_unit_test(two_deals_are_passed_out_and_the_third_is_not),
        cmocka_unit_test(wrong_moves_are_refused_and_change_nothing),
        cmocka_unit_test(a_play_by_ranks_gives_up_the_kitty_first),
        cmocka_unit_test(the_clock_passes_or_leads_the_lowest_card),
        cmocka_unit_test(a_landlord_who_played_once_and_lost_pays_double),
        cmocka_unit_test(a_landlord_wins_double_only_if_no_farmer_played),
        cmocka_unit_test(a_redouble_counts_only_against_a_farmer_who_doubled),
        cmocka_unit_test(doubling_together_is_secret_until_all_have_chosen),
        cmocka_unit_test(an_open_hand_is_shown_and_doubles),
        cmocka_unit_test(base_multiplies_and_the_cap_includes_doubling),
        cmocka_unit_test(the_view_has_all_that_a_client_draws),
        cmocka_unit_test(bad_options_and_deals_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
