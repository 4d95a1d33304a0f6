/* The classic game, for three seats without wild cards, behind the game interface. */
#ifndef LIB_GAMES_DOUDIZHU_DOUDIZHU_H
#define LIB_GAMES_DOUDIZHU_DOUDIZHU_H

#include "lib/engine/game.h"

extern const pz_engine pz_doudizhu;

#endif
