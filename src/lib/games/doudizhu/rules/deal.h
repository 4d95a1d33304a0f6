/* What every form of Dou Dizhu takes from chance, and from the hand before. */
#ifndef LIB_GAMES_DOUDIZHU_RULES_DEAL_H
#define LIB_GAMES_DOUDIZHU_RULES_DEAL_H

#include "lib/games/doudizhu/rules/options.h"

enum { DDZ_PASSED_OUT_MAX = 2 }; /* the deal after that many always gets a landlord */

/* The numbers of a pz_setup. There is never a banker, but records and snapshots have its place. */
enum { DDZ_SETUP_BANKER, DDZ_SETUP_PASSED_OUT };

/* After that many deals in a row that nobody bid for. */
static inline pz_setup ddz_setup(int passed_out) {
    return (pz_setup){{[DDZ_SETUP_BANKER] = -1, [DDZ_SETUP_PASSED_OUT] = (int16_t)passed_out}};
}

bool pz_ddz_check_setup(const ddz_rules *rules, const pz_setup *setup, pz_error *error);

/* The light shuffle, and the wild ranks: `rules->wild` of them, from 0 for a three to 12 for a two,
 * in the order drawn. */
void pz_ddz_finish_deal(const void *rules, pz_chance *chance, uint8_t *cards, int count,
                        uint8_t drawn[PZ_DRAWN_MAX]);

#endif
