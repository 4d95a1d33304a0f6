/* Plays, against the vectors and against a plain reference that scans the list of all plays. */
#include "support/doudizhu.h"

#include <stdio.h>
#include <stdlib.h>

enum { ALL_PLAYS = 27471, LINE_MAX_BYTES = 16384 };

static ddz_play all_plays[ALL_PLAYS]; /* from the vectors, sorted by their cards */

static int by_cards(const void *left, const void *right) {
    ddz_ranks a = ((const ddz_play *)left)->cards;
    ddz_ranks b = ((const ddz_play *)right)->cards;
    return (a > b) - (a < b);
}

static bool next_row(FILE *file, char *line, char *fields[4]) {
    do {
        if (!fgets(line, LINE_MAX_BYTES, file))
            return false;
    } while (line[0] == '#');
    line[strcspn(line, "\n")] = '\0';
    for (int i = 0; i < 4; i++)
        fields[i] = line ? strsep(&line, "\t") : "";
    return true;
}

static uint8_t kind_named(const char *name) {
    uint8_t kind = 0;
    while (strcmp(pz_doudizhu_kind_name(kind), name) != 0)
        kind++;
    return kind;
}

static int load_plays(void **unused) {
    (void)unused;
    FILE *file = fopen(VECTORS "/doudizhu-plays.tsv", "r");
    char line[LINE_MAX_BYTES];
    char *fields[4];
    int count = 0;
    while (file && count < ALL_PLAYS && next_row(file, line, fields))
        all_plays[count++] =
            (ddz_play){ranks(fields[0]), kind_named(fields[1]),
                       (uint8_t)ddz_lowest(ranks(fields[2])), (uint8_t)atoi(fields[3])};
    if (file)
        fclose(file);
    qsort(all_plays, ALL_PLAYS, sizeof *all_plays, by_cards);
    return count == ALL_PLAYS ? 0 : -1;
}

static void assert_same_play(const ddz_play *play, const ddz_play *expected) {
    assert_int_equal(play->cards, expected->cards);
    assert_int_equal(play->kind, expected->kind);
    assert_int_equal(play->key, expected->key);
    assert_int_equal(play->length, expected->length);
}

static void assert_classified_as_listed(ddz_ranks cards) {
    ddz_play play = {.cards = cards};
    const ddz_play *listed = bsearch(&play, all_plays, ALL_PLAYS, sizeof play, by_cards);
    assert_int_equal(pz_doudizhu_classify(cards, &play), listed != NULL);
    if (listed)
        assert_same_play(&play, listed);
}

static void every_listed_play_is_classified_and_near_misses_are_not(void **unused) {
    (void)unused;
    pz_rng rng = {1};
    for (int i = 0; i < ALL_PLAYS; i++) {
        ddz_ranks cards = all_plays[i].cards;
        assert_classified_as_listed(cards);
        for (int tries = 0; tries < 3; tries++) {
            ddz_ranks added = pz_ddz_draw(DDZ_DECK - cards, 1, &rng);
            ddz_ranks removed = pz_ddz_draw(cards, 1, &rng);
            assert_classified_as_listed(cards + added);
            assert_classified_as_listed(cards - removed);
            assert_classified_as_listed(cards + added - removed);
        }
    }
}

static void plays_that_other_programs_got_wrong(void **unused) {
    (void)unused;
    const char *illegal[] = {"3344",   "39992",    "345A2",    "JQKA2", "AAA222",
                             "KKAA22", "33334444", "666777BR", ""};
    const char *legal[] = {"33322", "69KKKAAA", "3334445556667888"};
    ddz_play play;
    for (size_t i = 0; i < PZ_COUNT(illegal); i++)
        assert_false(pz_doudizhu_classify(ranks(illegal[i]), &play));
    for (size_t i = 0; i < PZ_COUNT(legal); i++)
        assert_true(pz_doudizhu_classify(ranks(legal[i]), &play));

    const struct {
        const char *play, *other;
        bool beats;
    } cases[] = {
        {"3333", "5555", false},  {"22", "22", false},    {"22", "8888", false},
        {"3334", "34567", false}, {"8888", "QQ", true},   {"BR", "5555", true},
        {"BR", "34567", true},    {"3777", "4555", true}, {"333444555KKK", "345666777888", false},
        {"2222", "BR", false},    {"3", "", true},        {"", "", false},
    };
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        ddz_play first = play_of(cases[i].play);
        ddz_play second = play_of(cases[i].other);
        assert_int_equal(pz_doudizhu_beats(&first, &second), cases[i].beats);
    }
}

static int sorted_legal(ddz_ranks hand, const ddz_play *to_beat, ddz_play *plays) {
    int count = pz_doudizhu_legal(hand, to_beat, plays, NULL);
    assert_in_range(count, 0, DDZ_PLAYS_MAX - 1);
    qsort(plays, (size_t)count, sizeof *plays, by_cards);
    return count;
}

static void legal_plays_match_the_vectors(void **unused) {
    (void)unused;
    FILE *file = fopen(VECTORS "/doudizhu-legal.tsv", "r");
    assert_non_null(file);
    char line[LINE_MAX_BYTES];
    char *fields[4];
    int rows = 0;
    for (; next_row(file, line, fields); rows++) {
        ddz_play to_beat = play_of(fields[1][0] == '-' ? "" : fields[1]);
        ddz_play plays[DDZ_PLAYS_MAX];
        int count = sorted_legal(ranks(fields[0]), &to_beat, plays);
        int expected = 0;
        for (char *text; (text = strsep(&fields[2], " ")) && *text; expected++)
            assert_non_null(bsearch(&(ddz_play){.cards = ranks(text)}, plays, (size_t)count,
                                    sizeof *plays, by_cards));
        assert_int_equal(count, expected);
    }
    fclose(file);
    assert_int_equal(rows, 300);
}

static int reference_legal(ddz_ranks hand, const ddz_play *to_beat, ddz_play *plays) {
    int count = 0;
    for (int i = 0; i < ALL_PLAYS; i++)
        if (ddz_contains(hand, all_plays[i].cards) && pz_doudizhu_beats(&all_plays[i], to_beat))
            plays[count++] = all_plays[i];
    return count;
}

static void assert_legal_as_reference(ddz_ranks hand, const ddz_play *to_beat) {
    ddz_play plays[DDZ_PLAYS_MAX];
    ddz_play expected[DDZ_PLAYS_MAX];
    int count = sorted_legal(hand, to_beat, plays);
    assert_int_equal(count, reference_legal(hand, to_beat, expected));
    for (int i = 0; i < count; i++)
        assert_same_play(&plays[i], &expected[i]);
    if (to_beat->cards)
        assert_int_equal(pz_ddz_can_beat(hand, ddz_size(hand), to_beat), count > 0);
}

/* Random hands seldom hold planes, so most of these are built around a listed play. */
static void legal_plays_match_the_reference(void **unused) {
    (void)unused;
    /* Of all hands, this one has the most plays: 519. */
    assert_legal_as_reference(ranks("3456789TJJJQQQKKKAAA"), &(ddz_play){0});
    pz_rng rng = {2};
    for (int round = 0; round < 600; round++) {
        ddz_ranks hand = round % 3 ? all_plays[pz_rng_below(&rng, ALL_PLAYS)].cards : 0;
        uint32_t room = (uint32_t)(PZ_DOUDIZHU_HAND_MAX - ddz_size(hand));
        hand += pz_ddz_draw(DDZ_DECK - hand, (int)pz_rng_below(&rng, room + 1), &rng);
        assert_legal_as_reference(hand, &(ddz_play){0});

        ddz_play own[DDZ_PLAYS_MAX];
        int count = sorted_legal(hand, NULL, own);
        for (int tries = 0; tries < 3 && count > 0; tries++) {
            ddz_play to_beat = own[pz_rng_below(&rng, (uint32_t)count)];
            if (to_beat.kind != PZ_DOUDIZHU_ROCKET)
                to_beat.key = (uint8_t)pz_rng_below(&rng, to_beat.key + 1U);
            assert_legal_as_reference(hand, &to_beat);
        }
    }
}

static void bad_arguments_are_refused(void **unused) {
    (void)unused;
    ddz_play plays[DDZ_PLAYS_MAX];
    pz_error error;
    assert_int_equal(pz_doudizhu_legal(ranks("33333"), NULL, plays, &error), -1);
    assert_int_equal(pz_doudizhu_legal(ranks("BB"), NULL, plays, &error), -1);
    assert_int_equal(pz_doudizhu_legal(UINT64_MAX, NULL, plays, &error), -1);
    assert_int_equal(pz_doudizhu_legal(ranks("333344445555666677778"), NULL, plays, &error), -1);
    assert_string_equal(error.message, "a hand has at most 20 cards, not 21");
    const ddz_play malformed[] = {{1, 99, 0, 1}, {1, 1, 99, 1}, {1, 1, 0, 99}, {1, 0, 0, 0}};
    for (size_t i = 0; i < PZ_COUNT(malformed); i++)
        assert_int_equal(pz_doudizhu_legal(ranks("345"), &malformed[i], plays, &error), -1);
    assert_false(pz_doudizhu_classify(ranks("BB"), plays));
    assert_null(pz_doudizhu_kind_name((pz_doudizhu_kind)DDZ_KINDS));

    char text[PZ_DOUDIZHU_TEXT_MAX];
    assert_string_equal(pz_doudizhu_format(UINT64_MAX, text), "");
    assert_int_equal(strlen(pz_doudizhu_format(DDZ_DECK, text)), 54);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_listed_play_is_classified_and_near_misses_are_not),
        cmocka_unit_test(plays_that_other_programs_got_wrong),
        cmocka_unit_test(legal_plays_match_the_vectors),
        cmocka_unit_test(legal_plays_match_the_reference),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, load_plays, NULL);
}
