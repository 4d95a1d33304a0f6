/* Which node gets a table, and how it reads the table. */
#include "store/postgres/postgres.h"

#include "lib/base/text.h"

/* Tables are read a page at a time, and not for so long that the lease goes unrenewed. */
#define PAGE_TABLES "256"
enum { CLAIM_MS = 500, LENGTH_SIZE = 4 };

/* The entries come as one value: each is its length in four bytes, and then itself. */
#define TABLE_COLUMNS                                                                              \
    "number, running, code, revision, snapshot,"                                                   \
    " (SELECT coalesce(string_agg(int4send(length(entry)) || entry, '' ORDER BY j.revision), '')"  \
    "  FROM journal j WHERE live_table = number AND j.revision > t.revision AND t.owner = $1)"
#define TABLE_TYPES "iiiibb"
enum { NUMBER, RUNNING, CODE, REVISION, SNAPSHOT, ENTRIES, OWNER, OWNER_URL, BEYOND_US };

/* Whether the lease `l` reads the format of that snapshot or entry. */
#define READS(bytes) "get_byte(substr(" bytes ", 1, 1) || '\\x00', 0) <= 2 * l.table_format"
/* Whether the lease `l` may have the table `t`. An entry can be newer than its snapshot. A node
 * tries a table again after a while, since the cause may have passed, as a lack of memory does. */
#define SUITS "(" READS_SNAPSHOT " AND NOT " HAS_NEWER_ENTRY " AND NOT " WAS_GIVEN_BACK ")"
#define READS_SNAPSHOT READS("t.snapshot")
#define HAS_NEWER_ENTRY                                                                            \
    "EXISTS (SELECT FROM journal WHERE live_table = t.number AND NOT " READS("entry") ")"
#define WAS_GIVEN_BACK                                                                             \
    "EXISTS (SELECT FROM unreadable_tables WHERE lease = l.epoch AND live_table = t.number"        \
    " AND tried_at > now() - interval '5 minutes')"
#define SUITS_US "EXISTS (SELECT FROM leases l WHERE epoch = $1 AND " SUITS ")"

static bool fail_without_lease(postgres_store *self) {
    return store_fail(&self->store, "this node has lost its lease, and is taking another");
}

#define READS_NEW_TABLE READS("$8::bytea")

store_status postgres_add_table(store *db, uint32_t code, store_bytes snapshot,
                                const store_listing *listing, size_t max_tables) {
    enum { NO_NODE, NO_ROOM, TAKEN, ADDED };
    postgres_store *self = as_postgres(db);
    postgres_rows ties = {.types = "bi"};
    for (size_t i = 0; i < listing->tie_count; i++)
        postgres_rows_add(&ties, (sql_value[]){sql_id(listing->ties[i].player),
                                               sql_integer(listing->ties[i].kind)});
    sql_value tie_columns[2];
    int64_t outcome = NO_NODE;
    /* If the chosen lease is being ended, the table starts with no owner. */
    bool answered =
        postgres_rows_finish(&ties, db, tie_columns) &&
        store_query_integer(
            db,
            "WITH emptiest AS MATERIALIZED (SELECT * FROM " POSTGRES_LOADS " l"
            "  WHERE " READS_NEW_TABLE " ORDER BY tables, epoch <> $1 LIMIT 1"
            "), added AS ("
            "  INSERT INTO live_tables"
            "    (code, owner, listed, joinable_at, revision, game, summary, snapshot, id, open,"
            "     club)"
            "  SELECT $3, (SELECT epoch FROM leases WHERE epoch = emptiest.epoch"
            "              FOR KEY SHARE SKIP LOCKED),"
            "    $4, $5, 0, $6::text, $7::bytea, $8::bytea, $9::bytea, $10, $13::bytea"
            "  FROM emptiest WHERE tables < $2 ON CONFLICT (code) DO NOTHING RETURNING number"
            "), tied AS ("
            "  INSERT INTO table_ties (live_table, player, kind)"
            "  SELECT * FROM added, unnest($11::bytea[], $12::bigint[])"
            ") SELECT CASE WHEN tables < $2 THEN 2 + (SELECT count(*) FROM added) ELSE 1 END"
            " FROM emptiest",
            SQL_WITH(sql_integer(self->epoch),
                     sql_integer(max_tables > INT64_MAX ? INT64_MAX : (int64_t)max_tables),
                     sql_integer(code), sql_integer(listing->listed),
                     sql_integer(store_joinable_at(listing)), sql_text(listing->game),
                     sql_bytes(listing->summary), sql_bytes(snapshot), sql_id(listing->id),
                     sql_integer(listing->open), tie_columns[0], tie_columns[1],
                     sql_id_or_null(listing->club)),
            &outcome);
    postgres_rows_free(&ties);
    if (!answered)
        return STORE_FAILED;
    if (outcome == NO_NODE)
        return store_outcome(fail_without_lease(self));
    return outcome == ADDED ? STORE_OK : outcome == TAKEN ? STORE_EXISTS : STORE_FULL;
}

typedef struct table_reader {
    postgres_store *self;
    store_table_visitor *visit;
    void *context;
    bool failed, unreadable;
    int64_t owner; /* of the table that was asked for */
    char *owner_url;
} table_reader;

static bool give_back(postgres_store *self, sql_value number) {
    return store_run(&self->store,
                     "WITH freed AS (UPDATE live_tables SET owner = NULL, running = 0"
                     "  WHERE number = $3 AND owner = $1 AND " POSTGRES_FENCE " RETURNING number)"
                     " INSERT INTO unreadable_tables SELECT $1, number, now() FROM freed"
                     " ON CONFLICT (lease, live_table) DO UPDATE SET tried_at = now()",
                     SQL_WITH(sql_integer(self->epoch), sql_integer(self->session), number));
}

static void read_table(void *context, const sql_value *columns) {
    table_reader *reader = context;
    store_entry_list list = STORE_ENTRY_LIST;
    store_bytes packed = columns[ENTRIES].bytes;
    for (size_t at = 0; at < packed.length;) {
        size_t length = postgres_read_big_endian(packed.data + at, LENGTH_SIZE);
        store_entry_list_add(&list, (store_bytes){packed.data + at + LENGTH_SIZE, length});
        at += LENGTH_SIZE + length;
    }
    store_table table = {.code = (uint32_t)columns[CODE].integer,
                         .epoch = reader->self->epoch,
                         .snapshot = columns[SNAPSHOT].bytes};
    pz_buffer *visited = &reader->self->visited;
    if (store_entry_list_finish(&list, &table) && pz_buffer_reserve(visited, sizeof(int64_t))) {
        table.revision = columns[REVISION].integer + (int64_t)table.entry_count;
        reader->unreadable = !reader->visit(reader->context, &table);
        if (reader->unreadable)
            reader->failed |= !give_back(reader->self, columns[NUMBER]);
        else if (!columns[RUNNING].integer)
            pz_buffer_append(visited, &columns[NUMBER].integer, sizeof(int64_t));
    } else {
        visited->failed = false;
        (void)give_back(reader->self, columns[NUMBER]);
        reader->failed = !store_fail(&reader->self->store, "out of memory");
    }
    store_entry_list_free(&list);
}

static void read_if_ours(void *context, const sql_value *columns) {
    table_reader *reader = context;
    reader->owner = columns[OWNER].integer;
    reader->unreadable = columns[BEYOND_US].integer;
    if (reader->owner != 0 && reader->owner == reader->self->epoch)
        read_table(reader, columns);
    else
        pz_text_copy(reader->owner_url, STORE_URL_MAX, columns[OWNER_URL].bytes.data);
}

static store_status look_up(table_reader *reader, uint32_t code) {
    postgres_store *self = reader->self;
    if (!store_query(
            &self->store,
            "SELECT " TABLE_COLUMNS ", coalesce(owner, 0),"
            " coalesce((SELECT url FROM leases WHERE epoch = owner), ''),"
            " owner IS NULL AND EXISTS (SELECT FROM leases l WHERE epoch = $1 AND NOT " SUITS ")"
            " FROM live_tables t WHERE code = $2",
            SQL_WITH(sql_integer(self->epoch), sql_integer(code)), TABLE_TYPES "iti", read_if_ours,
            reader) ||
        reader->failed)
        return STORE_FAILED;
    if (self->store.rows == 0)
        return STORE_NOT_FOUND;
    if (reader->unreadable)
        return STORE_UNREADABLE;
    if (reader->owner == 0)
        return store_outcome(fail_without_lease(self));
    return reader->owner == self->epoch ? STORE_OK : STORE_ELSEWHERE;
}

store_status postgres_load_table(store *db, uint32_t code, store_table_visitor *visit,
                                 void *context, char node_url[STORE_URL_MAX]) {
    postgres_store *self = as_postgres(db);
    node_url[0] = '\0';
    table_reader reader = {self, visit, context, .owner = -1, .owner_url = node_url};
    store_status status = look_up(&reader, code);
    if (reader.owner != 0 || reader.unreadable)
        return status;
    if (!store_run(
            db,
            "UPDATE live_tables t SET owner = $1, running = 0"
            " WHERE code = $3 AND coalesce(owner, 0) = 0 AND " SUITS_US " AND " POSTGRES_FENCE,
            SQL_WITH(sql_integer(self->epoch), sql_integer(self->session), sql_integer(code))))
        return STORE_FAILED;
    return look_up(&reader, code);
}

/* As many as bring this node up to an even share of all tables; and beyond that those that
 * some other node cannot have, which might else be left to nobody. */
static bool adopt_tables(postgres_store *self) {
    return store_run(
        &self->store,
        "UPDATE live_tables SET owner = $1, running = 0"
        " WHERE EXISTS (SELECT FROM live_tables WHERE owner IS NULL) AND " POSTGRES_FENCE
        " AND number = ANY (ARRAY("
        "  SELECT number FROM live_tables t WHERE owner IS NULL AND " SUITS_US " LIMIT ("
        "    SELECT greatest(0, ceil((SELECT count(*) FROM live_tables)::numeric / count(*))"
        "      - sum(tables) FILTER (WHERE epoch = $1))"
        "    FROM " POSTGRES_LOADS " loads)"
        "  FOR NO KEY UPDATE SKIP LOCKED"
        ") || ARRAY("
        "  SELECT number FROM live_tables t WHERE owner IS NULL AND " SUITS_US
        "    AND EXISTS (SELECT FROM leases l WHERE NOT " SUITS ")"
        "  LIMIT " PAGE_TABLES " FOR NO KEY UPDATE SKIP LOCKED))",
        SQL_WITH(sql_integer(self->epoch), sql_integer(self->session)));
}

/* Apart from the reading, and repeated until it succeeds: a lost answer can then neither hide a
 * table from this node nor bring it a second time. */
static bool mark_running(postgres_store *self) {
    if (self->visited.length == 0)
        return true;
    postgres_rows rows = {.types = "i"};
    const int64_t *numbers = (const int64_t *)(const void *)self->visited.data;
    for (size_t i = 0; i < self->visited.length / sizeof *numbers; i++)
        postgres_rows_add(&rows, (sql_value[]){sql_integer(numbers[i])});
    sql_value array;
    bool marked = postgres_rows_finish(&rows, &self->store, &array) &&
                  store_run(&self->store,
                            "UPDATE live_tables SET running = 1"
                            " WHERE owner = $1 AND number = ANY ($2::bigint[])",
                            SQL_WITH(sql_integer(self->epoch), array));
    postgres_rows_free(&rows);
    if (marked)
        pz_buffer_free(&self->visited);
    return marked;
}

store_status postgres_claim_tables(store *db, store_table_visitor *visit, void *context) {
    postgres_store *self = as_postgres(db);
    store_status status = lease_keep(self);
    if (status != STORE_OK)
        return status;
    if (!adopt_tables(self))
        return STORE_FAILED;
    table_reader reader = {.self = self, .visit = visit, .context = context};
    int64_t until_us = store_monotonic_us() + CLAIM_MS * 1000;
    do {
        if (!mark_running(self) ||
            !store_query(db,
                         "SELECT " TABLE_COLUMNS " FROM live_tables t"
                         " WHERE owner = $1 AND running = 0 LIMIT " PAGE_TABLES,
                         SQL_WITH(sql_integer(self->epoch)), TABLE_TYPES, read_table, &reader) ||
            reader.failed)
            return STORE_FAILED;
    } while (db->rows > 0 && store_monotonic_us() < until_us);
    return STORE_OK;
}
