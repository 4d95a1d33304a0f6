/* From SQLite to PostgreSQL, in one transaction. The tables arrive with no owner. */
#include "store/copy/copy.h"

#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"
#include "store/store.h"

enum { BATCH_ROWS = 500 };

typedef struct copy_plan {
    const char *types; /* as for postgres_rows */
    const char *select, *insert;
} copy_plan;

static const copy_plan players = {
    "bbt", "SELECT token_hash, id, name FROM players",
    "INSERT INTO players SELECT * FROM unnest($1::bytea[], $2::bytea[], $3::text[])"};

static const copy_plan tables = {
    "iiiiitbb",
    "SELECT number, code, listed, joinable_at, revision, game, summary, snapshot FROM live_tables",
    "INSERT INTO live_tables (number, code, listed, joinable_at, revision, game, summary, snapshot)"
    " SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[],"
    " $6::text[], $7::bytea[], $8::bytea[])"};

/* The two journals differ, so the entries are read as the server would read them. */
static const copy_plan entries = {
    "iib", NULL,
    "INSERT INTO journal SELECT number, e.revision, entry"
    " FROM unnest($1::bigint[], $2::bigint[], $3::bytea[]) AS e (code, revision, entry),"
    " LATERAL (SELECT number FROM live_tables WHERE code = e.code OFFSET 0) t"};

static const copy_plan hands = {
    "ibbtibb", "SELECT number, id, match_id, game, finished_at_ms, summary, record FROM hands",
    "INSERT INTO hands SELECT * FROM unnest($1::bigint[], $2::bytea[], $3::bytea[], $4::text[],"
    " $5::bigint[], $6::bytea[], $7::bytea[])"};

static const copy_plan hand_players = {
    "iibt", "SELECT hand, seat, player, role FROM hand_players",
    "INSERT INTO hand_players"
    " SELECT * FROM unnest($1::bigint[], $2::bigint[], $3::bytea[], $4::text[])"};

static const copy_plan stats = {
    "bttiii", "SELECT player, game, role, hands, wins, points FROM stats",
    "INSERT INTO stats SELECT * FROM unnest($1::bytea[], $2::text[], $3::text[], $4::bigint[],"
    " $5::bigint[], $6::bigint[])"};

typedef struct copier {
    store *target;
    const copy_plan *plan;
    postgres_rows rows;
    int64_t count;
    bool ok;
} copier;

static void send_rows(copier *copy) {
    sql_value columns[SQL_MAX_VALUES];
    copy->ok = copy->ok && postgres_rows_finish(&copy->rows, copy->target, columns) &&
               store_run(copy->target, copy->plan->insert,
                         (sql_values){columns, strlen(copy->plan->types)});
    postgres_rows_free(&copy->rows);
}

static void copy_row(void *context, const sql_value *columns) {
    copier *copy = context;
    postgres_rows_add(&copy->rows, columns);
    if (++copy->count % BATCH_ROWS == 0)
        send_rows(copy);
}

static void copy_entries(void *context, const store_table *table) {
    int64_t revision = table->revision - (int64_t)table->entry_count;
    for (size_t i = 0; i < table->entry_count; i++)
        copy_row(context, (sql_value[]){sql_integer(table->code), sql_integer(++revision),
                                        sql_bytes(table->entries[i])});
}

/* A failure on either side ends up as the target's. */
static bool copy_rows(store *source, store *target, const copy_plan *plan, int64_t *count) {
    copier copy = {target, plan, {.types = plan->types}, .ok = true};
    bool read = plan->select ? store_query(source, plan->select, SQL_NONE, copy_row, &copy)
                             : store_claim_tables(source, copy_entries, &copy) == STORE_OK;
    send_rows(&copy);
    if (!read)
        target->failure = source->failure;
    if (count)
        *count = copy.count;
    return read && copy.ok;
}

/* A schema of ours with nothing in it, as a node that was tried out leaves, counts as empty. */
static bool claim_empty_database(postgres_store *target) {
    if (!postgres_prepare_schema(target) ||
        !postgres_run_script(target, "LOCK players, live_tables, hands IN EXCLUSIVE MODE") ||
        !store_run(&target->store,
                   "SELECT FROM players UNION ALL SELECT FROM live_tables"
                   " UNION ALL SELECT FROM hands UNION ALL SELECT FROM stats"
                   " UNION ALL SELECT FROM pg_tables WHERE schemaname NOT IN"
                   "   ('paizhuo', 'pg_catalog', 'information_schema') LIMIT 1",
                   SQL_NONE))
        return false;
    return target->store.rows == 0 ||
           store_fail(&target->store,
                      "the PostgreSQL database is not empty; create a new one to copy into");
}

static bool copy_all(store *source, postgres_store *target, store_counts *copied) {
    store *to = &target->store;
    return postgres_begin_long(target) && claim_empty_database(target) &&
           copy_rows(source, to, &players, &copied->players) &&
           copy_rows(source, to, &tables, &copied->tables) &&
           copy_rows(source, to, &entries, NULL) && copy_rows(source, to, &hands, &copied->hands) &&
           copy_rows(source, to, &hand_players, NULL) && copy_rows(source, to, &stats, NULL) &&
           postgres_run_script(
               target, "SELECT setval('live_tables_number_seq', max(number)) FROM live_tables;"
                       "SELECT setval('hands_number_seq', max(number)) FROM hands;"
                       "ANALYZE players, live_tables, journal, hands, hand_players, stats") &&
           postgres_end_long(target);
}

bool store_migrate(const char *directory, const char *url, store_counts *copied, pz_error *error) {
    sqlite_store *source = sqlite_new(directory, error);
    if (!source)
        return false;
    bool ok = sqlite_check_exists(source) && sqlite_open_file(source, directory) &&
              sqlite_check_all(source);
    if (!ok && error)
        *error = source->store.failure;
    postgres_store *target = ok ? postgres_new(url, error) : NULL;
    ok = target && copy_all(&source->store, target, copied);
    if (target) {
        if (!ok && error)
            *error = target->store.failure;
        store_close(&target->store);
    }
    store_close(&source->store);
    return ok;
}
