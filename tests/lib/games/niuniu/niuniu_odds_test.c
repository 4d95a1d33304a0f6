#include "lib/base/rng.h"
#include "lib/games/niuniu/odds.h"
#include "support/niuniu_reference.h"

#include <math.h>
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

/* Starts that meet the rare classes and the ways in which ties are broken. */
static const char *const hard_starts[] = {
    "TH JH QH KH", "AC JC QC KD", "AS AH AC AD", "AS AH 2D 2C", "2S 2H 2C AD", "KS KH KC KD",
    "KD QD JC JD", "AD 2D 3D 4D", "AS 2H 3D 4C", "9S 9H 9D 3C", "2C 5C 8C KC", "KH KC 3S 7S",
};

static pz_niuniu_odds odds_of(const pz_niuniu_ranker *ranker, const pz_card *cards) {
    pz_niuniu_odds odds;
    assert_true(pz_niuniu_odds_of(ranker, cards, &odds, NULL));
    return odds;
}

/* Both come from whole numbers, so they must be the same to the last bit. */
static void expect_same(pz_niuniu_odds a, pz_niuniu_odds b) {
    if (a.win != b.win || a.points != b.points)
        fail_msg("%.12f %.12f against %.12f %.12f", a.win, a.points, b.win, b.points);
}

static void the_published_odds_hold(void **state) {
    (void)state;
    static const struct {
        const char *start;
        long win, points;
    } cases[] = {
        {"KS QH JD TC", 7500, 12237},
        {"AS AH 2D 2C", 4188, 12121},
        {"9S 8H 6D 2C", 4661, -1838},
        {"3D 3C 8D 8C", 1423, -12052},
    };
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new("classic", NULL, NULL);
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        pz_card cards[NN_START];
        parse_cards(cases[i].start, cards, NN_START);
        assert_int_equal(lround(odds_of(ranker, cards).win * 1e4), cases[i].win);
        assert_int_equal(lround(odds_of(ranker, cards).points * 1e4), cases[i].points);
    }
    pz_niuniu_ranker_free(ranker);
}

/* Looks at each opposing hand, and strikes it out for each fifth card that it holds. */
static pz_niuniu_odds brute_force(const pz_niuniu_ranker *ranker, const pz_card *hands,
                                  const int16_t *orders, const pz_card start[NN_START]) {
    int *opposing = calloc(REFERENCE_ORDERS, sizeof *opposing);
    int(*holding)[REFERENCE_ORDERS] = calloc(NN_DECK, sizeof *holding);
    uint64_t ours = 0;
    for (int i = 0; i < NN_START; i++)
        ours |= UINT64_C(1) << start[i];
    for (size_t i = 0; i < REFERENCE_HANDS; i++) {
        const pz_card *hand = hands + NN_HAND * i;
        if ((ours >> hand[0] | ours >> hand[1] | ours >> hand[2] | ours >> hand[3] |
             ours >> hand[4]) &
            1)
            continue;
        opposing[orders[i]]++;
        for (int k = 0; k < NN_HAND; k++)
            holding[hand[k]][orders[i]]++;
    }
    int64_t wins = 0;
    int64_t points = 0;
    for (int fifth = 0; fifth < NN_DECK; fifth++) {
        const pz_card hand[] = {start[0], start[1], start[2], start[3], (pz_card)fifth};
        int own = ours >> fifth & 1 ? -1 : reference_order(NN_FULL, hand);
        for (int other = 0; own >= 0 && other < REFERENCE_ORDERS; other++) {
            int64_t count = opposing[other] - holding[fifth][other];
            int better = own > other ? own : other;
            int multiplier = pz_niuniu_multiplier(ranker, (pz_niuniu_class)(better / 100));
            wins += own > other ? count : 0;
            points += count * (own > other ? multiplier : -multiplier);
        }
    }
    free(opposing);
    free(holding);
    return (pz_niuniu_odds){(double)wins / (48 * 1533939), (double)points / (48 * 1533939)};
}

static void one_start_agrees_with_brute_force(void **state) {
    (void)state;
    pz_card *hands = reference_all_hands();
    int16_t *orders = malloc(REFERENCE_HANDS * sizeof *orders);
    for (size_t i = 0; i < REFERENCE_HANDS; i++)
        orders[i] = (int16_t)reference_order(NN_FULL, hands + NN_HAND * i);
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new("full", "no_niu=3,niu2=7,flush=100", NULL);
    for (size_t i = 0; i < PZ_COUNT(hard_starts); i++) {
        pz_card cards[NN_START];
        parse_cards(hard_starts[i], cards, NN_START);
        expect_same(odds_of(ranker, cards), brute_force(ranker, hands, orders, cards));
    }
    pz_niuniu_ranker_free(ranker);
    free(orders);
    free(hands);
}

static void expect_table_agrees(const char *ranking, const char *multipliers) {
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new(ranking, multipliers, NULL);
    pz_niuniu_odds *table = malloc(PZ_NIUNIU_STARTS * sizeof *table);
    assert_true(pz_niuniu_odds_table(ranker, table, NULL));
    int64_t wins = 0;
    int64_t points = 0;
    for (size_t i = 0; i < PZ_NIUNIU_STARTS; i++) {
        wins += llround(table[i].win * NN_SHOWDOWNS);
        points += llround(table[i].points * NN_SHOWDOWNS);
    }
    assert_int_equal(points, 0);
    assert_int_equal(2 * wins, (int64_t)PZ_NIUNIU_STARTS * NN_SHOWDOWNS);

    pz_card cards[NN_START];
    for (size_t i = 0; i < PZ_COUNT(hard_starts); i++) {
        parse_cards(hard_starts[i], cards, NN_START);
        expect_same(odds_of(ranker, cards), table[pz_niuniu_start_index(cards)]);
    }
    pz_rng rng = {3};
    for (int tries = 0; tries < 300; tries++) {
        for (int i = 0; i < NN_START; i++)
            cards[i] = (pz_card)pz_rng_below(&rng, NN_DECK);
        if (pz_niuniu_start_index(cards) >= 0)
            expect_same(odds_of(ranker, cards), table[pz_niuniu_start_index(cards)]);
    }
    free(table);
    pz_niuniu_ranker_free(ranker);
}

static void the_table_sums_to_zero_and_agrees_with_single_starts(void **state) {
    (void)state;
    expect_table_agrees("plain", "no_niu=100,niu1=100,niu5=100,niuniu=100");
    expect_table_agrees("classic", NULL);
    expect_table_agrees("full", "straight=1,niu3=9");
}

static void bad_starts_are_refused(void **state) {
    (void)state;
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new(NULL, NULL, NULL);
    pz_niuniu_odds odds;
    assert_false(pz_niuniu_odds_of(ranker, (pz_card[]){0, 1, 2, 52}, &odds, NULL));
    assert_int_equal(pz_niuniu_start_index((pz_card[]){0, 1, 2, 2}), -1);
    assert_int_equal(pz_niuniu_start_index((pz_card[]){3, 1, 2, 0}), 0);
    assert_int_equal(pz_niuniu_start_index((pz_card[]){51, 48, 50, 49}), PZ_NIUNIU_STARTS - 1);
    pz_niuniu_ranker_free(ranker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_published_odds_hold),
        cmocka_unit_test(one_start_agrees_with_brute_force),
        cmocka_unit_test(the_table_sums_to_zero_and_agrees_with_single_starts),
        cmocka_unit_test(bad_starts_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
