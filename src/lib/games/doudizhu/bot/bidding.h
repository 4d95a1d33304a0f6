/* Calling, robbing, bidding and doubling, and what those say about a hand. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_BIDDING_H
#define LIB_GAMES_DOUDIZHU_BOT_BIDDING_H

#include "lib/games/doudizhu/bot/board.h"

ddz_word pz_ddz_choose_word(const ddz_sight *sight, pz_level level, pz_rng *rng);

/* How likely someone who was dealt these 17 cards is to say `word` first; 1 for DDZ_NO_MOVE. */
float pz_ddz_bid_likelihood(ddz_word word, ddz_ranks dealt);

#endif
