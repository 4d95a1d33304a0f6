/* What one Niu Niu bot wins from five of a lower level, under the default rules.
 *
 *   scripts/build release bench_niuniu_bots && build/bench/niuniu_bots [HANDS] */
#include "lib/base/text.h"

#include <math.h>
#include <paizhuo/game.h>
#include <stdio.h>
#include <stdlib.h>

static bool play_hand(pz_game *game, const char *first, const char *others, uint64_t seed,
                      pz_error *error) {
    if (!pz_game_deal(game, seed, error))
        return false;
    uint64_t move_seed = ~seed << 8;
    for (int seat; (seat = pz_game_mover(game)) >= 0;) {
        char move[PZ_GAME_MOVE_MAX];
        if (!pz_game_advise(game, seat, seat == 0 ? first : others, move_seed++, move, error) ||
            !pz_game_play(game, seat, move, error))
            return false;
    }
    return true;
}

static bool play_match(pz_game *game, const char *first, const char *others, int64_t hands,
                       pz_error *error) {
    double sum = 0;
    double sum_of_squares = 0;
    for (int64_t hand = 0; hand < hands; hand++) {
        if (!play_hand(game, first, others, (uint64_t)hand, error))
            return false;
        double points = (double)pz_game_score(game, 0);
        sum += points;
        sum_of_squares += points * points;
    }
    double count = (double)hands;
    double variance = (sum_of_squares - sum * sum / count) / (count - 1);
    printf("%-6s against five %-6s %+6.2f +- %.2f points a hand (95%%, %.0f hands)\n", first,
           others, sum / count, 1.96 * sqrt(variance / count), count);
    return true;
}

int main(int argc, char **argv) {
    int64_t hands = 200000;
    if (argc > 2 || (argc == 2 && !pz_parse_int(argv[1], 100, INT32_MAX, &hands))) {
        (void)fprintf(stderr, "usage: niuniu_bots [HANDS, at least 100]\n");
        return 2;
    }
    pz_error error;
    pz_game *game = pz_game_new("niuniu", "odds=false", 6, &error);
    bool ok = game && play_match(game, "easy", "random", hands, &error) &&
              play_match(game, "normal", "easy", hands, &error);
    pz_game_free(game);
    if (!ok)
        (void)fprintf(stderr, "%s\n", error.message);
    return ok ? EXIT_SUCCESS : EXIT_FAILURE;
}
