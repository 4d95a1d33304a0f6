/* The house rules of Dou Dizhu. */
#ifndef LIB_GAMES_DOUDIZHU_RULES_OPTIONS_H
#define LIB_GAMES_DOUDIZHU_RULES_OPTIONS_H

#include "lib/engine/game.h"

typedef enum ddz_bidding { DDZ_BIDDING_ROB, DDZ_BIDDING_POINTS, DDZ_BIDDING_RANDOM } ddz_bidding;

typedef enum ddz_doubling {
    DDZ_DOUBLING_OFF,
    DDZ_DOUBLING_TOGETHER,
    DDZ_DOUBLING_COMPETITIVE
} ddz_doubling;

/* A farmer's multiplier is at most 2^21: three robs, fourteen bombs, an open hand, a spring and
 * two doubles. With two farmers, 2^10 hands and this base, a match stays below 2^52. */
enum { DDZ_BASE_MAX = 1000000, DDZ_CAP_MAX = 1000000000 };

typedef struct ddz_rules {
    int32_t base;
    int32_t cap; /* 0 for none */
    uint8_t bidding, doubling;
    bool open_hand, counter;
} ddz_rules;

extern const pz_option pz_ddz_options[];
void pz_ddz_default_rules(void *rules);
void pz_ddz_write_rules(const void *rules, pz_writer *writer);

#endif
