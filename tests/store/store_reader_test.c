/* The connection for queries, on SQLite and on PostgreSQL. */
#include "store/backend/backend.h"
#include "store/queue.h"
#include "support/stores.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

enum { PATIENT_MS = 60000 };

static char directory[TEST_PATH_MAX];
static store_options options = {.directory = directory, .node_url = "http://one"};
static store *db, *reader;

static int open_both(void **state) {
    (void)state;
    make_temporary_directory(directory);
    if (options.url)
        empty_postgres();
    db = must_open(&options);
    add_table(db, 1, "new");
    reader = store_open_reader(db, PATIENT_MS, NULL);
    assert_non_null(reader);
    return 0;
}

static int close_and_remove(void **state) {
    (void)state;
    store_close(reader);
    store_close(db);
    remove_directory(directory);
    return 0;
}

static seen summary(void) {
    seen shown = {0};
    assert_int_equal(store_find_table(reader, 1, NULL, see_flagged, &shown), STORE_OK);
    return shown;
}

static void a_reader_sees_each_write_and_makes_none(void **state) {
    (void)state;
    assert_string_equal(summary().text, "new ");
    must_write(db, 1, STORE_SNAPSHOT, "later");
    assert_string_equal(summary().text, "later ");
    assert_int_equal(store_add_player(reader, &(store_player){.id = {1}, .name = "Ann"},
                                      (uint8_t[STORE_HASH_SIZE]){1}),
                     STORE_FAILED);
    assert_contains(store_failure(reader), options.url ? "read-only" : "readonly");
    assert_int_equal(commit_one(reader, next_write(db, 1, STORE_DELETE, "")), STORE_FAILED);
    char url[STORE_URL_MAX];
    assert_int_equal(store_load_table(reader, 1, see_table, &(seen){0}, url), STORE_FAILED);
    assert_string_equal(summary().text, "later ");
}

static void an_endless_query_is_stopped(void **state) {
    (void)state;
    store *hasty = store_open_reader(db, 200, NULL);
    assert_false(store_run(
        hasty,
        "WITH RECURSIVE n (i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n) SELECT count(*) FROM n",
        SQL_NONE));
    assert_contains(store_failure(hasty), "statement timeout");
    assert_int_equal(store_find_table(hasty, 1, NULL, see_flagged, &(seen){0}), STORE_OK);
    store_close(hasty);
}

/* A query that has begun to read the tables, and goes on until the test lets it end: in SQLite it
 * stops at its first row, and in PostgreSQL at a lock. */
static sem_t reached, released;
static atomic_bool query_ended, query_succeeded;

static void stop_at_row(void *context, const sql_value *columns) {
    (void)context, (void)columns;
    sem_post(&reached);
    sem_wait(&released);
}

static void run_slow_query(store_job *job, store *on) {
    (void)job;
    query_succeeded =
        options.url
            ? store_run(on, "SELECT pg_advisory_xact_lock(7) FROM live_tables, leases", SQL_NONE)
            : store_query(on, "SELECT code FROM live_tables", SQL_NONE, "i", stop_at_row, NULL);
    query_ended = true;
}

static void commits_and_the_lease_go_on_beside_a_slow_query(void **state) {
    (void)state;
    sem_init(&reached, 0, 0);
    sem_init(&released, 0, 0);
    query_ended = false;
    if (options.url)
        run_as_admin("SELECT pg_advisory_lock(7)");
    store_queue *queue = store_queue_start(reader, NULL);
    store_job job = {.run = run_slow_query};
    store_queue_job(queue, &job);
    if (!options.url)
        sem_wait(&reached);
    while (options.url && !run_as_admin("SELECT count(*) FROM pg_locks WHERE NOT granted"))
        usleep(1000);

    /* Enough for SQLite to try several checkpoints. */
    static char large[1 << 20];
    memset(large, 'a', sizeof large - 1);
    for (int i = 0; i < 10; i++) {
        store_write write = next_write(db, 1, STORE_APPEND, "");
        write.bytes = bytes_of(large);
        assert_int_equal(commit_one(db, write), STORE_OK);
        must_write(db, 1, STORE_SNAPSHOT, "later");
        claim(db);
        assert_int_equal(store_tidy(db, 1), STORE_OK);
    }
    assert_false(query_ended);

    sem_post(&released);
    if (options.url)
        run_as_admin("SELECT pg_advisory_unlock(7)");
    store_queue_stop(queue);
    assert_true(query_succeeded);
    assert_string_equal(summary().text, "later ");
}

static atomic_int commits;
static atomic_bool writing;

static void *keep_writing(void *context) {
    static char large[256 << 10];
    store_write *write = context;
    write->bytes = (store_bytes){large, sizeof large};
    for (; writing; write->revision++, commits++) {
        memset(large, commits, sizeof large);
        store_commit(db, &write, 1);
    }
    return NULL;
}

static void outlast_a_long_log(void *context, const sql_value *columns) {
    (void)context, (void)columns;
    for (int until = commits + 40; commits < until;)
        usleep(1000);
}

/* From the log's header, as SQLite's file format gives it. */
static uint32_t log_beginnings(void) {
    char path[2 * TEST_PATH_MAX];
    (void)snprintf(path, sizeof path, "%s/paizhuo.db-wal", directory);
    uint32_t header[4] = {0};
    FILE *file = fopen(path, "rb");
    assert_int_equal(fread(header, sizeof header, 1, file), 1);
    (void)fclose(file);
    return header[3];
}

static void slow_queries_in_a_row_let_the_log_begin_again(void **state) {
    (void)state;
    store_write write = next_write(db, 1, STORE_SNAPSHOT, "");
    pthread_t thread;
    writing = true;
    pthread_create(&thread, NULL, keep_writing, &write);
    int restarts = 0;
    uint32_t latest = log_beginnings();
    for (int round = 0; round < 20 && restarts < 3; round++) {
        assert_true(store_query(reader, "SELECT code FROM live_tables", SQL_NONE, "i",
                                outlast_a_long_log, NULL));
        uint32_t now = log_beginnings();
        restarts += now != latest;
        latest = now;
    }
    writing = false;
    pthread_join(thread, NULL);
    assert_int_equal(write.status, STORE_OK);
    assert_int_equal(restarts, 3);
}

static void a_reader_connects_again_and_is_away_while_the_writer_is(void **state) {
    (void)state;
    run_as_admin(
        "SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity"
        " WHERE application_name = 'paizhuo' AND pid NOT IN (SELECT backend_pid FROM leases)");
    assert_string_equal(summary().text, "new ");
    run_as_admin("SELECT pg_terminate_backend(backend_pid, 10000) FROM leases");
    assert_int_equal(store_claim_tables(db, see_table, &(seen){0}), STORE_FAILED);
    assert_int_equal(store_find_table(reader, 1, NULL, see_flagged, &(seen){0}), STORE_FAILED);
    for (int tries = 0; tries < 200 && store_claim_tables(db, see_table, &(seen){0}) != STORE_OK;)
        tries++;
    assert_string_equal(summary().text, "new ");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_both, close_and_remove)
#define ON_BOTH                                                                                    \
    TEST(a_reader_sees_each_write_and_makes_none), TEST(an_endless_query_is_stopped),              \
        TEST(commits_and_the_lease_go_on_beside_a_slow_query)

int main(void) {
    const struct CMUnitTest sqlite[] = {ON_BOTH,
                                        TEST(slow_queries_in_a_row_let_the_log_begin_again)};
    const struct CMUnitTest postgres[] = {
        ON_BOTH, TEST(a_reader_connects_again_and_is_away_while_the_writer_is)};
    int failed = cmocka_run_group_tests_name("SQLite", sqlite, NULL, NULL);
    options.url = postgres_url();
    return failed +
           cmocka_run_group_tests_name("PostgreSQL", postgres, start_postgres, stop_postgres);
}
