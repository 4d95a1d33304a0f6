/* What the single game and the batch share. */
#ifndef LIB_GAMES_PUBLIC_GAME_H
#define LIB_GAMES_PUBLIC_GAME_H

#include "lib/engine/game.h"

/* Reads the arguments of pz_game_new into zeroed `rules`, and turns 0 seats into the usual number.
 * Returns the form that they come to, or NULL. */
const pz_form *pz_game_read_rules(const char *name, const char *options, int *seats, void *rules,
                                  pz_error *error);

#endif
