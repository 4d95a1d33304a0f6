#include "server/node/notices.h"

#include "lib/base/text.h"
#include "server/node/log.h"
#include "server/node/system.h"
#include "table/listing.h"

#include <pthread.h>
#include <stdlib.h>

enum {
    BUCKETS = 1 << 14,
    PAGE = 256,
    BRIEFING_BYTES_MAX = 1 << 20,
    KEEP_MS = 24 * 60 * 60 * 1000,
    /* Ten minutes. A notice stays for that long after this node has read it, however old it is, so
     * that every table has been taken up and told, even after all nodes were down for weeks. */
    ROUNDS_BETWEEN_TRIMS = 1200,
};

static const char closed_by_operator[] = "the operator has closed this table";

/* The latest about one player, or about a table that is to close. */
struct kept {
    struct kept *next;
    int64_t number, made_at_ms;
    table_news news;
    const refusal *why;
};

struct notices {
    struct server *server;
    pthread_mutex_t mutex; /* for `kept` */
    struct kept *kept[BUCKETS];
    _Atomic int64_t heard;

    /* These belong to the store's thread. */
    bool has_caught_up, out_of_memory;
    size_t page_length;
    int64_t rounds, heard_by_last_trim;
};

/* IDs are random, so part of each will do. */
static struct kept **link_to(struct notices *notices, const uint8_t *id) {
    uint32_t hash;
    memcpy(&hash, id, sizeof hash);
    struct kept **link = &notices->kept[hash % BUCKETS];
    while (*link && !table_same_id((*link)->news.person.id, id))
        link = &(*link)->next;
    return link;
}

token_mark notices_mark_token(const void *token_hash) {
    token_mark mark;
    memcpy(&mark, token_hash, sizeof mark);
    return mark | 1;
}

/* For the connections that the news of a player ends. */
static const refusal *explain(const store_notice *notice) {
    static const refusal forgotten = {UNAUTHORIZED, {.message = "this player has been forgotten"}};
    static const refusal banned = {BANNED, {.message = BANNED_MESSAGE}};
    static const refusal relinked = {UNAUTHORIZED,
                                     {.message = "the operator has ended this token"}};
    return notice->kind == STORE_NOTICE_FORGOTTEN ? &forgotten
           : notice->banned                       ? &banned
                                                  : &relinked;
}

/* Handing them on */

struct delivery {
    net_task task;
    struct shard *shard;
    table_news news;
    const refusal *why;
};

static void deliver(net_task *task) {
    struct delivery *delivery = NET_CONTAINER(task, struct delivery, task);
    shard_tell(delivery->shard, &delivery->news, delivery->why);
    free(delivery);
}

static bool send_to_loops(struct server *server, const table_news *news, const refusal *why) {
    for (size_t i = 0; i < server->shard_count; i++) {
        struct delivery *delivery = malloc(sizeof *delivery);
        if (!delivery)
            return false;
        *delivery = (struct delivery){
            .task.run = deliver, .shard = &server->shards[i], .news = *news, .why = why};
        net_loop_post(delivery->shard->loop, &delivery->task);
    }
    return true;
}

static bool keep(struct notices *notices, const store_notice *notice, const table_news *news) {
    pthread_mutex_lock(&notices->mutex);
    struct kept **link = link_to(notices, notice->subject);
    if (!*link)
        *link = calloc(1, sizeof **link);
    struct kept *entry = *link;
    if (entry)
        *entry =
            (struct kept){entry->next, notice->number, notice->made_at_ms, *news, explain(notice)};
    pthread_mutex_unlock(&notices->mutex);
    return entry != NULL;
}

/* It is kept before it is sent, so whoever comes to a loop too late for the one finds the other. */
static bool hear_of_player(struct notices *notices, const store_notice *notice) {
    table_news news = {.person.avatar = notice->avatar,
                       .gone = notice->kind == STORE_NOTICE_FORGOTTEN || notice->banned};
    if (notice->token_hash.length == STORE_HASH_SIZE)
        news.token = notices_mark_token(notice->token_hash.data);
    memcpy(news.person.id, notice->subject, sizeof news.person.id);
    pz_text_copy(news.person.name, sizeof news.person.name, notice->name);
    return keep(notices, notice, &news) &&
           (!notices->has_caught_up || send_to_loops(notices->server, &news, explain(notice)));
}

struct closing {
    net_task task;
    struct shard *shard;
    uint32_t code;
};

/* By the table's ID, since its code may have gone to another. */
static void close_if_asked(struct notices *notices, struct runner *runner) {
    table_news news;
    refusal why;
    if (notices_find(notices, listing_of(runner_table(runner)).id, 0, &news, &why))
        runner_close(runner, closed_by_operator);
}

static void deliver_closing(net_task *task) {
    struct closing *closing = NET_CONTAINER(task, struct closing, task);
    struct runner *runner = shard_find_runner(closing->shard, closing->code);
    if (runner)
        close_if_asked(closing->shard->server->notices, runner);
    free(closing);
}

static bool hear_of_closing(struct notices *notices, const store_notice *notice) {
    table_news news = {.gone = true};
    memcpy(news.person.id, notice->subject, sizeof news.person.id);
    if (!keep(notices, notice, &news))
        return false;
    if (!notices->has_caught_up || !notice->code)
        return true;
    struct closing *closing = malloc(sizeof *closing);
    if (!closing)
        return false;
    *closing = (struct closing){.task.run = deliver_closing,
                                .shard = shard_of_code(notices->server, notice->code),
                                .code = notice->code};
    net_loop_post(closing->shard->loop, &closing->task);
    return true;
}

struct roster_delivery {
    net_task task;
    struct shard *shard;
    struct roster *roster;
};

static void deliver_roster(net_task *task) {
    struct roster_delivery *delivery = NET_CONTAINER(task, struct roster_delivery, task);
    shard_show_roster(delivery->shard, delivery->roster);
    roster_release(delivery->roster);
    free(delivery);
}

/* Nothing is kept: a table that arrives later reads the roster itself, on this same thread. */
static bool hear_of_club(struct server *server, const store_notice *notice) {
    struct roster *roster = roster_read(server->store, notice->subject);
    bool sent = roster != NULL;
    for (size_t i = 0; sent && i < server->shard_count; i++) {
        struct roster_delivery *delivery = malloc(sizeof *delivery);
        sent = delivery != NULL;
        if (sent) {
            *delivery = (struct roster_delivery){.task.run = deliver_roster,
                                                 .shard = &server->shards[i],
                                                 .roster = roster_share(roster)};
            net_loop_post(delivery->shard->loop, &delivery->task);
        }
    }
    roster_release(roster);
    return sent;
}

/* One that could not be handed on is read again. Hearing it twice does no harm. */
static void hear(void *context, const store_notice *notice) {
    struct notices *notices = context;
    if (notices->out_of_memory)
        return;
    if (notice->kind == STORE_NOTICE_RENAMED || notice->kind == STORE_NOTICE_FORGOTTEN ||
        notice->kind == STORE_NOTICE_ACCESS)
        notices->out_of_memory = !hear_of_player(notices, notice);
    if (notice->kind == STORE_NOTICE_CLUB_CHANGED && notices->has_caught_up)
        notices->out_of_memory = !hear_of_club(notices->server, notice);
    if (notice->kind == STORE_NOTICE_CLOSE)
        notices->out_of_memory = !hear_of_closing(notices, notice);
    if (!notices->out_of_memory) {
        notices->heard = notice->number;
        notices->page_length++;
    }
}

/* The first time, there are no tables yet to be told. */
store_status notices_catch_up(struct notices *notices, store *db) {
    store_status status;
    notices->out_of_memory = false;
    do {
        notices->page_length = 0;
        status = store_list_notices(db, notices->heard, PAGE, hear, notices);
    } while (status == STORE_OK && notices->page_length == PAGE);
    notices->has_caught_up = true;
    return status;
}

/* Latecomers */

int64_t notices_heard(struct notices *notices) {
    return notices->heard;
}

bool notices_find(struct notices *notices, const uint8_t *id, int64_t heard, table_news *news,
                  refusal *why) {
    pthread_mutex_lock(&notices->mutex);
    const struct kept *entry = *link_to(notices, id);
    bool found = entry && entry->number > heard;
    if (found) {
        *news = entry->news;
        *why = *entry->why;
    }
    pthread_mutex_unlock(&notices->mutex);
    return found;
}

struct briefing {
    struct notices *notices;
    pz_buffer news;
};

static void collect_news(void *context, const uint8_t *id) {
    struct briefing *briefing = context;
    table_news news;
    refusal why;
    if (notices_find(briefing->notices, id, 0, &news, &why))
        pz_buffer_append(&briefing->news, &news, sizeof news);
}

/* All is collected first, since a table that hears may change. */
void notices_brief(struct notices *notices, struct runner *runner) {
    struct briefing briefing = {notices, {.limit = BRIEFING_BYTES_MAX}};
    table_each_id(runner_table(runner), collect_news, &briefing);
    refusal why = {0}; /* nobody is connected yet */
    for (size_t at = 0; at < briefing.news.length; at += sizeof(table_news))
        runner_hear(runner, (const table_news *)(briefing.news.data + at), &why);
    close_if_asked(notices, runner);
    if (briefing.news.failed)
        runner_abandon(runner, "the server is out of memory");
    pz_buffer_free(&briefing.news);
}

/* Keeping them few */

static void drop_kept(struct notices *notices, int64_t up_to, int64_t made_before_ms) {
    pthread_mutex_lock(&notices->mutex);
    for (size_t i = 0; i < BUCKETS; i++) {
        for (struct kept **link = &notices->kept[i], *entry; (entry = *link);) {
            if (entry->number <= up_to && entry->made_at_ms < made_before_ms) {
                *link = entry->next;
                free(entry);
            } else {
                link = &entry->next;
            }
        }
    }
    pthread_mutex_unlock(&notices->mutex);
}

void notices_trim(struct notices *notices, store *db) {
    if (notices->rounds++ % ROUNDS_BETWEEN_TRIMS != 0)
        return;
    int64_t made_before_ms = system_date_ms(NULL) - KEEP_MS;
    drop_kept(notices, notices->heard_by_last_trim, made_before_ms);
    if (store_trim_notices(db, notices->heard_by_last_trim, made_before_ms) == STORE_FAILED)
        log_store_failure(store_failure(db));
    notices->heard_by_last_trim = notices->heard;
}

struct notices *notices_create(struct server *server) {
    struct notices *notices = calloc(1, sizeof *notices);
    if (notices) {
        notices->server = server;
        pthread_mutex_init(&notices->mutex, NULL);
    }
    return notices;
}

void notices_free(struct notices *notices) {
    if (!notices)
        return;
    drop_kept(notices, INT64_MAX, INT64_MAX);
    pthread_mutex_destroy(&notices->mutex);
    free(notices);
}
