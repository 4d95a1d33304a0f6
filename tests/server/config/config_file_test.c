/* A value in the config file is read rightly, or refused with its line. */
#include "server/config/config.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

/* The line under test is the second. */
static bool read_line(const char *line, struct config *config, pz_error *error) {
    FILE *file = tmpfile();
    assert_non_null(file);
    assert_true(fprintf(file, "\xEF\xBB\xBF[metrics] # for Prometheus\r\n%s\r\n", line) > 0);
    assert_int_equal(fflush(file), 0);
    char path[32];
    (void)snprintf(path, sizeof path, "/dev/fd/%d", fileno(file));
    config_set_defaults(config);
    assert_true(config_set(config, "metrics.token", "unset", NULL));
    bool ok = config_read_file(config, path, error);
    assert_int_equal(fclose(file), 0);
    return ok;
}

static void a_value_is_read_as_it_was_meant(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"token = \"a #b\"", "a #b"},
        {"token = 'a #b' # it's \"why\"", "a #b"},
        {"token = \"a\" ; or \"b\"", "a"},
        {"token = \" a\tb\u3000c \"", " a\tb\u3000c "},
        {"token = a\u3000b", "a\u3000b"},
        {"token = a\"b", "a\"b"},
        {"token = a#b;c=d:e", "a#b;c=d:e"},
        {"token = a # why", "a"},
        {"token = a\u3000# why", "a"},
        {"token = a\t; why", "a"},
        {"token=#a", "#a"},
        {"token = #none", ""},
        {"token =\u3000#none", ""},
        {"token = ; none", ""},
        {"token = \"\"", ""},
        {"token =", ""},
        {"\u3000token\u00A0=\u00A0a\u00A0", "a"},
        {"token = a\n    token = b", "b"},
        {"token = a # \xC5\xC6\xD7\xC0 in GBK", "a"},
        {"  # token = a", "unset"},
    };
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        struct config config;
        pz_error error;
        if (!read_line(cases[i][0], &config, &error))
            fail_msg("%s: %s", cases[i][0], error.message);
        assert_string_equal(config.metrics_token, cases[i][1]);
    }
}

static void what_cannot_be_read_rightly_is_refused_with_its_line(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"token = \"a", "its quote"},
        {"token = \"", "its quote"},
        {"token = \"a'", "its quote"},
        {"token = \"a\" b", "its quote"},
        {"token = \"a ;b\"", "as a variable"},
        {"token = “a”", "curly"},
        {"token = \xC5\xC6\xD7\xC0", "save it as UTF-8"},
        {"[metrics] token = a", "a line of its own"},
        {"token # = a", "unknown setting"},
        {"token", "expected"},
    };
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        struct config config;
        pz_error error = {0};
        if (read_line(cases[i][0], &config, &error) || !strstr(error.message, "line 2: ") ||
            !strstr(error.message, cases[i][1]))
            fail_msg("%s: %s", cases[i][0], error.message);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_read_as_it_was_meant),
        cmocka_unit_test(what_cannot_be_read_rightly_is_refused_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
