#include "server/http/job.h"

#include "lib/base/text.h"
#include "server/node/log.h"
#include "server/node/notices.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    JOBS_PER_SHARD = 4096,
    /* Behind slow queries a read is refused after this long, so that the queue catches up. */
    READ_WAIT_MS = 5000,
};

/* Tokens are 256 random bits, so a plain hash is as hard to undo as they are to guess. */
fair_hash hash_token(const char *token) {
    return fair_sha256(token, strlen(token));
}

void *job_create(http_request *request, size_t size) {
    struct shard *shard = shard_of_request(request);
    struct job *job = shard->jobs < JOBS_PER_SHARD ? calloc(1, size) : NULL;
    if (!job) {
        reply_refuse(request, UNAVAILABLE, "the server is too busy; try again shortly");
        return NULL;
    }
    shard->jobs++;
    job->shard = shard;
    job->request = request;
    job->body.limit = REPLY_BYTES_MAX;
    pz_writer_init(&job->json, &job->body, PZ_JSON);
    return job;
}

void *job_create_for_player(http_request *request, size_t size) {
    const char *token = request_token(request);
    if (!token) {
        reply_refuse(request, UNAUTHORIZED, "send your token as `Authorization: Bearer TOKEN`");
        return NULL;
    }
    struct job *job = job_create(request, size);
    if (job) {
        job->needs_player = true;
        job->token_hash = hash_token(token);
    }
    return job;
}

void *job_create_for_anyone(http_request *request, size_t size) {
    return request_token(request) ? job_create_for_player(request, size)
                                  : job_create_for_public(request, size);
}

void *job_create_for_public(http_request *request, size_t size) {
    return shard_of_request(request)->server->config->invited_only
               ? job_create_for_player(request, size)
               : job_create(request, size);
}

static void finish_on_loop(net_task *task) {
    struct job *job = NET_CONTAINER(task, struct job, task);
    if (job->unknown_token)
        job_refuse(job, UNAUTHORIZED, "this server knows no player with that token");
    else if (job->player.banned)
        job_refuse(job, BANNED, BANNED_MESSAGE);
    else if (job->status == STORE_FAILED || job->status == STORE_FENCED)
        job_refuse(job, UNAVAILABLE, "the server cannot use its store just now; try again shortly");
    else
        job->finish(job);
}

static int64_t now_us(void) {
    return (int64_t)(uv_hrtime() / 1000);
}

static void send_back(struct job *job, const char *failure) {
    if (job->status == STORE_FAILED)
        log_store_failure(failure);
    job->task.run = finish_on_loop;
    net_loop_post(job->shard->loop, &job->task);
}

static void do_work(store_job *queued, store *db) {
    struct job *job = NET_CONTAINER(queued, struct job, queued);
    job->status = job->work ? job->work(job, db) : STORE_OK;
    send_back(job, store_failure(db));
}

static void queue_for_writer(struct job *job) {
    job->queued.run = do_work;
    store_queue_job(job->shard->server->store_queue, &job->queued);
}

static void begin_on_reader(store_job *queued, store *db) {
    struct job *job = NET_CONTAINER(queued, struct job, queued);
    if (now_us() - job->queued_at_us > READ_WAIT_MS * 1000) {
        job->status = STORE_FAILED;
        send_back(job, "queries are slower than they come in");
        return;
    }
    job->status = STORE_OK;
    if (job->needs_player) {
        job->needs_player = false;
        job->status = store_find_player(db, job->token_hash.bytes, &job->player);
        job->unknown_token = job->status == STORE_NOT_FOUND;
    }
    if (job->status != STORE_OK || job->player.banned)
        send_back(job, store_failure(db));
    else if (job->writes)
        queue_for_writer(job);
    else
        do_work(queued, db);
}

static void run(struct job *job, bool writes, job_work *work, job_finish *finish) {
    if (job->shard->stopping) {
        job_refuse(job, UNAVAILABLE, "the server is stopping; try again shortly");
        return;
    }
    job->writes = writes;
    job->work = work;
    job->finish = finish;
    if (writes && !job->needs_player) {
        queue_for_writer(job);
        return;
    }
    job->queued_at_us = now_us();
    job->queued.run = begin_on_reader;
    store_queue_job(job->shard->server->reader_queue, &job->queued);
}

void job_read(struct job *job, job_work *work, job_finish *finish) {
    run(job, false, work, finish);
}

void job_write(struct job *job, job_work *work, job_finish *finish) {
    run(job, true, work, finish);
}

void job_end(struct job *job) {
    job->shard->jobs--;
    pz_buffer_free(&job->body);
    free(job);
}

person job_person(const struct job *job) {
    person who = {.avatar = job->player.avatar};
    memcpy(who.id, job->player.id, sizeof who.id);
    pz_text_copy(who.name, sizeof who.name, job->player.name);
    return who;
}

const uint8_t *job_asker(const struct job *job) {
    static const uint8_t nobody[STORE_ID_SIZE];
    return memcmp(job->player.id, nobody, sizeof nobody) == 0 ? NULL : job->player.id;
}

void job_reply(struct job *job, int status) {
    reply_with(job->request, status, JSON_TYPE, &job->body);
    job_end(job);
}

void job_reply_ok(struct job *job) {
    job_reply(job, 200);
}

void job_refuse(struct job *job, refusal_code code, const char *message) {
    reply_refuse(job->request, code, message);
    job_end(job);
}

void job_add_json(void *job, store_bytes json) {
    pz_write_encoded(&((struct job *)job)->json, json.data, json.length);
}

void job_open_json(struct job *job, store_bytes object) {
    pz_write_object(&job->json);
    /* Its members go in as one element, after which the writer puts a comma. */
    if (object.length > 2)
        pz_write_encoded(&job->json, object.data + 1, object.length - 2);
}

void job_end_page(struct job *job, int64_t next) {
    char cursor[24];
    (void)snprintf(cursor, sizeof cursor, "%" PRId64, next);
    pz_write_end(&job->json);
    pz_put_string(&job->json, "next", next ? cursor : NULL);
    pz_write_end(&job->json);
}
