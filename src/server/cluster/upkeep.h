/* The regular round on the store's thread: the lease, tables to take up, notices, and
 * housekeeping. */
#ifndef SERVER_CLUSTER_UPKEEP_H
#define SERVER_CLUSTER_UPKEEP_H

#include "server/node/shard.h"

struct upkeep;

struct upkeep *upkeep_create(struct server *server);
void upkeep_free(struct upkeep *upkeep);

/* Before the store has its thread: takes up the tables that are waiting for this node. */
bool upkeep_first_round(struct upkeep *upkeep, pz_error *error);
/* Does nothing while the last round is still under way. */
void upkeep_begin_round(struct upkeep *upkeep);
/* Before the store's thread is stopped. What is left to erase waits for the next start. */
void upkeep_stop(struct upkeep *upkeep);

#endif
