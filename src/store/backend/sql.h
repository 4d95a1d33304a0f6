/* Statements, with values that mean the same in both databases. */
#ifndef STORE_BACKEND_SQL_H
#define STORE_BACKEND_SQL_H

#include "store/backend/types.h"

#include <string.h>

/* A parameter or a column. Every whole number is 64 bits wide, flags too. */
typedef struct sql_value {
    enum sql_type { SQL_NULL, SQL_INTEGER, SQL_REAL, SQL_TEXT, SQL_BLOB } type;
    union {
        int64_t integer;
        double real;
    };
    store_bytes bytes; /* a text column is also terminated */
} sql_value;

/* The most parameters, and the most columns, of one statement. More are an error. */
enum { SQL_MAX_VALUES = 64 };

static inline sql_value sql_null(void) {
    return (sql_value){.type = SQL_NULL, .bytes = {"", 0}};
}

static inline sql_value sql_real(double real) {
    return (sql_value){.type = SQL_REAL, .real = real};
}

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

static inline sql_value sql_id(const uint8_t id[STORE_ID_SIZE]) {
    return sql_blob(id, STORE_ID_SIZE);
}

/* NULL for an ID of zeros. */
static inline sql_value sql_id_or_null(const uint8_t id[STORE_ID_SIZE]) {
    static const uint8_t none[STORE_ID_SIZE];
    return memcmp(id, none, sizeof none) == 0 ? sql_null() : sql_id(id);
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

/* Runs one statement with parameters $1, $2... `sql` is prepared once, and found again by its
 * address and text, so it should be a constant.
 *
 * `columns` has a letter for each column that the visitor expects. Anything else that the statement
 * returns is an error, and the visitor does not see that row.
 *
 *   i  a whole number or a flag, in `integer`      t  text, in `bytes`
 *   r  any finite number, in `real`                b  bytes or text, in `bytes`
 *
 * A capital letter also allows SQL_NULL, which reads as 0 or as empty. */
bool store_query(store *db, const char *sql, sql_values parameters, const char *columns,
                 sql_row_visitor *visit, void *context);
/* For a statement whose rows, if it has any, are only counted. */
bool store_run(store *db, const char *sql, sql_values parameters);
/* The one column of the last row, if there is a row. */
bool store_query_integer(store *db, const char *sql, sql_values parameters, int64_t *result);

typedef store_status store_work(store *db, void *context);

/* Runs `work` once, in one transaction, and keeps its changes only if it returns STORE_OK. Returns
 * what it returned, or STORE_FAILED if any statement failed. Such transactions run one at a time,
 * in a whole cluster too, so what one has checked no other changes. Moves wait meanwhile: keep it
 * short. It may not hold another transaction, nor the functions for live tables. */
store_status store_transact(store *db, store_work *work, void *context);

#endif
