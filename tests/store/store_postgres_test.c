/* Leases and the fence, on a real PostgreSQL. Rather than wait for a lease to run out, these tests
 * move its dates back; tests/cluster has the real clocks. */
#include "store/copy/copy.h"
#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"
#include "support/stores.h"

#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static store *one, *two;

static store *open_node(const char *url) {
    return must_open(&(store_options){.url = postgres_url(), .node_url = url});
}

/* Table 1 is on node one, with one entry. */
static int open_nodes(void **state) {
    (void)state;
    empty_postgres();
    one = open_node("http://one");
    add_table(one, 1, "new");
    must_write(one, 1, STORE_APPEND, "a");
    two = open_node("http://two");
    return 0;
}

static int close_nodes(void **state) {
    (void)state;
    store_close(one);
    store_close(two);
    one = two = NULL;
    return 0;
}

static void let_first_lease_run_out(void) {
    as_postgres(two)->renewed_at_us = store_monotonic_us();
    as_postgres(two)->steady_since_us -= POSTGRES_LEASE_MS * 1000;
    run_as_admin("UPDATE leases SET renewed_at = now() - interval '1 minute'");
}

static store_status claim_until_answered(store *node, seen *shown) {
    store_status status = STORE_FAILED;
    for (int tries = 0; status == STORE_FAILED && tries < 2000; tries++, usleep(10000))
        status = store_claim_tables(node, see_table, shown);
    return status;
}

static seen take_over(store *node) {
    seen shown = {0};
    for (int tries = 0; shown.count == 0 && tries < 2000; tries++, usleep(10000))
        shown = claim(node);
    return shown;
}

static void a_table_on_another_node_is_pointed_to(void **state) {
    (void)state;
    char url[STORE_URL_MAX];
    seen shown = {0};
    assert_int_equal(store_load_table(two, 1, see_table, &shown, url), STORE_ELSEWHERE);
    assert_string_equal(url, "http://one");
    assert_int_equal(shown.count + claim(two).count, 0);
    store_write write = next_write(one, 1, STORE_APPEND, "b");
    write.epoch = as_postgres(two)->epoch;
    assert_int_equal(commit_one(two, write), STORE_FENCED);
}

static void new_tables_go_to_the_node_with_the_fewest(void **state) {
    (void)state;
    for (uint32_t code = 2; code <= 10; code++) {
        run_as_admin("UPDATE leases SET renewed_at = now() + interval '1 minute'");
        add_table(one, code, "new");
    }
    assert_int_equal(claim(one).count, 4);
    assert_int_equal(claim(two).count, 5);
}

static void closing_hands_the_tables_over_at_once_in_even_shares(void **state) {
    (void)state;
    run_as_admin("UPDATE leases SET renewed_at = now() - interval '3 seconds'");
    for (uint32_t code = 2; code <= 6; code++)
        add_table(one, code, "new");
    store_close(one);
    one = open_node("http://three");
    run_as_admin("UPDATE leases SET renewed_at = now() + interval '1 minute'");
    assert_string_equal(load(two, 1).text, "1@1:new+a ");
    assert_int_equal(claim(two).count, 2);
    assert_int_equal(claim(one).count, 3);
}

static void after_a_takeover_the_old_owner_stores_nothing(void **state) {
    (void)state;
    store_write late = next_write(one, 1, STORE_APPEND, "late");
    let_first_lease_run_out();
    assert_string_equal(take_over(two).text, "1@1:new+a ");
    assert_int_equal(commit_one(one, late), STORE_FAILED);
    assert_int_equal(claim_until_answered(one, &(seen){0}), STORE_FENCED);
    assert_int_equal(commit_one(one, late), STORE_FENCED);
    assert_int_equal(claim(one).count, 0);
    assert_int_equal(commit_one(one, late), STORE_FENCED);
    must_write(two, 1, STORE_APPEND, "b");
    assert_string_equal(load(two, 1).text, "1@2:new+a+b ");
}

/* Node one gives up on a commit that its server process, which cannot be found to be ended, is
 * still making. */
static void leave_commit_under_way(void) {
    store_write write = next_write(one, 1, STORE_APPEND, "slow");
    run_as_admin(
        "CREATE FUNCTION slow() RETURNS trigger LANGUAGE plpgsql"
        "  AS 'BEGIN PERFORM pg_sleep(1.5); RETURN NEW; END';"
        "CREATE TRIGGER slow BEFORE INSERT ON journal FOR EACH ROW EXECUTE FUNCTION slow();"
        "UPDATE leases SET backend_pid = 0");
    as_postgres(one)->deadline_ms = 500;
    assert_int_equal(commit_one(one, write), STORE_FAILED);
    assert_contains(store_failure(one), "did not answer in time");
    as_postgres(one)->deadline_ms = POSTGRES_DEADLINE_MS;
    while (!run_as_admin("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
                         " UNION SELECT 1 FROM journal WHERE revision = 2"))
        usleep(1000);
}

static void a_takeover_waits_for_the_old_owners_last_commit(void **state) {
    (void)state;
    let_first_lease_run_out();
    leave_commit_under_way();
    assert_string_equal(take_over(two).text, "1@2:new+a+slow ");
}

static void a_commit_of_unknown_outcome_cannot_land_after_the_reload(void **state) {
    (void)state;
    leave_commit_under_way();
    char url[STORE_URL_MAX];
    assert_int_equal(store_load_table(one, 1, see_table, &(seen){0}, url), STORE_FAILED);
    assert_int_equal(claim_until_answered(one, &(seen){0}), STORE_OK);
    assert_string_equal(load(one, 1).text, "1@2:new+a+slow ");
}

static void a_write_from_an_earlier_connection_is_fenced(void **state) {
    (void)state;
    store_write write = next_write(one, 1, STORE_APPEND, "delayed");
    run_as_admin("UPDATE leases SET session = session + 1");
    assert_int_equal(commit_one(one, write), STORE_FENCED);
}

static void a_node_frozen_in_a_transaction_does_not_block_the_takeover(void **state) {
    (void)state;
    let_first_lease_run_out();
    assert_true(postgres_run_script(as_postgres(one),
                                    "SET idle_in_transaction_session_timeout = 0; BEGIN"));
    must_write(one, 1, STORE_APPEND, "never committed");
    assert_string_equal(take_over(two).text, "1@1:new+a ");
}

static void after_an_outage_each_node_keeps_its_tables(void **state) {
    (void)state;
    store_write write = next_write(one, 1, STORE_APPEND, "b");
    let_first_lease_run_out();
    run_as_admin("SELECT pg_terminate_backend(backend_pid, 10000) FROM leases");
    seen shown = {0};
    assert_int_equal(claim_until_answered(two, &shown), STORE_OK);
    assert_int_equal(claim_until_answered(one, &shown), STORE_OK);
    assert_int_equal(shown.count, 0);
    assert_int_equal(commit_one(one, write), STORE_OK);
}

static void a_restarted_node_does_not_wait_for_its_old_lease(void **state) {
    (void)state;
    store *restarted = open_node("http://one");
    assert_string_equal(load(restarted, 1).text, "1@1:new+a ");
    assert_int_equal(claim_until_answered(one, &(seen){0}), STORE_FENCED);
    claim(restarted);
    assert_int_equal(store_claim_tables(one, see_table, &(seen){0}), STORE_FAILED);
    assert_contains(store_failure(one), "another node has the node.url http://one");
    must_write(restarted, 1, STORE_APPEND, "b");
    store_close(restarted);
}

static void commits_are_synchronous_whatever_the_default(void **state) {
    (void)state;
    run_as_admin("ALTER ROLE paizhuo SET synchronous_commit = off");
    store *node = open_node("http://three");
    run_as_admin("ALTER ROLE paizhuo RESET synchronous_commit");
    assert_true(
        store_run(node, "SELECT WHERE current_setting('synchronous_commit') = 'on'", SQL_NONE));
    assert_int_equal(node->rows, 1);
    store_close(node);
}

static void *open_in_thread(void *url) {
    return store_open(&(store_options){.url = postgres_url(), .node_url = url}, NULL);
}

static void nodes_that_start_at_once_make_one_schema(void **state) {
    (void)state;
    empty_postgres();
    char *urls[] = {"http://a", "http://b", "http://c", "http://d", "http://e"};
    pthread_t threads[PZ_COUNT(urls)];
    for (size_t i = 0; i < PZ_COUNT(urls); i++)
        pthread_create(&threads[i], NULL, open_in_thread, urls[i]);
    for (size_t i = 0; i < PZ_COUNT(urls); i++) {
        void *node;
        pthread_join(threads[i], &node);
        assert_non_null(node);
        store_close(node);
    }
    assert_int_equal(run_as_admin("SELECT count(*) FROM format"), 1);
}

static void a_newer_schema_and_a_missing_node_url_are_refused(void **state) {
    (void)state;
    pz_error error;
    assert_null(store_open(&(store_options){.url = postgres_url()}, &error));
    assert_contains(error.message, "set node.url");
    run_as_admin("UPDATE format SET version = 999");
    assert_null(store_open(&(store_options){.url = postgres_url(), .node_url = "x"}, &error));
    assert_contains(error.message, "newer version");
}

#define FORMAT_1 "\2"
#define FORMAT_2 "\4"

static store *open_node_that_reads(const char *url, int format) {
    store *node =
        must_open(&(store_options){.url = postgres_url(), .node_url = url, .table_format = format});
    run_as_admin("UPDATE leases SET renewed_at = now() + interval '1 minute'");
    return node;
}

static void a_node_takes_no_table_in_a_newer_format(void **state) {
    close_nodes(state);
    empty_postgres();
    one = open_node_that_reads("http://one", 2);
    add_table(one, 1, FORMAT_2 "new");
    add_table(one, 2, FORMAT_1 "old");
    must_write(one, 2, STORE_APPEND, FORMAT_2 "new");
    add_table(one, 3, FORMAT_2 "new");
    add_table(one, 4, FORMAT_1 "old");
    must_write(one, 4, STORE_APPEND, FORMAT_1 "old");
    store_close(one);
    two = open_node_that_reads("http://two", 1);
    seen shown = {0};
    char url[STORE_URL_MAX];
    for (uint32_t code = 1; code <= 2; code++)
        assert_int_equal(store_load_table(two, code, see_table, &shown, url), STORE_UNREADABLE);
    assert_int_equal(shown.count, 0);
    assert_string_equal(claim(two).text, "4@1:" FORMAT_1 "old+" FORMAT_1 "old ");

    /* An even share would be two. */
    one = open_node_that_reads("http://one", 2);
    assert_int_equal(claim(one).count, 3);
    run_as_admin("UPDATE leases SET renewed_at = now() + interval '1 minute'");
    add_table(one, 5, FORMAT_2 "new");
    add_table(one, 6, FORMAT_1 "old");
    assert_string_equal(claim(one).text, "5@0:" FORMAT_2 "new ");
    assert_string_equal(claim(two).text, "6@0:" FORMAT_1 "old ");
}

static void a_table_that_turns_out_unreadable_goes_to_another_node(void **state) {
    (void)state;
    seen shown = {0};
    char url[STORE_URL_MAX];
    store_write late = next_write(one, 1, STORE_APPEND, "late");
    assert_int_equal(store_load_table(one, 1, fail_to_read, &shown, url), STORE_UNREADABLE);
    assert_int_equal(commit_one(one, late), STORE_FENCED);
    assert_int_equal(claim(one).count, 0);
    assert_string_equal(claim(two).text, "1@1:new+a ");
    assert_int_equal(store_load_table(one, 1, see_table, &shown, url), STORE_ELSEWHERE);

    assert_int_equal(store_load_table(two, 1, fail_to_read, &shown, url), STORE_UNREADABLE);
    assert_int_equal(claim(one).count + claim(two).count, 0);
    run_as_admin("UPDATE unreadable_tables SET tried_at = now() - interval '6 minutes'");
    assert_string_equal(claim(one).text, "1@1:new+a ");
}

static void a_running_node_stops_when_the_schema_is_beyond_it(void **state) {
    (void)state;
    store *reader = store_open_reader(one, 60000, NULL);
    store_write late = next_write(one, 1, STORE_APPEND, "late");
    seen shown = {0};
    run_as_admin("UPDATE format SET version = version + 1");
    assert_int_equal(store_claim_tables(one, see_table, &shown), STORE_FENCED);
    assert_int_equal(run_as_admin("SELECT count(*) FROM live_tables WHERE owner IS NULL"), 1);
    assert_int_equal(store_claim_tables(one, see_table, &shown), STORE_FAILED);
    assert_contains(store_failure(one), "upgrade paizhuo on this node");
    assert_int_equal(commit_one(one, late), STORE_FAILED);
    assert_int_equal(store_find_table(reader, 1, NULL, see_flagged, &shown), STORE_FAILED);
    store_close(reader);
    assert_false(lease_take(as_postgres(two), true));
    assert_contains(store_failure(two), "upgrade paizhuo on this node");
}

static void no_error_holds_any_part_of_the_password(void **state) {
    (void)state;
    const char *place = strchr(postgres_url(), '@');
    const char *cases[][2] = {
        {"postgresql://paizhuo:SECRET", "password authentication failed"},
        {"postgresql://paizhuo:SEC%zzRET", "percent-encoded"},
        {"postgresql://paizhuo:SEC@RET", "percent-encoded"},
        {"postgresql://paizhuo:SEC/RET", "percent-encoded"},
        {"postgresql://paizhuo?password=SEC", "percent-encoded"},
        {"mysql://paizhuo:SECRET", "must begin with postgresql://"},
    };
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        char url[2 * TEST_PATH_MAX];
        (void)snprintf(url, sizeof url, "%s%s", cases[i][0], place);
        pz_error error;
        assert_null(store_open(&(store_options){.url = url, .node_url = "x"}, &error));
        assert_contains(error.message, cases[i][1]);
        assert_null(strstr(error.message, "SEC"));
        assert_null(strstr(error.message, "RET"));
    }
}

static void fill_directory(const char *directory) {
    store *source = must_open(&(store_options){.directory = directory});
    assert_int_equal(store_add_player(source, &(store_player){.id = {1}, .name = "阿明"},
                                      (uint8_t[STORE_HASH_SIZE]){5}),
                     STORE_OK);
    add_table(source, 8, "new");
    assert_int_equal(commit_hand(source, next_write(source, 8, STORE_SNAPSHOT, "over"), 1, 6),
                     STORE_OK);
    store_write write = next_write(source, 8, STORE_APPEND, "m");
    for (int i = 0; i < 600; i++, write.revision++)
        assert_int_equal(commit_one(source, write), STORE_OK);
    store_close(source);
}

static void migration_copies_everything_and_only_into_an_empty_database(void **state) {
    char directory[TEST_PATH_MAX];
    make_temporary_directory(directory);
    store_counts copied;
    pz_error error;
    assert_false(store_migrate(directory, postgres_url(), &copied, &error));
    assert_contains(error.message, "cannot read");
    fill_directory(directory);
    assert_false(store_migrate(directory, postgres_url(), &copied, &error));
    assert_contains(error.message, "not empty");
    close_nodes(state);
    empty_postgres();
    run_as_admin("CREATE TABLE public.recipes ()");
    assert_false(store_migrate(directory, postgres_url(), &copied, &error));
    assert_int_equal(run_as_admin("SELECT count(*) FROM pg_namespace WHERE nspname = 'paizhuo'"),
                     0);
    run_as_admin("DROP TABLE public.recipes");
    assert_true(store_migrate(directory, postgres_url(), &copied, &error));
    assert_memory_equal(&copied, (&(store_counts){1, 1, 1}), sizeof copied);
    remove_directory(directory);

    one = open_node("http://one");
    assert_contains(claim(one).text, "8@601:over+m+m+m");
    store_player player;
    assert_int_equal(store_find_player(one, (uint8_t[STORE_HASH_SIZE]){5}, &player), STORE_OK);
    assert_string_equal(player.name, "阿明");
    add_table(one, 9, "newer");
    assert_int_equal(commit_hand(one, next_write(one, 8, STORE_SNAPSHOT, "again"), 2, 4), STORE_OK);
    seen shown = {0};
    int64_t next;
    assert_int_equal(store_list_tables(one, 0, 9, see_summary, &shown, &next), STORE_OK);
    assert_int_equal(store_list_history(one, player.id, 0, 9, see_history, &shown, &next),
                     STORE_OK);
    assert_int_equal(store_list_stats(one, player.id, see_stats, &shown), STORE_OK);
    assert_string_equal(shown.text,
                        "newer again hand2/0/landlord hand1/0/landlord doudizhu/landlord/2/2/10 ");
}

static void alter_directory(const char *directory, const char *sql) {
    store *source = must_open(&(store_options){.directory = directory});
    assert_true(sqlite_run_script(as_sqlite(source), sql));
    store_close(source);
}

static void migration_copies_tables_that_it_never_heard_of_or_else_fails(void **state) {
    close_nodes(state);
    empty_postgres();
    store_close(open_node("http://one"));
    char directory[TEST_PATH_MAX];
    make_temporary_directory(directory);
    alter_directory(directory,
                    "CREATE TABLE members (club, \"order\", rating, active);"
                    "CREATE TABLE teams (number INTEGER PRIMARY KEY);"
                    "INSERT INTO teams VALUES (41);"
                    "INSERT INTO members VALUES (41, 'x', 1.5, 1), (41, NULL, NULL, NULL)");
    store_counts copied;
    pz_error error;
    assert_false(store_migrate(directory, postgres_url(), &copied, &error));
    assert_contains(error.message, "members.club has no place");
    run_as_admin(
        "CREATE TABLE teams (number bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY);"
        "CREATE TABLE members (club integer REFERENCES teams, \"order\" text, active boolean)");
    assert_false(store_migrate(directory, postgres_url(), &copied, &error));
    assert_contains(error.message, "members.rating has no place");
    run_as_admin("ALTER TABLE members ADD rating float8");
    alter_directory(directory, "ALTER TABLE journal ADD note");
    assert_false(store_migrate(directory, postgres_url(), &copied, &error));
    assert_contains(error.message, "journal.note has no place");
    assert_int_equal(run_as_admin("SELECT count(*) FROM teams"), 0);

    alter_directory(directory, "ALTER TABLE journal DROP note");
    int64_t keys = run_as_admin("SELECT count(*) FROM pg_constraint");
    assert_true(store_migrate(directory, postgres_url(), &copied, &error));
    remove_directory(directory);
    assert_int_equal(
        run_as_admin(
            "SELECT count(*) FROM members WHERE members::text IN ('(41,x,t,1.5)', '(41,,,)')"),
        2);
    assert_int_equal(run_as_admin("INSERT INTO teams DEFAULT VALUES RETURNING number"), 42);
    assert_int_equal(run_as_admin("SELECT count(*) FROM pg_constraint"), keys);
}

static store_status do_nothing(store *db, void *context) {
    (void)db, (void)context;
    return STORE_OK;
}

static store_status transact_on_other_node(store *db, void *context) {
    (void)db, (void)context;
    assert_int_equal(store_transact(two, do_nothing, NULL), STORE_FAILED);
    assert_contains(store_failure(two), "lock timeout");
    return STORE_OK;
}

static void transactions_of_different_nodes_take_turns(void **state) {
    (void)state;
    assert_int_equal(store_transact(one, transact_on_other_node, NULL), STORE_OK);
    assert_int_equal(store_transact(two, do_nothing, NULL), STORE_OK);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, open_nodes, close_nodes)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_table_on_another_node_is_pointed_to),
        TEST(new_tables_go_to_the_node_with_the_fewest),
        TEST(closing_hands_the_tables_over_at_once_in_even_shares),
        TEST(after_a_takeover_the_old_owner_stores_nothing),
        TEST(a_takeover_waits_for_the_old_owners_last_commit),
        TEST(a_commit_of_unknown_outcome_cannot_land_after_the_reload),
        TEST(a_write_from_an_earlier_connection_is_fenced),
        TEST(a_node_frozen_in_a_transaction_does_not_block_the_takeover),
        TEST(after_an_outage_each_node_keeps_its_tables),
        TEST(a_restarted_node_does_not_wait_for_its_old_lease),
        TEST(commits_are_synchronous_whatever_the_default),
        TEST(nodes_that_start_at_once_make_one_schema),
        TEST(a_newer_schema_and_a_missing_node_url_are_refused),
        TEST(a_node_takes_no_table_in_a_newer_format),
        TEST(a_table_that_turns_out_unreadable_goes_to_another_node),
        TEST(a_running_node_stops_when_the_schema_is_beyond_it),
        TEST(no_error_holds_any_part_of_the_password),
        TEST(migration_copies_everything_and_only_into_an_empty_database),
        TEST(migration_copies_tables_that_it_never_heard_of_or_else_fails),
        TEST(transactions_of_different_nodes_take_turns),
    };
    return cmocka_run_group_tests(tests, start_postgres, stop_postgres);
}
