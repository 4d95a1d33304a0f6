#include "store/backend/backend.h"

#include <ctype.h>
#include <math.h>

/* From here on a double has no fractions, so a whole one may be the result of rounding. */
#define EXACT_BELOW 0x1p52

bool sql_check_width(store *db, const sql_request *request, int count) {
    return !request->visit || (size_t)count == strlen(request->columns) ||
           store_fail(db, "a query returns %d columns where %zu are expected: %.60s", count,
                      strlen(request->columns), request->sql);
}

/* The databases differ in which kind of number an expression gives, so only its value counts. */
static bool conform(sql_value *value, char letter) {
    if (value->type == SQL_NULL)
        return isupper((unsigned char)letter);
    switch (tolower((unsigned char)letter)) {
    case 'i':
        if (value->type == SQL_REAL && fabs(value->real) < EXACT_BELOW &&
            value->real == trunc(value->real))
            *value = sql_integer((int64_t)value->real);
        return value->type == SQL_INTEGER;
    case 'r':
        if (value->type == SQL_INTEGER)
            *value = sql_real((double)value->integer);
        return value->type == SQL_REAL && isfinite(value->real);
    case 't':
        return value->type == SQL_TEXT;
    case 'b':
        return value->type == SQL_BLOB || value->type == SQL_TEXT;
    default:
        return false;
    }
}

bool sql_visit_row(store *db, const sql_request *request, sql_value *columns) {
    static const char *const names[] = {[SQL_NULL] = "NULL",
                                        [SQL_INTEGER] = "a whole number",
                                        [SQL_REAL] = "a real number",
                                        [SQL_TEXT] = "text",
                                        [SQL_BLOB] = "bytes"};
    for (size_t i = 0; request->columns[i]; i++)
        if (!conform(&columns[i], request->columns[i]))
            return store_fail(db, "column %zu of a query is %s, which does not fit '%c': %.60s",
                              i + 1, names[columns[i].type], request->columns[i], request->sql);
    request->visit(request->context, columns);
    return true;
}

bool store_query(store *db, const char *sql, sql_values parameters, const char *columns,
                 sql_row_visitor *visit, void *context) {
    /* PostgreSQL goes no further after a failure, and SQLite may have rolled back already. */
    if (db->transaction == TRANSACTION_FAILED)
        return false;
    bool ok = parameters.count <= SQL_MAX_VALUES && strlen(columns) <= SQL_MAX_VALUES
                  ? db->backend->query(db, &(sql_request){sql, parameters, columns, visit, context})
                  : store_fail(db, "a statement has more than %d parameters or columns: %.60s",
                               SQL_MAX_VALUES, sql);
    if (!ok && db->transaction == IN_TRANSACTION)
        db->transaction = TRANSACTION_FAILED;
    return ok;
}

bool store_run(store *db, const char *sql, sql_values parameters) {
    return store_query(db, sql, parameters, "", NULL, NULL);
}

static void read_integer(void *result, const sql_value *columns) {
    *(int64_t *)result = columns[0].integer;
}

bool store_query_integer(store *db, const char *sql, sql_values parameters, int64_t *result) {
    return store_query(db, sql, parameters, "i", read_integer, result);
}

store_status store_transact(store *db, store_work *work, void *context) {
    if (db->read_only)
        return store_outcome(store_fail(db, "a transaction was begun on a reader"));
    if (db->transaction != NO_TRANSACTION) {
        db->transaction = TRANSACTION_FAILED;
        return store_outcome(store_fail(db, "a transaction was begun within another"));
    }
    store_status status = STORE_FAILED;
    if (db->backend->begin(db)) {
        db->transaction = IN_TRANSACTION;
        status = work(db, context);
    }
    if (db->transaction == TRANSACTION_FAILED)
        status = STORE_FAILED;
    db->transaction = NO_TRANSACTION;
    bool committed = db->backend->end(db, status == STORE_OK);
    return status == STORE_OK ? store_outcome(committed) : status;
}
