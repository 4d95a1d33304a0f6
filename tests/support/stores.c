#include "support/stores.h"

#include <arpa/inet.h>
#include <ftw.h>
#include <libpq-fe.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

void make_temporary_directory(char path[TEST_PATH_MAX]) {
    (void)snprintf(path, TEST_PATH_MAX, "/tmp/paizhuo-test-XXXXXX");
    assert_non_null(mkdtemp(path));
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

void remove_directory(const char *path) {
    assert_int_equal(nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS), 0);
}

static struct {
    char directory[TEST_PATH_MAX], url[TEST_PATH_MAX];
    pid_t pid;
    PGconn *admin;
} postgres;

static int free_port(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    assert_int_equal(bind(listener, (struct sockaddr *)&address, size), 0);
    assert_int_equal(getsockname(listener, (struct sockaddr *)&address, &size), 0);
    close(listener);
    return ntohs(address.sin_port);
}

int start_postgres(void **state) {
    (void)state;
    char port[8];
    (void)snprintf(port, sizeof port, "%d", free_port());
    (void)snprintf(postgres.url, sizeof postgres.url,
                   "postgresql://paizhuo:open-sesame@127.0.0.1:%s/postgres", port);
    make_temporary_directory(postgres.directory);
    char script[] = VECTORS "/../support/postgres.sh";
    char *command[] = {script, postgres.directory, port, "fsync=off", NULL};
    assert_int_equal(posix_spawn(&postgres.pid, script, NULL, NULL, command, environ), 0);
    while (PQping(postgres.url) != PQPING_OK) {
        if (waitpid(postgres.pid, NULL, WNOHANG) != 0)
            fail_msg("PostgreSQL did not start: see %s/log", postgres.directory);
        usleep(50000);
    }
    postgres.admin = PQconnectdb(postgres.url);
    run_as_admin("SET search_path = paizhuo; SET client_min_messages = error");
    return 0;
}

int stop_postgres(void **state) {
    (void)state;
    PQfinish(postgres.admin);
    kill(postgres.pid, SIGQUIT);
    waitpid(postgres.pid, NULL, 0);
    remove_directory(postgres.directory);
    return 0;
}

const char *postgres_url(void) {
    return postgres.url;
}

int64_t run_as_admin(const char *sql) {
    PGresult *result = PQexec(postgres.admin, sql);
    assert_string_equal(PQerrorMessage(postgres.admin), "");
    int64_t value = PQntuples(result) > 0 ? strtoll(PQgetvalue(result, 0, 0), NULL, 10) : 0;
    PQclear(result);
    return value;
}

void empty_postgres(void) {
    run_as_admin("DROP SCHEMA IF EXISTS paizhuo CASCADE");
}

store *must_open(const store_options *options) {
    pz_error error = {0};
    store_options filled = *options;
    if (filled.table_format == 0)
        filled.table_format = STORE_FORMAT_MAX;
    store *opened = store_open(&filled, &error);
    assert_string_equal(error.message, "");
    assert_non_null(opened);
    return opened;
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("\"%s\" is not in \"%s\"", part, text);
}

static void must_succeed(const store *db, store_status status) {
    if (status != STORE_OK)
        fail_msg("status %d; the latest failure was \"%s\"", (int)status, store_failure(db));
}

store_bytes bytes_of(const char *text) {
    return (store_bytes){text, strlen(text)};
}

static PZ_PRINTF(2, 3) void note(seen *shown, const char *format, ...) {
    size_t length = strlen(shown->text);
    va_list args;
    va_start(args, format);
    (void)vsnprintf(shown->text + length, sizeof shown->text - length, format, args);
    va_end(args);
}

bool see_table(void *context, const store_table *table) {
    seen *shown = context;
    note(shown, "%u@%lld:%.*s", table->code, (long long)table->revision,
         (int)table->snapshot.length, table->snapshot.data);
    for (size_t i = 0; i < table->entry_count; i++)
        note(shown, "+%.*s", (int)table->entries[i].length, table->entries[i].data);
    note(shown, " ");
    shown->count++;
    shown->epoch = table->epoch;
    return true;
}

bool fail_to_read(void *context, const store_table *table) {
    return !see_table(context, table);
}

void see_summary(void *context, store_bytes summary) {
    note(context, "%.*s ", (int)summary.length, summary.data);
}

void see_flagged(void *context, store_bytes summary, bool flag) {
    note(context, "%.*s%s ", (int)summary.length, summary.data, flag ? "!" : "");
}

void see_history(void *context, const store_history_row *row) {
    note(context, "%.*s/%d/%s ", (int)row->summary.length, row->summary.data, row->seat, row->role);
}

void see_standing(void *context, const store_standing *standing) {
    note(context, "%s%s/%lld/%lld ", standing->name, standing->bot ? "*" : "",
         (long long)standing->score, (long long)standing->hands);
}

void see_stats(void *context, const store_stats *stats) {
    note(context, "%s/%s/%lld/%lld/%lld ", stats->game, stats->role, (long long)stats->hands,
         (long long)stats->wins, (long long)stats->points);
}

seen load(store *db, uint32_t code) {
    seen shown = {0};
    char url[STORE_URL_MAX];
    must_succeed(db, store_load_table(db, code, see_table, &shown, url));
    return shown;
}

seen claim(store *db) {
    seen shown = {0};
    must_succeed(db, store_claim_tables(db, see_table, &shown));
    return shown;
}

static store_listing listing_of(const char *summary) {
    return (store_listing){.game = "doudizhu", .summary = bytes_of(summary), .listed = true};
}

void add_table(store *db, uint32_t code, const char *snapshot) {
    store_listing listing = listing_of(snapshot);
    must_succeed(db, store_add_table(db, code, bytes_of(snapshot), &listing, SIZE_MAX));
}

static bool follow_table(void *context, const store_table *table) {
    store_write *write = context;
    write->epoch = table->epoch;
    write->revision = table->revision + 1;
    return true;
}

store_write next_write(store *db, uint32_t code, store_write_kind kind, const char *text) {
    store_write write = {
        .kind = kind, .code = code, .bytes = bytes_of(text), .listing = listing_of(text)};
    char url[STORE_URL_MAX];
    must_succeed(db, store_load_table(db, code, follow_table, &write, url));
    return write;
}

store_status commit_one(store *db, store_write write) {
    store_commit(db, (store_write *[]){&write}, 1);
    return write.status;
}

void must_write(store *db, uint32_t code, store_write_kind kind, const char *text) {
    must_succeed(db, commit_one(db, next_write(db, code, kind, text)));
}

store_status commit_hand(store *db, store_write write, uint8_t number, int64_t score) {
    char summary[16];
    char record[16];
    (void)snprintf(summary, sizeof summary, "hand%d", number);
    (void)snprintf(record, sizeof record, "record%d", number);
    const store_hand_player players[] = {{{1}, "Ann", false, 0, "landlord", score},
                                         {{2}, "Bo", false, 2, "farmer", -score}};
    write.hand = &(store_hand){.id = {number},
                               .match_id = {9},
                               .game = "doudizhu",
                               .finished_at_ms = 1000 * (int64_t)number,
                               .summary = bytes_of(summary),
                               .record = bytes_of(record),
                               .players = players,
                               .player_count = PZ_COUNT(players)};
    return commit_one(db, write);
}
