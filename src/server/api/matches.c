/* A match's score sheet. */
#include "server/api/api.h"
#include "server/http/job.h"
#include "table/ledger.h"

/* With ten seats, a full ledger and the longest names, a page still fits REPLY_BYTES_MAX. */
enum { SHEET_PAGE = 100 };

typedef struct sheet_job {
    struct job job;
    uint8_t id[STORE_ID_SIZE];
    int64_t cursor;
    bool forbidden;
} sheet_job;

static void add_standing(void *json, const store_standing *standing) {
    pz_write_object(json);
    pz_put_hex(json, "id", standing->id, STORE_ID_SIZE);
    pz_put_string(json, "name", standing->name);
    pz_put_bool(json, "bot", standing->bot);
    pz_put_int(json, "score", standing->score);
    pz_put_int(json, "hands", standing->hands);
    pz_write_end(json);
}

/* A hand that ends meanwhile is left out, so that the sheet adds up to the standings. */
static store_status write_sheet(struct job *job, store *db) {
    sheet_job *sheet = (sheet_job *)job;
    bool allowed;
    store_status status = store_may_see_match(db, sheet->id, job_asker(job), &allowed);
    sheet->forbidden = status == STORE_OK && !allowed;
    int64_t hands = 0;
    int64_t next = 0;
    pz_write_object(&job->json);
    pz_put_array(&job->json, "standings");
    if (allowed)
        status = store_list_standings(db, sheet->id, LEDGER_MAX, add_standing, &job->json, &hands);
    pz_write_end(&job->json);
    pz_put_array(&job->json, "hands");
    if (allowed && status == STORE_OK)
        status = store_list_match(db, sheet->id, hands, sheet->cursor, SHEET_PAGE, job_add_json,
                                  job, &next);
    job_end_page(job, next);
    return status;
}

static void reply_sheet(struct job *job) {
    if (((sheet_job *)job)->forbidden)
        job_refuse(job, FORBIDDEN,
                   "a score sheet is for those who played in the match or may enter its table");
    else
        job_reply_ok(job);
}

void api_get_match(http_request *request) {
    uint8_t id[STORE_ID_SIZE];
    int64_t cursor;
    if (!request_id(request, "/api/matches/", id) || !request_cursor(request, &cursor))
        return;
    sheet_job *sheet = job_create_for_anyone(request, sizeof *sheet);
    if (!sheet)
        return;
    memcpy(sheet->id, id, sizeof id);
    sheet->cursor = cursor;
    job_read(&sheet->job, write_sheet, reply_sheet);
}
