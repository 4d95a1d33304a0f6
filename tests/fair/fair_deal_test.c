#include "fair/deal.h"
#include "lib/base/error.h"
#include "lib/base/text.h"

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

static void check_case(const json_t *input, const json_t *expect) {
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
        expect_hash(commits[i], json_array_get(json_object_get(expect, "commits"), i));
    }
    fair_hash server_seed = hash_of(json_object_get(input, "serverSeed"));
    fair_hash server_commit = fair_server_commit(&context, &server_seed);
    expect_hash(server_commit, json_object_get(expect, "serverCommit"));
    fair_hash lock = fair_lock(&context, &server_commit, commits);
    expect_hash(lock, json_object_get(expect, "lock"));
    fair_hash key = fair_key(&context, &server_seed, &lock, seeds);
    expect_hash(key, json_object_get(expect, "key"));

    uint8_t deck[54];
    uint8_t lot[FAIR_PLAYERS_MAX + 1];
    fair_shuffle(&context, &key, deck, lot);
    for (size_t i = 0; i < context.deck_size; i++)
        assert_int_equal(deck[i],
                         json_integer_value(json_array_get(json_object_get(expect, "deck"), i)));
    assert_int_equal(lot[context.players],
                     json_integer_value(json_object_get(expect, "lotAmongAllSeats")));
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
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_step_matches_the_vectors)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
