/* What a back end fills in, and what the code on top of it may ask for.
 *
 * Players, the lobby and history have the same columns in both databases, so queries/ reads them
 * with one set of statements through `query`. Live tables differ, and are the back end's own. */
#ifndef STORE_BACKEND_BACKEND_H
#define STORE_BACKEND_BACKEND_H

#include "lib/base/buffer.h"
#include "store/backend/types.h"

/* A parameter or a column. Every number is 64 bits wide, flags too; nothing is ever NULL. */
typedef struct sql_value {
    enum { SQL_INTEGER, SQL_TEXT, SQL_BLOB } type;
    int64_t integer;
    store_bytes bytes; /* a text column is also terminated */
} sql_value;

enum { SQL_MAX_VALUES = 24, SQL_MAX_STATEMENTS = 48 };

static inline sql_value sql_integer(int64_t integer) {
    return (sql_value){.type = SQL_INTEGER, .integer = integer};
}

static inline sql_value sql_text(const char *text) {
    return (sql_value){.type = SQL_TEXT, .bytes = {text, strlen(text)}};
}

static inline sql_value sql_blob(const void *data, size_t length) {
    return (sql_value){.type = SQL_BLOB, .bytes = {length > 0 ? data : "", length}};
}

static inline sql_value sql_bytes(store_bytes bytes) {
    return sql_blob(bytes.data, bytes.length);
}

typedef struct sql_values {
    const sql_value *values;
    size_t count;
} sql_values;

#define SQL_WITH(...)                                                                              \
    ((sql_values){(const sql_value[]){__VA_ARGS__}, PZ_COUNT(((const sql_value[]){__VA_ARGS__}))})
#define SQL_NONE ((sql_values){0})

/* The columns are valid during the call. */
typedef void sql_row_visitor(void *context, const sql_value *columns);

typedef struct store_backend {
    bool has_leases;
    /* Runs one statement with parameters $1, $2... and counts the rows that it returns in
     * `db->rows`. `sql` is a constant: its address finds the prepared statement again. */
    bool (*query)(store *db, const char *sql, sql_values parameters, sql_row_visitor *visit,
                  void *context);
    /* The rest are as in store.h. */
    void (*close)(store *db);
    void (*commit)(store *db, store_write *const *writes, size_t count);
    store_status (*add_table)(store *db, uint32_t code, store_bytes snapshot,
                              const store_listing *listing, size_t max_tables);
    store_status (*load_table)(store *db, uint32_t code, store_table_visitor *visit, void *context,
                               char node_url[STORE_URL_MAX]);
    store_status (*claim_tables)(store *db, store_table_visitor *visit, void *context);
    store_status (*tidy)(store *db, int64_t keep_from_ms);
} store_backend;

/* The first member of each back end's own state. */
struct store {
    const store_backend *backend;
    size_t rows;
    pz_error failure;
};

/* For `return store_fail(...)`: records the reason, and is false. */
#define store_fail(db, ...) pz_fail(&(db)->failure, PZ_BAD_ARGUMENT, __VA_ARGS__)

static inline bool store_query(store *db, const char *sql, sql_values parameters,
                               sql_row_visitor *visit, void *context) {
    return db->backend->query(db, sql, parameters, visit, context);
}

static inline bool store_run(store *db, const char *sql, sql_values parameters) {
    return store_query(db, sql, parameters, NULL, NULL);
}

/* The first column of the last row, if there is a row. */
bool store_query_integer(store *db, const char *sql, sql_values parameters, int64_t *result);

static inline store_status store_outcome(bool succeeded) {
    return succeeded ? STORE_OK : STORE_FAILED;
}

/* Points are held within this, so that JSON carries them exactly. */
#define SQL_MAX_POINTS "9007199254740991"
/* Hands that one call of store_tidy may delete. */
#define SQL_TIDY_HANDS "500"

#endif
