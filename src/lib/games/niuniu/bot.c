/* Bids and bets from the exact odds of the bot's four cards. */
#include "lib/base/rng.h"
#include "lib/games/niuniu/state.h"

/* Expected points for one staked, where a niuniu pays 4. The last two did well in simulated play
 * against bots of both kinds, with three seats and with six. */
#define CLEARLY_GOOD 1.2
#define WORTH_BANKING 0.45
#define WORTH_FACING_A_BIDDER 0.8

/* Scaled to the house's multipliers, so that the limits above fit any of them. */
static double expected_points(const nn_sight *sight) {
    nn_short_odds odds =
        sight->has_odds ? sight->odds : pz_nn_short_odds(&sight->rules, sight->start);
    return odds.points / 1e6 * 4 / pz_nn_multiplier(&sight->rules.scoring, PZ_NIUNIU_NIUNIU);
}

/* The better the cards, the more it risks, as most people play. */
static int pick_by_degrees(double points, int count) {
    if (points <= 0 || count == 1)
        return 0;
    int pick = 1 + (int)(points / CLEARLY_GOOD * (count - 2));
    return pick < count ? pick : count - 1;
}

/* Points grow in step with the stake, so the best stake is the least or the most. But the odds
 * assume a random opponent, whereas those who bid or bet high hold better cards than that. */
static int pick_for_most_points(const nn_sight *sight, double points, int count) {
    double needed = WORTH_BANKING;
    if (sight->phase == NN_BETTING)
        needed = sight->banker_bid > 0 ? WORTH_FACING_A_BIDDER : 0;
    return points > needed ? count - 1 : 0;
}

/* An index into the choices. */
static int pick(const nn_sight *sight, pz_level level, uint64_t seed, int count) {
    pz_rng rng = {seed};
    if (level == PZ_LEVEL_RANDOM)
        return (int)pz_rng_below(&rng, (uint32_t)count);
    /* Before any card is seen all choices are worth the same, so keep the stakes low and varied. */
    if (!sight->has_start)
        return (int)pz_rng_below(&rng, count > 1 ? 2 : 1);
    double points = expected_points(sight);
    return level == PZ_LEVEL_EASY ? pick_by_degrees(points, count)
                                  : pick_for_most_points(sight, points, count);
}

int pz_nn_choose_amount(const nn_sight *sight, pz_level level, uint64_t seed) {
    nn_choices choices = pz_nn_choices(&sight->rules, sight->phase);
    return choices.amounts[pick(sight, level, seed, choices.count)];
}

void pz_nn_choose(const void *block, pz_level level, uint64_t seed, char move[PZ_MOVE_MAX]) {
    const nn_sight *sight = block;
    pz_nn_format_move(sight->phase, pz_nn_choose_amount(sight, level, seed), move);
}

/* From the highest stake down if the cards are worth it, and otherwise from the lowest up. */
void pz_nn_each_hint(const void *block, pz_move_visitor *visit, void *context) {
    const nn_sight *sight = block;
    nn_choices choices = pz_nn_choices(&sight->rules, sight->phase);
    bool highest_first = sight->has_start && pick(sight, PZ_LEVEL_HARD, 0, choices.count) > 0;
    for (int i = 0; i < choices.count; i++) {
        char move[PZ_MOVE_MAX];
        pz_nn_format_move(sight->phase, choices.amounts[highest_first ? choices.count - 1 - i : i],
                          move);
        visit(context, move);
    }
}
