/* Makes a hub, and keeps its connections: a hash table by token, which is swept a slice at a time
 * so that the pings of many connections do not all fall into one turn of the loop. */
#include "signalr/connection.h"

#include "lib/base/text.h"

#include <openssl/crypto.h>
#include <openssl/rand.h>
#include <stdlib.h>

enum { FIRST_BUCKETS = 64, SWEEP_SLICES = 8, SWEEPS_PER_PING = 15 };

/* Clients give up after 30 s without a message, and proxies after 60 s without an answer. */
static const hub_times DEFAULT_TIMES = {
    .claim_ms = 15000, .ping_ms = 15000, .poll_ms = 25000, .silence_ms = 60000};

/* Tokens are random, so their first bytes are a hash already. */
static hub_connection **bucket_of(const hub *self, const uint8_t *token) {
    size_t hash = 0;
    memcpy(&hash, token, sizeof hash);
    return &self->buckets[hash & (self->bucket_count - 1)];
}

static void insert(hub *self, hub_connection *connection) {
    hub_connection **bucket = bucket_of(self, connection->token);
    connection->next = *bucket;
    *bucket = connection;
}

/* Without memory, the chains just grow longer. */
static void grow(hub *self) {
    hub_connection **old = self->buckets;
    size_t old_count = self->bucket_count;
    hub_connection **larger = calloc(2 * old_count, sizeof(hub_connection *));
    if (!larger)
        return;
    self->buckets = larger;
    self->bucket_count = 2 * old_count;
    for (size_t i = 0; i < old_count; i++) {
        while (old[i]) {
            hub_connection *connection = old[i];
            old[i] = connection->next;
            insert(self, connection);
        }
    }
    free(old);
}

static void visit(hub *self, size_t first, size_t count, void (*act)(hub_connection *)) {
    for (size_t i = first; i < first + count; i++)
        for (hub_connection *each = self->buckets[i]; each; each = each->next)
            act(each);
}

static void sweep(uv_timer_t *timer) {
    hub *self = timer->data;
    size_t slice_size = self->bucket_count / SWEEP_SLICES;
    self->sweep_slice = (self->sweep_slice + 1) % SWEEP_SLICES;
    visit(self, self->sweep_slice * slice_size, slice_size, connection_check_times);
}

hub_connection *registry_add(hub *self) {
    if (self->count >= self->max_connections)
        return NULL;
    hub_connection *connection = calloc(1, sizeof *connection);
    if (!connection || RAND_bytes(connection->token, sizeof connection->token) != 1) {
        free(connection);
        return NULL;
    }
    connection->hub = self;
    connection->since_ms = connection_now(connection);
    if (self->count == self->bucket_count)
        grow(self);
    insert(self, connection);
    if (self->count++ == 0) {
        uint64_t interval_ms = self->times.ping_ms / (SWEEPS_PER_PING * SWEEP_SLICES) + 1;
        uv_timer_start(&self->sweeper, sweep, interval_ms, interval_ms);
    }
    return connection;
}

hub_connection *registry_find(const hub *self, const char *id) {
    uint8_t token[HUB_TOKEN_BYTES];
    if (!id || !pz_hex_parse(id, token, sizeof token))
        return NULL;
    hub_connection *found = *bucket_of(self, token);
    while (found && CRYPTO_memcmp(found->token, token, sizeof token) != 0)
        found = found->next;
    return found && found->state != CONNECTION_ENDED ? found : NULL;
}

void registry_remove(hub_connection *connection) {
    hub *self = connection->hub;
    hub_connection **link = bucket_of(self, connection->token);
    while (*link != connection)
        link = &(*link)->next;
    *link = connection->next;
    free(connection);
    if (--self->count == 0)
        uv_timer_stop(&self->sweeper);
}

hub *hub_create(net_loop *loop, const hub_handlers *handlers, size_t max_connections) {
    hub *created = malloc(sizeof *created);
    hub_connection **buckets = calloc(FIRST_BUCKETS, sizeof(hub_connection *));
    if (!created || !buckets) {
        free(created);
        free(buckets);
        return NULL;
    }
    *created = (hub){
        .loop = loop,
        .handlers = *handlers,
        .times = DEFAULT_TIMES,
        .encoder.buffer.limit = HUB_MAX_BACKLOG_BYTES,
        .max_connections = max_connections,
        .bucket_count = FIRST_BUCKETS,
        .buckets = buckets,
    };
    uv_timer_init(net_loop_uv(loop), &created->sweeper);
    created->sweeper.data = created;
    return created;
}

void hub_set_times(hub *self, const hub_times *times) {
    self->times = *times;
}

static void free_hub(uv_handle_t *sweeper) {
    hub *self = sweeper->data;
    pz_buffer_free(&self->encoder.buffer);
    free(self->buckets);
    free(self);
}

void hub_destroy(hub *self) {
    if (!self)
        return;
    self->max_connections = 0;
    visit(self, 0, self->bucket_count, connection_end);
    net_loop_drain(self->loop);
    uv_close((uv_handle_t *)&self->sweeper, free_hub);
}
