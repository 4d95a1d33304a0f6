/* Which nodes and tables there are. */
#ifndef STORE_QUERIES_LOBBY_H
#define STORE_QUERIES_LOBBY_H

#include "store/queries/lists.h"

/* Visits the address of each node that holds a lease. SQLite has none. */
store_status store_list_nodes(store *db, store_summary_visitor *visit, void *context);

/* What `flag` says is given with each function. */
typedef void store_flagged_visitor(void *context, store_bytes summary, bool flag);

/* The flag: whether `asker`, who may be NULL, may enter with no password or invite. Only a
 * club's members find its tables, here and below. */
store_status store_find_table(store *db, uint32_t code, const uint8_t *asker,
                              store_flagged_visitor *visit, void *context);
/* Those where the player has a seat, which the flag says, or is the owner. Newest first. */
store_status store_list_own_tables(store *db, const uint8_t player_id[STORE_ID_SIZE], size_t limit,
                                   store_flagged_visitor *visit, void *context);
/* Of the joinable tables that the player may enter, the one whose snapshot is the most recent. */
store_status store_find_joinable(store *db, const char *game,
                                 const uint8_t player_id[STORE_ID_SIZE],
                                 store_summary_visitor *visit, void *context);
/* Newest first. */
store_status store_list_tables(store *db, int64_t cursor, size_t limit,
                               store_summary_visitor *visit, void *context, int64_t *next);
/* Of any node's table, without the moves since. */
store_status store_find_snapshot(store *db, uint32_t code, store_summary_visitor *visit,
                                 void *context);

#endif
