/* A runner that this node runs: its place on a loop, and the real ports behind it. */
#ifndef SERVER_LIVE_TABLE_H
#define SERVER_LIVE_TABLE_H

#include "server/shard.h"

/* On the store's thread: recovers the table and sends it to its loop, where it arrives before
 * anything that this thread posts later. Logs and returns false if the table cannot be read. */
bool live_table_deliver(struct server *server, const store_table *from);

/* The rest are for the shard's own loop. */
struct runner *live_table_find(const struct shard *shard, uint32_t code);
void live_table_hold_all(struct shard *shard, bool held);
void live_table_abandon_all(struct shard *shard, const char *reason);

#endif
