#include "fair/deal.h"
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cards/cards.h"
#include "lib/games/list.h"

#include <jansson.h>
#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static fair_hash hash_of(const json_t *hex) {
    fair_hash hash = {0};
    if (!json_is_null(hex))
        assert_true(pz_hex_parse(json_string_value(hex), hash.bytes, FAIR_HASH_SIZE));
    return hash;
}

static void expect_hash(fair_hash hash, const json_t *hex) {
    fair_hash expected = hash_of(hex);
    assert_memory_equal(&hash, &expected, sizeof hash);
}

/* Checks each step on the way to the key, unless `expect` is NULL. */
static fair_hash key_of(const json_t *input, const json_t *expect) {
    const json_t *player_seeds = json_object_get(input, "playerSeeds");
    const char *rules = json_string_value(json_object_get(input, "rules"));
    fair_context context = {
        .number = (uint32_t)json_integer_value(json_object_get(input, "number")),
        .deck_size = (uint8_t)json_integer_value(json_object_get(input, "deckSize")),
        .players = (uint8_t)json_array_size(player_seeds),
        .rules_hash = fair_sha256(rules, strlen(rules)),
    };
    assert_true(pz_hex_parse(json_string_value(json_object_get(input, "tableId")), context.table_id,
                             FAIR_TABLE_ID_SIZE));

    fair_hash seeds[FAIR_PLAYERS_MAX] = {0};
    fair_hash commits[FAIR_PLAYERS_MAX] = {0};
    for (size_t i = 0; i < context.players; i++) {
        seeds[i] = hash_of(json_array_get(player_seeds, i));
        if (!json_is_null(json_array_get(player_seeds, i)))
            commits[i] = fair_player_commit(&context, (int)i, &seeds[i]);
    }
    fair_hash server_seed = hash_of(json_object_get(input, "serverSeed"));
    fair_hash server_commit = fair_server_commit(&context, &server_seed);
    fair_hash lock = fair_lock(&context, &server_commit, commits);
    fair_hash key = fair_key(&context, &server_seed, &lock, seeds);
    if (expect) {
        for (size_t i = 0; i < context.players; i++)
            expect_hash(commits[i], json_array_get(json_object_get(expect, "commits"), i));
        expect_hash(server_commit, json_object_get(expect, "serverCommit"));
        expect_hash(lock, json_object_get(expect, "lock"));
        expect_hash(key, json_object_get(expect, "key"));
    }
    return key;
}

static int deck_size_of(const json_t *input) {
    return (int)json_integer_value(json_object_get(input, "deckSize"));
}

static size_t players_of(const json_t *input) {
    return json_array_size(json_object_get(input, "playerSeeds"));
}

static void check_case(const json_t *input, const json_t *expect) {
    fair_hash key = key_of(input, expect);
    const pz_form *form = pz_games_find_form(deck_size_of(input) == 52 ? "niuniu" : "doudizhu");
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    form->game->default_rules(rules);
    pz_deal deal = {0};
    fair_draw(&key, form, rules, &deal);
    for (size_t i = 0; i < (size_t)deck_size_of(input); i++)
        assert_int_equal(deal.deck[i],
                         json_integer_value(json_array_get(json_object_get(expect, "deck"), i)));
    assert_int_equal(deal.lot[players_of(input)],
                     json_integer_value(json_object_get(expect, "lotAmongAllSeats")));
}

/* The cases draw two wild ranks with any deck, though no form has them at two or four seats. */
static void check_variant_case(const json_t *input, const char *shuffle, const json_t *expect) {
    int size = deck_size_of(input);
    const uint64_t whole = (UINT64_C(1) << PZ_CARD_COUNT) - 1;
    const uint64_t threes_and_fours = 0xFF00;
    pz_engine engine = {.deck_cards = size == 46 ? whole & ~threes_and_fours : whole,
                        .deck_copies = size == 108 ? 2 : 1};
    pz_form form = {.game = pz_games_find("doudizhu", NULL),
                    .engine = &engine,
                    .choices = {{"shuffle", shuffle}, {"wild", "two"}}};
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    form.game->default_rules(rules);
    pz_form_set_rules(&form, rules);
    fair_hash key = key_of(input, NULL);
    pz_deal deal = {0};
    fair_draw(&key, &form, rules, &deal);

    char cards[3 * PZ_DECK_MAX];
    pz_cards_format(deal.deck, (size_t)size, cards, sizeof cards);
    assert_string_equal(cards, json_string_value(json_object_get(expect, "cards")));
    for (size_t i = 0; i < 2; i++)
        assert_int_equal(PZ_ORDER_LETTERS[deal.drawn[i]],
                         *json_string_value(json_array_get(json_object_get(expect, "wild"), i)));
    assert_int_equal(deal.lot[players_of(input)],
                     json_integer_value(json_object_get(expect, "first")));
}

static void other_decks_light_shuffles_and_wild_ranks_match_the_vectors(void **state) {
    (void)state;
    json_t *cases = json_load_file(VECTORS "/variant-deals.json", 0, NULL);
    assert_int_equal(json_array_size(cases), 12);
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *each = json_array_get(cases, i);
        check_variant_case(json_object_get(each, "input"),
                           json_string_value(json_object_get(each, "shuffle")),
                           json_object_get(each, "expect"));
    }
    json_decref(cases);
}

static void every_step_matches_the_vectors(void **state) {
    (void)state;
    json_t *cases = json_load_file(VECTORS "/fair-deal.json", 0, NULL);
    assert_int_equal(json_array_size(cases), 10);
    for (size_t i = 0; i < json_array_size(cases); i++)
        check_case(json_object_get(json_array_get(cases, i), "input"),
                   json_object_get(json_array_get(cases, i), "expect"));
    json_decref(cases);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_matches_the_vectors),
        cmocka_unit_test(other_decks_light_shuffles_and_wild_ranks_match_the_vectors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
