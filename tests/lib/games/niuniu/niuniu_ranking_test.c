#include "lib/base/rng.h"
#include "lib/games/niuniu/ranker.h"
#include "support/niuniu_reference.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>

#include <cmocka.h>

/* Every hand of the deck, each with its cards in a random order. */
static int deal_all_hands(void **state) {
    pz_card *hands = reference_all_hands();
    pz_rng rng = {1};
    for (pz_card *hand = hands; hand < hands + NN_HAND * REFERENCE_HANDS; hand += NN_HAND) {
        for (uint32_t i = NN_HAND - 1; i > 0; i--) {
            uint32_t other = pz_rng_below(&rng, i + 1);
            pz_card card = hand[i];
            hand[i] = hand[other];
            hand[other] = card;
        }
    }
    *state = hands;
    return 0;
}

static int free_hands(void **state) {
    free(*state);
    return 0;
}

static void expect_counts(const char *ranking, const pz_niuniu_ranker *ranker, const int *counts) {
    char vectors[4096] = "";
    FILE *file = fopen(VECTORS "/niuniu-counts.tsv", "r");
    assert_non_null(file);
    assert_true(fread(vectors, 1, sizeof vectors - 1, file) > 0);
    (void)fclose(file);
    for (pz_niuniu_class hand_class = 0; (int)hand_class < NN_CLASSES; hand_class++) {
        int multiplier = pz_niuniu_multiplier(ranker, hand_class);
        char row[80];
        (void)snprintf(row, sizeof row, "\n%s\t%s\t%d\t%d\n", ranking,
                       pz_niuniu_class_name(hand_class), counts[hand_class], multiplier);
        if ((counts[hand_class] > 0 || multiplier > 0) && !strstr(vectors, row))
            fail_msg("the vectors lack %s", row);
    }
}

/* The strengths must put the hands in just the order that the reference does. */
static void expect_reference_order(int ranking, const pz_card *hands,
                                   const pz_niuniu_strength *strengths, int *counts) {
    int strength_of_order[REFERENCE_ORDERS] = {0};
    for (size_t i = 0; i < REFERENCE_HANDS; i++) {
        int order = reference_order(ranking, hands + NN_HAND * i);
        int *known = &strength_of_order[order];
        if ((*known != 0 && *known != strengths[i]) ||
            order / 100 != (int)pz_niuniu_class_of(strengths[i]))
            fail_msg("hand %zu under %s", i, reference_rankings[ranking]);
        *known = strengths[i];
        counts[order / 100]++;
    }
    int below = 0;
    for (int order = 0; order < REFERENCE_ORDERS; order++) {
        if (strength_of_order[order] != 0) {
            assert_true(strength_of_order[order] > below);
            below = strength_of_order[order];
        }
    }
}

static void every_way_of_ranking_agrees_with_the_reference_on_all_hands(void **state) {
    const pz_card *hands = *state;
    size_t size = REFERENCE_HANDS * sizeof(pz_niuniu_strength);
    pz_niuniu_strength *batch = malloc(size);
    pz_niuniu_strength *portable = malloc(size);
    for (int ranking = NN_PLAIN; ranking <= NN_FULL; ranking++) {
        pz_niuniu_ranker *ranker = pz_niuniu_ranker_new(reference_rankings[ranking], NULL, NULL);
        pz_niuniu_strength_batch(ranker, hands, REFERENCE_HANDS, batch);
        int counts[NN_CLASSES] = {0};
        expect_reference_order(ranking, hands, batch, counts);
        expect_counts(reference_rankings[ranking], ranker, counts);

        pz_nn_batch_portable(ranker, hands, REFERENCE_HANDS, portable);
        for (size_t i = 0; i < REFERENCE_HANDS; i++) {
            const pz_card *hand = hands + NN_HAND * i;
            if (portable[i] != batch[i] || pz_niuniu_strength_of(ranker, hand) != batch[i] ||
                pz_nn_strength((nn_ranking)ranking, hand) != batch[i])
                fail_msg("hand %zu under %s", i, reference_rankings[ranking]);
        }
        pz_niuniu_ranker_free(ranker);
    }
    free(batch);
    free(portable);
}

static void a_batch_of_any_length_and_any_bytes_stays_in_bounds(void **state) {
    const pz_card *hands = *state;
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new("full", NULL, NULL);
    pz_niuniu_strength_batch(ranker, NULL, 0, NULL);
    pz_rng rng = {2};
    for (size_t count = 1; count <= 100; count++) {
        pz_card *cards = malloc(NN_HAND * count);
        pz_niuniu_strength *strengths = malloc(count * sizeof *strengths);
        memcpy(cards, hands + NN_HAND * 20000 * count, NN_HAND * count);
        pz_niuniu_strength_batch(ranker, cards, count, strengths);
        for (size_t i = 0; i < count; i++)
            assert_int_equal(strengths[i], pz_nn_strength(NN_FULL, cards + NN_HAND * i));
        for (size_t i = 0; i < NN_HAND * count; i++)
            cards[i] = (pz_card)pz_rng_below(&rng, count % 2 ? 256 : 56);
        pz_niuniu_strength_batch(ranker, cards, count, strengths);
        free(cards);
        free(strengths);
    }
    pz_niuniu_ranker_free(ranker);
}

static pz_niuniu_hand rank(const char *ranking, const char *text) {
    pz_card cards[NN_HAND];
    parse_cards(text, cards, NN_HAND);
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new(ranking, NULL, NULL);
    pz_niuniu_hand hand;
    assert_true(pz_niuniu_rank(ranker, cards, &hand, NULL));
    pz_niuniu_ranker_free(ranker);
    return hand;
}

static void hands_that_other_programs_got_wrong(void **state) {
    (void)state;
    assert_int_equal(rank(NULL, "KS QH JD 4C 6S").hand_class, PZ_NIUNIU_NIUNIU);
    assert_int_equal(rank(NULL, "AS AH AD 8C 8S").hand_class, PZ_NIUNIU_NIU9);
    assert_int_equal(rank(NULL, "AS AH 2D 2C 3S").hand_class, PZ_NIUNIU_FIVE_SMALL);
    static const char *const better_worse[][3] = {
        {"classic", "KD QH JD 4C 6S", "KS QS JS 4D 5S"},
        {"classic", "9S 9H 9C 9D 3S", "2S 2H 2C 2D KS"},
        {"classic", "KS QH JD 4C 5S", "KH QS JS 4S 5H"},
        {"classic", "KC 2H 8D 4C 5S", "KD QS JS 4S 5H"},
        {"plain", "KS QH JD 4C 6S", "AS AH 2D 2C 3S"},
        {"full", "TD JC QH KD AD", "9S TS JS QS KH"},
        {"full", "2D 3C 4H 5D 6D", "AS 2S 3S 4S 5H"},
        {"full", "4S 4H 4C 2D 2S", "3S 3H 3C KD KS"},
    };
    for (size_t i = 0; i < PZ_COUNT(better_worse); i++)
        assert_true(rank(better_worse[i][0], better_worse[i][1]).strength >
                    rank(better_worse[i][0], better_worse[i][2]).strength);
    assert_int_equal(rank("full", "JD QC KH AD 2D").hand_class, PZ_NIUNIU_NIU3);
}

static void the_three_that_make_the_niu_come_first(void **state) {
    const pz_card *hands = *state;
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new("plain", NULL, NULL);
    for (size_t i = 0; i < REFERENCE_HANDS; i += 97) {
        pz_niuniu_hand hand;
        assert_true(pz_niuniu_rank(ranker, hands + NN_HAND * i, &hand, NULL));
        int total = 0;
        for (int k = 0; k < 3; k++)
            total += hand.cards[k] >= 36 ? 10 : hand.cards[k] / 4 + 1;
        assert_int_equal(total % 10 == 0, hand.hand_class != PZ_NIUNIU_NO_NIU);
        for (size_t k = 0; k < NN_HAND; k++)
            assert_non_null(memchr(hand.cards, hands[NN_HAND * i + k], NN_HAND));
    }
    pz_niuniu_ranker_free(ranker);
}

static void bad_cards_and_names_are_refused(void **state) {
    (void)state;
    pz_error error;
    assert_null(pz_niuniu_ranker_new("best", NULL, &error));
    assert_string_equal(error.message, "unknown ranking \"best\": use plain, classic or full");
    assert_null(pz_niuniu_ranker_new(NULL, "niu9=101", &error));
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new(NULL, NULL, NULL);
    pz_niuniu_hand hand;
    assert_false(pz_niuniu_rank(ranker, (pz_card[]){0, 1, 2, 3, 53}, &hand, &error));
    assert_string_equal(error.message, "the card R is a joker, and Niu Niu has none");
    assert_false(pz_niuniu_rank(ranker, (pz_card[]){0, 1, 2, 3, 3}, &hand, &error));
    assert_string_equal(error.message, "repeated card AS");
    assert_false(pz_niuniu_rank(ranker, (pz_card[]){0, 1, 2, 3, 200}, &hand, &error));
    assert_string_equal(error.message, "200 is not the number of a card");
    assert_null(pz_niuniu_class_name((pz_niuniu_class)NN_CLASSES));
    assert_int_equal(pz_niuniu_multiplier(ranker, (pz_niuniu_class)NN_CLASSES), 0);
    pz_niuniu_ranker_free(ranker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_of_ranking_agrees_with_the_reference_on_all_hands),
        cmocka_unit_test(a_batch_of_any_length_and_any_bytes_stays_in_bounds),
        cmocka_unit_test(hands_that_other_programs_got_wrong),
        cmocka_unit_test(the_three_that_make_the_niu_come_first),
        cmocka_unit_test(bad_cards_and_names_are_refused),
    };
    return cmocka_run_group_tests(tests, deal_all_hands, free_hands);
}
