/* The bots and the hints of the other forms. They see a sight, and nothing else. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_BOT_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_BOT_H

#include "lib/games/doudizhu/variants/sight.h"

void pz_ddv_choose(const void *sight, pz_level level, uint64_t seed, char move[PZ_MOVE_MAX]);
void pz_ddv_each_hint(const void *sight, pz_move_visitor *visit, void *context);

#endif
