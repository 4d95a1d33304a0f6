/* paizhuo doudizhu arena: two bots play each deal from both sides. */
#include "cli/doudizhu.h"
#include "cli/doudizhu_deck.h"
#include "cli/progress.h"
#include "lib/base/text.h"
#include "lib/games/doudizhu/forms.h"
#include "lib/games/doudizhu/rules/state.h"
#include "lib/games/doudizhu/variants/bot/sparring.h"

#include <math.h>
#include <paizhuo/batch.h>
#include <pthread.h>
#include <stdio.h>

enum { THREADS_MAX = 256, DEALS_MAX = 1000000000, RUN_MAX = 32 };

/* Whole numbers, so that the result does not depend on the order in which threads add to it. */
typedef struct tally {
    int64_t sum;
    double squares;
} tally;

typedef struct arena {
    pz_level levels[2];
    bool has_levels;
    cli_int deals, seed, threads, seats;
    ddz_rules rules; /* for the wild ranks and the shuffle */

    pthread_mutex_t lock; /* for all below */
    int64_t dealt, finished;
    tally wins, points; /* of the first bot, over the two games of each deal */
    int64_t landlord_wins[2];
    cli_progress progress;
} arena;

/* The score of the landlord in the hand that `batch`, of one classic game, has been dealt. */
static int64_t play_classic(pz_batch *batch, pz_level landlord, pz_level farmers, uint64_t luck) {
    const char *levels[2] = {pz_level_name(farmers), pz_level_name(landlord)};
    int32_t first = *pz_batch_movers(batch); /* without bidding, that is the landlord */
    int64_t scores[DDZ_SEATS];
    uint8_t done = false;
    while (!done) {
        int32_t action;
        pz_batch_advise(batch, levels[*pz_batch_movers(batch) == first], luck, NULL, &action, NULL);
        pz_batch_step(batch, &action, NULL, scores, &done, NULL);
    }
    return scores[first];
}

/* Each bot's score as landlord in a run of deals. Only the classic game has a batch. */
static void play_both_sides(const arena *match, pz_batch *batch, pz_rng *rng, int64_t deals,
                            int64_t scores[][2]) {
    ddv_form form = {(uint8_t)match->seats.value, match->rules.wild,
                     match->rules.shuffle == DDZ_SHUFFLE_LIGHT};
    uint64_t seed = pz_rng_next(rng);
    for (int bot = 0; bot < 2; bot++) {
        pz_level landlord = match->levels[bot];
        pz_level farmers = match->levels[1 - bot];
        if (batch) {
            pz_batch_deal(batch, &seed);
            for (int64_t deal = 0; deal < deals; deal++)
                scores[deal][bot] = play_classic(batch, landlord, farmers, pz_rng_next(rng));
        } else {
            ddv_deal dealt = pz_ddv_seeded_deal(form, seed);
            scores[0][bot] = pz_ddv_spar(form, &dealt, landlord, farmers, rng);
        }
    }
}

static void add(tally *total, int64_t value) {
    total->sum += value;
    total->squares += (double)value * (double)value;
}

static void *play_deals(void *context) {
    arena *match = context;
    pz_batch *batch = NULL;
    if (deck_is_classic(match->seats.value, match->rules.wild)) {
        bool light = match->rules.shuffle == DDZ_SHUFFLE_LIGHT;
        batch = pz_batch_new("doudizhu", light ? "bidding=random shuffle=light" : "bidding=random",
                             DDZ_SEATS, 1, 0, NULL);
        if (!batch) /* out of memory: any other threads do its share */
            return NULL;
    }
    /* A batch deals on by itself, which a run of deals puts to use. Slow bots share out singly. */
    bool is_quick = batch && match->levels[0] < PZ_LEVEL_HARD && match->levels[1] < PZ_LEVEL_HARD;
    int64_t run_length = is_quick ? RUN_MAX : 1;
    uint64_t first_seed = pz_rng_next(&(pz_rng){(uint64_t)match->seed.value});
    pthread_mutex_lock(&match->lock);
    while (match->dealt < match->deals.value) {
        pz_rng rng = {pz_rng_next(&(pz_rng){first_seed + (uint64_t)match->dealt})};
        int64_t left = match->deals.value - match->dealt;
        int64_t deals = left < run_length ? left : run_length;
        match->dealt += deals;
        pthread_mutex_unlock(&match->lock);
        int64_t scores[RUN_MAX][2] = {0};
        play_both_sides(match, batch, &rng, deals, scores);

        pthread_mutex_lock(&match->lock);
        for (int64_t deal = 0; deal < deals; deal++) {
            int64_t first = scores[deal][0];
            int64_t second = scores[deal][1];
            add(&match->wins, (first > 0) + (second < 0));
            add(&match->points, first - second);
            match->landlord_wins[0] += first > 0;
            match->landlord_wins[1] += second > 0;
        }
        match->finished += deals;
        cli_progress_update(&match->progress, (uint64_t)match->finished);
    }
    pthread_mutex_unlock(&match->lock);
    pz_batch_free(batch);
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

static bool take_wild(void *rules, const char *text, pz_error *error) {
    return pz_game_option(&pz_doudizhu_game, "wild", error)->set(rules, text, error);
}

static bool take_shuffle(void *rules, const char *text, pz_error *error) {
    return pz_game_option(&pz_doudizhu_game, "shuffle", error)->set(rules, text, error);
}

int doudizhu_arena(int argc, char **argv) {
    arena match = {.deals = {0, 1, DEALS_MAX},
                   .seed = {1, 0, INT64_MAX},
                   .threads = {1, 1, THREADS_MAX},
                   .seats = {DDZ_SEATS, 2, DDV_SEATS_MAX},
                   .lock = PTHREAD_MUTEX_INITIALIZER};
    const cli_flag flags[] = {
        {"--bots", "A,B", "two of random, easy, normal and hard", take_bots, &match},
        {"--deals", "N", "how many deals to play", cli_take_int, &match.deals},
        {"--seats", "N", "2, 3 or 4 (3)", cli_take_int, &match.seats},
        {"--wild", "RANKS", "off, one or two, at three seats (off)", take_wild, &match.rules},
        {"--shuffle", "KIND", "full or light (full)", take_shuffle, &match.rules},
        {"--seed", "S", "decides the deals and the bots' luck (1)", cli_take_int, &match.seed},
        {"--threads", "T", "changes only how long it takes (1)", cli_take_int, &match.threads},
        {0},
    };
    const cli_usage usage = {
        "paizhuo doudizhu arena", NULL,
        "Plays each deal twice without bidding: A as landlord against B in the other\n"
        "seats, and the other way round. Prints each bot's win rate and points a game,\n"
        "with their 95% intervals. Points are a side's: one for each farmer, doubled by\n"
        "bombs and springs.",
        flags};
    pz_ddz_default_rules(&match.rules);
    int status = cli_parse(&usage, &argc, argv);
    if (status != CLI_PROCEED)
        return status;
    if (!match.has_levels || match.deals.value == 0)
        return cli_wrong_usage(usage.name, "both --bots and --deals are needed");
    pz_error error;
    if (!pz_form_of(&pz_doudizhu_game, &match.rules, (int)match.seats.value, &error))
        return cli_wrong_usage(usage.name, "%s", error.message);
    pz_level best = match.levels[match.levels[1] > match.levels[0]];
    status = deck_check_level(&usage, match.seats.value, match.rules.wild, best);
    if (status != CLI_PROCEED)
        return status;
    run(&match);
    if (match.finished < match.deals.value)
        return cli_fail("out of memory");
    report(&match);
    return CLI_OK;
}
