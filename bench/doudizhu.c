/* The speed of the Dou Dizhu rules, on one thread, in CPU time.
 *
 *   doudizhu [GAMES]
 *
 * Prints one `name value` line for each figure. doudizhu_peers.py runs this beside the peers. */
#include "lib/games/doudizhu/doudizhu.h"
#include "lib/base/rng.h"
#include "lib/base/text.h"
#include "lib/games/doudizhu/rules/moves.h"

#include <paizhuo/batch.h>
#include <stdio.h>
#include <time.h>

static double cpu_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

enum { BATCH = 1024 };

/* Random play through <paizhuo/batch.h>, under the default rules, as a trainer would drive it. */
static bool measure_batch(const char *name, bool observes, int64_t games) {
    static int8_t observations[BATCH * PZ_DOUDIZHU_OBSERVATION];
    static int64_t rewards[BATCH * DDZ_SEATS];
    int32_t actions[BATCH];
    uint8_t done[BATCH];
    pz_batch *batch = pz_batch_new("doudizhu", NULL, 0, BATCH, 1, NULL);
    if (!batch)
        return false;
    int64_t ended = 0;
    int64_t steps = 0;
    double began = cpu_seconds();
    for (; ended < games; steps += BATCH) {
        if (observes)
            pz_batch_observe(batch, observations);
        pz_batch_advise(batch, "random", 1, NULL, actions, NULL);
        pz_batch_step(batch, actions, NULL, rewards, done, NULL);
        for (int game = 0; game < BATCH; game++)
            ended += done[game];
    }
    double seconds = cpu_seconds() - began;
    printf("%s_games_a_second %.0f\n", name, (double)ended / seconds);
    printf("%s_step_nanoseconds %.0f\n", name, seconds / (double)steps * 1e9);
    pz_batch_free(batch);
    return true;
}

typedef struct move_list {
    uint32_t count;
    char moves[DDZ_PLAYS_MAX][PZ_MOVE_MAX];
} move_list;

static void collect(void *context, const char *move) {
    move_list *list = context;
    memcpy(list->moves[list->count++], move, strlen(move) + 1);
}

static pz_buffer view = {.limit = 1 << 16};
static bool with_views;

static void write_views(const ddz_state *state) {
    for (int seat = 0; seat < DDZ_SEATS; seat++) {
        pz_writer writer;
        pz_buffer_clear(&view);
        pz_writer_init(&writer, &view, PZ_JSON);
        pz_write_object(&writer);
        pz_doudizhu.write_view(state, seat, &writer);
        pz_write_end(&writer);
    }
}

/* A whole game as a table plays it: moves as text, checked, with suits, and settled. */
static int play_by_text(pz_rng *rng) {
    static move_list legal;
    const ddz_rules rules = {.base = 1, .bidding = DDZ_BIDDING_POINTS, .counter = true};
    const pz_setup setup = ddz_setup(DDZ_PASSED_OUT_MAX);
    pz_deal deal = {.seats = DDZ_SEATS, .dealt_in = 7};
    pz_rng_shuffle(rng, deal.deck, PZ_CARD_COUNT);
    ddz_state state;
    pz_doudizhu.start(&state, &rules, &setup, &deal, NULL);
    int moves = 0;
    for (; state.movers; moves++) {
        int seat = __builtin_ctz(state.movers);
        char exact[PZ_MOVE_MAX];
        legal.count = 0;
        pz_doudizhu.each_legal(&state, seat, collect, &legal);
        pz_doudizhu.apply(&state, seat, legal.moves[pz_rng_below(rng, legal.count)], exact, NULL);
        if (with_views)
            write_views(&state);
    }
    pz_outcome outcome;
    pz_doudizhu.outcome(&state, &outcome);
    return moves;
}

/* Returns the seconds for each move. */
static double measure(const char *name, int (*play)(pz_rng *), int64_t games) {
    pz_rng rng = {1};
    int64_t moves = 0;
    double began = cpu_seconds();
    for (int64_t game = 0; game < games; game++)
        moves += play(&rng);
    double seconds = cpu_seconds() - began;
    if (name) {
        printf("%s_games_a_second %.0f\n", name, (double)games / seconds);
        printf("%s_moves_a_game %.1f\n", name, (double)moves / (double)games);
    }
    return seconds / (double)moves;
}

int main(int argc, char **argv) {
    int64_t games = 1000000;
    if (argc > 2 || (argc == 2 && !pz_parse_int(argv[1], 100, INT32_MAX, &games))) {
        fprintf(stderr, "usage: doudizhu [GAMES], with at least 100 games\n");
        return 2;
    }
    if (!measure_batch("batch", false, games) || !measure_batch("observed_batch", true, games)) {
        fprintf(stderr, "doudizhu: out of memory\n");
        return 1;
    }
    double without = measure("text", play_by_text, games / 50);
    with_views = true;
    double with = measure(NULL, play_by_text, games / 50);
    printf("view_microseconds %.2f\n", (with - without) / DDZ_SEATS * 1e6);
    printf("state_bytes %zu\n", pz_doudizhu.state_size);
    return 0;
}
