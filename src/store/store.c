/* Picks the back end, and passes the work on live tables to it. */
#include "store/store.h"

#include "store/postgres/postgres.h"
#include "store/sqlite/sqlite.h"

store *store_open(const store_options *options, pz_error *error) {
    if (options->url && options->url[0])
        return postgres_open(options->url, options->node_url, error);
    return sqlite_open(options->directory, error);
}

void store_close(store *db) {
    if (db)
        db->backend->close(db);
}

const char *store_failure(const store *db) {
    return db->failure.message;
}

void store_commit(store *db, store_write *const *writes, size_t count) {
    db->backend->commit(db, writes, count);
}

store_status store_add_table(store *db, uint32_t code, store_bytes snapshot,
                             const store_listing *listing, size_t max_tables) {
    /* SQLite keeps a list of the tables in memory, which no rollback would undo. */
    if (db->transaction != NO_TRANSACTION)
        return store_outcome(store_fail(db, "a table cannot be added within a transaction"));
    return db->backend->add_table(db, code, snapshot, listing, max_tables);
}

store_status store_load_table(store *db, uint32_t code, store_table_visitor *visit, void *context,
                              char node_url[STORE_URL_MAX]) {
    return db->backend->load_table(db, code, visit, context, node_url);
}

store_status store_claim_tables(store *db, store_table_visitor *visit, void *context) {
    return db->backend->claim_tables(db, visit, context);
}

store_status store_tidy(store *db, int64_t keep_from_ms) {
    return db->backend->tidy(db, keep_from_ms);
}
