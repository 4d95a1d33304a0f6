/* The one list of games. */
#ifndef LIB_GAMES_LIST_H
#define LIB_GAMES_LIST_H

#include "lib/engine/game.h"

/* Ends with NULL. */
extern const pz_game_type *const pz_games[];

/* The error lists the names that exist. */
const pz_game_type *pz_games_find(const char *name, pz_error *error);
/* NULL if no game has a form with that ID. */
const pz_form *pz_games_find_form(const char *id);

#endif
