/* Listing a seat's moves, and checking and applying what a player sent. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_MOVES_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_MOVES_H

#include "lib/games/doudizhu/variants/state.h"

/* The cards at a place, which is a seat or such as DDV_ASIDE, in no order. Returns how many. */
size_t pz_ddv_cards_at(const ddv_state *state, int place, pz_card cards[DDV_HAND_MAX]);
/* A seat's move as it is recorded. For DDZ_PLAY, that is its latest play. */
void pz_ddv_write_move(char move[PZ_MOVE_MAX], const ddv_state *state, int seat, ddz_word word);

void pz_ddv_each_legal(const void *state, int seat, pz_move_visitor *visit, void *context);
bool pz_ddv_each_reading(const void *state, int seat, const char *cards, pz_move_visitor *visit,
                         void *context, pz_error *error);
bool pz_ddv_apply(void *state, int seat, const char *move, char exact[PZ_MOVE_MAX],
                  pz_error *error);
void pz_ddv_timeout_move(const void *state, int seat, char move[PZ_MOVE_MAX]);

#endif
