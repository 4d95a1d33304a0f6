/* From SQLite to PostgreSQL, in one transaction. The tables arrive with no owner.
 *
 * What to copy is read from the two databases' own catalogs: every column of every table goes to
 * the one of the same name, and one that has no place there is an error. The journal alone is kept
 * differently in the two, so its entries are read as the server would read them. */
#include "store/copy/copy.h"

#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"
#include "store/store.h"

enum { BATCH_ROWS = 500, SQL_BYTES_MAX = 1 << 20 };

typedef struct copier {
    store *source;
    postgres_store *target;
    bool ok; /* a failure on either side ends up as the target's */

    /* The table that is being copied. */
    const char *table;
    pz_buffer types, names, arrays; /* for each column: `I`, `"code"` and `$1::bigint[]` */
    const char *insert;
    postgres_rows rows;
} copier;

static void note_reading(copier *copy, bool succeeded) {
    if (copy->ok && !succeeded) {
        copy->target->store.failure = copy->source->failure;
        copy->ok = false;
    }
}

/* Empty once the copy has failed, which it does if the buffer has. */
static const char *text_of(copier *copy, pz_buffer *buffer) {
    const char *text = pz_buffer_text(buffer);
    copy->ok = copy->ok && (text || store_fail(&copy->target->store, "out of memory"));
    return copy->ok && text ? text : "";
}

static void append_name(pz_buffer *sql, const char *name) {
    pz_buffer_append_byte(sql, '"');
    for (; *name; name++)
        pz_buffer_append(sql, *name == '"' ? "\"\"" : name, *name == '"' ? 2 : 1);
    pz_buffer_append_byte(sql, '"');
}

/* Rows */

static void send_rows(copier *copy) {
    store *to = &copy->target->store;
    sql_value columns[SQL_MAX_VALUES];
    copy->ok = copy->ok && postgres_rows_finish(&copy->rows, to, columns) &&
               store_run(to, copy->insert, (sql_values){columns, strlen(copy->rows.types)});
    postgres_rows_free(&copy->rows);
}

static void copy_row(void *context, const sql_value *columns) {
    copier *copy = context;
    postgres_rows_add(&copy->rows, columns);
    if (copy->rows.count == BATCH_ROWS)
        send_rows(copy);
}

static bool copy_entries(void *context, const store_table *table) {
    int64_t revision = table->revision - (int64_t)table->entry_count;
    for (size_t i = 0; i < table->entry_count; i++)
        copy_row(context, (sql_value[]){sql_integer(table->code), sql_integer(++revision),
                                        sql_bytes(table->entries[i])});
    return true;
}

static void copy_journal(copier *copy) {
    copy->rows.types = "iib";
    copy->insert =
        "INSERT INTO journal (live_table, revision, entry) SELECT number, e.revision, entry"
        " FROM unnest($1::bigint[], $2::bigint[], $3::bytea[]) AS e (code, revision, entry),"
        " LATERAL (SELECT number FROM live_tables WHERE code = e.code OFFSET 0) t";
    note_reading(copy, store_claim_tables(copy->source, copy_entries, copy) == STORE_OK);
    send_rows(copy);
}

/* Tables */

/* How a column of that type is read and sent. */
static const struct column_kind {
    Oid type;
    char letter;
    const char *sent_as;
} column_kinds[] = {
    {BIGINT_OID, 'I', "bigint"},   {INTEGER_OID, 'I', "bigint"},
    {SMALLINT_OID, 'I', "bigint"}, {BOOL_OID, 'I', "bigint[]::integer[]::boolean"},
    {DOUBLE_OID, 'R', "float8"},   {TEXT_OID, 'T', "text"},
    {VARCHAR_OID, 'T', "text"},    {BYTEA_OID, 'B', "bytea"},
};

static void plan_column(void *context, const sql_value *columns) {
    copier *copy = context;
    store *to = &copy->target->store;
    const char *name = columns[0].bytes.data;
    if (!copy->ok || sqlite_is_journal_column(copy->table, name))
        return;
    int64_t type = 0;
    copy->ok = store_query_integer(
        to,
        "SELECT atttypid::bigint FROM pg_attribute WHERE attname = $2::text AND attnum > 0"
        " AND attrelid = to_regclass('paizhuo.' || quote_ident($1))",
        SQL_WITH(sql_text(copy->table), columns[0]), &type);
    for (size_t i = 0; i < PZ_COUNT(column_kinds); i++) {
        if (column_kinds[i].type != type)
            continue;
        const char *comma = copy->types.length > 0 ? ", " : "";
        pz_buffer_append(&copy->types, &column_kinds[i].letter, 1);
        pz_buffer_append_text(&copy->names, comma);
        append_name(&copy->names, name);
        pz_buffer_printf(&copy->arrays, "%s$%zu::%s[]", comma, copy->types.length,
                         column_kinds[i].sent_as);
        return;
    }
    copy->ok =
        copy->ok && store_fail(to, "%.40s.%.40s has no place in PostgreSQL, so nothing was copied",
                               copy->table, name);
}

static void copy_planned_columns(copier *copy) {
    pz_buffer select = {.limit = SQL_BYTES_MAX};
    pz_buffer insert = {.limit = SQL_BYTES_MAX};
    pz_buffer_printf(&select, "SELECT %s FROM ", text_of(copy, &copy->names));
    append_name(&select, copy->table);
    pz_buffer_append_text(&insert, "INSERT INTO ");
    append_name(&insert, copy->table);
    pz_buffer_printf(&insert, " (%s) OVERRIDING SYSTEM VALUE SELECT * FROM unnest(%s)",
                     text_of(copy, &copy->names), text_of(copy, &copy->arrays));
    copy->insert = text_of(copy, &insert);
    copy->rows.types = text_of(copy, &copy->types);
    const char *sql = text_of(copy, &select);
    note_reading(copy, copy->ok && store_query(copy->source, sql, SQL_NONE, copy->rows.types,
                                               copy_row, copy));
    send_rows(copy);
    pz_buffer_free(&select);
    pz_buffer_free(&insert);
}

static void copy_table(void *context, const sql_value *columns) {
    copier *copy = context;
    copy->table = columns[0].bytes.data;
    copy->types = copy->names = copy->arrays = (pz_buffer){.limit = SQL_BYTES_MAX};
    note_reading(copy, store_query(copy->source, "SELECT name FROM pragma_table_xinfo($1)",
                                   SQL_WITH(columns[0]), "t", plan_column, copy));
    if (copy->ok && copy->types.length > 0)
        copy_planned_columns(copy);
    pz_buffer_free(&copy->types);
    pz_buffer_free(&copy->names);
    pz_buffer_free(&copy->arrays);
}

/* The whole database */

static void keep_script(void *script, const sql_value *columns) {
    pz_buffer_append(script, columns[0].bytes.data, columns[0].bytes.length);
}

/* `sql` returns statements, one in each row. */
static void write_script(copier *copy, const char *sql, pz_buffer *script) {
    *script = (pz_buffer){.limit = SQL_BYTES_MAX};
    copy->ok =
        copy->ok && store_query(&copy->target->store, sql, SQL_NONE, "t", keep_script, script);
}

static void run_script(copier *copy, pz_buffer *script) {
    const char *sql = text_of(copy, script);
    copy->ok = copy->ok && postgres_run_script(copy->target, sql);
    pz_buffer_free(script);
}

static void run_for_each(copier *copy, const char *sql) {
    pz_buffer script;
    write_script(copy, sql, &script);
    run_script(copy, &script);
}

/* Those that hold users' data, rather than the state of the cluster. */
#define DATA_TABLES                                                                                \
    " FROM pg_tables WHERE schemaname = 'paizhuo' AND tablename NOT IN"                            \
    " ('format', 'leases', 'unreadable_tables', 'site')"
#define FOREIGN_KEYS                                                                               \
    " FROM pg_constraint WHERE contype = 'f' AND connamespace = 'paizhuo'::regnamespace"

/* A schema of ours with nothing in it, as a node that was tried out leaves, counts as empty. */
static void claim_empty_database(copier *copy) {
    store *to = &copy->target->store;
    run_for_each(copy, "SELECT format('LOCK %I IN EXCLUSIVE MODE;', tablename)" DATA_TABLES);
    pz_buffer any_row;
    write_script(copy, "SELECT format('SELECT FROM %I UNION ALL ', tablename)" DATA_TABLES,
                 &any_row);
    pz_buffer_append_text(&any_row, "SELECT FROM pg_tables WHERE schemaname NOT IN"
                                    " ('paizhuo', 'pg_catalog', 'information_schema') LIMIT 1");
    const char *sql = text_of(copy, &any_row);
    copy->ok =
        copy->ok && store_run(to, sql, SQL_NONE) &&
        (to->rows == 0 ||
         store_fail(to, "the PostgreSQL database is not empty; create a new one to copy into"));
    pz_buffer_free(&any_row);
}

/* The foreign keys are taken off meanwhile, so that the order of the rows does not matter. */
static void copy_tables(copier *copy) {
    pz_buffer restore_keys;
    write_script(copy,
                 "SELECT format('ALTER TABLE %s ADD CONSTRAINT %I %s;', conrelid::regclass,"
                 " conname, pg_get_constraintdef(oid))" FOREIGN_KEYS,
                 &restore_keys);
    run_for_each(copy, "SELECT format('ALTER TABLE %s DROP CONSTRAINT %I;', conrelid::regclass, "
                       "conname)" FOREIGN_KEYS);
    note_reading(
        copy,
        store_query(
            copy->source,
            "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT GLOB 'sqlite_*'",
            SQL_NONE, "t", copy_table, copy));
    copy_journal(copy);
    run_script(copy, &restore_keys);
    run_for_each(
        copy,
        "SELECT format('SELECT setval(%L, max(%I)) FROM %I;', sequence, column_name, table_name)"
        " FROM information_schema.columns,"
        " pg_get_serial_sequence(format('%I.%I', table_schema, table_name), column_name) sequence"
        " WHERE table_schema = 'paizhuo' AND table_name <> 'leases' AND sequence IS NOT NULL");
    run_for_each(copy, "SELECT format('ANALYZE %I;', tablename)" DATA_TABLES);
}

static bool copy_all(store *source, postgres_store *target, store_counts *copied) {
    store *to = &target->store;
    copier copy = {.source = source, .target = target, .ok = true};
    if (!postgres_begin_long(target) || !postgres_prepare_schema(target))
        return false;
    claim_empty_database(&copy);
    if (copy.ok)
        copy_tables(&copy);
    return copy.ok &&
           store_query_integer(to, "SELECT count(*) FROM players", SQL_NONE, &copied->players) &&
           store_query_integer(to, "SELECT count(*) FROM live_tables", SQL_NONE, &copied->tables) &&
           store_query_integer(to, "SELECT count(*) FROM hands", SQL_NONE, &copied->hands) &&
           postgres_end_long(target);
}

/* An older format is brought up to date in a transaction that is never committed. */
static bool open_source(sqlite_store *source, const char *directory) {
    int64_t version;
    return sqlite_check_exists(source) && sqlite_open_file(source, directory, &version) &&
           sqlite_check_all(source) && sqlite_begin(&source->store) &&
           sqlite_run_migrations(source, version);
}

bool store_migrate(const char *directory, const char *url, store_counts *copied, pz_error *error) {
    sqlite_store *source = sqlite_new(directory, error);
    if (!source)
        return false;
    bool ok = open_source(source, directory);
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
