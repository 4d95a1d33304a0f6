/* The public ranker: a scoring, and the tables that make one hand cost a few instructions. */
#ifndef LIB_GAMES_NIUNIU_RANKER_H
#define LIB_GAMES_NIUNIU_RANKER_H

#include "lib/games/niuniu/ranking.h"

enum { NN_RANK_KEY_BITS = 19 };

struct pz_niuniu_ranker {
    uint64_t card_keys[UINT8_MAX + 1]; /* for every byte, so that bad cards do no harm */
    nn_scoring scoring;
    uint8_t classes[1 << NN_RANK_KEY_BITS]; /* by the sum of five rank keys: the class + 1, or 0 */
};

void pz_nn_batch_portable(const pz_niuniu_ranker *ranker, const pz_card *cards, size_t count,
                          pz_niuniu_strength *strengths);

/* Ranks hands in blocks of 32, and returns how many it did: none if the processor lacks AVX2. */
size_t pz_nn_batch_avx2(nn_ranking ranking, const pz_card *cards, size_t count,
                        pz_niuniu_strength *strengths);

#endif
