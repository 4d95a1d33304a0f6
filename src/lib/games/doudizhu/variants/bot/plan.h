/* How a hand is best split into plays, and how far it then is from going out. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_PLAN_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_PLAN_H

#include "lib/games/doudizhu/variants/plays.h"

enum { DDV_CHAINS_MAX = DDV_HAND_MAX / 5 };

/* A straight, a pair straight or a plane. */
typedef struct ddv_chain {
    uint8_t width, key, length;
} ddv_chain;

typedef struct ddv_plan {
    ddz_ranks loose; /* plain cards in no chain: singles, pairs, trios and bombs */
    ddv_chain chains[DDV_CHAINS_MAX];
    uint8_t chain_count;
    uint8_t wild; /* wild cards that fill no gap in a chain */
    /* A low single adds 18, as it takes a lead to be rid of; what wins a lead takes some off. */
    int cost;
} ddv_plan;

/* The `let_off` cards that are hardest to play are left out. */
ddv_plan pz_ddv_plan(const ddv_deck *deck, ddz_ranks plain, int wild, int let_off);

static inline ddv_plan ddv_plan_hand(const ddv_deck *deck, ddz_ranks hand, int let_off) {
    return pz_ddv_plan(deck, ddv_plain_cards(deck, hand), ddv_size(ddv_wild_cards(deck, hand)),
                       let_off);
}

/* How many plays the plan has, bombs aside. */
int pz_ddv_plain_plays(const ddv_deck *deck, const ddv_plan *plan);

/* Roughly: two wild cards, or an odd one, make a bomb. */
static inline int ddv_bombs_in(const ddv_deck *deck, const ddv_plan *plan) {
    return ddz_size(ddz_at_least(plan->loose, DDV_BOMB_MIN)) + (plan->wild + 1) / 2 +
           ((plan->loose & DDZ_JOKERS * 15) == ddv_rocket(deck));
}

static inline ddz_ranks ddv_chain_cards(ddv_chain chain) {
    return ddz_run(chain.key, chain.length) * chain.width;
}

static inline ddz_ranks ddv_without_rocket(const ddv_deck *deck, ddz_ranks cards) {
    return (cards & DDZ_JOKERS * 15) == ddv_rocket(deck) ? cards - ddv_rocket(deck) : cards;
}

/* The mask of the ranks of `loose` that can be kickers. */
static inline ddz_ranks ddv_kicker_ranks(const ddv_deck *deck, ddz_ranks loose) {
    return ddz_exactly(loose, 2) | (ddv_copies(deck) == 1 ? ddz_exactly(loose, 1) : 0);
}

#endif
