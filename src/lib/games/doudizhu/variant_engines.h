/* The other forms of Dou Dizhu behind the game interface. The engines share their functions, and
 * differ in their decks and bounds. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANT_ENGINES_H
#define LIB_GAMES_DOUDIZHU_VARIANT_ENGINES_H

#include "lib/engine/game.h"

extern const pz_engine pz_doudizhu_two, pz_doudizhu_four, pz_doudizhu_wild;

#endif
