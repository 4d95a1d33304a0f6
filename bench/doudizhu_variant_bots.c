/* What `normal` costs in each form of Dou Dizhu but the classic ones, and how its bids turn out.
 *
 *   doudizhu_variant_bots HANDS
 *
 * Bots play whole hands with robbing. Times are CPU time for a move, bids included. */
#include "lib/base/text.h"
#include "lib/games/doudizhu/variants/bot/sparring.h"

#include <stdio.h>
#include <time.h>

enum { HANDS_MAX = 100000, STEP_MICROSECONDS = 100, STEPS = 1000 };

typedef struct results {
    double moves, microseconds;
    double within[STEPS]; /* moves by how long they took */
    double played, landlord_wins, robbed, robber_wins;
} results;

static double cpu_microseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void play_hand(ddv_form form, uint64_t seed, results *all) {
    ddv_deal deal = pz_ddv_seeded_deal(form, seed);
    ddv_state state;
    pz_ddv_start(&state, &(ddz_rules){.base = 1}, form, 0, &deal);
    while (state.movers) {
        double began = cpu_microseconds();
        pz_ddv_move_as_bot(&state, PZ_LEVEL_NORMAL, 0);
        double took = cpu_microseconds() - began;
        int step = (int)(took / STEP_MICROSECONDS);
        all->within[step < STEPS ? step : STEPS - 1]++;
        all->microseconds += took;
        all->moves++;
    }
    all->played += state.landlord != DDZ_NOBODY;
    all->landlord_wins += pz_ddv_landlord_won(&state);
    all->robbed += state.robs > 0;
    all->robber_wins += state.robs > 0 && pz_ddv_landlord_won(&state);
}

static double milliseconds_within(const results *all, double share) {
    int steps = 0;
    for (double counted = 0; counted < share * all->moves; steps++)
        counted += all->within[steps];
    return steps * STEP_MICROSECONDS / 1e3;
}

int main(int argc, char **argv) {
    static const ddv_form forms[] = {{2, 0, false}, {4, 0, false}, {3, 1, false}, {3, 2, false},
                                     {2, 0, true},  {4, 0, true},  {3, 1, true},  {3, 2, true}};
    int64_t hands = 0;
    if (argc != 2 || !pz_parse_int(argv[1], 1, HANDS_MAX, &hands)) {
        fprintf(stderr, "usage: doudizhu_variant_bots HANDS, up to %d\n", HANDS_MAX);
        return 2;
    }
    puts("seats\twild\tshuffle\tmean ms\t99.9%\tpassed out\tlandlord wins\trobbed\tthen wins");
    for (size_t i = 0; i < PZ_COUNT(forms); i++) {
        results all = {0};
        pz_rng rng = {2};
        for (int64_t hand = 0; hand < hands; hand++)
            play_hand(forms[i], pz_rng_next(&rng), &all);
        printf("%d\t%d\t%s\t%.2f\t%.1f\t%.2f\t%.2f\t%.2f\t%.2f\n", forms[i].seats,
               forms[i].wild_ranks, forms[i].light ? "light" : "full",
               all.microseconds / all.moves / 1e3, milliseconds_within(&all, 0.999),
               1 - all.played / (double)hands, all.landlord_wins / all.played,
               all.robbed / all.played, all.robber_wins / all.robbed);
    }
    return 0;
}
