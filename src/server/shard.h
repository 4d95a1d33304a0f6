/* What the server's parts share, and what each event loop has to itself. */
#ifndef SERVER_SHARD_H
#define SERVER_SHARD_H

#include "runner/runner.h"
#include "server/metrics.h"
#include "server/nodes.h"
#include "server/rate.h"
#include "server/server.h"
#include "server/workers.h"
#include "signalr/hub.h"
#include "store/queue.h"

enum { SHARD_BUCKETS = 4096 };

typedef struct live_table live_table;

/* One loop's share of the tables. Only `metrics` is read from other threads. */
struct shard {
    struct server *server;
    net_loop *loop;
    hub *hub;
    live_table *tables[SHARD_BUCKETS]; /* chained by code */
    size_t jobs;                       /* with the store */
    bool store_away, stopping;
    net_task stop_task;
    shard_metrics metrics;
};

/* Fixed once the server has started; each part is safe to use from any thread. */
struct server {
    const struct config *config;
    table_settings table_settings;
    store *store;
    store_queue *store_queue;
    http_server *http;
    workers *searches, *reviews;
    address_rates *rates;
    struct nodes *nodes;
    struct upkeep *upkeep;
    size_t loops_started;
    uv_sem_t shard_stopped;
    size_t shard_count;
    struct shard *shards;
};

static inline struct shard *shard_of_request(const http_request *request) {
    return net_loop_owner(http_loop(request));
}

static inline struct shard *shard_of_code(const struct server *server, uint32_t code) {
    return &server->shards[code % server->shard_count];
}

static inline int64_t shard_now_ms(const struct shard *shard) {
    return (int64_t)net_loop_now(shard->loop);
}

#endif
