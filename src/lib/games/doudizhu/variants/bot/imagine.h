/* Chances to win, from playing out deals that fit what a seat has seen. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_IMAGINE_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_IMAGINE_H

#include "lib/base/rng.h"
#include "lib/games/doudizhu/variants/bot/rollout.h"

/* The part of the kitty that the landlord cannot have played. */
ddz_ranks pz_ddv_kitty_left(const ddv_sight *sight);

/* A deal as it might be now, without the plan of seat 0 and the turn. */
void pz_ddv_imagine(const ddv_sight *sight, pz_rng *rng, ddv_world *world);

/* Before the first lead: the seat's chance in its role, or as landlord while there is none. */
float pz_ddv_opening_chance(const ddv_sight *sight, int deals, pz_rng *rng);

#endif
