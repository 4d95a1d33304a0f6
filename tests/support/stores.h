/* For tests of the store: temporary places to keep one, and short ways to write and read it. */
#ifndef SUPPORT_STORES_H
#define SUPPORT_STORES_H

#include "store/store.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { TEST_PATH_MAX = 160, SEEN_MAX = 4096 };

void make_temporary_directory(char path[TEST_PATH_MAX]);
void remove_directory(const char *path);

/* A real PostgreSQL for the whole program, as cmocka's group fixtures. */
int start_postgres(void **state);
int stop_postgres(void **state);
const char *postgres_url(void);
/* On a connection of the test's own. Returns the first value as a number, or 0. */
int64_t run_as_admin(const char *sql);
void empty_postgres(void);

/* Fails the test, with the reason, if the store does not open. Unless the options name a table
 * format it reads any, so that plain words can stand for snapshots and entries. */
store *must_open(const store_options *options);
void assert_contains(const char *text, const char *part);

store_bytes bytes_of(const char *text);

/* What visitors were shown, as text. A table is "CODE@REVISION:snapshot+entry+entry ". */
typedef struct seen {
    char text[SEEN_MAX];
    size_t count;
    int64_t epoch;
} seen;

bool see_table(void *context, const store_table *table);
bool fail_to_read(void *context, const store_table *table);
void see_summary(void *context, store_bytes summary);
/* "summary " or, with the flag, "summary! " */
void see_flagged(void *context, store_bytes summary, bool flag);
void see_history(void *context, const store_history_row *row);
/* "name/score/hands ", with a star after a bot's name */
void see_standing(void *context, const store_standing *standing);
void see_stats(void *context, const store_stats *stats);

seen load(store *db, uint32_t code);
seen claim(store *db);

/* A public table whose summary is its snapshot. */
void add_table(store *db, uint32_t code, const char *snapshot);
/* The table's next write. */
store_write next_write(store *db, uint32_t code, store_write_kind kind, const char *text);
store_status commit_one(store *db, store_write write);
void must_write(store *db, uint32_t code, store_write_kind kind, const char *text);

/* A hand whose ID starts with `number`, for the landlord {1} and the farmer {2} in match {9}. */
store_status commit_hand(store *db, store_write write, uint8_t number, int64_t score);

#endif
