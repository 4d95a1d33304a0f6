#include "store/backend/backend.h"

static void read_integer(void *result, const sql_value *columns) {
    *(int64_t *)result = columns[0].integer;
}

bool store_query_integer(store *db, const char *sql, sql_values parameters, int64_t *result) {
    return store_query(db, sql, parameters, read_integer, result);
}
