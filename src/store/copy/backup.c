#include "store/copy/copy.h"

#include "store/sqlite/sqlite.h"
#include "store/store.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static bool cannot_write(store *db, const char *file, const char *reason) {
    return store_fail(db, "cannot write %s: %s", file, reason);
}

/* In one step, which is one read transaction: the server goes on writing to its log meanwhile. */
static bool copy_pages(sqlite_store *source, const char *draft, const char *file) {
    sqlite3 *copy = NULL;
    int result = sqlite3_open_v2(draft, &copy, SQLITE_OPEN_READWRITE, NULL);
    if (result == SQLITE_OK)
        result = sqlite3_exec(copy, "PRAGMA journal_mode = OFF", NULL, NULL, NULL);
    if (result == SQLITE_OK) {
        sqlite3_backup *backup = sqlite3_backup_init(copy, "main", source->db, "main");
        result = backup ? sqlite3_backup_step(backup, -1) : sqlite3_errcode(copy);
        sqlite3_backup_finish(backup);
    }
    sqlite3_close(copy);
    return result == SQLITE_DONE || cannot_write(&source->store, file, sqlite3_errstr(result));
}

/* The pages are the original's, so damage found here is reported as the original's. */
static bool check_copy(sqlite_store *source, const char *draft) {
    sqlite_disconnect(source);
    bool sound = sqlite_connect(source, draft, SQLITE_OPEN_READWRITE, NULL) &&
                 sqlite_check_all(source) && journal_scan(source);
    sqlite_disconnect(source);
    return sound;
}

/* Not every file system can sync a directory, and the copy is whole either way. */
static void sync_directory_of(char *path) {
    int directory = open(dirname(path), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (directory >= 0) {
        (void)fsync(directory);
        close(directory);
    }
}

/* The copy gets its name only when it is whole and checked. */
static bool write_backup(sqlite_store *source, const char *file) {
    if (!sqlite_begin_visit(source))
        return false;
    if (access(file, F_OK) == 0)
        return store_fail(&source->store, "%s exists already; choose a new name", file);
    int64_t version;
    if (!sqlite_connect(source, source->path, SQLITE_OPEN_READONLY, NULL) ||
        !sqlite_check_format(source, &version))
        return false;

    char draft[PATH_MAX];
    if (snprintf(draft, sizeof draft, "%s%s.XXXXXX", file[0] == '/' ? "" : "./", file) >= PATH_MAX)
        return cannot_write(&source->store, file, strerror(ENAMETOOLONG));
    int descriptor = mkstemp(draft);
    if (descriptor < 0)
        return cannot_write(&source->store, file, strerror(errno));
    close(descriptor);
    if (!copy_pages(source, draft, file) || !check_copy(source, draft) ||
        (rename(draft, file) != 0 && !cannot_write(&source->store, file, strerror(errno)))) {
        unlink(draft);
        return false;
    }
    sync_directory_of(draft);
    return true;
}

bool store_backup(const char *directory, const char *file, pz_error *error) {
    sqlite_store *source = sqlite_new(directory, error);
    if (!source)
        return false;
    bool written = write_backup(source, file);
    if (!written && error)
        *error = source->store.failure;
    store_close(&source->store);
    return written;
}
