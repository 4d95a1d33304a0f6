/* Imagining where the unseen cards lie.
 *
 * A deal is as likely as the player network, holding it, would have been to bid and play as the
 * others did. A random walk that swaps cards between the two hidden hands (Metropolis) visits deals
 * in that proportion. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_BELIEF_H
#define LIB_GAMES_DOUDIZHU_BOT_BELIEF_H

#include "lib/games/doudizhu/bot/board.h"

typedef struct ddz_belief {
    ddz_world world;  /* the deal that the walk has come to */
    float likelihood; /* its logarithm */
    const ddz_sight *sight;
    ddz_ranks known; /* cards that must stay with the landlord */
    int turns;
    struct {
        ddz_board board;
        ddz_ranks played;
    } seen[DDZ_TURNS_MAX]; /* the others' turns so far */
} ddz_belief;

/* For a seat that is to play. Keeps the pointer to the sight. */
void pz_ddz_belief_init(ddz_belief *belief, const ddz_sight *sight, pz_rng *rng);

/* Takes one step, and returns whether the deal has changed. */
bool pz_ddz_belief_step(ddz_belief *belief, pz_rng *rng);

#endif
