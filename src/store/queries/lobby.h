/* Which nodes and tables there are. */
#ifndef STORE_QUERIES_LOBBY_H
#define STORE_QUERIES_LOBBY_H

#include "store/queries/lists.h"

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
/* Of any node's table, without the moves since. */
store_status store_find_snapshot(store *db, uint32_t code, store_summary_visitor *visit,
                                 void *context);

#endif
