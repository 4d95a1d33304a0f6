/* Hands among bots alone, to measure them. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_SPARRING_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_SPARRING_H

#include "lib/games/doudizhu/variants/bot/bot.h"

/* Seat 0 bids first. */
ddv_deal pz_ddv_seeded_deal(ddv_form form, uint64_t seed);

/* Has a bot make the move of the lowest seat that may move. */
void pz_ddv_move_as_bot(ddv_state *state, pz_level level, uint64_t seed);

/* Plays the deal without bidding, and returns the score of the landlord, who sits in seat 0. */
int64_t pz_ddv_spar(ddv_form form, const ddv_deal *deal, pz_level landlord, pz_level farmers,
                    pz_rng *rng);

#endif
