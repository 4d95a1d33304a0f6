/* The options of a Niu Niu table. */
#ifndef LIB_GAMES_NIUNIU_OPTIONS_H
#define LIB_GAMES_NIUNIU_OPTIONS_H

#include "lib/engine/game.h"
#include "lib/games/niuniu/ranking.h"

enum { NN_BASE_MAX = 1000000, NN_BET_MAX = 1000, NN_BET_CHOICES_MAX = 8, NN_BID_MAX = 4 };

_Static_assert((int64_t)PZ_HANDS_MAX *(PZ_SEATS_MAX - 1) * NN_BASE_MAX * NN_BID_MAX * NN_BET_MAX *
                       NN_MULTIPLIER_MAX <
                   INT64_C(1) << 53,
               "a banker's score for a match must be exact in JavaScript");

typedef enum nn_banker_mode {
    NN_OPEN_BID,
    NN_BLIND_BID,
    NN_FIXED,
    NN_ROTATE,
    NN_NIUNIU_BANKS,
    NN_NO_BANKER,
} nn_banker_mode;

typedef struct nn_rules {
    int32_t base;
    uint16_t bets[NN_BET_CHOICES_MAX]; /* from low to high */
    uint8_t bet_count;
    uint8_t banker_mode;
    bool show_odds;
    nn_scoring scoring;
} nn_rules;

extern const pz_option pz_nn_options[];
void pz_nn_default_rules(void *rules);
void pz_nn_write_rules(const void *block, pz_writer *writer);

#endif
