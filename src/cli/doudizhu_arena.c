/* paizhuo doudizhu arena: two bots play each deal from both sides. */
#include "cli/doudizhu.h"
#include "cli/flags.h"
#include "cli/progress.h"
#include "lib/base/text.h"
#include "lib/games/doudizhu/bot/bot.h"
#include "lib/games/doudizhu/rules/moves.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>

enum { THREADS_MAX = 256, DEALS_MAX = 1000000000 };

/* Whole numbers, so that the result does not depend on the order in which threads add to it. */
typedef struct tally {
    int64_t sum;
    double squares;
} tally;

typedef struct arena {
    pz_level levels[2];
    bool has_levels;
    cli_int deals, seed, threads;

    pthread_mutex_t lock; /* for all below */
    int64_t dealt, finished;
    tally wins, points; /* of the first bot, over the two games of each deal */
    int64_t landlord_wins[2];
    cli_progress progress;
} arena;

/* The score of the landlord, who sits in seat 0. */
static int64_t play(const pz_deal *deal, pz_level landlord, pz_level farmers, pz_rng *rng) {
    const ddz_rules rules = {.base = 1, .bidding = DDZ_BIDDING_RANDOM};
    ddz_state state;
    pz_ddz_start(&state, &rules, 0, deal);
    for (int seat = 0; state.movers; seat = ddz_next(seat)) {
        ddz_sight sight;
        char move[PZ_MOVE_MAX];
        char exact[PZ_MOVE_MAX];
        pz_ddz_observe(&state, seat, &sight);
        pz_ddz_choose(&sight, seat == 0 ? landlord : farmers, pz_rng_next(rng), move);
        pz_ddz_apply(&state, seat, move, exact, NULL);
    }
    pz_outcome outcome;
    pz_ddz_settle(&state, &outcome);
    return outcome.scores[0];
}

static void add(tally *total, int64_t value) {
    total->sum += value;
    total->squares += (double)(value * value);
}

static void *play_deals(void *context) {
    arena *match = context;
    uint64_t first_seed = pz_rng_next(&(pz_rng){(uint64_t)match->seed.value});
    pthread_mutex_lock(&match->lock);
    while (match->dealt < match->deals.value) {
        pz_rng rng = {pz_rng_next(&(pz_rng){first_seed + (uint64_t)match->dealt++})};
        pthread_mutex_unlock(&match->lock);
        pz_deal deal = {0};
        pz_rng_shuffle(&rng, deal.deck, PZ_CARD_COUNT);
        int64_t first = play(&deal, match->levels[0], match->levels[1], &rng);
        int64_t second = play(&deal, match->levels[1], match->levels[0], &rng);

        pthread_mutex_lock(&match->lock);
        add(&match->wins, (first > 0) + (second < 0));
        add(&match->points, first - second);
        match->landlord_wins[0] += first > 0;
        match->landlord_wins[1] += second > 0;
        cli_progress_update(&match->progress, (uint64_t)++match->finished);
    }
    pthread_mutex_unlock(&match->lock);
    return NULL;
}

/* Half the width of the 95% interval for one game. The two games of a deal are one sample. */
static double margin(const tally *total, double deals) {
    if (deals < 2)
        return INFINITY;
    double spread = total->squares - (double)total->sum * (double)total->sum / deals;
    return 1.96 * sqrt(spread / (deals - 1) / deals) / 2;
}

static void report(const arena *match) {
    double deals = (double)match->deals.value;
    double win_margin = margin(&match->wins, deals);
    double point_margin = margin(&match->points, deals);
    puts("# bot\twin_rate\tlow\thigh\tpoints\tlow\thigh\tas_landlord\tas_farmers");
    for (int bot = 0; bot < 2; bot++) {
        int64_t wins = bot == 0 ? match->wins.sum : 2 * match->deals.value - match->wins.sum;
        double rate = (double)wins / deals / 2;
        double points = (double)(bot == 0 ? match->points.sum : -match->points.sum) / deals / 2;
        printf("%s\t%.4f\t%.4f\t%.4f\t%.3f\t%.3f\t%.3f\t%.4f\t%.4f\n",
               pz_level_name(match->levels[bot]), rate, fmax(rate - win_margin, 0),
               fmin(rate + win_margin, 1), points, points - point_margin, points + point_margin,
               (double)match->landlord_wins[bot] / deals,
               1 - (double)match->landlord_wins[1 - bot] / deals);
    }
}

static void run(arena *match) {
    pthread_t threads[THREADS_MAX];
    int started = 0;
    match->progress = cli_progress_begin("deals", (uint64_t)match->deals.value);
    /* If the system refuses a thread, the others do its share. */
    while (started < match->threads.value - 1 &&
           pthread_create(&threads[started], NULL, play_deals, match) == 0)
        started++;
    play_deals(match);
    while (started > 0)
        pthread_join(threads[--started], NULL);
    cli_progress_clear(&match->progress);
}

static bool take_bots(void *target, const char *text, pz_error *error) {
    arena *match = target;
    char names[64];
    pz_text_copy(names, sizeof names, text);
    char *comma = strchr(names, ',');
    if (!comma)
        return pz_fail(error, PZ_BAD_ARGUMENT, "give two levels, such as normal,easy");
    *comma = '\0';
    match->has_levels = true;
    return pz_level_parse(names, &match->levels[0], error) &&
           pz_level_parse(comma + 1, &match->levels[1], error);
}

int doudizhu_arena(int argc, char **argv) {
    arena match = {.deals = {0, 1, DEALS_MAX},
                   .seed = {1, 0, INT64_MAX},
                   .threads = {1, 1, THREADS_MAX},
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    const cli_flag flags[] = {
        {"--bots", "A,B", "two of random, easy, normal and hard", take_bots, &match},
        {"--deals", "N", "how many deals to play", cli_take_int, &match.deals},
        {"--seed", "S", "decides the deals and the bots' luck (1)", cli_take_int, &match.seed},
        {"--threads", "T", "changes only how long it takes (1)", cli_take_int, &match.threads},
        {0},
    };
    const cli_usage usage = {
        "paizhuo doudizhu arena", NULL,
        "Plays each deal twice without bidding: A as landlord against two of B, and the\n"
        "other way round. Prints each bot's win rate and points a game, with their 95%\n"
        "intervals. Points are a side's: 2 for a hand, doubled by bombs and springs.",
        flags};
    int status = cli_parse(&usage, &argc, argv);
    if (status != CLI_PROCEED)
        return status;
    if (!match.has_levels || match.deals.value == 0)
        return cli_wrong_usage(usage.name, "both --bots and --deals are needed");
    run(&match);
    report(&match);
    return CLI_OK;
}
