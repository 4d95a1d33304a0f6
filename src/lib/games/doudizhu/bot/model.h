/* The two trained networks, and what bots ask of them.
 *
 * The player values the moves of one seat from what that seat knows. Its scores are on the scale
 * of log odds: their softmax is how it played in training. The judge sees all three hands. Bots
 * only ever show it hands that they have imagined. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_MODEL_H
#define LIB_GAMES_DOUDIZHU_BOT_MODEL_H

#include "lib/games/doudizhu/bot/features.h"

/* The weights file is this, little-endian, with nothing before or after it. */
typedef struct ddz_model {
    ddz_row player_rows[sizeof(ddz_player_layout)];
    ddz_head player_heads[DDZ_SEATS];
    ddz_row judge_rows[sizeof(ddz_judge_layout)];
    ddz_head judge_heads[DDZ_SEATS];
} ddz_model;

extern const ddz_model pz_ddz_model;

void pz_ddz_player_scores(const ddz_model *model, const ddz_board *board, ddz_ranks hand,
                          const ddz_play *moves, int count, float *scores);

/* Turns scores into chances that add up to 1. */
void pz_ddz_softmax(float *scores, int count);

static inline int ddz_best_of(const float *scores, int count) {
    int best = 0;
    for (int i = 1; i < count; i++)
        if (scores[i] > scores[best])
            best = i;
    return best;
}

/* Makes the moves that take no thought: a pass that cannot be helped, and going out. Returns
 * whether somebody is left with a choice. */
bool pz_ddz_skip_to_choice(ddz_world *world);

/* The landlord's chance to win. */
float pz_ddz_judge(const ddz_model *model, ddz_world world);

static inline float ddz_chance_for(int role, float landlord_chance) {
    return role == DDZ_LANDLORD ? landlord_chance : 1 - landlord_chance;
}

/* What a bomb adds to a move's worth, as a chance to win: the doubled stake is welcome to the side
 * that is ahead. It counts for less than its points, because people mind losing a hand. */
static inline float ddz_bomb_worth(float chance) {
    return 0.2F * (chance - 0.5F);
}

#endif
