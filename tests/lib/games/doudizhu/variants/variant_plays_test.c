/* The plays of every form: against the vectors, the classic game, and trying everything. */
#include "lib/games/doudizhu/variants/plays.h"
#include "support/doudizhu.h"

#include <stdio.h>
#include <stdlib.h>

enum { FOUR_PLAYS = 9079, LINE_BYTES = 1024, NO_WAY = 99 };

static const ddv_play lead;
static ddv_play four_plays[FOUR_PLAYS]; /* from the vectors, sorted by their cards */
static ddv_play listed[DDV_PLAYS_MAX];

static int by_cards(const void *left, const void *right) {
    ddz_ranks a = ((const ddv_play *)left)->cards;
    ddz_ranks b = ((const ddv_play *)right)->cards;
    return (a > b) - (a < b);
}

static bool next_row(FILE *file, char *line, char *fields[4]) {
    while (fgets(line, LINE_BYTES, file)) {
        if (line[0] == '#')
            continue;
        for (int i = 0; i < 4; i++)
            fields[i] = line ? strsep(&line, "\t\n") : "";
        return true;
    }
    return false;
}

static int load_four_plays(void **unused) {
    (void)unused;
    FILE *file = fopen(VECTORS "/doudizhu-four-plays.tsv", "r");
    char line[LINE_BYTES];
    char *fields[4];
    int count = 0;
    while (file && count < FOUR_PLAYS && next_row(file, line, fields)) {
        ddv_play *play = &four_plays[count++];
        play->cards = play->as = ranks(fields[0]);
        while (strcmp(pz_ddv_kind_name(play->kind), fields[1]) != 0)
            play->kind++;
        play->key = (uint8_t)ddz_lowest(ranks(fields[2]));
        play->length = (uint8_t)atoi(fields[3]);
    }
    if (file)
        fclose(file);
    qsort(four_plays, FOUR_PLAYS, sizeof *four_plays, by_cards);
    return count == FOUR_PLAYS ? 0 : -1;
}

static ddz_ranks draw(ddz_ranks pool, int count, pz_rng *rng) {
    ddz_ranks drawn = 0;
    for (; count > 0; count--) {
        ddz_ranks rest = pool - drawn;
        for (uint32_t skip = pz_rng_below(rng, (uint32_t)ddv_size(rest)); skip > 0; skip--)
            rest -= ddz_one(ddz_lowest(rest));
        drawn += ddz_one(ddz_lowest(rest));
    }
    return drawn;
}

static void assert_same_play(const ddv_play *play, const ddv_play *expected) {
    assert_int_equal(play->cards, expected->cards);
    assert_int_equal(play->as, expected->as);
    assert_int_equal(play->kind, expected->kind);
    assert_int_equal(play->key, expected->key);
    assert_int_equal(play->length, expected->length);
}

static void assert_classifies_so(const ddv_deck *deck, const ddv_play *expected) {
    ddv_play play;
    assert_true(pz_ddv_classify(deck, expected->cards, expected->as, &play));
    assert_same_play(&play, expected);
}

static void assert_read_as_listed(const ddv_deck *deck, ddz_ranks cards) {
    ddv_play readings[DDV_READINGS_MAX];
    const ddv_play *found =
        bsearch(&(ddv_play){.cards = cards}, four_plays, FOUR_PLAYS, sizeof *found, by_cards);
    assert_int_equal(pz_ddv_readings(deck, cards, readings), found != NULL);
    if (found)
        assert_same_play(readings, found);
}

static void four_seats_have_the_listed_plays_and_no_near_misses(void **unused) {
    (void)unused;
    ddv_deck deck = ddv_deck_for(4, 0);
    pz_rng rng = {1};
    for (int i = 0; i < FOUR_PLAYS; i++) {
        ddz_ranks cards = four_plays[i].cards;
        ddz_ranks added = draw(deck.cards - cards, 1, &rng);
        ddz_ranks removed = draw(cards, 1, &rng);
        assert_classifies_so(&deck, &four_plays[i]);
        assert_read_as_listed(&deck, cards);
        assert_read_as_listed(&deck, cards + added);
        assert_read_as_listed(&deck, cards - removed);
        assert_read_as_listed(&deck, cards + added - removed);
    }
    const char *classic_only[] = {"3334", "33344456", "333345", "33334455", "BR", "333BR"};
    for (size_t i = 0; i < PZ_COUNT(classic_only); i++)
        assert_read_as_listed(&deck, ranks(classic_only[i]));
}

static int as_text(const void *left, const void *right) {
    return strcmp(left, right);
}

static void wild_cards_have_the_listed_readings_weakest_first(void **unused) {
    (void)unused;
    FILE *file = fopen(VECTORS "/doudizhu-wild-readings.tsv", "r");
    assert_non_null(file);
    char line[LINE_BYTES];
    char *fields[4];
    int rows = 0;
    for (; next_row(file, line, fields); rows++) {
        ddv_deck deck = ddv_deck_for(3, ranks(fields[0]));
        ddv_play readings[DDV_READINGS_MAX];
        char names[DDV_READINGS_MAX][32];
        int count = pz_ddv_readings(&deck, ranks(fields[1]), readings);
        for (int i = 0; i < count; i++) {
            const ddv_play *play = &readings[i];
            snprintf(names[i], sizeof *names, "%s:%c:%d", pz_ddv_kind_name(play->kind),
                     play->kind == DDV_WILD_BOMB ? '-' : DDZ_RANK_LETTERS[play->key], play->length);
            assert_classifies_so(&deck, play);
            for (int later = i + 1; later < count; later++)
                assert_false(pz_ddv_beats(play, &readings[later]));
        }
        qsort(names, (size_t)count, sizeof *names, as_text);
        for (int i = 0; i < count; i++)
            assert_string_equal(names[i], fields[2] ? strsep(&fields[2], " ") : "");
        assert_true(!fields[2] || !*fields[2]);
    }
    fclose(file);
    assert_int_equal(rows, 1500);
}

static ddv_play play_as(const ddv_deck *deck, const char *cards, const char *as) {
    ddv_play play;
    if (!pz_ddv_classify(deck, ranks(cards), ranks(as ? as : cards), &play))
        fail_msg("%s is not a play", cards);
    return play;
}

static void assert_rising(const ddv_deck *deck, const char *const plays[][2], const int *doublings,
                          size_t count) {
    for (size_t i = 0; i < count; i++) {
        ddv_play play = play_as(deck, plays[i][0], plays[i][1]);
        assert_int_equal(pz_ddv_doublings(deck, &play), doublings[i]);
        for (size_t j = 0; j < count; j++) {
            ddv_play other = play_as(deck, plays[j][0], plays[j][1]);
            assert_int_equal(pz_ddv_beats(&play, &other), i > j);
        }
    }
}

static void bombs_rise_and_double_as_the_rules_say(void **unused) {
    (void)unused;
    ddv_deck wild = ddv_deck_for(3, ranks("6K"));
    const char *const wild_plays[][2] = {{"2223"},
                                         {"3336", "3333"},
                                         {"2K66", "2222"},
                                         {"3333"},
                                         {"2222"},
                                         {"66KK"},
                                         {"33336", "33333"},
                                         {"6666K"},
                                         {"6666KKKK"},
                                         {"33336666KKKK", "333333333333"},
                                         {"BR"}};
    assert_rising(&wild, wild_plays, (int[]){0, 1, 1, 2, 2, 2, 1, 2, 2, 1, 2},
                  PZ_COUNT(wild_plays));
    ddv_play sixes = play_as(&wild, "6666", NULL);
    ddv_play kings = play_as(&wild, "KKKK", NULL);
    assert_false(pz_ddv_beats(&kings, &sixes) || pz_ddv_beats(&sixes, &kings));

    ddv_deck two = ddv_deck_for(4, 0);
    const char *const four_seats[][2] = {{"22"},    {"BB"},     {"RR"},       {"3333"}, {"2222"},
                                         {"33333"}, {"333333"}, {"22222222"}, {"BBRR"}};
    assert_rising(&two, four_seats, (int[]){0, 0, 0, 0, 0, 0, 1, 1, 1}, PZ_COUNT(four_seats));
}

static void wild_cards_do_not_count_as_just_anything(void **unused) {
    (void)unused;
    const char *refused[][3] = {
        {"6", "6", "7"},        {"6", "66", "77"},     {"6", "6666", "7777"},
        {"6", "6B", "BR"},      {"6", "3336", "333B"}, {"6", "67777", "77777"},
        {"6", "67", "88"},      {"6", "67", "777"},    {"6K", "6K", "66"},
        {"6K", "666K", "6666"}, {"6", "6R", "RR"},     {"6K", "33336K", "333336"},
    };
    for (size_t i = 0; i < PZ_COUNT(refused); i++) {
        ddv_deck deck = ddv_deck_for(3, ranks(refused[i][0]));
        assert_false(pz_ddv_classify(&deck, ranks(refused[i][1]), ranks(refused[i][2]), listed));
    }
}

/* A play of the hand at a lower key, so that there is something to beat it with; or a lead. */
static ddv_play something_to_beat(const ddv_deck *deck, ddz_ranks hand, pz_rng *rng) {
    int count = pz_ddv_list_plays(deck, hand, &lead, listed);
    ddv_play play = listed[pz_rng_below(rng, (uint32_t)count)];
    play.key = (uint8_t)pz_rng_below(rng, play.key + 1U);
    return pz_rng_below(rng, 2) ? play : lead;
}

static void four_seats_list_every_play_of_the_vectors_that_the_hand_holds(void **unused) {
    (void)unused;
    ddv_deck deck = ddv_deck_for(4, 0);
    pz_rng rng = {2};
    for (int round = 0; round < 300; round++) {
        ddz_ranks hand = round % 2 ? four_plays[pz_rng_below(&rng, FOUR_PLAYS)].cards : 0;
        hand += draw(deck.cards - hand, DDV_HAND_MAX - ddv_size(hand), &rng);
        ddv_play to_beat = something_to_beat(&deck, hand, &rng);
        int count = pz_ddv_list_plays(&deck, hand, &to_beat, listed);
        qsort(listed, (size_t)count, sizeof *listed, by_cards);
        int expected = 0;
        for (int i = 0; i < FOUR_PLAYS; i++)
            if (ddv_contains(hand, four_plays[i].cards) && pz_ddv_beats(&four_plays[i], &to_beat))
                assert_same_play(&listed[expected++], &four_plays[i]);
        assert_int_equal(count, expected);
    }
}

static void without_wild_cards_one_deck_plays_as_the_classic_game(void **unused) {
    (void)unused;
    pz_rng rng = {3};
    for (int round = 0; round < 1000; round++) {
        ddv_deck deck = ddv_deck_for(2 + round % 2, 0);
        ddz_ranks planes = ddz_run(2 + round % 7, round % 5) * 3;
        ddz_ranks hand = planes + draw(deck.cards - planes, 20 - ddv_size(planes), &rng);
        ddv_play to_beat = something_to_beat(&deck, hand, &rng);
        ddz_play classic[DDZ_PLAYS_MAX];
        ddz_play classic_to_beat = {to_beat.cards, to_beat.kind, to_beat.key,
                                    ddv_is_bomb(&to_beat) ? 1 : to_beat.length};
        int count = pz_ddv_list_plays(&deck, hand, &to_beat, listed);
        assert_int_equal(count, pz_doudizhu_legal(hand, &classic_to_beat, classic, NULL));
        qsort(listed, (size_t)count, sizeof *listed, by_cards);
        for (int i = 0; i < count; i++) {
            ddz_play it = classic[i];
            ddv_play expected = {it.cards, it.cards, it.kind, it.key,
                                 it.kind == PZ_DOUDIZHU_BOMB ? 4 : it.length};
            const ddv_play *found =
                bsearch(&expected, listed, (size_t)count, sizeof *listed, by_cards);
            assert_non_null(found);
            assert_same_play(found, &expected);
        }
    }
}

/* For each reading, the fewest wild cards that it takes. */
typedef struct costs {
    uint8_t of[DDV_KINDS][DDZ_RANKS][13];
} costs;

static void note_cost(costs *fewest, const ddv_deck *deck, const ddv_play *play) {
    uint8_t *cost = &fewest->of[play->kind][play->key][play->length];
    int wild = ddv_size(ddv_wild_cards(deck, play->cards));
    *cost = (uint8_t)(wild < *cost ? wild : *cost);
}

/* Reads every part of `rest` beside `chosen`. */
static void try_everything(costs *fewest, const ddv_deck *deck, ddz_ranks chosen, ddz_ranks rest,
                           const ddv_play *to_beat) {
    ddv_play readings[DDV_READINGS_MAX];
    for (int i = pz_ddv_readings(deck, chosen, readings); i-- > 0;)
        if (pz_ddv_beats(&readings[i], to_beat))
            note_cost(fewest, deck, &readings[i]);
    for (; rest; rest &= ~(ddz_one(ddz_lowest(rest)) * 15)) {
        ddz_ranks card = ddz_one(ddz_lowest(rest));
        try_everything(fewest, deck, chosen + card, rest - card, to_beat);
    }
}

static void wild_hands_list_each_reading_with_the_fewest_wild_cards(void **unused) {
    (void)unused;
    pz_rng rng = {4};
    for (int round = 0; round < 120; round++) {
        ddv_deck deck = ddv_deck_for(3, draw(ddz_run(0, DDZ_TWO + 1), 1 + round % 2, &rng));
        int wild = 1 + (int)pz_rng_below(&rng, (uint32_t)ddv_size(deck.wild * 4));
        /* Cards from few ranks make planes, and keep the number of parts small. */
        bool is_full = round % 3 == 0;
        ddz_ranks few = (ddz_run((int)pz_rng_below(&rng, 7), 7) | DDZ_JOKERS) * 15;
        ddz_ranks pool = ddv_plain_cards(&deck, is_full ? deck.cards & few : deck.cards);
        int plain = is_full ? 20 - wild : 1 + (int)pz_rng_below(&rng, 10);
        ddz_ranks hand = draw(deck.wild * 4, wild, &rng) + draw(pool, plain, &rng);
        ddv_play to_beat = round % 4 ? lead : something_to_beat(&deck, hand, &rng);

        costs expected;
        costs found;
        memset(&expected, NO_WAY, sizeof expected);
        memset(&found, NO_WAY, sizeof found);
        try_everything(&expected, &deck, 0, hand, &to_beat);
        for (int i = pz_ddv_list_plays(&deck, hand, &to_beat, listed); i-- > 0;) {
            assert_true(ddv_contains(hand, listed[i].cards));
            assert_classifies_so(&deck, &listed[i]);
            note_cost(&found, &deck, &listed[i]);
        }
        assert_memory_equal(&found, &expected, sizeof found);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(four_seats_have_the_listed_plays_and_no_near_misses),
        cmocka_unit_test(wild_cards_have_the_listed_readings_weakest_first),
        cmocka_unit_test(bombs_rise_and_double_as_the_rules_say),
        cmocka_unit_test(wild_cards_do_not_count_as_just_anything),
        cmocka_unit_test(four_seats_list_every_play_of_the_vectors_that_the_hand_holds),
        cmocka_unit_test(without_wild_cards_one_deck_plays_as_the_classic_game),
        cmocka_unit_test(wild_hands_list_each_reading_with_the_fewest_wild_cards),
    };
    return cmocka_run_group_tests(tests, load_four_plays, NULL);
}
