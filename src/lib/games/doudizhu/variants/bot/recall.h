/* A sight from a situation that comes from outside, and so may be impossible. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_RECALL_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_RECALL_H

#include "lib/games/doudizhu/variants/sight.h"

/* What the seat whose turn it is knows about a hand in play. Cards are in any notation. */
typedef struct ddv_situation {
    int seats;
    ddz_ranks wild; /* the mask of the wild ranks */
    int let_off;
    const char *hand, *kitty;
    /* Every turn from the landlord's lead on, such as "3 pass 6667 as 7777"; "" if none. */
    const char *turns;
} ddv_situation;

/* Fails, saying why, if no deal leads to the situation. */
bool pz_ddv_recall(const ddv_situation *situation, ddv_sight *sight, pz_error *error);

#endif
