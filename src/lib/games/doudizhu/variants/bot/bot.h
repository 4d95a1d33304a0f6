/* The bots and the hints of two seats, four seats and wild cards. They see a sight, and nothing
 * else. The best level here is `normal`. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_BOT_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_BOT_H

#include "lib/base/rng.h"
#include "lib/games/doudizhu/variants/sight.h"

/* Only `random` uses the seed for a play, so that a hint and auto-play agree. */
ddv_play pz_ddv_choose_play(const ddv_sight *sight, pz_level level, uint64_t seed);
ddz_word pz_ddv_choose_word(const ddv_sight *sight, pz_level level, uint64_t seed);

/* The legal plays, and a pass where that is legal, best first. Returns how many. */
int pz_ddv_rank_moves(const ddv_sight *sight, pz_level level, ddv_play moves[DDV_PLAYS_MAX]);

void pz_ddv_choose(const void *sight, pz_level level, uint64_t seed, char move[PZ_MOVE_MAX]);
void pz_ddv_each_hint(const void *sight, pz_move_visitor *visit, void *context);

#endif
