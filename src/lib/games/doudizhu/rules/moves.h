/* Moves as text: writing them, and checking and applying what a player sent. */
#ifndef LIB_GAMES_DOUDIZHU_RULES_MOVES_H
#define LIB_GAMES_DOUDIZHU_RULES_MOVES_H

#include "lib/games/doudizhu/rules/state.h"

const char *pz_ddz_word_text(ddz_word word);

/* "play 33344", or "pass" for no cards. */
void pz_ddz_write_play(char move[PZ_MOVE_MAX], ddz_ranks cards);
/* A move as it is recorded: "play 3S 3H". `cards` count only for a play. */
void pz_ddz_write_exact(char move[PZ_MOVE_MAX], ddz_word word, ddz_cards cards);
/* From low to high. Returns how many. */
size_t pz_ddz_list_cards(ddz_cards cards, pz_card list[PZ_CARD_COUNT]);

/* What follows "play", or NULL if the move is something else. */
const char *pz_ddz_cards_of_move(const char *move);
ddz_ranks pz_ddz_ranks_of_list(const pz_card_list *list);
/* Reads any other move, and fails unless it is among the `legal` words. */
bool pz_ddz_read_word(const char *move, ddz_word_set legal, ddz_word *word, pz_error *error);

void pz_ddz_each_legal(const void *state, int seat, pz_move_visitor *visit, void *context);
bool pz_ddz_each_reading(const void *state, int seat, const char *cards, pz_move_visitor *visit,
                         void *context, pz_error *error);
bool pz_ddz_apply(void *state, int seat, const char *move, char exact[PZ_MOVE_MAX],
                  pz_error *error);
void pz_ddz_timeout_move(const void *state, int seat, char move[PZ_MOVE_MAX]);

#endif
