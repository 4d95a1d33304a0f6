/* Playing an imagined deal to its end in a few microseconds.
 *
 * Each seat follows its plan, and looks only at its own cards and at how many the others hold. The
 * rules are kept roughly: no cards are listed, and wild cards of two ranks are all alike. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_ROLLOUT_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_ROLLOUT_H

#include "lib/games/doudizhu/variants/bot/plan.h"
#include "lib/games/doudizhu/variants/bot/sides.h"

typedef struct ddv_world {
    ddv_deck deck;
    ddv_sides sides;
    ddv_plan plans[DDV_SEATS_MAX];
    ddv_play to_beat; /* only its kind, key and length count */
    int owner;        /* of that play; the mover leads if it is the owner */
    int mover;
} ddv_world;

/* Whether the side of seat 0 wins. */
bool pz_ddv_roll_out(ddv_world world);

#endif
