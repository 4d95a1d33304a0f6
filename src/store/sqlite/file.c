/* The data directory, and the format of the one database in it: paizhuo.db, in WAL mode.
 *
 * Its application_id says that it is ours, and its user_version counts the migrations below that
 * it has been through. To change the format, add a migration; never edit one.
 *
 * players       A token is kept only as its SHA-256.
 * live_tables   One row for each open table: its snapshot, and what the lobby shows. `number`
 *               orders the lobby. Journal rows up to `journal_mark` are older than the snapshot,
 * have been written again further on, or belong to an earlier table with the same code. journal The
 * entries of all tables in the order written, with no index to keep up. Each names its table's
 * `previous` row, or 0 to begin the chain (again). hands         Finished hands, with
 * `hand_players` saying in whose history they stand. stats         Running totals, which outlast
 * the hands that retention deletes.
 *
 * `checksum` is the 32-bit FNV-1a of the snapshot or entry, since SQLite checks no contents. */
#include "store/sqlite/sqlite.h"

#include "lib/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define WAL_NAME SQLITE_FILE_NAME "-wal"
#define NEW_SUFFIX ".new"

enum {
    APPLICATION_ID = 0x5061695A, /* "PaiZ" */
    /* Up to this size every page is checked at start-up; beyond it, those of the live tables. */
    CHECK_ALL_BYTES = 4 << 20,
};

static const char *const migrations[] = {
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

bool sqlite_damaged(sqlite_store *self, const char *detail) {
    return store_fail(&self->store, "%s is damaged (%.60s); move it away, and restore a backup",
                      self->path, detail);
}

bool sqlite_check_exists(sqlite_store *self) {
    return access(self->path, R_OK) == 0 ||
           store_fail(&self->store, "cannot read %s: %s; give --data as for the server", self->path,
                      strerror(errno));
}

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

static void read_verdict(void *context, const sql_value *columns) {
    pz_error *verdict = context;
    const char *last_line = strrchr(columns[0].bytes.data, '\n');
    pz_set_error(verdict, PZ_OK, "%s", last_line ? last_line + 1 : columns[0].bytes.data);
}

static bool check_pages(sqlite_store *self, const char *pragma) {
    pz_error verdict = {0};
    return store_query(&self->store, pragma, SQL_NONE, read_verdict, &verdict) &&
           (strcmp(verdict.message, "ok") == 0 || sqlite_damaged(self, verdict.message));
}

bool sqlite_check_all(sqlite_store *self) {
    return check_pages(self, "PRAGMA integrity_check(1)");
}

static bool migrate(sqlite_store *self, int64_t version) {
    if (version == current_version)
        return true;
    bool ok = sqlite_begin(self);
    for (; ok && version < current_version; version++)
        ok = sqlite_run_script(self, migrations[version]);
    char stamp[96];
    (void)snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %lld",
                   APPLICATION_ID, (long long)current_version);
    return sqlite_end(self, ok && sqlite_run_script(self, stamp));
}

/* -1 if there is no such file. */
static off_t file_size(const sqlite_store *self, const char *name) {
    struct stat status;
    return fstatat(self->directory, name, &status, 0) == 0 ? status.st_size : -1;
}

static bool cannot_write(sqlite_store *self, const char *path) {
    return store_fail(&self->store,
                      "cannot write to %s: %s; give this user access, or choose another --data",
                      path, strerror(errno));
}

static bool make_directories(const char *directory) {
    char path[PATH_MAX];
    pz_text_copy(path, sizeof path, directory);
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        (void)mkdir(path, S_IRWXU);
        *slash = '/';
    }
    return mkdir(path, S_IRWXU) == 0 || errno == EEXIST;
}

/* The lock goes with the process, however that ends. */
static bool lock_directory(sqlite_store *self, const char *directory) {
    if (make_directories(directory))
        self->directory = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->directory < 0 || access(directory, W_OK) != 0)
        return cannot_write(self, directory);
    if (flock(self->directory, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno != EWOULDBLOCK)
        return store_fail(&self->store, "cannot lock %s: %s; keep the data on a local disk",
                          directory, strerror(errno));
    return store_fail(&self->store,
                      "%s is in use by another paizhuo; stop that one, or choose another --data",
                      directory);
}

/* Under another name until it is whole, so that a database without its tables is always damage.
 * SQLite gives its side files the permissions of this one. */
static bool create_database(sqlite_store *self) {
    char path[sizeof self->path + sizeof NEW_SUFFIX];
    (void)snprintf(path, sizeof path, "%s" NEW_SUFFIX, self->path);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return cannot_write(self, path);
    close(file);
    bool made = sqlite_connect(self, path, SQLITE_OPEN_READWRITE, NULL) &&
                sqlite_run_script(self, "PRAGMA journal_mode = MEMORY") && migrate(self, 0) &&
                sqlite_run_script(self, "PRAGMA journal_mode = WAL");
    sqlite_disconnect(self);
    if (made && (rename(path, self->path) != 0 || fsync(self->directory) != 0))
        made = cannot_write(self, self->path);
    if (!made)
        unlink(path);
    return made;
}

static bool check_contents(sqlite_store *self, int64_t *version) {
    if (!sqlite_check_format(self, version))
        return false;
    bool sound = file_size(self, SQLITE_FILE_NAME) <= CHECK_ALL_BYTES
                     ? sqlite_check_all(self)
                     : check_pages(self, "PRAGMA integrity_check(live_tables)") &&
                           check_pages(self, "PRAGMA integrity_check(journal)");
    return sound && journal_scan(self);
}

/* An ordinary connection writes even when it only reads: it rebuilds the log's index in a file,
 * and folds the log into the database as it closes. This one keeps the index in memory, and needs
 * no locks of its own because the directory is ours. */
static bool inspect(sqlite_store *self, int64_t *version) {
    if (file_size(self, SQLITE_FILE_NAME) <= 0)
        return sqlite_damaged(self, "it is empty, or only its -wal file is left");
    if (access(self->path, R_OK | W_OK) != 0)
        return cannot_write(self, self->path);
    bool had_log = file_size(self, WAL_NAME) >= 0;
    bool sound =
        sqlite_connect(self, self->path, SQLITE_OPEN_READONLY, "unix-none") &&
        sqlite3_db_config(self->db, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, NULL) == SQLITE_OK &&
        sqlite_run_script(self, "PRAGMA locking_mode = EXCLUSIVE; PRAGMA cache_size = 16") &&
        check_contents(self, version);
    sqlite_disconnect(self);
    if (!had_log)
        unlinkat(self->directory, WAL_NAME, 0);
    return sound;
}

bool sqlite_open_file(sqlite_store *self, const char *directory) {
    /* The system's cache is shared and can be given back, so SQLite's own stays small. */
    static const char settings[] = "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                                   "PRAGMA cache_size = -768; PRAGMA temp_store = MEMORY;"
                                   "PRAGMA secure_delete = OFF;"
                                   "PRAGMA journal_size_limit = 8388608";
    if (!lock_directory(self, directory))
        return false;
    bool fresh = file_size(self, SQLITE_FILE_NAME) < 0 && file_size(self, WAL_NAME) < 0;
    int64_t version = 0;
    return (!fresh || create_database(self)) && inspect(self, &version) &&
           sqlite_connect(self, self->path, SQLITE_OPEN_READWRITE, NULL) &&
           sqlite_run_script(self, settings) && migrate(self, version);
}
