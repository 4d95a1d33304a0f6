#include "lib/games/doudizhu/bot/split.h"

enum { CHAIN_COST = 14, TRIO_COST = 15, BOMB_GAIN = 12, LOW_RANK_COST = DDZ_PLAY_COST + 6 };

/* Twos and jokers cost nothing, since they win back the lead that they take to play. */
static int loose_cost(ddz_ranks loose) {
    ddz_ranks trios = ddz_trio_plays(ddz_exactly(loose, 3)) & DDZ_CHAIN_RANKS;
    ddz_ranks leftovers = ddz_leftovers(loose) & DDZ_CHAIN_RANKS;
    /* Higher leftovers are cheaper: the digits say by how much, from the ace down. */
    ddz_ranks discounts = leftovers * 15 & UINT64_C(0x766544332110);
    return TRIO_COST * ddz_size(trios) - BOMB_GAIN * ddz_size(ddz_at_least(loose, 4)) +
           LOW_RANK_COST * ddz_size(leftovers) - 2 * ddz_size(discounts);
}

/* Takes chains that start at the ranks in `allowed` out of `split`, long ones first. Each starts no
 * lower than the one before it, so that a set of chains is not tried in every order. */
static void try_chains(ddz_split split, ddz_ranks allowed, ddz_split *best) {
    ddz_ranks loose = split.loose;
    int taken = split.chain_count;
    split.cost = taken * CHAIN_COST + loose_cost(loose);
    if (split.cost < best->cost)
        *best = split;
    int bound = (taken + 1) * CHAIN_COST - BOMB_GAIN * ddz_size(ddz_at_least(loose, 4));
    split.chain_count++;
    for (int width = 2; width >= 1; width--) {
        int shortest = width == 1 ? 5 : 3;
        ddz_ranks mask = ddz_at_least(loose, width) & DDZ_CHAIN_RANKS;
        for (ddz_ranks keys = ddz_chain_starts(mask, shortest) & allowed; keys; keys &= keys - 1) {
            int key = ddz_lowest(keys);
            int longest = ddz_lowest(~mask & ddz_above(key)) - key;
            for (int length = longest; length >= shortest && bound < best->cost; length--) {
                split.loose = loose - ddz_run(key, length) * (unsigned)width;
                split.chains[taken].width = (uint8_t)width;
                split.chains[taken].key = (uint8_t)key;
                split.chains[taken].length = (uint8_t)length;
                try_chains(split, -ddz_one(key), best);
            }
        }
    }
}

ddz_split pz_ddz_split(ddz_ranks hand) {
    ddz_split best = {.cost = INT32_MAX};
    try_chains((ddz_split){.loose = hand}, DDZ_EVERY_RANK, &best);
    return best;
}

int pz_ddz_split_plays(const ddz_split *split) {
    ddz_ranks leftovers = ddz_leftovers(split->loose);
    return split->chain_count + ddz_size(ddz_trio_plays(ddz_exactly(split->loose, 3))) +
           ddz_size(ddz_at_least(split->loose, 4)) + ddz_size(leftovers) -
           ddz_has_rocket(leftovers);
}
