/* Ranks a hand by adding up five keys, one for each card. The sum has two parts:
 *
 *   bits 45-63   the sum of the rank keys, which tells the five ranks and so finds the class
 *   bits 0-44    bit 51 - c for each card c, so that the lowest set bit is the highest card
 *
 * The seven lowest cards have no bit. The few hands for which that matters, or in which the highest
 * card does not break ties, have 0 in the table of classes and are ranked the plain way. */
#include "lib/games/niuniu/ranker.h"

#include "lib/games/niuniu/odds.h"

#include <stdlib.h>

enum { CARD_BITS = 64 - NN_RANK_KEY_BITS, LOWEST_CARD_WITH_BIT = NN_DECK - CARD_BITS };

/* Each is the least number that keeps apart the sums of all hands up to its rank. */
static const uint32_t rank_keys[NN_RANKS] = {0,    1,    5,     22,    94,    312,  992,
                                             2422, 5624, 12522, 19998, 43258, 79415};

/* Steps through all lists of five ranks from low to high; false after the last. */
static bool next_ranks(int ranks[NN_HAND]) {
    int at = NN_HAND - 1;
    while (at >= 0 && ranks[at] == NN_KING)
        at--;
    if (at < 0)
        return false;
    ranks[at]++;
    for (int i = at + 1; i < NN_HAND; i++)
        ranks[i] = ranks[at];
    return true;
}

static void fill_tables(pz_niuniu_ranker *ranker) {
    for (int card = 0; card < NN_DECK; card++) {
        ranker->card_keys[card] = (uint64_t)rank_keys[card / PZ_SUITS] << CARD_BITS;
        if (card >= LOWEST_CARD_WITH_BIT)
            ranker->card_keys[card] |= UINT64_C(1) << (NN_DECK - 1 - card);
    }
    int ranks[NN_HAND] = {0};
    while (next_ranks(ranks)) {
        nn_verdict verdict = nn_judge(ranker->scoring.ranking, ranks, false);
        if (ranks[0] == ranks[4] || verdict.by_set || verdict.top == NN_HIGH_ACE ||
            verdict.top * PZ_SUITS < LOWEST_CARD_WITH_BIT)
            continue;
        uint32_t key = 0;
        for (int i = 0; i < NN_HAND; i++)
            key += rank_keys[ranks[i]];
        ranker->classes[key] = (uint8_t)(verdict.hand_class + 1);
    }
}

pz_niuniu_ranker *pz_niuniu_ranker_new(const char *ranking, const char *multipliers,
                                       pz_error *error) {
    nn_scoring scoring = {.ranking = NN_CLASSIC};
    if ((ranking && !pz_nn_set_ranking(&scoring, ranking, error)) ||
        (multipliers && !pz_nn_set_multipliers(&scoring, multipliers, error)))
        return NULL;
    pz_niuniu_ranker *ranker = calloc(1, sizeof *ranker);
    if (!ranker) {
        pz_set_error(error, PZ_NO_MEMORY, "out of memory");
        return NULL;
    }
    ranker->scoring = scoring;
    fill_tables(ranker);
    return ranker;
}

void pz_niuniu_ranker_free(pz_niuniu_ranker *ranker) {
    free(ranker);
}

/* True for every flush, and for a few hands whose other suits are among the cards without a bit. */
static inline bool may_be_flush(uint64_t sum) {
    const uint64_t other_suits = 0xEEEEEEEEEEEEEEEE;
    return ((sum & ((UINT64_C(1) << CARD_BITS) - 1)) >> __builtin_ctzll(sum) & other_suits) == 0;
}

/* Kept out of line, so that the usual way needs no stack frame. */
__attribute__((noinline, cold)) static pz_niuniu_strength
strength_of_rare(const pz_niuniu_ranker *ranker, const pz_card cards[NN_HAND]) {
    return pz_nn_strength(ranker->scoring.ranking, cards);
}

static inline pz_niuniu_strength strength_of(const pz_niuniu_ranker *ranker,
                                             const pz_card cards[NN_HAND], bool flushes_count) {
    const uint64_t *keys = ranker->card_keys;
    uint64_t sum =
        keys[cards[0]] + keys[cards[1]] + keys[cards[2]] + keys[cards[3]] + keys[cards[4]];
    int entry = ranker->classes[sum >> CARD_BITS];
    if (entry == 0 || (__builtin_expect(flushes_count, false) && may_be_flush(sum)))
        return strength_of_rare(ranker, cards);
    return (pz_niuniu_strength)(((entry - 1) << NN_CLASS_SHIFT) + NN_DECK - 1 -
                                __builtin_ctzll(sum));
}

pz_niuniu_strength pz_niuniu_strength_of(const pz_niuniu_ranker *ranker, const pz_card cards[5]) {
    return strength_of(ranker, cards, ranker->scoring.ranking == NN_FULL);
}

void pz_nn_batch_portable(const pz_niuniu_ranker *ranker, const pz_card *cards, size_t count,
                          pz_niuniu_strength *strengths) {
    bool flushes_count = ranker->scoring.ranking == NN_FULL;
    for (size_t i = 0; i < count; i++)
        strengths[i] = strength_of(ranker, cards + NN_HAND * i, flushes_count);
}

void pz_niuniu_strength_batch(const pz_niuniu_ranker *ranker, const pz_card *cards, size_t count,
                              pz_niuniu_strength *strengths) {
    size_t done = pz_nn_batch_avx2(ranker->scoring.ranking, cards, count, strengths);
    if (done < count)
        pz_nn_batch_portable(ranker, cards + NN_HAND * done, count - done, strengths + done);
}

pz_niuniu_class pz_niuniu_class_of(pz_niuniu_strength strength) {
    return nn_class_of(strength);
}

int pz_niuniu_multiplier(const pz_niuniu_ranker *ranker, pz_niuniu_class hand_class) {
    return (unsigned)hand_class < NN_CLASSES ? pz_nn_multiplier(&ranker->scoring, hand_class) : 0;
}

bool pz_niuniu_rank(const pz_niuniu_ranker *ranker, const pz_card cards[5], pz_niuniu_hand *hand,
                    pz_error *error) {
    if (!pz_nn_check_cards(cards, NN_HAND, error))
        return false;
    *hand = pz_nn_rank(&ranker->scoring, cards);
    return true;
}

bool pz_niuniu_odds_of(const pz_niuniu_ranker *ranker, const pz_card cards[4], pz_niuniu_odds *odds,
                       pz_error *error) {
    if (!pz_nn_check_cards(cards, NN_START, error))
        return false;
    *odds = pz_nn_odds(&ranker->scoring, cards);
    return true;
}
