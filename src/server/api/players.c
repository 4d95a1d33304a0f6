/* Players. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/http/cookie.h"
#include "server/http/job.h"
#include "server/node/system.h"

static bool read_name(const http_request *request, char *name, refusal *why) {
    static const char *const keys[] = {"name", NULL};
    value *body = request_body(request, keys, why);
    const char *text = "";
    bool valid = body && field_text(body, "name", &text, why) &&
                 words_clean_name(text, name, why);
    value_free(body);
    return valid;
}

static void write_player(struct job *job, const char *token) {
    pz_write_object(&job->json);
    pz_put_hex(&job->json, "id", job->player.id, sizeof job->player.id);
    pz_put_string(&job->json, "name", job->player.name);
    if (token)
        pz_put_string(&job->json, "token", token);
    pz_write_end(&job->json);
}

static store_status add_player(struct job *job, store *db) {
    return store_add_player(db, &job->player, job->token_hash.bytes);
}

static void reply_created(struct job *job) {
    job_reply(job, 201);
}

void api_add_player(http_request *request) {
    store_player player = {0};
    refusal why;
    if (!read_name(request, player.name, &why)) {
        reply_refusal(request, &why);
        return;
    }
    struct job *job =
        request_within_rate(request, RATE_NEW_PLAYERS) ? job_create(request, sizeof *job) : NULL;
    if (!job)
        return;
    uint8_t secret[TOKEN_BYTES];
    char token[TOKEN_SIZE];
    system_draw(NULL, secret, sizeof secret);
    system_draw(NULL, player.id, sizeof player.id);
    pz_hex_format(token, secret, sizeof secret);
    job->player = player;
    job->token_hash = hash_token(token);
    write_player(job, token);
    job_write(job, add_player, reply_created);
}

static void reply_player(struct job *job) {
    write_player(job, NULL);
    job_reply_ok(job);
}

void api_get_player(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, NULL, reply_player);
}

static store_status rename_player(struct job *job, store *db) {
    return store_rename_player(db, &job->player);
}

static void read_new_name(struct job *job) {
    refusal why;
    if (read_name(job->request, job->player.name, &why))
        job_write(job, rename_player, reply_player);
    else
        job_refuse(job, why.code, why.reason.message);
}

void api_rename_player(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, NULL, read_new_name);
}
