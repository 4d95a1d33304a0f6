/* Exact odds: odds.c counts for one start, and odds_table.c for all of them at once. */
#ifndef LIB_GAMES_NIUNIU_ODDS_H
#define LIB_GAMES_NIUNIU_ODDS_H

#include "lib/games/niuniu/ranking.h"

/* A start meets each of 48 fifth cards and C(47, 5) opposing hands. */
enum { NN_OPPOSING_HANDS = 1533939, NN_SHOWDOWNS = 48 * NN_OPPOSING_HANDS };

/* From sums over all the showdowns of one start. */
static inline pz_niuniu_odds nn_odds_from_sums(int64_t wins, int64_t points) {
    return (pz_niuniu_odds){(double)wins / NN_SHOWDOWNS, (double)points / NN_SHOWDOWNS};
}

/* Needs no table and no heap, but 64 KB of stack. `cards` must be good. */
pz_niuniu_odds pz_nn_odds(const nn_scoring *scoring, const pz_card cards[NN_START]);

#endif
