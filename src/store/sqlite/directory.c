/* The data directory: making it, locking it, and putting a new database in it. */
#include "store/sqlite/sqlite.h"

#include "lib/base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define NEW_SUFFIX ".new"

bool sqlite_check_exists(sqlite_store *self) {
    return access(self->path, R_OK) == 0 ||
           store_fail(&self->store, "cannot read %s: %s; give --data as for the server", self->path,
                      strerror(errno));
}

off_t sqlite_file_size(const sqlite_store *self, const char *name) {
    struct stat status;
    return fstatat(self->directory, name, &status, 0) == 0 ? status.st_size : -1;
}

bool sqlite_cannot_write(sqlite_store *self, const char *path) {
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
bool sqlite_lock_directory(sqlite_store *self, const char *directory) {
    if (make_directories(directory))
        self->directory = open(directory, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (self->directory < 0 || access(directory, W_OK) != 0)
        return sqlite_cannot_write(self, directory);
    if (flock(self->directory, LOCK_EX | LOCK_NB) == 0)
        return true;
    if (errno != EWOULDBLOCK)
        return store_fail(&self->store, "cannot lock %s: %s; keep the data on a local disk",
                          directory, strerror(errno));
    return store_fail(&self->store,
                      "%s is in use by another paizhuo; stop that one, or choose another --data",
                      directory);
}

bool sqlite_begin_visit(sqlite_store *self) {
    self->visit = open(self->path, O_RDONLY | O_CLOEXEC);
    return (self->visit >= 0 && flock(self->visit, LOCK_SH) == 0) ||
           store_fail(&self->store, "cannot read %s: %s; %s", self->path, strerror(errno),
                      errno == EACCES ? "run this as the server's user, or as root"
                                      : "give --data as for the server");
}

int sqlite_hold_off_visits(const sqlite_store *self) {
    int file = open(self->path, O_RDONLY | O_CLOEXEC);
    if (file < 0 || flock(file, LOCK_EX | LOCK_NB) == 0)
        return file;
    close(file);
    return -1;
}

/* Under another name until it is whole, so that a database without its tables is always damage.
 * SQLite gives its side files the permissions of this one. */
bool sqlite_create_database(sqlite_store *self) {
    char path[sizeof self->path + sizeof NEW_SUFFIX];
    (void)snprintf(path, sizeof path, "%s" NEW_SUFFIX, self->path);
    int file = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (file < 0)
        return sqlite_cannot_write(self, path);
    close(file);
    bool made = sqlite_connect(self, path, SQLITE_OPEN_READWRITE, NULL) &&
                sqlite_run_script(self, "PRAGMA journal_mode = MEMORY") &&
                sqlite_upgrade(self, 0) && sqlite_run_script(self, "PRAGMA journal_mode = WAL");
    sqlite_disconnect(self);
    if (made && (rename(path, self->path) != 0 || fsync(self->directory) != 0))
        made = sqlite_cannot_write(self, self->path);
    if (!made)
        unlink(path);
    return made;
}
