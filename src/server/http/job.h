/* An HTTP request that needs the store: its work is done on a thread of the store, and it is then
 * finished on its own loop. A route puts a job first in a struct with what else it needs. */
#ifndef SERVER_HTTP_JOB_H
#define SERVER_HTTP_JOB_H

#include "server/http/reply.h"
#include "server/http/request.h"

struct job;
/* Must not touch the request. */
typedef store_status job_work(struct job *job, store *db);
/* Not called if the store failed, the token was wrong or `player` is banned: the request has been
 * refused then. It must answer the request and call job_end, or else run the job again. */
typedef void job_finish(struct job *job);

struct job {
    store_job queued;
    net_task task;
    struct shard *shard;
    http_request *request;
    job_work *work;
    job_finish *finish;
    store_status status;
    bool writes;
    int64_t queued_at_us;

    bool needs_player, unknown_token;
    fair_hash token_hash;
    store_player player;

    pz_buffer body;
    pz_writer json; /* into `body` */
};

/* Both give `size` zeroed bytes, or refuse the request and give NULL. The second has the job look
 * up `player` by the request's token before its work. */
void *job_create(http_request *request, size_t size);
void *job_create_for_player(http_request *request, size_t size);
/* On an open server these need no token. The first checks one that is given, the second does not.
 */
void *job_create_for_anyone(http_request *request, size_t size);
void *job_create_for_public(http_request *request, size_t size);

/* On the read-only connection, where slow work delays only other reads. It sees every write that
 * has been acknowledged. `work` may be NULL. */
void job_read(struct job *job, job_work *work, job_finish *finish);
/* On the connection that commits moves and renews the lease, so the work must be quick. The job is
 * finished after whatever its work has posted to the loop. */
void job_write(struct job *job, job_work *work, job_finish *finish);
void job_end(struct job *job);

/* The job's player, as a table knows people. */
person job_person(const struct job *job);

/* The player's ID, or NULL if the request had no token. */
const uint8_t *job_asker(const struct job *job);

/* These answer the request and end the job. */
void job_reply(struct job *job, int status);
void job_reply_ok(struct job *job);
void job_refuse(struct job *job, refusal_code code, const char *message);

/* A store visitor that adds stored JSON to the job's body. */
void job_add_json(void *job, store_bytes json);
/* Adds a stored object, and leaves it open for more members. */
void job_open_json(struct job *job, store_bytes object);
/* Ends a page that was begun as an object with an open array. */
void job_end_page(struct job *job, int64_t next);

fair_hash hash_token(const char *token);

#endif
