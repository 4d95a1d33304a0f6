#include "lib/games/doudizhu/bot/scatter.h"

static void swap(ddz_pile *pile, uint32_t a, uint32_t b) {
    uint8_t rank = pile->ranks[a];
    pile->ranks[a] = pile->ranks[b];
    pile->ranks[b] = rank;
}

void pz_ddz_scatter(ddz_pile *pile, ddz_ranks cards, bool light, pz_rng *rng) {
    uint8_t order[DDZ_RANKS];
    pz_rng_shuffle(rng, order, DDZ_RANKS);
    uint32_t count = 0;
    for (int i = 0; i < DDZ_RANKS; i++)
        for (int left = ddz_count_of(cards, order[i]); left > 0; left--)
            pile->ranks[count++] = order[i];
    pile->count = (int)count;
    if (light) {
        for (uint32_t i = 0; i < count / 4; i++) {
            uint32_t first = pz_rng_below(rng, count);
            swap(pile, first, pz_rng_below(rng, count));
        }
    } else {
        for (uint32_t i = 1; i < count; i++)
            swap(pile, i, pz_rng_below(rng, i + 1));
    }
}
