/* What a player does with their token: ask who they are, take a new name or avatar, be forgotten.
 */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/http/job.h"
#include "server/node/notices.h"
#include "table/views.h"

/* After this long, the rest of an erasure is left to the upkeep. */
enum { ERASURE_WAIT_MS = 10000 };

/* What is to stay is left empty, or 0. */
static bool read_changes(const http_request *request, store_player *player, refusal *why) {
    static const char *const keys[] = {"name", "avatar", NULL};
    value *body = request_body(request, keys, why);
    const char *name = NULL;
    int avatar = 0;
    player->name[0] = '\0';
    bool valid = body && field_text(body, "name", &name, why) &&
                 field_int(body, "avatar", 1, AVATARS, &avatar, why) &&
                 (name ? words_clean_name(name, player->name, why)
                       : avatar || refuse(why, BAD_ARGUMENT, "send a name, an avatar or both"));
    player->avatar = (uint8_t)avatar;
    value_free(body);
    return valid;
}

static void reply_player(struct job *job) {
    pz_write_object(&job->json);
    pz_put_hex(&job->json, "id", job->player.id, sizeof job->player.id);
    pz_put_string(&job->json, "name", job->player.name);
    view_put_avatar(job->player.avatar, &job->json);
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

static void read_new_profile(struct job *job) {
    refusal why;
    if (!read_changes(job->request, &job->player, &why))
        job_refuse(job, why.code, why.reason.message);
    else if (request_within_rate(job->request, RATE_RENAMES))
        job_write(job, rename_player, reply_player);
    else
        job_end(job);
}

void api_rename_player(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, NULL, read_new_profile);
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
