/* How the bots of two seats, four seats and wild cards behave. */
#include "lib/games/doudizhu/variants/bot/plan.h"
#include "lib/games/doudizhu/variants/bot/sparring.h"
#include "lib/games/doudizhu/variants/text.h"
#include "support/doudizhu.h"

#include <stdio.h>

static const ddv_form forms[] = {{2, 0, false}, {4, 0, false}, {3, 1, false}, {3, 2, true}};

/* Seat 0 is to play. */
typedef struct position {
    const char *wild, *hand;
    const char *others[DDV_SEATS_MAX - 1]; /* the bot sees only how many each holds */
    const char *to_beat;
    int8_t landlord, owner;
    uint8_t let_off;
} position;

static ddz_ranks cards_of(const char *text) {
    ddz_ranks cards = 0;
    for (; text && *text; text++)
        cards += ddz_one((int)(strchr(DDZ_RANK_LETTERS, *text) - DDZ_RANK_LETTERS));
    return cards;
}

static ddv_sight sight_of(position at) {
    ddv_sight sight = {.hand = cards_of(at.hand),
                       .counts = {(uint8_t)strlen(at.hand)},
                       .seats = 1,
                       .let_off = at.let_off,
                       .landlord = at.landlord,
                       .owner = at.to_beat ? at.owner : DDZ_NOBODY,
                       .phase = DDZ_PLAYING};
    for (; sight.seats < DDV_SEATS_MAX && at.others[sight.seats - 1]; sight.seats++) {
        sight.counts[sight.seats] = (uint8_t)strlen(at.others[sight.seats - 1]);
        sight.unseen += cards_of(at.others[sight.seats - 1]);
    }
    sight.deck = ddv_deck_for(sight.seats, cards_of(at.wild));
    ddz_ranks played = cards_of(at.to_beat);
    assert_true(!played || pz_ddv_classify(&sight.deck, played, played, &sight.to_beat));
    return sight;
}

/* Every level from `lowest` up chooses one of `allowed`, such as "|pass|play 3|". */
static void assert_chooses(pz_level lowest, const char *allowed, position at) {
    ddv_sight sight = sight_of(at);
    for (pz_level level = lowest; level <= PZ_LEVEL_NORMAL; level++) {
        char move[PZ_MOVE_MAX];
        char barred[PZ_MOVE_MAX + 2];
        pz_ddv_choose(&sight, level, 1, move);
        snprintf(barred, sizeof barred, "|%s|", move);
        if (!strstr(allowed, barred))
            fail_msg("%s chose %s from %s, not %s", pz_level_name(level), move, at.hand, allowed);
    }
}

static void a_plan_finds_chains_and_fills_their_gaps(void **unused) {
    (void)unused;
    ddv_deck deck = ddv_deck_for(3, cards_of("K"));
    ddv_plan plan = ddv_plan_hand(&deck, cards_of("3455667789"), 0);
    assert_true(plan.chain_count == 2 && !plan.loose);
    plan = ddv_plan_hand(&deck, cards_of("3467K"), 0);
    assert_true(plan.chain_count == 1 && !plan.loose && plan.wild == 0);
    plan = ddv_plan_hand(&deck, cards_of("34567K"), 0);
    assert_true(plan.chain_count == 1 && plan.wild == 1);
}

static void bombs_and_wild_cards_are_kept_for_when_they_count(void **unused) {
    (void)unused;
    assert_chooses(PZ_LEVEL_EASY, "|play 88|play 99|",
                   (position){"6",
                              "335668899JQKA22",
                              {"34457789TTJQQKA2B", "3556789TTJJQKKAA2"},
                              "77",
                              .owner = 2,
                              .landlord = 2});
    assert_chooses(PZ_LEVEL_EASY, "|pass|",
                   (position){"", "5577779JK", {"56689TJQQKA22B"}, "AA", .owner = 1});
    assert_chooses(
        PZ_LEVEL_EASY, "|play 5|play J|play Q|play K|play 2|pass|",
        (position){"",
                   "4455TTTTTJJJQQQKKAAAA222",
                   {"3445567889JJQKKAA2", "34566678999TTJJQQKKA222BR", "35668888999JQQKKA2BR"},
                   "4",
                   .owner = 3});
    /* Four with two would take both wild cards. */
    assert_chooses(PZ_LEVEL_EASY, "|play 3|play 4|play 44|play 77|play TTJJQQ|play 34567|",
                   (position){"5",
                              "34455677TTJJQQKA22BR",
                              {"33344566788899JQA", "567899TTJQKKKAA22"},
                              .landlord = 0});
}

static void nobody_fights_a_partner(void **unused) {
    (void)unused;
    assert_chooses(PZ_LEVEL_EASY, "|pass|",
                   (position){"",
                              "3588999922R",
                              {"44567TJQKA", "3366TT", "55JJQK"},
                              "AA",
                              .owner = 3,
                              .landlord = 1});
    assert_chooses(
        PZ_LEVEL_EASY, "|pass|",
        (position){"6", "34688JJQR", {"44579TQKA", "3355TT"}, "2", .owner = 2, .landlord = 1});
}

static void a_partner_with_one_card_is_fed(void **unused) {
    (void)unused;
    assert_chooses(PZ_LEVEL_EASY, "|play 3|",
                   (position){"", "3399JJK", {"T", "5578Q", "4466A2"}, .landlord = 3});
}

static void an_opponent_who_is_about_to_go_out_is_stopped(void **unused) {
    (void)unused;
    assert_chooses(PZ_LEVEL_EASY, "|play 2|",
                   (position){"6", "44779T2", {"K", "3358JA"}, "5", .owner = 2, .landlord = 1});
    assert_chooses(PZ_LEVEL_EASY, "|play 6999 as 9999|",
                   (position){"6", "33446999", {"K", "558JA"}, "22", .owner = 1, .landlord = 1});
    /* Three cards with two let off are as good as one. */
    assert_chooses(PZ_LEVEL_EASY, "|play 88|play TT|",
                   (position){"", "588TTK", {"69A"}, .let_off = 2});
}

static void the_let_off_is_used(void **unused) {
    (void)unused;
    assert_chooses(PZ_LEVEL_EASY, "|play JJ|",
                   (position){"", "57JJ", {"668KKA2"}, .landlord = 1, .let_off = 2});
    assert_chooses(PZ_LEVEL_NORMAL, "|play R|",
                   (position){"", "579R", {"668KKA2"}, .landlord = 1, .let_off = 2});
}

static void a_certain_win_is_taken(void **unused) {
    (void)unused;
    assert_chooses(PZ_LEVEL_NORMAL, "|play KK|play A|",
                   (position){"", "3KKA", {"4499Q", "55JJT", "667QQ"}, .landlord = 0});
    assert_chooses(PZ_LEVEL_NORMAL, "|play 8888|",
                   (position){"6", "38888", {"4A", "569"}, "KK", .owner = 2});
    assert_chooses(PZ_LEVEL_EASY, "|play 6667 as 7777|",
                   (position){"6", "6667", {"45", "9T"}, .landlord = 0});
}

static ddz_word first_word(int seats, const char *hand, bool light) {
    ddv_sight sight = {.deck = ddv_deck_for(seats, 0),
                       .hand = cards_of(hand),
                       .seats = (uint8_t)seats,
                       .wild_ranks = seats == 3,
                       .light = light,
                       .landlord = DDZ_NOBODY,
                       .words = 1 << DDZ_PASS | 1 << DDZ_BID_3};
    sight.unseen = sight.deck.cards - sight.hand;
    memset(sight.counts, (int)strlen(hand), sizeof sight.counts);
    return pz_ddv_choose_word(&sight, PZ_LEVEL_NORMAL, 0);
}

static void strong_hands_bid_and_weak_ones_pass(void **unused) {
    (void)unused;
    for (int light = 0; light < 2; light++) {
        assert_int_equal(first_word(2, "56789TJKKAAA222BR", light), DDZ_BID_3);
        assert_int_equal(first_word(2, "55667799TTQQ568KK", light), DDZ_PASS);
        assert_int_equal(first_word(3, "56789TJKKAA2222BR", light), DDZ_BID_3);
        assert_int_equal(first_word(3, "33445578899JJQQKK", light), DDZ_PASS);
        assert_int_equal(first_word(4, "999KKKKKKAAAAAA222222BBRR", light), DDZ_BID_3);
        assert_int_equal(first_word(4, "333445566788899TJJJQQKKKA", light), DDZ_PASS);
    }
}

static void hints_are_the_legal_moves_with_the_choice_of_normal_first(void **unused) {
    (void)unused;
    static move_list hints;
    ddv_sight sight =
        sight_of((position){"6", "468899K", {"3579TJ", "3355QA"}, "77", .owner = 2, .landlord = 2});
    char move[PZ_MOVE_MAX];
    pz_ddv_choose(&sight, PZ_LEVEL_NORMAL, 99, move);
    pz_ddv_each_hint(&sight, collect_move, &hints);
    assert_int_equal(hints.count, 4); /* 88, 99, a wild pair of kings, and a pass */
    assert_string_equal(hints.moves[0], move);
    assert_true(strcmp(move, "play 88") == 0 || strcmp(move, "play 99") == 0);
}

static int wins(ddv_form form, pz_level level, pz_level other, int deals) {
    pz_rng rng = {16};
    int won = 0;
    for (int i = 0; i < deals; i++) {
        ddv_deal deal = pz_ddv_seeded_deal(form, pz_rng_next(&rng));
        won += pz_ddv_spar(form, &deal, level, other, &rng) > 0;
        won += pz_ddv_spar(form, &deal, other, level, &rng) < 0;
    }
    return won;
}

static void each_level_beats_the_one_below(void **unused) {
    (void)unused;
    int by_normal = 0;
    for (size_t i = 0; i < PZ_COUNT(forms); i++) {
        assert_in_range(wins(forms[i], PZ_LEVEL_EASY, PZ_LEVEL_RANDOM, 50), 90, 100);
        by_normal += wins(forms[i], PZ_LEVEL_NORMAL, PZ_LEVEL_EASY, 25);
    }
    assert_in_range(by_normal, 116, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plan_finds_chains_and_fills_their_gaps),
        cmocka_unit_test(bombs_and_wild_cards_are_kept_for_when_they_count),
        cmocka_unit_test(nobody_fights_a_partner),
        cmocka_unit_test(a_partner_with_one_card_is_fed),
        cmocka_unit_test(an_opponent_who_is_about_to_go_out_is_stopped),
        cmocka_unit_test(the_let_off_is_used),
        cmocka_unit_test(a_certain_win_is_taken),
        cmocka_unit_test(strong_hands_bid_and_weak_ones_pass),
        cmocka_unit_test(hints_are_the_legal_moves_with_the_choice_of_normal_first),
        cmocka_unit_test(each_level_beats_the_one_below),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
