#include "lib/games/doudizhu/bot/search.h"

#include "lib/games/doudizhu/bot/belief.h"
#include "lib/games/doudizhu/bot/endgame.h"
#include "lib/games/doudizhu/bot/model.h"

#include <math.h>

enum {
    WARM_UP_STEPS = 12,
    STEPS_PER_DEAL = 2,
    LOOKS = 6,
    CHOICES_PER_LOOK = 2,
    ENDGAME_CARDS = 22,
    ENDGAME_STEPS = 4000
};

/* The network's own opinion still counts, because a few dozen deals are a noisy witness. This is
 * the chance to win that one point of its score is taken for. */
static const float trust_in_score = 0.008F;
/* The solver plays everyone as if they saw all cards, so its word is not the last. */
static const float trust_in_solver = 0.3F;
/* A lead that more deals would seldom overturn, times the square root of the deals so far. */
static const float clear_lead = 0.25F;

static void make_choice(ddz_world *world) {
    ddz_play moves[DDZ_PLAYS_MAX];
    float scores[DDZ_PLAYS_MAX];
    int count = ddz_world_moves(world, moves);
    pz_ddz_player_scores(&pz_ddz_model, &world->board, world->hands[world->board.turn], moves,
                         count, scores);
    ddz_world_move(world, &moves[ddz_best_of(scores, count)]);
}

/* The landlord's chance when each seat goes on as the player network would, from its own hand.
 * The judge is asked all along the way: early on it errs more, and later the line is more luck. */
static float play_on(ddz_world world) {
    float sum = pz_ddz_judge(&pz_ddz_model, world);
    for (int look = 1; look < LOOKS; look++) {
        for (int i = 0; i < CHOICES_PER_LOOK && pz_ddz_skip_to_choice(&world); i++)
            make_choice(&world);
        sum += pz_ddz_judge(&pz_ddz_model, world);
    }
    return sum / LOOKS;
}

/* The mover's chance after each candidate, in one deal. */
static void try_in_deal(const ddz_world *world, const ddz_candidate *candidates, int count,
                        float *chances) {
    const uint8_t *held = world->board.held;
    bool is_endgame = held[0] + held[1] + held[2] <= ENDGAME_CARDS;
    ddz_memo memo;
    if (is_endgame)
        ddz_memo_init(&memo, ENDGAME_STEPS);
    for (int i = 0; i < count; i++) {
        ddz_world after = *world;
        ddz_world_move(&after, &candidates[i].move);
        float chance = play_on(after);
        bool landlord_wins = false;
        if (is_endgame && pz_ddz_solve(&memo, &after, &landlord_wins))
            chance += trust_in_solver * ((float)landlord_wins - chance);
        chances[i] = ddz_chance_for(world->board.turn, chance);
    }
}

static float worth(const ddz_candidate *candidate, bool at_cap) {
    bool doubles = ddz_is_bomb(&candidate->move) && !at_cap;
    return candidate->chance + (doubles ? ddz_bomb_worth(candidate->chance) : 0) +
           trust_in_score * candidate->score;
}

/* The index of the best candidate, and by how much it leads the next. */
static int find_best(const ddz_candidate *candidates, int count, bool at_cap, float *lead) {
    float worths[DDZ_CANDIDATES_MAX] = {0};
    for (int i = 0; i < count; i++)
        worths[i] = worth(&candidates[i], at_cap);
    int best = ddz_best_of(worths, count);
    float highest = worths[best];
    worths[best] = -INFINITY;
    *lead = highest - worths[ddz_best_of(worths, count)];
    return best;
}

int pz_ddz_search(const ddz_sight *sight, ddz_candidate *candidates, int count, ddz_effort effort,
                  pz_rng *rng) {
    ddz_belief belief;
    pz_ddz_belief_init(&belief, sight, rng);
    for (int step = 0; step < WARM_UP_STEPS; step++)
        pz_ddz_belief_step(&belief, rng);
    float chances[DDZ_CANDIDATES_MAX];
    for (int deals = 1;; deals++) {
        bool is_new = deals == 1;
        for (int step = 0; step < STEPS_PER_DEAL; step++)
            is_new |= pz_ddz_belief_step(&belief, rng);
        if (is_new)
            try_in_deal(&belief.world, candidates, count, chances);
        for (int i = 0; i < count; i++)
            candidates[i].chance += (chances[i] - candidates[i].chance) / (float)deals;
        float lead = 0;
        int best = find_best(candidates, count, sight->at_cap, &lead);
        bool is_clear = lead * sqrtf((float)deals) > clear_lead;
        if (deals >= (is_clear ? effort.least_deals : effort.most_deals))
            return best;
    }
}
