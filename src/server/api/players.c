/* What a player does with their token: ask who they are, take a new name, be forgotten. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/http/job.h"
#include "server/node/notices.h"

/* After this long, the rest of an erasure is left to the upkeep. */
enum { ERASURE_WAIT_MS = 10000 };

static bool read_name(const http_request *request, char *name, refusal *why) {
    static const char *const keys[] = {"name", NULL};
    value *body = request_body(request, keys, why);
    const char *text = "";
    bool valid = body && field_text(body, "name", &text, why) && words_clean_name(text, name, why);
    value_free(body);
    return valid;
}

static void reply_player(struct job *job) {
    pz_write_object(&job->json);
    pz_put_hex(&job->json, "id", job->player.id, sizeof job->player.id);
    pz_put_string(&job->json, "name", job->player.name);
    pz_write_end(&job->json);
    job_reply_ok(job);
}

void api_get_player(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, NULL, reply_player);
}

/* This node's tables hear before the request is answered. If that fails, the next round sees to it.
 */
static store_status spread(struct job *job, store *db, store_status change) {
    job->unknown_token = change == STORE_NOT_FOUND;
    if (change == STORE_OK)
        notices_catch_up(job->shard->server->notices, db);
    return change;
}

static store_status rename_player(struct job *job, store *db) {
    return spread(job, db, store_rename_player(db, &job->player));
}

static void read_new_name(struct job *job) {
    refusal why;
    if (!read_name(job->request, job->player.name, &why))
        job_refuse(job, why.code, why.reason.message);
    else if (request_within_rate(job->request, RATE_RENAMES))
        job_write(job, rename_player, reply_player);
    else
        job_end(job);
}

void api_rename_player(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, NULL, read_new_name);
}

typedef struct forgetting_job {
    struct job job;
    int64_t answer_by_ms;
} forgetting_job;

static store_status erase_some(struct job *job, store *db) {
    store_status status = store_erase_some(db, job->player.id);
    if (status == STORE_NOT_FOUND)
        store_scrub(db);
    /* The player is forgotten even if this step has failed, and the upkeep will take it again. */
    return status == STORE_OK ? STORE_OK : STORE_NOT_FOUND;
}

static void go_on_erasing(struct job *job) {
    bool has_time = shard_now_ms(job->shard) < ((forgetting_job *)job)->answer_by_ms;
    if (job->status == STORE_OK && has_time && !job->shard->stopping) {
        job_write(job, erase_some, go_on_erasing);
        return;
    }
    pz_write_object(&job->json);
    pz_write_end(&job->json);
    job_reply_ok(job);
}

static store_status forget_player(struct job *job, store *db) {
    return spread(job, db, store_forget_player(db, job->player.id));
}

void api_forget_player(http_request *request) {
    forgetting_job *forgetting = job_create_for_player(request, sizeof *forgetting);
    if (!forgetting)
        return;
    forgetting->answer_by_ms = shard_now_ms(forgetting->job.shard) + ERASURE_WAIT_MS;
    job_write(&forgetting->job, forget_player, go_on_erasing);
}
