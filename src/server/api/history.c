/* What a player has played. */
#include "server/api/api.h"
#include "server/http/job.h"
#include "table/views.h"

enum { HISTORY_PAGE = 30 };

typedef struct history_job {
    struct job job;
    int64_t cursor;
} history_job;

static void add_history_item(void *context, const store_history_row *row) {
    struct job *job = context;
    job_open_json(job, row->summary);
    pz_put_hex(&job->json, "matchId", row->match_id, STORE_ID_SIZE);
    pz_put_int(&job->json, "seat", row->seat);
    pz_put_string(&job->json, "role", row->role);
    pz_write_end(&job->json);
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
    view_put_form(stats->game, json);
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
