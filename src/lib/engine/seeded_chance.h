/* Chance from a seed, for simulation. One generator serves every stream in turn. */
#ifndef LIB_ENGINE_SEEDED_CHANCE_H
#define LIB_ENGINE_SEEDED_CHANCE_H

#include "lib/base/rng.h"
#include "lib/engine/game.h"

typedef struct pz_seeded_chance {
    pz_chance chance;
    pz_rng rng;
} pz_seeded_chance;

pz_seeded_chance pz_chance_from(uint64_t seed);

#endif
