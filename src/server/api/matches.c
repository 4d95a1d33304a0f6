/* A match's score sheet, and the matches of a club. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/api/club_job.h"
#include "table/ledger.h"
#include "table/views.h"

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
    view_put_avatar(standing->avatar, json);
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

enum { MATCHES_PAGE = 20 };

typedef struct matches_job {
    club_job club;
    int64_t cursor;
    bool counted;
} matches_job;

static store_status write_club_match(pz_writer *json, store *db, const store_club_match *match) {
    int64_t hands;
    pz_write_object(json);
    pz_put_hex(json, "id", match->id, STORE_ID_SIZE);
    view_put_form(match->game, json);
    pz_put_int(json, "startedAt", match->first_at_ms);
    pz_put_int(json, "finishedAt", match->last_at_ms);
    pz_put_bool(json, "counted", match->counted);
    pz_put_array(json, "standings");
    store_status status =
        store_list_standings(db, match->id, LEDGER_MAX, add_standing, json, &hands);
    pz_write_end(json);
    pz_put_int(json, "hands", hands);
    pz_write_end(json);
    return status;
}

static store_status list_club_matches(struct job *job, store *db) {
    const matches_job *list = (matches_job *)job;
    store_club_match matches[MATCHES_PAGE + 1];
    size_t count;
    store_status status = store_list_club_matches(db, list->club.club, list->cursor, matches,
                                                  PZ_COUNT(matches), &count);
    pz_write_object(&job->json);
    pz_put_array(&job->json, "matches");
    size_t shown = 0;
    /* A page of very long ledgers ends early, while there is room for any one more. */
    while (status == STORE_OK && shown < count && shown < MATCHES_PAGE &&
           job->body.length < REPLY_BYTES_MAX / 2)
        status = write_club_match(&job->json, db, &matches[shown++]);
    job_end_page(job, shown < count ? matches[shown].cursor : 0);
    return status;
}

void api_list_club_matches(http_request *request) {
    matches_job *list = club_job_create(request, sizeof *list);
    if (!list)
        return;
    const char *cursor = http_query(request, "cursor");
    if (cursor && cursor[0] && !pz_parse_int(cursor, 1, INT64_MAX, &list->cursor))
        club_job_refuse(&list->club, BAD_ARGUMENT, "cursor must be the `next` of an earlier page");
    club_job_read(&list->club, STORE_CLUB_MEMBER, list_club_matches, club_job_reply);
}

static store_status count_match(struct job *job, store *db) {
    matches_job *change = (matches_job *)job;
    club_job *club = &change->club;
    store_status status = store_count_club_match(db, club->club, club->target, change->counted);
    return status == STORE_NOT_FOUND
               ? club_job_refuse(club, NOT_FOUND, "the club has no match with that ID")
               : status;
}

void api_count_club_match(http_request *request) {
    static const char *const keys[] = {"counted", NULL};
    matches_job *change = club_job_create(request, sizeof *change);
    if (!change)
        return;
    /* Only a flag that was given makes these two agree. */
    bool given = true;
    refusal why;
    value *body = request_body(request, keys, &why);
    if (!body || !field_flag(body, "counted", &change->counted, &why) ||
        !field_flag(body, "counted", &given, &why))
        club_job_refuse(&change->club, why.code, why.reason.message);
    else if (given != change->counted)
        club_job_refuse(&change->club, BAD_ARGUMENT, "counted must be true or false");
    value_free(body);
    club_job_write(&change->club, STORE_CLUB_ADMIN, count_match, club_job_reply);
}
