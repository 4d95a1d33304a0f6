/* Players, and what they have played. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/http/cookie.h"
#include "server/http/job.h"
#include "server/node/system.h"

enum { HISTORY_PAGE = 30 };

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

typedef struct history_job {
    struct job job;
    int64_t cursor;
} history_job;

/* The stored summary is an object, to which this player's part is added before its last brace. */
static void add_history_item(void *context, store_bytes summary, int seat, const char *role) {
    struct job *job = context;
    if (summary.length < 2)
        return;
    pz_write_encoded(&job->json, summary.data, summary.length - 1);
    pz_buffer_printf(&job->body, ",\"seat\":%d,\"role\":", seat);
    pz_writer role_writer;
    pz_writer_init(&role_writer, &job->body, PZ_JSON);
    pz_write_string(&role_writer, role);
    pz_buffer_append_byte(&job->body, '}');
}

static store_status list_history(struct job *job, store *db) {
    int64_t next = 0;
    pz_write_object(&job->json);
    pz_put_array(&job->json, "hands");
    store_status status = store_list_history(db, job->player.id, ((history_job *)job)->cursor,
                                             HISTORY_PAGE, add_history_item, job, &next);
    job_end_page(job, next);
    return status;
}

void api_list_history(http_request *request) {
    int64_t cursor;
    history_job *history =
        request_cursor(request, &cursor) ? job_create_for_player(request, sizeof *history) : NULL;
    if (!history)
        return;
    history->cursor = cursor;
    job_read(&history->job, list_history, job_reply_ok);
}

static void add_stats(void *json, const store_stats *stats) {
    pz_write_object(json);
    pz_put_string(json, "game", stats->game);
    pz_put_string(json, "role", stats->role);
    pz_put_int(json, "hands", stats->hands);
    pz_put_int(json, "wins", stats->wins);
    pz_put_int(json, "points", stats->points);
    pz_write_end(json);
}

static store_status list_stats(struct job *job, store *db) {
    pz_write_object(&job->json);
    pz_put_array(&job->json, "stats");
    store_status status = store_list_stats(db, job->player.id, add_stats, &job->json);
    pz_write_end(&job->json);
    pz_write_end(&job->json);
    return status;
}

void api_list_stats(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, list_stats, job_reply_ok);
}
