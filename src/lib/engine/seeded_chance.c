#include "lib/engine/seeded_chance.h"

static void go_on(pz_chance *chance, const char *stream) {
    (void)chance, (void)stream;
}

static unsigned seeded_below(pz_chance *chance, unsigned bound) {
    return pz_rng_below(&((pz_seeded_chance *)chance)->rng, bound);
}

pz_seeded_chance pz_chance_from(uint64_t seed) {
    return (pz_seeded_chance){{go_on, seeded_below}, {seed}};
}
