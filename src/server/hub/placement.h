/* A runner that this node runs: its place on a loop, and the real ports behind it. */
#ifndef SERVER_HUB_PLACEMENT_H
#define SERVER_HUB_PLACEMENT_H

#include "server/node/shard.h"

/* On the store's thread: recovers the table and sends it to its loop, where it arrives before
 * anything that this thread posts later. Logs and returns false if the table cannot be read. */
bool placement_deliver(struct server *server, const store_table *from);

/* The rest are for the shard's own loop. */
void placement_hold_all(struct shard *shard, bool held);
void placement_abandon_all(struct shard *shard, const char *reason);

#endif
