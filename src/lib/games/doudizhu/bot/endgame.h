/* Solves a hand exactly, as if all cards lay open. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_ENDGAME_H
#define LIB_GAMES_DOUDIZHU_BOT_ENDGAME_H

#include "lib/games/doudizhu/bot/memo.h"

/* False if the memo's steps run out first. The memo may be used again for the same deal. */
bool pz_ddz_solve(ddz_memo *memo, const ddz_world *world, bool *landlord_wins);

#endif
