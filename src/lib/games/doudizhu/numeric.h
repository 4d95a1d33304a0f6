/* The classic game in numbers. <paizhuo/batch.h> has the IDs and the layouts. */
#ifndef LIB_GAMES_DOUDIZHU_NUMERIC_H
#define LIB_GAMES_DOUDIZHU_NUMERIC_H

#include "lib/engine/numeric.h"

extern const pz_numeric pz_ddz_numeric;

#endif
