/* What outlives the process: players, live tables and finished hands, in SQLite or PostgreSQL.
 *
 * Every function blocks, and a store is used by one thread at a time; store/queue.h gives it one.
 * The store does not look inside snapshots, entries, summaries or records.
 *
 * A live table is a snapshot and the entries written since. Each write takes the table to its next
 * revision. In a cluster a table belongs to one lease, named by its epoch, and only that lease's
 * writes are accepted. SQLite has one node, whose epoch never changes. */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "lib/base/error.h"

#include <stddef.h>
#include <stdint.h>

typedef struct store store;

typedef enum store_status {
    STORE_OK,
    STORE_NOT_FOUND,
    STORE_EXISTS,    /* that table code is taken */
    STORE_FULL,      /* as many tables as are allowed */
    STORE_ELSEWHERE, /* another node runs the table */
    STORE_FENCED,    /* the lease, or the table, is no longer this node's */
    STORE_FAILED,    /* store_failure says why. A write may or may not have happened */
} store_status;

enum { STORE_ID_SIZE = 16, STORE_HASH_SIZE = 32, STORE_NAME_MAX = 97, STORE_URL_MAX = 256 };

typedef struct store_bytes {
    const char *data;
    size_t length;
} store_bytes;

typedef struct store_options {
    const char *directory; /* for SQLite; made if missing, and locked against a second server */
    const char *url;       /* for PostgreSQL; NULL or empty for SQLite */
    const char *node_url;  /* where clients reach this node */
} store_options;

/* Errors say what to do, and never hold a password. */
store *store_open(const store_options *options, pz_error *error);
/* Gives up the lease, so that other nodes take the tables at once. */
void store_close(store *db);
/* The reason for the latest STORE_FAILED. */
const char *store_failure(const store *db);

/* Players */

typedef struct store_player {
    uint8_t id[STORE_ID_SIZE];
    char name[STORE_NAME_MAX];
} store_player;

store_status store_add_player(store *db, const store_player *player,
                              const uint8_t token_hash[STORE_HASH_SIZE]);
store_status store_find_player(store *db, const uint8_t token_hash[STORE_HASH_SIZE],
                               store_player *player);
store_status store_rename_player(store *db, const store_player *player);

/* Live tables */

/* What the lobby knows of a table. */
typedef struct store_listing {
    const char *game;
    store_bytes summary; /* JSON */
    bool listed;         /* in the lobby */
    bool joinable;       /* quick start may send someone here */
} store_listing;

typedef struct store_hand_player {
    uint8_t id[STORE_ID_SIZE];
    int seat;
    const char *role;
    int64_t score;
} store_hand_player;

typedef struct store_hand {
    uint8_t id[STORE_ID_SIZE], match_id[STORE_ID_SIZE];
    const char *game;
    int64_t finished_at_ms;
    store_bytes summary, record; /* JSON */
    /* The people in whose history it stands: none for a deal that was passed out. */
    const store_hand_player *players;
    size_t player_count;
} store_hand;

typedef enum store_write_kind {
    STORE_APPEND,   /* `bytes` is one more entry */
    STORE_SNAPSHOT, /* `bytes` replaces the snapshot and the entries; `listing` is set */
    STORE_DELETE,   /* the table is closed, and its code free */
} store_write_kind;

typedef struct store_write {
    store_write_kind kind;
    uint32_t code;
    int64_t epoch;    /* from store_table */
    int64_t revision; /* one more than the table's latest */
    store_bytes bytes;
    store_listing listing;
    const store_hand *hand; /* with a snapshot: stored with it, or neither is */
    store_status status;    /* set by store_commit: OK, FENCED or FAILED */
} store_write;

/* Makes the writes durable together. No two are for the same table. A write whose epoch or
 * revision is not the expected one is fenced. */
void store_commit(store *db, store_write *const *writes, size_t count);

/* Adds a table at revision 0, for the node that has the fewest. `max_tables` is for each node. */
store_status store_add_table(store *db, uint32_t code, store_bytes snapshot,
                             const store_listing *listing, size_t max_tables);

/* Valid during the visit only. */
typedef struct store_table {
    uint32_t code;
    int64_t epoch, revision;
    store_bytes snapshot;
    const store_bytes *entries; /* in order */
    size_t entry_count;
} store_table;

typedef void store_table_visitor(void *context, const store_table *table);

/* Visits the table if it is this node's, or nobody's, which makes it this node's. It sees every
 * write that has happened or still could. For STORE_ELSEWHERE, `node_url` is the owner's. */
store_status store_load_table(store *db, uint32_t code, store_table_visitor *visit, void *context,
                              char node_url[STORE_URL_MAX]);

/* To be called at start-up and then about twice a second. Reconnects if need be; renews the
 * lease; visits each table that is this node's and that neither this function nor store_load_table
 * has visited under this epoch; and takes over, and visits, this node's share of the tables that
 * have no owner.
 *
 * STORE_FENCED: the lease was lost, and with it every table. The next call takes a new one.
 * STORE_FAILED: writes would fail too. Tables may have been visited all the same. */
store_status store_claim_tables(store *db, store_table_visitor *visit, void *context);

/* A bounded share of housekeeping, for every second or so: trims the journal, and deletes hands
 * that finished before `keep_from_ms` (0 keeps all). */
store_status store_tidy(store *db, int64_t keep_from_ms);

/* Lists. A cursor is 0 for the first page; `*next` becomes 0 after the last. */

typedef void store_summary_visitor(void *context, store_bytes summary);

/* Visits the address of each node that holds a lease. SQLite has none. */
store_status store_list_nodes(store *db, store_summary_visitor *visit, void *context);

store_status store_find_table(store *db, uint32_t code, store_summary_visitor *visit,
                              void *context);
/* The joinable table whose snapshot is the most recent. */
store_status store_find_joinable(store *db, const char *game, store_summary_visitor *visit,
                                 void *context);
/* Newest first. */
store_status store_list_tables(store *db, int64_t cursor, size_t limit,
                               store_summary_visitor *visit, void *context, int64_t *next);

/* Finished hands */

/* Visits the record. */
store_status store_find_hand(store *db, const uint8_t id[STORE_ID_SIZE],
                             store_summary_visitor *visit, void *context);
/* Oldest first. */
store_status store_list_match(store *db, const uint8_t match_id[STORE_ID_SIZE], size_t limit,
                              store_summary_visitor *visit, void *context);

typedef void store_history_visitor(void *context, store_bytes summary, int seat, const char *role);

/* Newest first. */
store_status store_list_history(store *db, const uint8_t player_id[STORE_ID_SIZE], int64_t cursor,
                                size_t limit, store_history_visitor *visit, void *context,
                                int64_t *next);

typedef struct store_stats {
    const char *game, *role;
    int64_t hands, wins; /* a win is a score above zero */
    int64_t points;      /* held within +-(2^53 - 1) */
} store_stats;

typedef void store_stats_visitor(void *context, const store_stats *stats);

store_status store_list_stats(store *db, const uint8_t player_id[STORE_ID_SIZE],
                              store_stats_visitor *visit, void *context);

#endif
