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

typedef enum ddz_shuffle { DDZ_SHUFFLE_FULL, DDZ_SHUFFLE_LIGHT } ddz_shuffle;

typedef enum ddz_wild { DDZ_WILD_OFF, DDZ_WILD_ONE, DDZ_WILD_TWO } ddz_wild; /* how many ranks */

enum { DDZ_BASE_MAX = 1000000, DDZ_CAP_MAX = 1000000000 };

/* The most that a farmer wins or loses in one hand. It is all that the classic game can come to:
 * the highest base, three robs, fourteen bombs, an open hand, a spring and two doubles. */
#define DDZ_STAKE_MAX ((int64_t)DDZ_BASE_MAX << 21)

_Static_assert(3 * DDZ_STAKE_MAX * PZ_HANDS_MAX < INT64_C(1) << 53,
               "a match against three farmers must be exact in JavaScript");

typedef struct ddz_rules {
    int32_t base;
    int32_t cap; /* 0 for none */
    uint8_t bidding, doubling;
    bool open_hand, counter;
    uint8_t shuffle, wild;
} ddz_rules;

/* The highest multiplier, for the forms in which bombs alone could pass DDZ_STAKE_MAX. */
static inline int64_t ddz_multiplier_max(const ddz_rules *rules) {
    int64_t ceiling = DDZ_STAKE_MAX / rules->base;
    return rules->cap != 0 && rules->cap < ceiling ? rules->cap : ceiling;
}

extern const pz_option pz_ddz_options[];
void pz_ddz_default_rules(void *rules);
void pz_ddz_write_rules(const void *rules, pz_writer *writer);

#endif
