/* How fast Niu Niu hands are ranked and their odds counted, on one thread, against the usual way
 * to rank: trying the ten splits. The contestants take turns, and each keeps its best CPU time.
 *
 *   scripts/build release bench_niuniu && build/bench/niuniu */
#include "lib/base/rng.h"
#include "lib/games/niuniu/ranker.h"

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* Too many hands for a branch predictor to learn, and few enough to time the ranking and not RAM.
 */
enum { HANDS = 1 << 18, ROUNDS = 300, TABLE_ROUNDS = 5, STARTS = 2000 };

/* Each hand is a call that the compiler cannot see into, as for a user of the library. */
typedef pz_niuniu_strength hand_ranker(const pz_niuniu_ranker *ranker, const pz_card cards[5]);

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* The classic ranking, to the same total order as the library's. */
static pz_niuniu_strength ten_splits(const pz_niuniu_ranker *ranker, const pz_card cards[5]) {
    (void)ranker;
    int points[NN_HAND];
    int of_rank[NN_RANKS] = {0};
    int total = 0;
    int highest = 0;
    int faces = 0;
    int bomb = -1;
    for (int i = 0; i < NN_HAND; i++) {
        int rank = cards[i] / 4;
        points[i] = rank < 9 ? rank + 1 : 10;
        total += points[i];
        highest = cards[i] > highest ? cards[i] : highest;
        faces += rank >= NN_JACK;
        if (++of_rank[rank] == 4)
            bomb = rank;
    }
    if (highest / 4 < NN_FIVE && total <= 10)
        return (pz_niuniu_strength)(PZ_NIUNIU_FIVE_SMALL << NN_CLASS_SHIFT | highest);
    if (bomb >= 0)
        return (pz_niuniu_strength)(PZ_NIUNIU_BOMB << NN_CLASS_SHIFT | bomb * 4);
    if (faces == NN_HAND)
        return (pz_niuniu_strength)(PZ_NIUNIU_FIVE_FACES << NN_CLASS_SHIFT | highest);
    for (int a = 0; a < NN_HAND; a++)
        for (int b = a + 1; b < NN_HAND; b++)
            for (int c = b + 1; c < NN_HAND; c++)
                if ((points[a] + points[b] + points[c]) % 10 == 0)
                    return (pz_niuniu_strength)(((total - 1) % 10 + 1) << NN_CLASS_SHIFT | highest);
    return (pz_niuniu_strength)highest;
}

static void call_for_each(hand_ranker *volatile hidden, const pz_niuniu_ranker *ranker,
                          const pz_card *cards, size_t count, pz_niuniu_strength *strengths) {
    hand_ranker *rank = hidden;
    for (size_t i = 0; i < count; i++)
        strengths[i] = rank(ranker, cards + NN_HAND * i);
}

static void by_ten_splits(const pz_niuniu_ranker *ranker, const pz_card *cards, size_t count,
                          pz_niuniu_strength *strengths) {
    call_for_each(ten_splits, ranker, cards, count, strengths);
}

static void one_at_a_time(const pz_niuniu_ranker *ranker, const pz_card *cards, size_t count,
                          pz_niuniu_strength *strengths) {
    call_for_each(pz_niuniu_strength_of, ranker, cards, count, strengths);
}

static const struct {
    const char *name;
    void (*rank_all)(const pz_niuniu_ranker *, const pz_card *, size_t, pz_niuniu_strength *);
} contestants[] = {
    {"ten splits", by_ten_splits},
    {"pz_niuniu_strength_of", one_at_a_time},
    {"batch, portable", pz_nn_batch_portable},
    {"pz_niuniu_strength_batch", pz_niuniu_strength_batch},
};

/* Each hand is the top five cards of a freshly shuffled deck. */
static void deal_hands(pz_card *hands) {
    pz_card deck[NN_DECK];
    for (int card = 0; card < NN_DECK; card++)
        deck[card] = (pz_card)card;
    pz_rng rng = {1};
    for (size_t i = 0; i < (size_t)HANDS * NN_HAND; i++) {
        uint32_t place = (uint32_t)(i % NN_HAND);
        uint32_t other = place + pz_rng_below(&rng, NN_DECK - place);
        hands[i] = deck[other];
        deck[other] = deck[place];
        deck[place] = hands[i];
    }
}

/* Starts with `best` at 0. */
static void keep_best(double *best, double started) {
    double seconds = cpu_seconds() - started;
    if (*best == 0 || seconds < *best)
        *best = seconds;
}

static bool race_ranking(const pz_card *hands) {
    static pz_niuniu_strength strengths[PZ_COUNT(contestants)][HANDS];
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new("classic", NULL, NULL);
    if (!ranker)
        return false;
    double best[PZ_COUNT(contestants)] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        for (size_t i = 0; i < PZ_COUNT(contestants); i++) {
            double started = cpu_seconds();
            contestants[i].rank_all(ranker, hands, HANDS, strengths[i]);
            keep_best(&best[i], started);
        }
    }
    pz_niuniu_ranker_free(ranker);
    printf("%-26s %18s %12s\n", "Ranking, classic", "million a second", "x ten splits");
    for (size_t i = 0; i < PZ_COUNT(contestants); i++) {
        if (memcmp(strengths[i], strengths[0], sizeof strengths[0]) != 0)
            return false;
        printf("%-26s %18.1f %12.1f\n", contestants[i].name, HANDS / best[i] / 1e6,
               best[0] / best[i]);
    }
    return true;
}

static bool time_odds(const char *ranking, const pz_card *hands) {
    static pz_niuniu_odds table[PZ_NIUNIU_STARTS];
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new(ranking, NULL, NULL);
    double all_starts = 0;
    double single_starts = 0;
    bool ok = ranker != NULL;
    for (int round = 0; ok && round < TABLE_ROUNDS; round++) {
        double started = cpu_seconds();
        ok = pz_niuniu_odds_table(ranker, table, NULL);
        keep_best(&all_starts, started);
        started = cpu_seconds();
        for (const pz_card *start = hands; ok && start < hands + NN_HAND * STARTS;
             start += NN_HAND) {
            pz_niuniu_odds odds;
            ok = pz_niuniu_odds_of(ranker, start, &odds, NULL) &&
                 odds.points == table[pz_niuniu_start_index(start)].points;
        }
        keep_best(&single_starts, started);
    }
    pz_niuniu_ranker_free(ranker);
    printf("%-26s %18.3f %12.1f\n", ranking, all_starts, single_starts / STARTS * 1e6);
    return ok;
}

int main(void) {
    static pz_card hands[HANDS * NN_HAND];
    deal_hands(hands);
    bool ok = race_ranking(hands);
    printf("\n%-26s %18s %12s\n", "Odds", "all starts, s", "one, us");
    ok = ok && time_odds("plain", hands) && time_odds("classic", hands) && time_odds("full", hands);
    if (!ok)
        (void)fprintf(stderr, "The methods disagree, or memory ran out.\n");
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
