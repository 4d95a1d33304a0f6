#ifndef LIB_GAMES_NIUNIU_NIUNIU_H
#define LIB_GAMES_NIUNIU_NIUNIU_H

#include "lib/engine/game.h"

extern const pz_engine pz_niuniu;
extern const pz_game_type pz_niuniu_game;

#endif
