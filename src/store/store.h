/* What outlives the process: players, live tables and finished hands, in SQLite or PostgreSQL.
 *
 * Every function blocks, and a store is used by one thread at a time; store/queue.h gives it one.
 * Of snapshots, entries, summaries and records the store reads only the format.
 *
 * A live table is a snapshot and the entries written since. Each write takes the table to its next
 * revision. In a cluster a table belongs to one lease, named by its epoch, and only that lease's
 * writes are accepted. SQLite has one node, whose epoch never changes.
 *
 * In a cluster a node is given no table in a format newer than it reads, and gives back one that
 * its visitor cannot read. With SQLite there is nobody else, so the visitor is shown every table.
 */
#ifndef STORE_STORE_H
#define STORE_STORE_H

#include "store/backend/types.h"
#include "store/queries/club_matches.h"
#include "store/queries/club_standings.h"
#include "store/queries/clubs.h"
#include "store/queries/forgetting.h"
#include "store/queries/history.h"
#include "store/queries/keys.h"
#include "store/queries/lobby.h"
#include "store/queries/matches.h"
#include "store/queries/notices.h"
#include "store/queries/operator.h"
#include "store/queries/players.h"

/* Errors say what to do, and never hold a password. */
store *store_open(const store_options *options, pz_error *error);
/* For the operator's commands, whether a server runs or not. It has the queries and transactions,
 * but no lease and no live tables, and it neither makes nor upgrades a database. */
store *store_open_beside(const store_options *options, pz_error *error);
/* A second connection to the same database, for another thread. It only reads, holds up no write,
 * and sees every write that has been acknowledged. Its statements fail after `limit_ms`. It is to
 * be closed before `db`. */
store *store_open_reader(store *db, int64_t limit_ms, pz_error *error);
/* Gives up the lease, so that other nodes take the tables at once. */
void store_close(store *db);
/* The reason for the latest STORE_FAILED. */
const char *store_failure(const store *db);

/* Live tables. These fail on a reader, and within store_transact. */

/* Makes the writes durable together. No two are for the same table. A write whose epoch or
 * revision is not the expected one is fenced. */
void store_commit(store *db, store_write *const *writes, size_t count);

/* Adds a table at revision 0, for the node that has the fewest among those that can read it.
 * `max_tables` is for each node. */
store_status store_add_table(store *db, uint32_t code, store_bytes snapshot,
                             const store_listing *listing, size_t max_tables);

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
 * STORE_FAILED: writes would fail too. Tables may have been visited all the same. After another
 * node has upgraded the schema, this store and its reader fail for good. */
store_status store_claim_tables(store *db, store_table_visitor *visit, void *context);

/* A bounded share of housekeeping, for every second or so: trims the journal, and deletes hands
 * that finished before `keep_from_ms` (0 keeps all), matches that have none left and are no club's,
 * and the ledgers of deleted clubs. */
store_status store_tidy(store *db, int64_t keep_from_ms);
/* Removes what has been erased from SQLite's file and its log, or is false if a reader is in the
 * way. store_tidy does so too, and tries again. PostgreSQL leaves this to its own vacuum. */
bool store_scrub(store *db);

#endif
