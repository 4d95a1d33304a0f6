/* The rules of thumb: all of `easy`, and the first opinion of `normal`. They count no cards. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_THUMB_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_THUMB_H

#include "lib/games/doudizhu/variants/sight.h"

enum { DDV_GOES_OUT = 1000 };

/* For moves as ddv_list_moves gives them. In the units of a plan's cost. A pass scores 0, and a
 * move that wins DDV_GOES_OUT or more. */
void pz_ddv_thumb_scores(const ddv_sight *sight, const ddv_play *moves, int count, int *scores);

#endif
