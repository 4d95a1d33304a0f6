/* Dou Dizhu as a game with several forms. */
#ifndef LIB_GAMES_DOUDIZHU_FORMS_H
#define LIB_GAMES_DOUDIZHU_FORMS_H

#include "lib/engine/game.h"

extern const pz_game_type pz_doudizhu_game;

#endif
