/* The format of paizhuo.db, the one database in the data directory. It is in WAL mode.
 *
 * Its application_id says that it is ours, and its user_version counts the migrations below that
 * it has been through. To change the format, add a migration, here and in
 * postgres/schema.c; never edit one that was released. journal_scan runs before the migrations do,
 * so they must leave alone what it reads.
 *
 * - players: A token is kept only as its SHA-256.
 * - live_tables: One row for each open table: its snapshot, and what the lobby shows. `number`
 *   orders the lobby. Journal rows up to `journal_mark` are older than the snapshot, have been
 *   written again further on, or belong to an earlier table with the same code.
 * - journal: The entries of all tables in the order written, with no index to keep up. Each names
 *   its table's `previous` row, or 0 to begin the chain (again).
 * - hands: Finished hands, with `hand_players` saying in whose history they stand.
 * - stats: Running totals, which outlast the hands that retention deletes.
 *
 * `checksum` is the 32-bit FNV-1a of the snapshot or entry, since SQLite checks no contents. */
#include "store/sqlite/sqlite.h"

#include <stdio.h>

enum { APPLICATION_ID = 0x5061695A }; /* "PaiZ" */

static const char *const migrations[] = {
    /* 1: release 0.1.0 */
    "CREATE TABLE players (token_hash BLOB PRIMARY KEY, id BLOB NOT NULL UNIQUE,"
    "  name TEXT NOT NULL) WITHOUT ROWID;"
    "CREATE TABLE live_tables (number INTEGER PRIMARY KEY, code INTEGER NOT NULL UNIQUE,"
    "  game TEXT NOT NULL, listed INTEGER NOT NULL, joinable_at INTEGER NOT NULL,"
    "  revision INTEGER NOT NULL, journal_mark INTEGER NOT NULL, checksum INTEGER NOT NULL,"
    "  summary BLOB NOT NULL, snapshot BLOB NOT NULL);"
    "CREATE INDEX listed_tables ON live_tables (number) WHERE listed = 1;"
    "CREATE INDEX joinable_tables ON live_tables (game, joinable_at) WHERE joinable_at > 0;"
    "CREATE TABLE journal (number INTEGER PRIMARY KEY, code INTEGER NOT NULL,"
    "  previous INTEGER NOT NULL, checksum INTEGER NOT NULL, entry BLOB NOT NULL);"
    "CREATE TABLE hands (number INTEGER PRIMARY KEY, id BLOB NOT NULL UNIQUE,"
    "  match_id BLOB NOT NULL, game TEXT NOT NULL, finished_at_ms INTEGER NOT NULL,"
    "  summary BLOB NOT NULL, record BLOB NOT NULL);"
    "CREATE INDEX hands_by_match ON hands (match_id);"
    "CREATE INDEX hands_by_age ON hands (finished_at_ms);"
    "CREATE TABLE hand_players (hand INTEGER NOT NULL, seat INTEGER NOT NULL,"
    "  player BLOB NOT NULL, role TEXT NOT NULL, PRIMARY KEY (hand, seat)) WITHOUT ROWID;"
    "CREATE INDEX hands_by_player ON hand_players (player, hand);"
    "CREATE TRIGGER forget_hand AFTER DELETE ON hands"
    "  BEGIN DELETE FROM hand_players WHERE hand = old.number; END;"
    "CREATE TABLE stats (player BLOB NOT NULL, game TEXT NOT NULL, role TEXT NOT NULL,"
    "  hands INTEGER NOT NULL, wins INTEGER NOT NULL, points INTEGER NOT NULL,"
    "  PRIMARY KEY (player, game, role)) WITHOUT ROWID;",
};

static const int64_t current_version = PZ_COUNT(migrations);

bool sqlite_check_format(sqlite_store *self, int64_t *version) {
    int64_t application = 0;
    if (!store_query_integer(&self->store, "PRAGMA application_id", SQL_NONE, &application) ||
        !store_query_integer(&self->store, "PRAGMA user_version", SQL_NONE, version))
        return false;
    if (application != APPLICATION_ID || *version < 1)
        return store_fail(&self->store, "%s is not a paizhuo database; choose another --data",
                          self->path);
    if (*version > current_version)
        return store_fail(&self->store,
                          "%s is from a newer version of paizhuo (format %lld, and this one reads "
                          "up to %lld); upgrade paizhuo",
                          self->path, (long long)*version, (long long)current_version);
    return true;
}

bool sqlite_run_migrations(sqlite_store *self, int64_t version) {
    for (; version < current_version; version++) {
        char stamp[96];
        (void)snprintf(stamp, sizeof stamp,
                       "PRAGMA application_id = %d; PRAGMA user_version = %lld", APPLICATION_ID,
                       (long long)version + 1);
        if (!sqlite_run_script(self, migrations[version]) || !sqlite_run_script(self, stamp))
            return false;
    }
    return true;
}

bool sqlite_upgrade(sqlite_store *self, int64_t version) {
    store *db = &self->store;
    return version == current_version ||
           sqlite_end(db, sqlite_begin(db) && sqlite_run_migrations(self, version));
}

bool sqlite_is_journal_column(const char *table, const char *column) {
    static const char *const own[][2] = {{"live_tables", "journal_mark"},
                                         {"live_tables", "checksum"},
                                         {"journal", "number"},
                                         {"journal", "code"},
                                         {"journal", "previous"},
                                         {"journal", "checksum"},
                                         {"journal", "entry"}};
    for (size_t i = 0; i < PZ_COUNT(own); i++)
        if (strcmp(own[i][0], table) == 0 && strcmp(own[i][1], column) == 0)
            return true;
    return false;
}
