/* Laying out unseen cards as a shuffle might have. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_SCATTER_H
#define LIB_GAMES_DOUDIZHU_BOT_SCATTER_H

#include "lib/base/rng.h"
#include "lib/cards/cards.h"
#include "lib/games/doudizhu/rules/ranks.h"

typedef struct ddz_pile {
    uint8_t ranks[2 * PZ_CARD_COUNT];
    int count;
} ddz_pile;

/* Some cards of up to two decks. After a light shuffle, those of a rank tend to lie together. */
void pz_ddz_scatter(ddz_pile *pile, ddz_ranks cards, bool light, pz_rng *rng);

static inline ddz_ranks ddz_take(ddz_pile *pile, int count) {
    ddz_ranks cards = 0;
    for (; count > 0; count--)
        cards += ddz_one(pile->ranks[--pile->count]);
    return cards;
}

#endif
