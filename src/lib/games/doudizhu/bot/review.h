/* The review (复盘) of a finished hand; docs/api.md has its shape. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_REVIEW_H
#define LIB_GAMES_DOUDIZHU_BOT_REVIEW_H

#include "lib/games/doudizhu/rules/state.h"

/* The landlord's chance to win, with all cards in view. There must be a landlord. */
float pz_ddz_landlord_chance(const ddz_state *state);

bool pz_ddz_write_review(const void *first_state, const pz_move *moves, size_t count,
                         pz_writer *writer, pz_error *error);

#endif
