/* The `easy` bot: a few rules of thumb, and no memory of the cards played. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_EASY_H
#define LIB_GAMES_DOUDIZHU_BOT_EASY_H

#include "lib/games/doudizhu/bot/board.h"

/* Scores each move; the highest is the one to make. */
void pz_ddz_easy_scores(const ddz_board *board, ddz_ranks hand, const ddz_play *moves, int count,
                        float *scores);

/* A rough chance to win as landlord with 17 or 20 cards. */
float pz_ddz_easy_chance(ddz_ranks hand);

#endif
