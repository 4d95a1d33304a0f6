/* How someone comes by a token: as a new player, or by the operator's relink. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/http/cookie.h"
#include "server/http/job.h"
#include "server/node/system.h"
#include "table/views.h"

typedef struct token_job {
    struct job job;
    store_key key;
    char token[TOKEN_SIZE];
} token_job;

/* Text that is no key becomes one that nothing has. */
static store_key parse_key(const char *text) {
    store_key key = {.length = strlen(text) / 2};
    if (key.length > sizeof key.bytes || !pz_hex_parse(text, key.bytes, key.length))
        key.length = 0;
    memcpy(key.hash, fair_sha256(key.bytes, key.length).bytes, sizeof key.hash);
    return key;
}

static void draw_token(token_job *entry) {
    uint8_t secret[TOKEN_BYTES];
    system_draw(NULL, secret, sizeof secret);
    pz_hex_format(entry->token, secret, sizeof secret);
    entry->job.token_hash = hash_token(entry->token);
}

static void reply_player(struct job *job, int status) {
    const char *token = ((token_job *)job)->token;
    pz_write_object(&job->json);
    pz_put_hex(&job->json, "id", job->player.id, sizeof job->player.id);
    pz_put_string(&job->json, "name", job->player.name);
    view_put_avatar(job->player.avatar, &job->json);
    if (token[0])
        pz_put_string(&job->json, "token", token);
    pz_write_end(&job->json);
    job_reply(job, status);
}

/* Keys are too long to be guessed, so wrong ones are slowed down without blocking a right one. */
static void refuse_wrong_key(struct job *job, refusal_code code, const char *message) {
    if (request_within_rate(job->request, RATE_WRONG_GUESSES))
        job_refuse(job, code, message);
    else
        job_end(job);
}

/* New players */

static void refuse_invite(struct job *job) {
    refuse_wrong_key(job, INVITE_NEEDED, "that invite is unknown, used or out of date");
}

static store_status add_player(struct job *job, store *db) {
    if (!job->shard->server->config->invited_only)
        return store_add_player(db, &job->player, job->token_hash.bytes);
    return store_add_invited_player(db, &((token_job *)job)->key, &job->player,
                                    job->token_hash.bytes);
}

static void reply_created(struct job *job) {
    if (job->status == STORE_OK)
        reply_player(job, 201);
    else
        refuse_invite(job);
}

static void admit(struct job *job) {
    if (job->status != STORE_OK) {
        refuse_invite(job);
    } else if (request_within_rate(job->request, RATE_NEW_PLAYERS)) {
        system_draw(NULL, job->player.id, sizeof job->player.id);
        draw_token((token_job *)job);
        job_write(job, add_player, reply_created);
    } else {
        job_end(job);
    }
}

static store_status find_invite(struct job *job, store *db) {
    return store_find_invite(db, &((token_job *)job)->key);
}

static bool read_newcomer(token_job *entry, refusal *why) {
    static const char *const keys[] = {"name", "avatar", "invite", NULL};
    value *body = request_body(entry->job.request, keys, why);
    const char *name = "";
    const char *invite = "";
    int avatar = 0;
    bool valid = body && field_text(body, "name", &name, why) &&
                 words_clean_name(name, entry->job.player.name, why) &&
                 field_int(body, "avatar", 1, AVATARS, &avatar, why) &&
                 field_text(body, "invite", &invite, why);
    if (valid && !invite[0] && entry->job.shard->server->config->invited_only)
        valid = refuse(why, INVITE_NEEDED, "this server is by invitation: send an invite");
    entry->job.player.avatar = (uint8_t)avatar;
    entry->key = parse_key(invite);
    value_free(body);
    return valid;
}

void api_add_player(http_request *request) {
    token_job *entry = job_create(request, sizeof *entry);
    refusal why;
    if (!entry)
        return;
    if (!read_newcomer(entry, &why))
        job_refuse(&entry->job, why.code, why.reason.message);
    else if (entry->job.shard->server->config->invited_only)
        job_read(&entry->job, find_invite, admit);
    else
        admit(&entry->job);
}

/* Relinks */

static void reply_relink(struct job *job) {
    if (job->status == STORE_OK)
        reply_player(job, 200);
    else
        refuse_wrong_key(job, NOT_FOUND, "that key is unknown, used or out of date");
}

static store_status find_relink(struct job *job, store *db) {
    return store_find_relink(db, &((token_job *)job)->key, &job->player);
}

static void look_up_relink(http_request *request, job_finish *finish) {
    static const char *const keys[] = {"key", NULL};
    refusal why;
    value *body = request_body(request, keys, &why);
    const char *text = "";
    bool valid = body && field_text(body, "key", &text, &why) &&
                 (text[0] || refuse(&why, BAD_ARGUMENT, "key is missing"));
    store_key key = parse_key(text);
    value_free(body);
    if (!valid) {
        reply_refusal(request, &why);
        return;
    }
    token_job *entry = job_create(request, sizeof *entry);
    if (!entry)
        return;
    entry->key = key;
    job_read(&entry->job, find_relink, finish);
}

void api_check_relink(http_request *request) {
    look_up_relink(request, reply_relink);
}

static store_status use_relink(struct job *job, store *db) {
    return store_use_relink(db, &((token_job *)job)->key, job->token_hash.bytes);
}

static void give_token(struct job *job) {
    if (job->status != STORE_OK) {
        reply_relink(job);
        return;
    }
    draw_token((token_job *)job);
    job_write(job, use_relink, reply_relink);
}

void api_use_relink(http_request *request) {
    look_up_relink(request, give_token);
}
