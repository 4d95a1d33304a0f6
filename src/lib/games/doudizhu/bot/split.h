/* How a hand is best split into plays: few of them, with bombs kept whole and loose cards high. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_SPLIT_H
#define LIB_GAMES_DOUDIZHU_BOT_SPLIT_H

#include "lib/games/doudizhu/rules/ranks.h"

enum {
    DDZ_PLAY_COST = 16, /* what one more play of middling rank adds to a split's cost */
    DDZ_CHAINS_MAX = 4
};

typedef struct ddz_split {
    ddz_ranks loose; /* the cards in no chain */
    int cost;        /* lower is better */
    int chain_count;
    struct {
        uint8_t width, key, length;
    } chains[DDZ_CHAINS_MAX]; /* straights and pair straights */
} ddz_split;

/* Takes at most 20 cards. */
ddz_split pz_ddz_split(ddz_ranks hand);

/* The plays that empty the hand when it is split so. */
int pz_ddz_split_plays(const ddz_split *split);

/* The mask of the lowest rank of each trio or plane. */
static inline ddz_ranks ddz_trio_plays(ddz_ranks trios) {
    return trios & ~(trios << 4 & DDZ_CHAIN_RANKS);
}

/* The mask of the singles and pairs that are left once each trio has taken a low one along. */
static inline ddz_ranks ddz_leftovers(ddz_ranks loose) {
    ddz_ranks small = ddz_at_least(loose, 1) ^ ddz_at_least(loose, 3);
    for (ddz_ranks trios = ddz_exactly(loose, 3); trios; trios &= trios - 1)
        small &= small - 1;
    return small;
}

#endif
