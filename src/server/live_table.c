#include "server/live_table.h"

#include "server/client.h"
#include "server/log.h"
#include "server/system.h"
#include "server/upkeep.h"

#include <stdlib.h>

/* What a runner has asked of the store. It asks one thing at a time. */
struct errand {
    net_task task;
    live_table *live;
    store_queued_write write;
    store_job reload;
    store_status status;
    stored_table loaded;
};

struct live_table {
    live_table *next;
    struct shard *shard;
    struct runner *runner;
    uint32_t code;
    int holders; /* the timer until it has closed, and each errand or search under way */
    int64_t epoch;
    int64_t wakes_at_ms;
    uv_timer_t timer;
    struct errand errand;
};

static live_table **bucket_of(const struct shard *shard, uint32_t code) {
    return (live_table **)&shard->tables[code / shard->server->shard_count % SHARD_BUCKETS];
}

static live_table *find(const struct shard *shard, uint32_t code) {
    live_table *live = *bucket_of(shard, code);
    while (live && live->code != code)
        live = live->next;
    return live;
}

struct runner *live_table_find(const struct shard *shard, uint32_t code) {
    const live_table *live = find(shard, code);
    return live ? live->runner : NULL;
}

static void release(live_table *live) {
    if (--live->holders > 0)
        return;
    runner_free(live->runner);
    free(live);
}

static bool recover(const store_table *from, stored_table *to) {
    pz_error error;
    if (runner_recover(from, to, &error))
        return true;
    log_line(LOG_ERROR, "table %06u cannot be read from the store: %s", from->code, error.message);
    return false;
}

/* Time */

static int64_t now_ms(void *owner) {
    return shard_now_ms(((live_table *)owner)->shard);
}

static void on_timer(uv_timer_t *timer) {
    live_table *live = NET_CONTAINER(timer, live_table, timer);
    live->wakes_at_ms = TABLE_NEVER;
    runner_wake(live->runner);
}

/* Each move puts the clock later. Waking early does no harm, and costs less than moving the timer
 * in libuv's heap every time. */
static void wake_at(void *owner, int64_t time_ms) {
    live_table *live = owner;
    if (time_ms >= live->wakes_at_ms)
        return;
    live->wakes_at_ms = time_ms;
    int64_t wait_ms = time_ms - now_ms(live);
    uv_timer_start(&live->timer, on_timer, wait_ms > 0 ? (uint64_t)wait_ms : 1, 0);
}

/* The store */

static void finish_write(net_task *task) {
    live_table *live = NET_CONTAINER(task, struct errand, task)->live;
    const store_write *write = &live->errand.write.write;
    if (write->status == STORE_OK) {
        metric_add(&live->shard->metrics.moves, write->kind == STORE_APPEND || write->hand);
        metric_add(&live->shard->metrics.hands, write->hand != NULL);
    }
    runner_written(live->runner, write->status);
    release(live);
}

static void on_written(store_queued_write *queued, const char *failure) {
    struct errand *errand = NET_CONTAINER(queued, struct errand, write);
    if (queued->write.status == STORE_FAILED)
        upkeep_log_failure(errand->live->shard->server, failure);
    errand->task.run = finish_write;
    net_loop_post(errand->live->shard->loop, &errand->task);
}

static void begin_write(void *owner, const store_write *write) {
    live_table *live = owner;
    live->holders++;
    live->errand.write = (store_queued_write){.write = *write, .done = on_written};
    store_queue_write(live->shard->server->store_queue, &live->errand.write);
}

static void finish_reload(net_task *task) {
    struct errand *errand = NET_CONTAINER(task, struct errand, task);
    live_table *live = errand->live;
    if (errand->status == STORE_OK)
        live->epoch = errand->loaded.epoch;
    runner_reloaded(live->runner, errand->status, errand->loaded);
    release(live);
}

static void keep_reloaded(void *context, const store_table *from) {
    recover(from, &((struct errand *)context)->loaded);
}

static void reload_from_store(store_job *job, store *db) {
    struct errand *errand = NET_CONTAINER(job, struct errand, reload);
    char node_url[STORE_URL_MAX];
    errand->loaded.table = NULL;
    errand->status = store_load_table(db, errand->live->code, keep_reloaded, errand, node_url);
    if (errand->status != STORE_OK)
        table_free(errand->loaded.table);
    else if (!errand->loaded.table)
        errand->status = STORE_FAILED;
    errand->task.run = finish_reload;
    net_loop_post(errand->live->shard->loop, &errand->task);
}

static void begin_reload(void *owner) {
    live_table *live = owner;
    live->holders++;
    live->errand.reload.run = reload_from_store;
    store_queue_job(live->shard->server->store_queue, &live->errand.reload);
}

/* Slow bots */

struct search {
    net_task task;
    live_table *live;
    const pz_game_type *game;
    int seat;
    int64_t turn;
    char move[PZ_MOVE_MAX];
    _Alignas(max_align_t) char sight[];
};

static void finish_search(net_task *task) {
    struct search *search = NET_CONTAINER(task, struct search, task);
    runner_thought(search->live->runner, search->seat, search->turn, search->move);
    release(search->live);
    free(search);
}

static void run_search(net_task *task) {
    struct search *search = NET_CONTAINER(task, struct search, task);
    uint64_t seed;
    system_draw(NULL, &seed, sizeof seed);
    search->game->choose(search->sight, PZ_LEVEL_HARD, seed, search->move);
    task->run = finish_search;
    net_loop_post(search->live->shard->loop, task);
}

static bool begin_search(void *owner, const pz_game_type *game, const void *sight, int seat,
                         int64_t turn) {
    live_table *live = owner;
    struct search *search = malloc(sizeof *search + game->sight_size);
    if (search) {
        *search = (struct search){
            .task.run = run_search, .live = live, .game = game, .seat = seat, .turn = turn};
        memcpy(search->sight, sight, game->sight_size);
        if (workers_submit(live->shard->server->searches, &search->task)) {
            live->holders++;
            return true;
        }
    }
    free(search);
    metric_add(&live->shard->metrics.searches_skipped, 1);
    return false;
}

/* Coming and going */

static void on_timer_closed(uv_handle_t *timer) {
    release(NET_CONTAINER(timer, live_table, timer));
}

static void forget(void *owner) {
    live_table *live = owner;
    live_table **link = bucket_of(live->shard, live->code);
    while (*link != live)
        link = &(*link)->next;
    *link = live->next;
    metric_add(&live->shard->metrics.tables, -1);
    log_line(LOG_DEBUG, "table %06u: no longer runs here", live->code);
    uv_close((uv_handle_t *)&live->timer, on_timer_closed);
}

static const runner_ports ports = {
    .now_ms = now_ms,
    .date_ms = system_date_ms,
    .draw = system_draw,
    .wake_at = wake_at,
    .write = begin_write,
    .reload = begin_reload,
    .think = begin_search,
    .closed = forget,
    .begin_event = client_begin_event,
    .begin_result = client_begin_result,
    .end = client_end,
    .send_refusal = client_send_refusal,
    .dismiss = client_dismiss,
};

/* A table that runs here already under the same lease is at least as far on as `errand.loaded`. */
static void arrive(net_task *task) {
    live_table *live = NET_CONTAINER(task, struct errand, task)->live;
    struct shard *shard = live->shard;
    stored_table stored = live->errand.loaded;
    live_table *running = find(shard, live->code);
    if (shard->stopping || (running && running->epoch == live->epoch)) {
        table_free(stored.table);
        free(live);
        return;
    }
    if (running)
        runner_abandon(running->runner, "the table has been taken up afresh");
    live->runner = runner_create(stored, &shard->server->table_settings, &ports, live);
    if (!live->runner) {
        free(live);
        return;
    }
    live->holders = 1;
    live->wakes_at_ms = TABLE_NEVER;
    uv_timer_init(net_loop_uv(shard->loop), &live->timer);
    live->next = *bucket_of(shard, live->code);
    *bucket_of(shard, live->code) = live;
    metric_add(&shard->metrics.tables, 1);
    runner_hold(live->runner, shard->store_away);
}

bool live_table_deliver(struct server *server, const store_table *from) {
    live_table *live = calloc(1, sizeof *live);
    if (!live || !recover(from, &live->errand.loaded)) {
        free(live);
        return false;
    }
    live->shard = shard_of_code(server, from->code);
    live->code = from->code;
    live->epoch = from->epoch;
    live->errand.live = live;
    live->errand.task.run = arrive;
    net_loop_post(live->shard->loop, &live->errand.task);
    return true;
}

void live_table_hold_all(struct shard *shard, bool held) {
    shard->store_away = held;
    for (size_t i = 0; i < SHARD_BUCKETS; i++)
        for (live_table *live = shard->tables[i]; live; live = live->next)
            runner_hold(live->runner, held);
}

void live_table_abandon_all(struct shard *shard, const char *reason) {
    for (size_t i = 0; i < SHARD_BUCKETS; i++)
        while (shard->tables[i])
            runner_abandon(shard->tables[i]->runner, reason);
}
