/* The odds of all starts at once.
 *
 * Walk the hands from the weakest up, and keep for every set of up to four cards a count of the
 * hands so far that hold it. By inclusion and exclusion over the subsets of a hand, those counts
 * give the weaker hands that share no card with it: the ones it beats. Hands of equal strength
 * always share a card, so their order does not matter. A start's odds add up from its 48 hands. */
#include "lib/games/niuniu/odds.h"
#include "lib/games/niuniu/ranker.h"

#include <stdlib.h>

enum { HANDS = 2598960, CARD_BITS = 6, SUBSETS = 1 << NN_HAND, WHOLE_HAND = SUBSETS - 1 };

/* Sets of cards stand in one array by size, and within a size in colexicographic order. */
enum { FIRST_START = 1 + NN_DECK + 1326 + 22100, SETS = FIRST_START + PZ_NIUNIU_STARTS };
static const uint32_t first_of_size[NN_HAND] = {0, 1, 1 + NN_DECK, 1 + NN_DECK + 1326, FIRST_START};

/* Two counts in one word, to be added in one step: hands in the low half, and the sum of their
 * multipliers in the high half. */
typedef uint64_t hand_count;

typedef struct workspace {
    uint32_t choose[NN_HAND][NN_DECK]; /* [k][n] */
    uint32_t next_of_strength[NN_STRENGTHS];
    uint32_t hands[HANDS]; /* by strength; the lowest card is in the lowest bits */
    hand_count holding[SETS];
    struct {
        int64_t wins, gains;
    } starts[PZ_NIUNIU_STARTS];
} workspace;

static uint32_t choose(uint32_t n, int k) {
    uint32_t ways = 1;
    for (uint32_t i = 0; i < (uint32_t)k; i++)
        ways = ways * (n - i) / (i + 1);
    return ways;
}

int32_t pz_niuniu_start_index(const pz_card cards[4]) {
    if (!pz_nn_check_cards(cards, NN_START, NULL))
        return -1;
    pz_card sorted[NN_START];
    memcpy(sorted, cards, sizeof sorted);
    pz_nn_sort_cards(sorted, NN_START);
    uint32_t index = 0;
    for (int i = 0; i < NN_START; i++)
        index += choose(sorted[i], i + 1);
    return (int32_t)index;
}

/* Steps through the sets of `size` cards in colexicographic order; false after the last. */
static inline bool next_set(pz_card *cards, int size) {
    int at = 0;
    for (; at + 1 < size && cards[at] + 1 == cards[at + 1]; at++)
        cards[at] = (pz_card)at;
    return ++cards[at] < NN_DECK;
}

/* A counting sort. */
static void sort_hands(const pz_niuniu_ranker *ranker, workspace *work) {
    pz_card cards[NN_HAND] = {0, 1, 2, 3, 4};
    do
        work->next_of_strength[pz_niuniu_strength_of(ranker, cards)]++;
    while (next_set(cards, NN_HAND));
    uint32_t weaker = 0;
    for (int strength = 0; strength < NN_STRENGTHS; strength++) {
        uint32_t count = work->next_of_strength[strength];
        work->next_of_strength[strength] = weaker;
        weaker += count;
    }
    memcpy(cards, (pz_card[]){0, 1, 2, 3, 4}, sizeof cards);
    do {
        uint32_t packed = 0;
        for (int i = 0; i < NN_HAND; i++)
            packed |= (uint32_t)cards[i] << CARD_BITS * i;
        work->hands[work->next_of_strength[pz_niuniu_strength_of(ranker, cards)]++] = packed;
    } while (next_set(cards, NN_HAND));
}

/* Where each subset of up to four of the cards stands within its size. */
static inline void place_subsets(const workspace *work, const pz_card *cards, int subsets,
                                 uint32_t *places) {
    places[0] = 0;
#pragma GCC unroll 32
    for (int subset = 1; subset < subsets; subset++) {
        int highest = 31 - __builtin_clz((unsigned)subset);
        places[subset] = places[subset ^ 1 << highest] +
                         work->choose[__builtin_popcount((unsigned)subset)][cards[highest]];
    }
}

/* Counts the hands so far that have none of the cards, and adds `more` to each subset. */
static inline hand_count count_disjoint(workspace *work, const uint32_t *places, int subsets,
                                        hand_count more) {
    hand_count disjoint = 0;
#pragma GCC unroll 32
    for (int subset = 0; subset < subsets; subset++) {
        int size = __builtin_popcount((unsigned)subset);
        hand_count *holding = &work->holding[first_of_size[size] + places[subset]];
        disjoint += size % 2 ? 0 - *holding : *holding;
        *holding += more;
    }
    return disjoint;
}

/* A win gains the hand's own multiplier, and spares it that of the loser, which finish_starts
 * charges for every opposing hand. */
static void play_hand(workspace *work, uint32_t packed, int64_t multiplier) {
    pz_card cards[NN_HAND];
    for (int i = 0; i < NN_HAND; i++)
        cards[i] = packed >> CARD_BITS * i & ((1 << CARD_BITS) - 1);
    uint32_t places[WHOLE_HAND];
    place_subsets(work, cards, WHOLE_HAND, places);
    hand_count beaten = count_disjoint(work, places, WHOLE_HAND, (hand_count)multiplier << 32 | 1);
    int64_t wins = (uint32_t)beaten;
    int64_t gains = wins * multiplier + (int64_t)(beaten >> 32);
#pragma GCC unroll 5
    for (int fifth = 0; fifth < NN_HAND; fifth++) {
        work->starts[places[WHOLE_HAND ^ 1 << fifth]].wins += wins;
        work->starts[places[WHOLE_HAND ^ 1 << fifth]].gains += gains;
    }
}

static void finish_starts(workspace *work, pz_niuniu_odds *odds) {
    enum { FIFTHS_PER_OPPONENT = NN_DECK - NN_START - NN_HAND };
    pz_card cards[NN_START] = {0, 1, 2, 3};
    size_t index = 0;
    do {
        uint32_t places[1 << NN_START];
        place_subsets(work, cards, 1 << NN_START, places);
        int64_t multipliers = (int64_t)(count_disjoint(work, places, 1 << NN_START, 0) >> 32);
        odds[index] =
            nn_odds_from_sums(work->starts[index].wins,
                              work->starts[index].gains - FIFTHS_PER_OPPONENT * multipliers);
        index++;
    } while (next_set(cards, NN_START));
}

bool pz_niuniu_odds_table(const pz_niuniu_ranker *ranker, pz_niuniu_odds *odds, pz_error *error) {
    workspace *work = calloc(1, sizeof *work);
    if (!work)
        return pz_fail(error, PZ_NO_MEMORY, "out of memory");
    for (int k = 0; k < NN_HAND; k++)
        for (uint32_t n = 0; n < NN_DECK; n++)
            work->choose[k][n] = choose(n, k);
    sort_hands(ranker, work);
    /* The sort has left each strength's mark at the end of its hands. */
    uint32_t at = 0;
    for (int strength = 0; strength < NN_STRENGTHS; strength++) {
        int multiplier =
            pz_nn_multiplier(&ranker->scoring, nn_class_of((pz_niuniu_strength)strength));
        for (; at < work->next_of_strength[strength]; at++)
            play_hand(work, work->hands[at], multiplier);
    }
    finish_starts(work, odds);
    free(work);
    return true;
}
