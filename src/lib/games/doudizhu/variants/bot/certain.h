/* Wins that do not depend on where the unseen cards lie. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_CERTAIN_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_CERTAIN_H

#include "lib/games/doudizhu/variants/sight.h"

/* The first of `moves` that starts a run of plays to the end of which no opponent can beat any but
 * the last, or -1 if a short search finds none. Partners are trusted to stay out of the way. */
int pz_ddv_certain_win(const ddv_sight *sight, const ddv_play *moves, int count);

#endif
