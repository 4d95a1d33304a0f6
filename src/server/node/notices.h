/* The store's notices on this node. Each is handed to the tables that it concerns, and then kept
 * for a day, for a table or a connection that was on its way here at the time. */
#ifndef SERVER_NODE_NOTICES_H
#define SERVER_NODE_NOTICES_H

#include "server/node/shard.h"

struct notices;

#define BANNED_MESSAGE "the operator has banned this player"

struct notices *notices_create(struct server *server);
void notices_free(struct notices *notices);

/* On the store's thread. The first reads those that are new, and sends them to the loops. */
store_status notices_catch_up(struct notices *notices, store *db);
/* For each round in which the store is there. */
void notices_trim(struct notices *notices, store *db);

/* The rest are for any loop. This is the number of the latest that has been read. */
int64_t notices_heard(struct notices *notices);
/* The latest news of a player, if it came after `heard`. `why` is for a connection it ends. */
bool notices_find(struct notices *notices, const uint8_t *id, int64_t heard, table_news *news,
                  refusal *why);
token_mark notices_mark_token(const void *token_hash);
/* Tells a table that has just arrived what it may have missed. */
void notices_brief(struct notices *notices, struct runner *runner);

#endif
