#include "lib/games/list.h"
#include "record/rules.h"

#include <setjmp.h>

#include <cmocka.h>

typedef struct rules_block {
    _Alignas(max_align_t) char bytes[PZ_RULES_MAX];
} rules_block;

static void expect_written(const char *text, const char *expected) {
    const pz_game_type *game;
    rules_block rules;
    assert_true(rules_text_read(text, &game, &rules, NULL));
    pz_buffer out = {.limit = RULES_TEXT_MAX};
    rules_text_write(game, &rules, &out);
    assert_string_equal(pz_buffer_text(&out), expected);
    pz_buffer_free(&out);
}

static void the_text_has_every_option_with_sorted_keys(void **state) {
    (void)state;
    expect_written("niuniu {\"ranking\":\"plain\", \"bets\":[5,3.0], "
                   "\"multipliers\":{\"niu9\":7,\"bomb\":9}}",
                   "niuniu {\"banker\":\"open_bid\",\"base\":1,\"bets\":[3,5],\"multipliers\":"
                   "{\"niu1\":1,\"niu2\":1,\"niu3\":1,\"niu4\":1,\"niu5\":1,\"niu6\":1,\"niu7\":2,"
                   "\"niu8\":2,\"niu9\":7,\"niuniu\":3,\"no_niu\":1},\"odds\":true,"
                   "\"ranking\":\"plain\"}");
}

static void expect_sorted_keys(const value *object) {
    for (size_t i = 0; value_is(object, VALUE_OBJECT) && i < object->count; i++) {
        assert_true(i == 0 || strcmp(object->items[i - 1].key, object->items[i].key) < 0);
        expect_sorted_keys(&object->items[i]);
    }
}

static void every_game_reads_back_what_it_writes(void **state) {
    (void)state;
    for (size_t i = 0; pz_games[i]; i++) {
        rules_block rules;
        assert_true(rules_read(pz_games[i], NULL, &rules, NULL));
        const pz_option *ranking = pz_game_option(pz_games[i], "ranking", NULL);
        assert_true(!ranking || ranking->set(&rules, "full", NULL));
        pz_buffer out = {.limit = RULES_TEXT_MAX};
        rules_text_write(pz_games[i], &rules, &out);
        expect_written(pz_buffer_text(&out), out.data);
        const char *json = strchr(out.data, '{');
        value *options = value_read_json(json, strlen(json), NULL);
        assert_non_null(options);
        expect_sorted_keys(options);
        value_free(options);
        pz_buffer_free(&out);
    }
}

static void a_bad_option_is_refused_with_its_cause(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"niuniu", "a game's name, a space and a JSON object"},
        {"poker {}", "unknown game \"poker\""},
        {"niuniu {\"bet\":1}", "unknown option \"bet\": niuniu has banker, base, bets,"},
        {"niuniu {\"banker\":\"me\"}", "unknown banker \"me\""},
        {"niuniu {\"banker\":1}", "the option banker must be a string"},
        {"niuniu {\"base\":0}", "from 1 to 1000000"},
        {"niuniu {\"base\":1000001}", "from 1 to 1000000"},
        {"niuniu {\"base\":1.5}", "the option base must be a whole number"},
        {"niuniu {\"base\":\"1\"}", "the option base must be a whole number"},
        {"niuniu {\"base\":null}", "the option base must be a whole number"},
        {"niuniu {\"bets\":[]}", "at least one"},
        {"niuniu {\"bets\":[1,1001]}", "from 1 to 1000, not \"1001\""},
        {"niuniu {\"bets\":[2,1,2]}", "bets has 2 twice"},
        {"niuniu {\"bets\":[1,2,3,4,5,6,7,8,9]}", "at most 8"},
        {"niuniu {\"bets\":[\"1\"]}", "an array of whole numbers"},
        {"niuniu {\"multipliers\":{\"niu10\":1}}", "unknown class \"niu10\""},
        {"niuniu {\"multipliers\":{\"niu1=2,niu2\":1}}", "unknown class"},
        {"niuniu {\"multipliers\":{\"bomb\":0}}", "bomb needs a whole number from 1 to 100"},
        {"niuniu {\"multipliers\":[1]}", "an object"},
        {"niuniu {\"odds\":\"true\"}", "the option odds must be true or false"},
    };
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        const pz_game_type *game;
        rules_block rules;
        pz_error error;
        assert_false(rules_text_read(cases[i][0], &game, &rules, &error));
        assert_int_equal(error.status, PZ_BAD_ARGUMENT);
        if (!strstr(error.message, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_text_has_every_option_with_sorted_keys),
        cmocka_unit_test(every_game_reads_back_what_it_writes),
        cmocka_unit_test(a_bad_option_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
