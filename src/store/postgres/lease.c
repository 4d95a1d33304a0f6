/* Exactly one node runs a table.
 *
 * A table belongs to a lease, and changes hands only after that lease's row has been deleted. Every
 * write locks the row FOR SHARE (POSTGRES_FENCE), so the deletion waits for the writes under way,
 * and no later write finds the row. Whoever reads the table after that has seen all of it. Clocks
 * decide only when another node may delete the row; a wrong clock costs a takeover, not a move.
 *
 * The same lock settles a commit whose answer was lost. The node's next connection first raises the
 * row's `session`, which waits for that commit or else shuts it out.
 *
 * A node that stopped half way through a transaction would hold its lock for ever, so both steps
 * begin by ending its server process. */
#include "store/postgres/postgres.h"

/* How long one call waits for a new connection. The attempt goes on in the next. */
enum { RECONNECT_WAIT_MS = 100 };

#define THIS_BACKEND                                                                               \
    "pg_backend_pid(), (SELECT backend_start FROM pg_stat_activity WHERE pid = pg_backend_pid())"
#define END_BACKENDS_WHERE                                                                         \
    "SELECT pg_terminate_backend(pid) FROM leases JOIN pg_stat_activity a"                         \
    " ON pid = backend_pid AND a.backend_start = leases.backend_start"                             \
    " WHERE pid <> pg_backend_pid() AND "
#define RAN_OUT "renewed_at < now() - $1 * interval '1 millisecond'"
/* With this node's address, and either run out or from an attempt whose answer was lost. */
#define REPLACEABLE "url = $2 AND (" RAN_OUT " OR instance = $3 OR $4 = 1)"

static bool fail_as_outdated(postgres_store *self) {
    return store_fail(
        &self->store,
        "a newer version of paizhuo has upgraded the database; upgrade paizhuo on this node");
}

bool lease_check_schema(postgres_store *self) {
    int64_t version = 0;
    if (!store_query_integer(&self->store, "SELECT version FROM format", SQL_NONE, &version))
        return false;
    self->outdated |= version != self->schema_version;
    return !self->outdated || fail_as_outdated(self);
}

/* A node that waits for `leases` may hold a table that a migration needs, so it is cut off. */
bool lease_end_all(postgres_store *self) {
    return postgres_run_script(self, "LOCK leases;" END_BACKENDS_WHERE "true; DELETE FROM leases");
}

bool lease_take(postgres_store *self, bool restarted) {
    store *db = &self->store;
    sql_value url = sql_text(self->node_url);
    sql_values replaceable = SQL_WITH(sql_integer(POSTGRES_LEASE_MS), url,
                                      sql_integer(self->instance), sql_integer(restarted));
    if (!store_run(db, END_BACKENDS_WHERE REPLACEABLE, replaceable) ||
        !store_run(db, "DELETE FROM leases WHERE " REPLACEABLE, replaceable) ||
        !store_query_integer(
            db,
            "INSERT INTO leases (url, instance, session, backend_pid, backend_start, renewed_at,"
            "  tables, counted_to, table_format)"
            " SELECT $1::text, $2, $3, " THIS_BACKEND ", now(), 0, 0, $4 FROM format"
            " WHERE version = $5 ON CONFLICT (url) DO NOTHING RETURNING epoch",
            SQL_WITH(url, sql_integer(self->instance), sql_integer(self->session),
                     sql_integer(self->table_format), sql_integer(self->schema_version)),
            &self->epoch))
        return false;
    if (db->rows == 0)
        return lease_check_schema(self) &&
               store_fail(db, "another node has the node.url %s; give each its own",
                          self->node_url);
    self->renewed_at_us = self->steady_since_us = store_monotonic_us();
    return true;
}

/* Nothing else may use the connection before this has succeeded. */
static bool reconnect(postgres_store *self) {
    if (!postgres_connect(self, RECONNECT_WAIT_MS))
        return false;
    self->steady_since_us = store_monotonic_us();
    sql_values lease = SQL_WITH(sql_integer(self->epoch), sql_integer(self->session));
    if (lease_check_schema(self) &&
        store_run(&self->store, END_BACKENDS_WHERE "epoch = $1 AND session < $2", lease) &&
        store_run(&self->store,
                  "UPDATE leases SET (session, backend_pid, backend_start, renewed_at)"
                  " = ($2, " THIS_BACKEND ", now()) WHERE epoch = $1 AND session < $2",
                  lease))
        return true;
    postgres_disconnect(self);
    return false;
}

static store_status renew(postgres_store *self) {
    if (!store_run(&self->store,
                   "UPDATE leases SET renewed_at = now(),"
                   " tables = (SELECT count(*) FROM live_tables WHERE owner = $1),"
                   " counted_to = (SELECT coalesce(max(number), 0) FROM live_tables)"
                   " WHERE epoch = $1 AND session = $2 RETURNING epoch",
                   SQL_WITH(sql_integer(self->epoch), sql_integer(self->session))))
        return STORE_FAILED;
    if (self->store.rows == 0) {
        self->epoch = 0;
        pz_buffer_clear(&self->visited);
        return STORE_FENCED;
    }
    int64_t now_us = store_monotonic_us();
    if (now_us - self->renewed_at_us > POSTGRES_DEADLINE_MS * 1000)
        self->steady_since_us = now_us;
    self->renewed_at_us = now_us;
    return STORE_OK;
}

/* After an outage every lease has run out, through no fault of its node. So only a node that has
 * itself reached the database for the length of a lease may blame another. */
static bool end_lapsed_leases(postgres_store *self) {
    if (store_monotonic_us() - self->steady_since_us < POSTGRES_LEASE_MS * 1000)
        return true;
    store *db = &self->store;
    sql_values lease_ms = SQL_WITH(sql_integer(POSTGRES_LEASE_MS));
    if (!store_run(db, "SELECT FROM leases WHERE " RAN_OUT, lease_ms))
        return false;
    /* A row that is still locked is left for the next call. */
    return db->rows == 0 ||
           (store_run(db, END_BACKENDS_WHERE RAN_OUT, lease_ms) &&
            store_run(db,
                      "DELETE FROM leases WHERE epoch = ANY (ARRAY("
                      "SELECT epoch FROM leases WHERE " RAN_OUT " FOR UPDATE SKIP LOCKED))",
                      lease_ms));
}

/* Without a connection every statement fails, the reader's too. */
static store_status retire(postgres_store *self) {
    bool had_lease = self->epoch != 0;
    lease_release(self);
    self->epoch = 0;
    fail_as_outdated(self);
    postgres_disconnect(self);
    return had_lease ? STORE_FENCED : STORE_FAILED;
}

store_status lease_keep(postgres_store *self) {
    if (self->outdated || !(self->connected ? lease_check_schema(self) : reconnect(self)) ||
        (self->epoch == 0 && !lease_take(self, false)))
        return self->outdated ? retire(self) : STORE_FAILED;
    store_status status = renew(self);
    return status == STORE_OK ? store_outcome(end_lapsed_leases(self)) : status;
}

/* If this fails, the lease runs out by itself. */
void lease_release(postgres_store *self) {
    if (self->epoch != 0)
        (void)store_run(&self->store, "DELETE FROM leases WHERE epoch = $1",
                        SQL_WITH(sql_integer(self->epoch)));
}
