/* The library as a programmer sees it: through the public headers alone. */
#include <paizhuo/paizhuo.h>
#include <pthread.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static pz_game *dealt(const char *name, const char *options, int seats, const char *top_cards) {
    pz_error error;
    pz_card cards[PZ_CARD_COUNT];
    size_t count;
    pz_game *game = pz_game_new(name, options, seats, &error);
    if (!game || !pz_cards_parse(top_cards, cards, PZ_CARD_COUNT, &count, &error) ||
        !pz_game_deal_cards(game, cards, count, 1, &error))
        fail_msg("%s", error.message);
    return game;
}

static void expect_in_view(const pz_game *game, int viewer, const char *part) {
    char json[PZ_GAME_JSON_MAX];
    assert_true(pz_game_view(game, viewer, json, sizeof json, NULL));
    if (!strstr(json, part))
        fail_msg("%s is not in %s", part, json);
}

static void play_first_moves_to_the_end(pz_game *game) {
    for (int seat; (seat = pz_game_mover(game)) >= 0;) {
        char moves[1][PZ_GAME_MOVE_MAX];
        assert_true(pz_game_legal(game, seat, moves, 1) >= 1);
        assert_true(pz_game_play(game, seat, moves[0], NULL));
    }
}

static void a_hand_with_given_cards_runs_to_its_scores(void **state) {
    (void)state;
    pz_game *game = dealt("niuniu", " banker=rotate\nbets=3,4 multipliers=niuniu=7 ", 2,
                          "9S 8H 3D 2C 5H  KS QH JD TC TS");
    char moves[PZ_GAME_LEGAL_MAX][PZ_GAME_MOVE_MAX];
    assert_int_equal(pz_game_mover(game), 1);
    assert_int_equal(pz_game_legal(game, 0, NULL, 0), 0);
    assert_int_equal(pz_game_legal(game, 1, moves, PZ_GAME_LEGAL_MAX), 2);
    assert_string_equal(moves[1], "bet 4");
    assert_true(pz_game_play(game, 1, "bet 4", NULL));
    expect_in_view(game, 0, "{\"seq\":1,\"movers\":[0,1],\"phase\":\"showing\",\"cards\":[\"9S\"");
    expect_in_view(game, PZ_GAME_WATCHER, "\"cards\":[],");
    expect_in_view(game, PZ_GAME_ALL_CARDS, "\"class\":\"niuniu\",\"multiplier\":7");
    assert_int_equal(pz_game_score(game, 1), 0);
    play_first_moves_to_the_end(game);
    assert_int_equal(pz_game_score(game, 0), -28);
    assert_int_equal(pz_game_score(game, 1), 28);
    assert_int_equal(pz_game_score(game, 2), 0);

    /* The bank moves on after a finished hand, and not after a dropped one. */
    for (uint64_t seed = 0; seed < 2; seed++) {
        assert_true(pz_game_deal(game, seed, NULL));
        expect_in_view(game, 0, "\"banker\":1");
    }
    pz_game_free(game);
}

/* Worked out apart from the library: SplitMix64 draws the lots among 1 to 10, and then shuffles
 * from the top of the deck down. Programs keep seeds, so these may never change. */
static void a_seed_deals_the_same_in_every_version(void **state) {
    (void)state;
    pz_game *game = pz_game_new("doudizhu", "bidding=random", 0, NULL);
    assert_true(pz_game_deal(game, 7, NULL));
    expect_in_view(game, 0, "\"landlord\":2,\"kitty\":[\"5D\",\"6D\",\"2D\"]");
    pz_game_free(game);
    game = pz_game_new("niuniu", "banker=none", 2, NULL);
    assert_true(pz_game_deal(game, 7, NULL));
    expect_in_view(game, 1, "\"showing\",\"cards\":[\"8H\",\"QH\",\"6C\",\"9S\",\"JC\"]");
    pz_game_free(game);
}

static void a_copy_goes_its_own_way(void **state) {
    (void)state;
    pz_game *game = dealt("doudizhu", "bidding=points", 0, "B R");
    pz_game *copy = pz_game_copy(game, NULL);
    assert_true(pz_game_play(copy, pz_game_mover(copy), "bid 3", NULL));
    expect_in_view(copy, 0, "\"phase\":\"playing\"");
    expect_in_view(game, 0, "\"phase\":\"bidding\"");
    expect_in_view(game, 0, "\"B\",\"R\"]");
    pz_game_free(game);
    play_first_moves_to_the_end(copy);
    assert_int_not_equal(pz_game_score(copy, 0), 0);
    pz_game_free(copy);
}

static void expect_failure(bool ok, const pz_error *error, pz_status status, const char *part) {
    assert_false(ok);
    assert_int_equal(error->status, status);
    if (!strstr(error->message, part))
        fail_msg("%s is not in %s", part, error->message);
}

static void bad_rules_are_refused_with_the_cause(void **state) {
    (void)state;
    static const struct {
        const char *name, *options;
        int seats;
        const char *message;
    } cases[] = {
        {"poker", NULL, 0, "unknown game \"poker\": use doudizhu or niuniu"},
        {"doudizhu", NULL, 5, "doudizhu has 2 to 4 seats, not 5"},
        {"niuniu", NULL, 11, "niuniu has 2 to 10 seats, not 11"},
        {"niuniu", NULL, -1, "not -1"},
        {"niuniu", "base", 0, "key=value, not \"base\""},
        {"niuniu", "base=2 cap=4", 0, "unknown option \"cap\""},
        {"niuniu", "bets=1,,2", 0, "whole numbers"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        pz_error e;
        expect_failure(pz_game_new(cases[i].name, cases[i].options, cases[i].seats, &e), &e,
                       PZ_BAD_ARGUMENT, cases[i].message);
        assert_null(pz_game_new(cases[i].name, cases[i].options, cases[i].seats, NULL));
    }
}

static void calls_that_do_not_fit_are_refused_and_change_nothing(void **state) {
    (void)state;
    pz_error e;
    char move[PZ_GAME_MOVE_MAX];
    char json[PZ_GAME_JSON_MAX];
    pz_game *game = pz_game_new("niuniu", NULL, 0, NULL);
    assert_int_equal(pz_game_mover(game), -1);
    assert_int_equal(pz_game_score(game, 0), 0);
    expect_failure(pz_game_play(game, 0, "pass", &e), &e, PZ_NOT_YOUR_TURN, "no hand");
    expect_failure(pz_game_view(game, 0, json, sizeof json, &e), &e, PZ_BAD_ARGUMENT, "no hand");
    assert_true(pz_game_rules(game, json, sizeof json, NULL));
    assert_non_null(strstr(json, "\"bets\":[1,2,5,10]"));

    assert_true(pz_game_deal(game, 5, NULL));
    assert_true(pz_game_view(game, 0, json, sizeof json, NULL));
    expect_failure(pz_game_play(game, 99, "pass", &e), &e, PZ_NOT_YOUR_TURN, "seat 99");
    expect_failure(pz_game_play(game, 0, "show", &e), &e, PZ_ILLEGAL_MOVE, "legal: pass, bid 1");
    expect_failure(pz_game_advise(game, 0, "best", 0, move, &e), &e, PZ_BAD_ARGUMENT, "level");
    expect_failure(pz_game_advise(game, -1, "easy", 0, move, &e), &e, PZ_NOT_YOUR_TURN, "seat -1");
    expect_failure(pz_game_view(game, 6, move, sizeof move, &e), &e, PZ_BAD_ARGUMENT, "no seat 6");
    expect_failure(pz_game_view(game, 0, move, sizeof move, &e), &e, PZ_BAD_ARGUMENT,
                   "room for 72");
    expect_failure(pz_game_deal_cards(game, (pz_card[]){PZ_BIG_JOKER}, 1, 0, &e), &e,
                   PZ_BAD_ARGUMENT, "has no R");
    expect_failure(pz_game_deal_cards(game, (pz_card[]){3, 3}, 2, 0, &e), &e, PZ_BAD_ARGUMENT,
                   "repeated card AS");
    expect_in_view(game, 0, json);
    pz_game_free(game);
    pz_game_free(NULL);
}

typedef struct job {
    const pz_game *games[2];
    const pz_niuniu_ranker *ranker;
    uint64_t digest; /* of all that the library said */
    int failures;
} job;

static void digest_text(job *work, const char *text) {
    for (; *text; text++)
        work->digest = work->digest * 31 + (unsigned char)*text;
}

static void play_with_bots(job *work, pz_game *game, uint64_t seed) {
    static const char *const levels[] = {"random", "easy", "normal"};
    work->failures += !pz_game_deal(game, seed, NULL);
    for (int seat; work->failures == 0 && (seat = pz_game_mover(game)) >= 0; seed++) {
        char move[PZ_GAME_MOVE_MAX];
        char json[PZ_GAME_JSON_MAX] = "";
        work->failures += !pz_game_advise(game, seat, levels[seat % 3], seed, move, NULL) ||
                          !pz_game_play(game, seat, move, NULL) ||
                          !pz_game_view(game, PZ_GAME_ALL_CARDS, json, sizeof json, NULL);
        digest_text(work, json);
    }
}

/* No cmocka here: its failures jump, which only the main thread may do. */
static void *do_job(void *argument) {
    job *work = argument;
    for (uint8_t round = 0; round < 4; round++) {
        pz_game *game = pz_game_copy(work->games[round % 2], NULL);
        play_with_bots(work, game, round);
        pz_game_free(game);
        const pz_card cards[] = {round, 10, 21, 32, 43};
        pz_niuniu_odds odds = {0};
        work->failures += !pz_niuniu_odds_of(work->ranker, cards, &odds, NULL);
        work->digest += pz_niuniu_strength_of(work->ranker, cards) + (uint64_t)(odds.win * 1e9);
    }
    return NULL;
}

static void many_threads_get_what_one_does(void **state) {
    (void)state;
    enum { THREADS = 8 };
    pz_game *doudizhu = pz_game_new("doudizhu", "doubling=together openHand=true", 0, NULL);
    pz_game *niuniu = pz_game_new("niuniu", "ranking=full", 10, NULL);
    pz_niuniu_ranker *ranker = pz_niuniu_ranker_new("full", NULL, NULL);
    job alone = {.games = {doudizhu, niuniu}, .ranker = ranker};
    job jobs[THREADS];
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++) {
        jobs[i] = alone;
        assert_int_equal(pthread_create(&threads[i], NULL, do_job, &jobs[i]), 0);
    }
    do_job(&alone);
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < THREADS; i++) {
        assert_int_equal(jobs[i].failures, 0);
        assert_int_equal(jobs[i].digest, alone.digest);
    }
    pz_game_free(doudizhu);
    pz_game_free(niuniu);
    pz_niuniu_ranker_free(ranker);
}

static void every_form_is_played_to_scores_that_sum_to_zero(void **state) {
    (void)state;
    static const struct {
        const char *id, *options;
        int seats;
    } forms[] = {
        {"doudizhu", "", 0},
        {"doudizhu-light", "shuffle=light", 3},
        {"doudizhu-2", "", 2},
        {"doudizhu-2-light", "shuffle=light", 2},
        {"doudizhu-4", "", 4},
        {"doudizhu-4-light", "shuffle=light", 4},
        {"doudizhu-wild", "wild=one", 0},
        {"doudizhu-wild-light", "shuffle=light wild=one", 0},
        {"doudizhu-wild2", "wild=two", 3},
        {"doudizhu-wild2-light", "wild=two shuffle=light", 3},
    };
    static char moves[PZ_GAME_ANY_LEGAL_MAX][PZ_GAME_MOVE_MAX];
    for (size_t i = 0; i < sizeof forms / sizeof *forms; i++) {
        pz_game *game = pz_game_new("doudizhu", forms[i].options, forms[i].seats, NULL);
        assert_string_equal(pz_game_form(game), forms[i].id);
        for (uint64_t seed = 0; seed < 10; seed++) {
            assert_true(pz_game_deal(game, seed, NULL));
            for (int seat, turn = 0; (seat = pz_game_mover(game)) >= 0; turn++) {
                size_t count = pz_game_legal(game, seat, moves, PZ_GAME_ANY_LEGAL_MAX);
                assert_in_range(count, 1, PZ_GAME_ANY_LEGAL_MAX - 1);
                if (turn % 2)
                    assert_true(pz_game_advise(game, seat, "easy", seed, moves[count - 1], NULL));
                assert_true(pz_game_play(game, seat, moves[count - 1], NULL));
                expect_in_view(game, PZ_GAME_ALL_CARDS, "\"result\"");
            }
            int64_t sum = 0;
            for (int seat = 0; seat < pz_game_seats(game); seat++)
                sum += pz_game_score(game, seat);
            assert_int_equal(sum, 0);
        }
        pz_game_free(game);
    }
    pz_error error;
    assert_null(pz_game_new("doudizhu", "wild=one", 4, &error));
    assert_string_equal(error.message, "doudizhu with wild=one has 3 seats, not 4");
}

static void given_cards_fit_the_deck_of_the_form_and_stay_in_place(void **state) {
    (void)state;
    const pz_card jokers[] = {PZ_SMALL_JOKER, PZ_SMALL_JOKER, PZ_SMALL_JOKER};
    const pz_card three_of_diamonds = 8;
    pz_game *four = pz_game_new("doudizhu", "shuffle=light", 4, NULL);
    pz_game *two = pz_game_new("doudizhu", NULL, 2, NULL);
    for (uint64_t seed = 0; seed < 10; seed++) {
        assert_true(pz_game_deal_cards(four, jokers, 2, seed, NULL));
        expect_in_view(four, 0, "\"B\",\"B\"");
    }
    assert_false(pz_game_deal_cards(four, jokers, 3, 1, NULL));
    assert_false(pz_game_deal_cards(two, jokers, 2, 1, NULL));
    assert_false(pz_game_deal_cards(two, &three_of_diamonds, 1, 1, NULL));
    pz_game_free(four);
    pz_game_free(two);
}

static void readings_are_the_legal_moves_of_exactly_those_cards(void **state) {
    (void)state;
    pz_game *game = dealt("doudizhu", "bidding=random", 0, "");
    int seat = pz_game_mover(game);
    char legal[1][PZ_GAME_MOVE_MAX];
    char readings[1][PZ_GAME_EXACT_MOVE_MAX];
    pz_game_legal(game, seat, legal, 1);
    const char *cards = legal[0] + strlen("play ");
    assert_int_equal(pz_game_readings(game, (seat + 1) % 3, cards, NULL, 0), 0);
    assert_int_equal(pz_game_readings(game, seat, "3 5", NULL, 0), 0);
    assert_int_equal(pz_game_readings(game, seat, cards, readings, 1), 1);
    assert_true(pz_game_play(game, seat, legal[0], NULL));
    expect_in_view(game, seat, readings[0]);
    pz_game_free(game);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hand_with_given_cards_runs_to_its_scores),
        cmocka_unit_test(a_seed_deals_the_same_in_every_version),
        cmocka_unit_test(a_copy_goes_its_own_way),
        cmocka_unit_test(bad_rules_are_refused_with_the_cause),
        cmocka_unit_test(calls_that_do_not_fit_are_refused_and_change_nothing),
        cmocka_unit_test(many_threads_get_what_one_does),
        cmocka_unit_test(every_form_is_played_to_scores_that_sum_to_zero),
        cmocka_unit_test(given_cards_fit_the_deck_of_the_form_and_stay_in_place),
        cmocka_unit_test(readings_are_the_legal_moves_of_exactly_those_cards),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
