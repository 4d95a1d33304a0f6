/* What five cards are worth. This is the one statement of the rankings that the game, the odds
 * and the ranker's table are all built from; batch_avx2.c says it again in vectors. */
#ifndef LIB_GAMES_NIUNIU_RANKING_H
#define LIB_GAMES_NIUNIU_RANKING_H

#include "lib/base/error.h"
#include "lib/cards/cards.h"

#include <paizhuo/niuniu.h>

enum {
    NN_DECK = 52,
    NN_HAND = 5,
    NN_START = 4, /* the cards that are seen before the fifth */
    NN_RANKS = 13,
    NN_CLASSES = PZ_NIUNIU_STRAIGHT_FLUSH + 1,
    NN_MULTIPLIER_MAX = 100,
};

/* Ranks are card / 4, so that card numbers already order cards by rank and then by suit. */
enum { NN_ACE = 0, NN_FIVE = 4, NN_TEN = 9, NN_JACK = 10, NN_KING = 12, NN_HIGH_ACE = 13 };

typedef enum nn_ranking { NN_PLAIN, NN_CLASSIC, NN_FULL } nn_ranking;

/* A ranking, with the multipliers that the house has changed. */
typedef struct nn_scoring {
    uint8_t ranking;
    uint8_t overrides[NN_CLASSES]; /* 0 keeps the ranking's own */
} nn_scoring;

extern const char *const pz_nn_ranking_names[]; /* by nn_ranking; ends with NULL */
/* Both leave `scoring` unchanged on failure. */
bool pz_nn_set_ranking(nn_scoring *scoring, const char *name, pz_error *error);
bool pz_nn_set_multipliers(nn_scoring *scoring, const char *text, pz_error *error);
/* 0 for a class that the ranking lacks. */
int pz_nn_multiplier(const nn_scoring *scoring, pz_niuniu_class hand_class);

/* All that ranks alone can say about a hand. */
typedef struct nn_verdict {
    pz_niuniu_class hand_class;
    int top;     /* the rank that decides within the class */
    bool by_set; /* `top` is that of a bomb or a trio, and suits do not matter */
} nn_verdict;

static inline unsigned nn_points(int rank) {
    return rank < NN_TEN ? (unsigned)rank + 1 : 10;
}

/* Three cards total a multiple of ten just when the other two end in the digit that all five do. */
static inline pz_niuniu_class nn_niu_class(const int ranks[NN_HAND]) {
    unsigned singles = 0;   /* bit n: some card counts n */
    unsigned pair_sums = 0; /* bit n: some two cards total n */
    unsigned total = 0;
#pragma GCC unroll 5
    for (int i = 0; i < NN_HAND; i++) {
        unsigned points = nn_points(ranks[i]);
        pair_sums |= singles << points;
        singles |= 1U << points;
        total += points;
    }
    unsigned niu = (total - 1) % 10 + 1;
    unsigned has_niu = (pair_sums >> niu | pair_sums >> (niu + 10)) & 1;
    return (pz_niuniu_class)(has_niu * niu);
}

/* `ranks` go from low to high. */
static inline nn_verdict nn_judge(nn_ranking ranking, const int ranks[NN_HAND], bool one_suit) {
    const int *r = ranks;
    if (ranking == NN_PLAIN)
        return (nn_verdict){nn_niu_class(r), r[4], false};
    bool full = ranking == NN_FULL;
    bool ace_high = full && r[0] == NN_ACE && r[1] == NN_TEN;
    bool straight = full && (r[0] + 1 == r[1] || ace_high) && r[1] + 1 == r[2] &&
                    r[2] + 1 == r[3] && r[3] + 1 == r[4];
    if (straight)
        return (nn_verdict){one_suit ? PZ_NIUNIU_STRAIGHT_FLUSH : PZ_NIUNIU_STRAIGHT,
                            ace_high ? NN_HIGH_ACE : r[4], false};
    /* Each card counts one more than its rank, so a total of 10 is a sum of 5. */
    if (r[4] < NN_FIVE && r[0] + r[1] + r[2] + r[3] + r[4] <= 5)
        return (nn_verdict){PZ_NIUNIU_FIVE_SMALL, r[4], false};
    if (r[0] == r[3] || r[1] == r[4])
        return (nn_verdict){PZ_NIUNIU_BOMB, r[2], true};
    if (full && r[0] == r[1] && r[3] == r[4] && (r[1] == r[2] || r[2] == r[3]))
        return (nn_verdict){PZ_NIUNIU_FULL_HOUSE, r[2], true};
    if (full && one_suit)
        return (nn_verdict){PZ_NIUNIU_FLUSH, r[4], false};
    if (r[0] >= NN_JACK)
        return (nn_verdict){PZ_NIUNIU_FIVE_FACES, r[4], false};
    return (nn_verdict){nn_niu_class(r), r[4], false};
}

/* A strength is the class in the high byte, and in the low one the card that breaks ties: for a
 * set its diamond, and for a high ace a number after the kings'. */
enum { NN_CLASS_SHIFT = 8, NN_STRENGTHS = NN_CLASSES << NN_CLASS_SHIFT };

static inline pz_niuniu_class nn_class_of(pz_niuniu_strength strength) {
    return (pz_niuniu_class)(strength >> NN_CLASS_SHIFT);
}

/* Needs no table, and takes any bytes without harm. */
pz_niuniu_strength pz_nn_strength(nn_ranking ranking, const pz_card cards[NN_HAND]);
/* `cards` must be good. */
pz_niuniu_hand pz_nn_rank(const nn_scoring *scoring, const pz_card cards[NN_HAND]);

/* Fails on a joker, a repeated card or a value that is no card. */
bool pz_nn_check_cards(const pz_card *cards, size_t count, pz_error *error);
void pz_nn_sort_cards(pz_card *cards, size_t count);

#endif
