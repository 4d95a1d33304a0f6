/* The SQLite back end's connection: prepared statements, transactions and errors. */
#include "store/sqlite/sqlite.h"

#include <errno.h>
#include <stdlib.h>

enum { BUSY_TIMEOUT_MS = 2000 };

bool sqlite_damaged(sqlite_store *self, const char *detail) {
    return store_fail(&self->store, "%s is damaged (%.60s); move it away, and restore a backup",
                      self->path, detail);
}

static bool explain_failure(sqlite_store *self) {
    const char *message = sqlite3_errmsg(self->db);
    int cause = sqlite3_system_errno(self->db);
    switch (sqlite3_errcode(self->db)) {
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return sqlite_damaged(self, message);
    case SQLITE_FULL:
        return store_fail(&self->store, "the disk is full; free some space for %s", self->path);
    case SQLITE_IOERR:
    case SQLITE_CANTOPEN:
        return store_fail(&self->store, "%s (%s) on %s", message, strerror(cause ? cause : EIO),
                          self->path);
    default:
        return store_fail(&self->store, "%s: %s", self->path, message);
    }
}

/* SQLite takes $1 for a name, and numbers names as it meets them. Its own spelling is ?1. */
static bool prepare(sqlite_store *self, const char *sql, sqlite3_stmt **statement) {
    char *respelled = strdup(sql);
    if (!respelled)
        return store_fail(&self->store, "out of memory");
    for (char *at = strchr(respelled, '$'); at; at = strchr(at, '$'))
        *at = '?';
    int result =
        sqlite3_prepare_v3(self->db, respelled, -1, SQLITE_PREPARE_PERSISTENT, statement, NULL);
    free(respelled);
    return result == SQLITE_OK || explain_failure(self);
}

static sqlite3_stmt *find_statement(sqlite_store *self, const char *sql) {
    for (size_t i = 0; i < PZ_COUNT(self->prepared); i++) {
        if (!self->prepared[i].sql) {
            if (!prepare(self, sql, &self->prepared[i].statement))
                return NULL;
            self->prepared[i].sql = sql;
        }
        if (self->prepared[i].sql == sql)
            return self->prepared[i].statement;
    }
    pz_set_error(&self->store.failure, PZ_NO_MEMORY, "too many prepared statements");
    return NULL;
}

static int bind_value(sqlite3_stmt *statement, int index, const sql_value *value) {
    if (value->type == SQL_INTEGER)
        return sqlite3_bind_int64(statement, index, value->integer);
    if (value->type == SQL_TEXT)
        return sqlite3_bind_text(statement, index, value->bytes.data, -1, SQLITE_STATIC);
    return sqlite3_bind_blob64(statement, index, value->bytes.data, value->bytes.length,
                               SQLITE_STATIC);
}

/* Whatever a damaged file holds in a column, `bytes` can be read, and read as a string. */
static sql_value read_column(sqlite3_stmt *statement, int index) {
    int type = sqlite3_column_type(statement, index);
    if (type == SQLITE_INTEGER)
        return (sql_value){SQL_INTEGER, sqlite3_column_int64(statement, index), {"", 0}};
    const char *data = (const char *)sqlite3_column_text(statement, index);
    size_t length = data ? (size_t)sqlite3_column_bytes(statement, index) : 0;
    return (sql_value){type == SQLITE_TEXT ? SQL_TEXT : SQL_BLOB, 0, {data ? data : "", length}};
}

bool sqlite_query(store *db, const char *sql, sql_values parameters, sql_row_visitor *visit,
                  void *context) {
    sqlite_store *self = as_sqlite(db);
    sqlite3_stmt *statement = find_statement(self, sql);
    if (!statement)
        return false;
    for (size_t i = 0; i < parameters.count; i++)
        if (bind_value(statement, (int)i + 1, &parameters.values[i]) != SQLITE_OK)
            return explain_failure(self);
    size_t rows = 0;
    int result;
    for (; (result = sqlite3_step(statement)) == SQLITE_ROW; rows++) {
        if (!visit)
            continue;
        sql_value columns[SQL_MAX_VALUES];
        for (int i = 0; i < sqlite3_column_count(statement); i++)
            columns[i] = read_column(statement, i);
        visit(context, columns);
    }
    bool done = result == SQLITE_DONE || explain_failure(self);
    sqlite3_reset(statement);
    db->rows = rows;
    return done;
}

bool sqlite_run_script(sqlite_store *self, const char *sql) {
    return sqlite3_exec(self->db, sql, NULL, NULL, NULL) == SQLITE_OK || explain_failure(self);
}

bool sqlite_begin(sqlite_store *self) {
    return store_run(&self->store, "BEGIN IMMEDIATE", SQL_NONE);
}

bool sqlite_end(sqlite_store *self, bool so_far) {
    if (so_far && store_run(&self->store, "COMMIT", SQL_NONE))
        return true;
    /* Some failures have rolled back by themselves. */
    if (!sqlite3_get_autocommit(self->db))
        sqlite3_exec(self->db, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

bool sqlite_connect(sqlite_store *self, const char *path, int flags, const char *vfs) {
    if (sqlite3_open_v2(path, &self->db, flags | SQLITE_OPEN_NOMUTEX, vfs) != SQLITE_OK)
        return explain_failure(self);
    sqlite3_busy_timeout(self->db, BUSY_TIMEOUT_MS);
    return true;
}

void sqlite_disconnect(sqlite_store *self) {
    for (size_t i = 0; i < PZ_COUNT(self->prepared); i++)
        sqlite3_finalize(self->prepared[i].statement);
    memset(self->prepared, 0, sizeof self->prepared);
    sqlite3_close(self->db);
    self->db = NULL;
}
