/* Finding tables: the lobby, a player's own, and one by its code. */
#include "server/api/api.h"
#include "server/http/job.h"

enum { LOBBY_PAGE = 50, OWN_TABLES_MAX = 50 };

typedef struct lookup_job {
    struct job job;
    int64_t key; /* a cursor or a code */
} lookup_job;

static store_status list_tables(struct job *job, store *db) {
    int64_t next = 0;
    pz_write_object(&job->json);
    pz_put_array(&job->json, "tables");
    store_status status =
        store_list_tables(db, ((lookup_job *)job)->key, LOBBY_PAGE, job_add_json, job, &next);
    job_end_page(job, next);
    return status;
}

void api_list_tables(http_request *request) {
    int64_t cursor;
    lookup_job *lookup =
        request_cursor(request, &cursor) ? job_create_for_public(request, sizeof *lookup) : NULL;
    if (!lookup)
        return;
    lookup->key = cursor;
    job_read(&lookup->job, list_tables, job_reply_ok);
}

static void add_own_table(void *context, store_bytes summary, bool sits) {
    struct job *job = context;
    job_open_json(job, summary);
    pz_put_bool(&job->json, "youSit", sits);
    pz_write_end(&job->json);
}

static store_status list_own_tables(struct job *job, store *db) {
    pz_write_object(&job->json);
    pz_put_array(&job->json, "tables");
    store_status status =
        store_list_own_tables(db, job->player.id, OWN_TABLES_MAX, add_own_table, job);
    pz_write_end(&job->json);
    pz_write_end(&job->json);
    return status;
}

void api_list_own_tables(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, list_own_tables, job_reply_ok);
}

/* All that is told to someone who may not enter. */
static void write_door(struct job *job, store_bytes summary) {
    value *whole = value_read_json(summary.data, summary.length, NULL);
    const char *code = "";
    bool has_password = false;
    bool locked = false;
    refusal why;
    job->body.failed |= !whole || !field_text(whole, "code", &code, &why) ||
                        !field_flag(whole, "hasPassword", &has_password, &why) ||
                        !field_flag(whole, "locked", &locked, &why);
    pz_write_object(&job->json);
    pz_put_string(&job->json, "code", code);
    pz_put_bool(&job->json, "hasPassword", has_password);
    pz_put_bool(&job->json, "locked", locked);
    pz_write_end(&job->json);
    value_free(whole);
}

static void write_table(void *job, store_bytes summary, bool may_enter) {
    if (may_enter)
        job_add_json(job, summary);
    else
        write_door(job, summary);
}

static store_status find_table(struct job *job, store *db) {
    return store_find_table(db, (uint32_t)((lookup_job *)job)->key, job_asker(job), write_table,
                            job);
}

/* With no wrong guesses left, a right one is refused too: otherwise guessing would still work. */
static void reply_table(struct job *job) {
    address_rates *rates = job->shard->server->rates;
    if (job->status == STORE_OK && address_rates_left(rates, RATE_WRONG_GUESSES, job->request))
        job_reply_ok(job);
    else if (request_within_rate(job->request, RATE_WRONG_GUESSES))
        job_refuse(job, NOT_FOUND, "no table has that code");
    else
        job_end(job);
}

void api_get_table(http_request *request) {
    char code[8];
    bool fits = request_path_part(request, "/api/tables/", code, sizeof code);
    lookup_job *lookup = job_create_for_anyone(request, sizeof *lookup);
    if (!lookup)
        return;
    lookup->key = fits ? parse_table_code(code) : 0;
    job_read(&lookup->job, find_table, reply_table);
}
