/* A seeded generator (SplitMix64) for bots, tests and simulations. Never for a table's deal. */
#ifndef LIB_BASE_RNG_H
#define LIB_BASE_RNG_H

#include <stdint.h>

typedef struct pz_rng {
    uint64_t state; /* any value is a good seed */
} pz_rng;

static inline uint64_t pz_rng_next(pz_rng *rng) {
    uint64_t z = rng->state += 0x9E3779B97F4A7C15U;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9U;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EBU;
    return z ^ (z >> 31);
}

/* 0 to bound - 1. The bias is below bound / 2^32. */
static inline uint32_t pz_rng_below(pz_rng *rng, uint32_t bound) {
    return (uint32_t)(((pz_rng_next(rng) >> 32) * bound) >> 32);
}

/* Fills `deck` with the numbers 0 to count - 1, in a random order. */
static inline void pz_rng_shuffle(pz_rng *rng, uint8_t *deck, int count) {
    for (int card = 0; card < count; card++) {
        uint32_t at = pz_rng_below(rng, (uint32_t)card + 1);
        deck[card] = at == (uint32_t)card ? 0 : deck[at];
        deck[at] = (uint8_t)card;
    }
}

#endif
