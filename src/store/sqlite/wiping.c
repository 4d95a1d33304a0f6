/* With secure_delete SQLite zeroes a row that it deletes, but not the copies that it left behind
 * when it moved that row between pages. Those lie in the gap between a b-tree page's cell pointers
 * and its cells, which the file format leaves unused. This VFS is the system's own, except that it
 * zeroes the gap as a checkpoint writes the page to the database file. */
#include "store/sqlite/sqlite.h"

#include <pthread.h>

enum {
    PAGE_BYTES = 4096, /* SQLite's default; a file with other pages is written as it is */
    INDEX_BRANCH = 2,
    INDEX_LEAF = 10,
    TABLE_LEAF = 13,
    CELL_COUNT_AT = 3,
    CELLS_START_AT = 5,
    LEAF_HEADER_BYTES = 8,
    BRANCH_HEADER_BYTES = 12,
};

/* Other pages begin with a page's number, whose first byte is 0 or 1 up to twice this size. */
#define FILE_BYTES_MAX ((sqlite3_int64)PAGE_BYTES << 24)

static sqlite3_vfs *system_vfs, wiping_vfs;
static const sqlite3_io_methods *system_methods;
static sqlite3_io_methods wiping_methods;
static pthread_mutex_t methods_mutex = PTHREAD_MUTEX_INITIALIZER;

static size_t read_16(const uint8_t *at) {
    return (size_t)at[0] << 8 | at[1];
}

static int write_wiped(sqlite3_file *file, const void *bytes, int length, sqlite3_int64 offset) {
    int kind = length == PAGE_BYTES && offset % PAGE_BYTES == 0 ? *(const uint8_t *)bytes : 0;
    sqlite3_int64 size = 0;
    if ((kind != INDEX_BRANCH && kind != INDEX_LEAF && kind != TABLE_LEAF) ||
        system_methods->xFileSize(file, &size) != SQLITE_OK || size >= FILE_BYTES_MAX ||
        offset >= FILE_BYTES_MAX)
        return system_methods->xWrite(file, bytes, length, offset);
    uint8_t page[PAGE_BYTES];
    memcpy(page, bytes, sizeof page);
    size_t header = kind == INDEX_BRANCH ? BRANCH_HEADER_BYTES : LEAF_HEADER_BYTES;
    size_t gap_start = header + 2 * read_16(page + CELL_COUNT_AT);
    size_t gap_end = read_16(page + CELLS_START_AT);
    if (gap_start < gap_end && gap_end <= sizeof page)
        memset(page + gap_start, 0, gap_end - gap_start);
    return system_methods->xWrite(file, page, length, offset);
}

static int open_file(sqlite3_vfs *vfs, const char *name, sqlite3_file *file, int flags,
                     int *opened_as) {
    (void)vfs;
    int result = system_vfs->xOpen(system_vfs, name, file, flags, opened_as);
    if (result != SQLITE_OK || !(flags & SQLITE_OPEN_MAIN_DB))
        return result;
    pthread_mutex_lock(&methods_mutex);
    if (!system_methods) {
        system_methods = file->pMethods;
        wiping_methods = *system_methods;
        wiping_methods.xWrite = write_wiped;
    }
    if (file->pMethods == system_methods)
        file->pMethods = &wiping_methods;
    pthread_mutex_unlock(&methods_mutex);
    return result;
}

static void register_vfs(void) {
    system_vfs = sqlite3_vfs_find(NULL);
    if (!system_vfs)
        return;
    wiping_vfs = *system_vfs;
    wiping_vfs.zName = "wiping";
    wiping_vfs.xOpen = open_file;
    sqlite3_vfs_register(&wiping_vfs, 0);
}

const char *sqlite_wiping_vfs(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, register_vfs);
    return wiping_vfs.zName;
}
