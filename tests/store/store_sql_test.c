/* What store/backend/sql.h promises. Every test runs on SQLite, and then on PostgreSQL. */
#include "store/backend/statements.h"
#include "support/stores.h"

#include <stdio.h>

static char directory[TEST_PATH_MAX];
static store_options options = {.directory = directory, .node_url = "http://one"};
static store *db;

static int open_empty(void **state) {
    (void)state;
    make_temporary_directory(directory);
    if (options.url)
        empty_postgres();
    db = must_open(&options);
    assert_true(store_run(db, "CREATE TABLE scores (score bigint UNIQUE)", SQL_NONE));
    return 0;
}

static int close_and_remove(void **state) {
    (void)state;
    store_close(db);
    remove_directory(directory);
    return 0;
}

static void describe(void *context, const sql_value *value) {
    char *text = ((seen *)context)->text;
    if (value->type == SQL_INTEGER)
        (void)snprintf(text, SEEN_MAX, "%lld", (long long)value->integer);
    else if (value->type == SQL_REAL)
        (void)snprintf(text, SEEN_MAX, "%.15g", value->real);
    else
        (void)snprintf(text, SEEN_MAX, "%s", value->type == SQL_NULL ? "NULL" : value->bytes.data);
}

/* Each case is a query, its letter, and its value or else NULL for an error. */
static void check_values(const char *const cases[][3], size_t count) {
    for (size_t i = 0; i < count; i++) {
        seen shown = {0};
        bool ok = store_query(db, cases[i][0], SQL_NONE, cases[i][1], describe, &shown);
        if (ok != (cases[i][2] != NULL) || (!ok && !strstr(store_failure(db), "column")))
            fail_msg("%s gave \"%s\"; failure: %s", cases[i][0], shown.text, store_failure(db));
        assert_string_equal(shown.text, ok ? cases[i][2] : "");
    }
}

static void a_value_is_decoded_or_is_an_error(void **state) {
    (void)state;
    assert_true(store_run(db, "INSERT INTO scores VALUES (-20007), (2)", SQL_NONE));
    static const char *const cases[][3] = {
        {"SELECT sum(score) FROM scores", "i", "-20005"},
        {"SELECT sum(score) FROM scores", "r", "-20005"},
        {"SELECT sum(score - score) FROM scores", "i", "0"},
        {"SELECT sum(score * 500000000) FROM scores WHERE score = 2", "i", "1000000000"},
        {"SELECT sum(score + 9223372036854775805) FROM scores WHERE score = 2", "i",
         "9223372036854775807"},
        {"SELECT sum(score - 9223372036854775807 - 3) FROM scores WHERE score = 2", "i",
         "-9223372036854775808"},
        {"SELECT sum(score) FROM scores WHERE score = 9", "i", NULL},
        {"SELECT sum(score) FROM scores WHERE score = 9", "I", "NULL"},
        {"SELECT avg(score) FROM scores", "r", "-10002.5"},
        {"SELECT avg(score) FROM scores", "i", NULL},
        {"SELECT avg(score) FROM scores WHERE score = 2", "i", "2"},
        {"SELECT CAST(-3 AS smallint)", "i", "-3"},
        {"SELECT -70000", "i", "-70000"},
        {"SELECT 2 > 1", "i", "1"},
        {"SELECT 2 < 1", "i", "0"},
        {"SELECT CAST(-0.25 AS real)", "r", "-0.25"},
        {"SELECT CAST(0.1 AS double precision)", "r", "0.1"},
        {"SELECT 0.00000012", "r", "1.2e-07"},
        {"SELECT 9223372036854775808", "i", NULL},
        {"SELECT 1e100", "r", "1e+100"},
        {"SELECT 1e999", "r", NULL},
        {"SELECT '$1 牌'", "t", "$1 牌"},
        {"SELECT CAST('x' AS varchar)", "t", "x"},
        {"SELECT '12'", "i", NULL},
        {"SELECT 12", "t", NULL},
        {"SELECT 12", "b", NULL},
        {"SELECT NULL", "t", NULL},
        {"SELECT 1, 2", "i", NULL},
        {"SELECT 1", "ii", NULL},
    };
    check_values(cases, PZ_COUNT(cases));
    static const char *const postgres_only[][3] = {
        {"SELECT now()", "i", NULL},
        {"SELECT ARRAY[1]", "b", NULL},
        {"SELECT 'NaN'::numeric", "r", NULL},
        {"SELECT 'NaN'::float8", "r", NULL},
    };
    if (options.url)
        check_values(postgres_only, PZ_COUNT(postgres_only));
}

static void a_parameter_may_change_its_type(void **state) {
    (void)state;
    const sql_value values[] = {sql_null(), sql_integer(-5), sql_real(1.5), sql_text("x")};
    const char *const expected[][2] = {{"I", "NULL"}, {"i", "-5"}, {"r", "1.5"}, {"t", "x"}};
    for (size_t i = 0; i < PZ_COUNT(values); i++) {
        seen shown = {0};
        assert_true(
            store_query(db, "SELECT $1", SQL_WITH(values[i]), expected[i][0], describe, &shown));
        assert_string_equal(shown.text, expected[i][1]);
    }
    assert_false(store_run(db, "SELECT $1, $2", SQL_WITH(sql_integer(1))));
    assert_false(store_run(db, "SELECT 1; SELECT 2", SQL_NONE));
}

static void add_up(void *context, const sql_value *columns) {
    for (size_t i = 0; i < SQL_MAX_VALUES; i++)
        *(int64_t *)context += columns[i].integer;
}

static void parameters_and_columns_have_a_checked_limit(void **state) {
    (void)state;
    sql_value values[SQL_MAX_VALUES + 1];
    char letters[SQL_MAX_VALUES + 2] = "";
    pz_buffer sql = {.limit = 4096};
    int64_t sum = 0;
    for (size_t count = 1; count <= PZ_COUNT(values); count++) {
        values[count - 1] = sql_integer((int64_t)count);
        letters[count - 1] = 'i';
        pz_buffer_printf(&sql, "%s $%zu", count == 1 ? "SELECT" : ",", count);
        if (count >= SQL_MAX_VALUES)
            assert_int_equal(store_query(db, pz_buffer_text(&sql), (sql_values){values, count},
                                         letters, add_up, &sum),
                             count == SQL_MAX_VALUES);
    }
    assert_int_equal(sum, SQL_MAX_VALUES * (SQL_MAX_VALUES + 1) / 2);
    assert_contains(store_failure(db), "parameters or columns");
    pz_buffer_free(&sql);
}

static void statements_are_told_apart_by_their_text_up_to_a_checked_limit(void **state) {
    (void)state;
    char sql[32];
    int64_t count = 0;
    for (; count <= STATEMENTS_MAX; count++) {
        int64_t result = -1;
        (void)snprintf(sql, sizeof sql, "SELECT %d", (int)count);
        if (!store_query_integer(db, sql, SQL_NONE, &result))
            break;
        assert_int_equal(result, count);
    }
    assert_in_range(count, STATEMENTS_MAX - 50, STATEMENTS_MAX);
    assert_contains(store_failure(db), "prepared statements");
    assert_true(store_run(db, strcpy(sql, "SELECT 7"), SQL_NONE));
}

typedef struct plan {
    int64_t scores[3];
    store_status verdict;
} plan;

/* Takes no notice of failures. */
static store_status add_scores(store *within, void *context) {
    const plan *planned = context;
    for (size_t i = 0; i < PZ_COUNT(planned->scores); i++)
        (void)store_run(within, "INSERT INTO scores VALUES ($1)",
                        SQL_WITH(sql_integer(planned->scores[i])));
    return planned->verdict;
}

static store_status nest(store *within, void *context) {
    (void)add_scores(within, context);
    (void)store_transact(within, add_scores, &(plan){{7, 8, 9}, STORE_OK});
    return STORE_OK;
}

static void a_transaction_is_all_or_nothing(void **state) {
    (void)state;
    assert_int_equal(store_transact(db, add_scores, &(plan){{1, 2, 3}, STORE_FULL}), STORE_FULL);
    assert_int_equal(store_transact(db, add_scores, &(plan){{4, 4, 5}, STORE_OK}), STORE_FAILED);
    assert_contains(store_failure(db), options.url ? "duplicate key" : "UNIQUE");
    assert_int_equal(store_transact(db, nest, &(plan){{1, 2, 3}, STORE_OK}), STORE_FAILED);
    assert_int_equal(store_transact(db, add_scores, &(plan){{100, 200, 300}, STORE_OK}), STORE_OK);
    store_close(db);
    db = must_open(&options);
    int64_t sum = 0;
    assert_true(store_query_integer(db, "SELECT sum(score) FROM scores", SQL_NONE, &sum));
    assert_int_equal(sum, 600);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_empty, close_and_remove)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_value_is_decoded_or_is_an_error),
        TEST(a_parameter_may_change_its_type),
        TEST(parameters_and_columns_have_a_checked_limit),
        TEST(statements_are_told_apart_by_their_text_up_to_a_checked_limit),
        TEST(a_transaction_is_all_or_nothing),
    };
    int failed = cmocka_run_group_tests_name("SQLite", tests, NULL, NULL);
    options.url = postgres_url();
    return failed + cmocka_run_group_tests_name("PostgreSQL", tests, start_postgres, stop_postgres);
}
