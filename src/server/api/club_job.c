#include "server/api/club_job.h"

#include "lib/base/text.h"
#include "server/node/notices.h"
#include "store/backend/sql.h"

/* Reads the part of the path that follows `slashes` slashes. */
static void read_path_id(const char *path, int slashes, uint8_t id[STORE_ID_SIZE]) {
    char text[2 * STORE_ID_SIZE + 1] = "";
    for (; slashes > 0 && *path; path++)
        slashes -= *path == '/';
    if (strcspn(path, "/") == sizeof text - 1)
        memcpy(text, path, sizeof text - 1);
    if (!pz_hex_parse(text, id, STORE_ID_SIZE))
        memset(id, 0, STORE_ID_SIZE);
}

void *club_job_create(http_request *request, size_t size) {
    club_job *club = job_create_for_player(request, size);
    if (club) {
        read_path_id(http_path(request), 3, club->club);
        read_path_id(http_path(request), 5, club->target);
    }
    return club;
}

store_status club_job_refuse(club_job *club, refusal_code code, const char *message) {
    refusal why; /* `message` may be the job's own */
    refusal_set(&why, code, "%s", message);
    club->why = why;
    club->refused = true;
    return STORE_NOT_FOUND;
}

bool club_job_read_text(club_job *club, const char *key, char text[CLUB_JOB_TEXT_SIZE]) {
    const char *const keys[] = {key, NULL};
    const char *found = NULL;
    refusal *why = &club->why;
    value *body = request_body(club->job.request, keys, why);
    bool valid =
        body && field_text(body, key, &found, why) &&
        (found || refuse(why, BAD_ARGUMENT, "%s is missing", key)) &&
        (strlen(found) < CLUB_JOB_TEXT_SIZE || refuse(why, BAD_ARGUMENT, "%s is too long", key));
    if (valid)
        pz_text_copy(text, CLUB_JOB_TEXT_SIZE, found);
    value_free(body);
    club->refused = !valid;
    return valid;
}

store_status club_job_require(club_job *club, store *db, store_club_role least) {
    if (!store_find_club_role(db, club->club, club->job.player.id, &club->role))
        return STORE_FAILED;
    if (club->role >= least)
        return STORE_OK;
    if (club->role < STORE_CLUB_MEMBER)
        return club_job_refuse(club, NOT_FOUND, NO_SUCH_CLUB);
    return club_job_refuse(club, FORBIDDEN,
                           least == STORE_CLUB_OWNER ? "only the club's owner may do that"
                                                     : "only an admin of the club may do that");
}

static store_status check_and_work(struct job *job, store *db) {
    club_job *club = (club_job *)job;
    store_status status = club_job_require(club, db, club->least);
    if (status != STORE_OK)
        return status;
    return club->refused ? STORE_NOT_FOUND : club->work(job, db);
}

void club_job_read(club_job *club, store_club_role least, job_work *work, job_finish *finish) {
    club->least = least;
    club->work = work;
    job_read(&club->job, check_and_work, finish);
}

/* The player may have been forgotten since their token was looked up. */
static store_status change(store *db, void *context) {
    struct job *job = context;
    store_status status = store_find_player(db, job->token_hash.bytes, &job->player);
    job->unknown_token = status == STORE_NOT_FOUND;
    return status == STORE_OK ? check_and_work(job, db) : status;
}

static store_status change_and_spread(struct job *job, store *db) {
    store_status status = store_transact(db, change, job);
    if (status == STORE_OK)
        notices_catch_up(job->shard->server->notices, db);
    return status;
}

void club_job_write(club_job *club, store_club_role least, job_work *work, job_finish *finish) {
    club->least = least;
    club->work = work;
    if (request_within_rate(club->job.request, RATE_CLUB_CHANGES))
        job_write(&club->job, change_and_spread, finish);
    else
        job_end(&club->job);
}

bool club_job_end_if_refused(struct job *job) {
    const club_job *club = (club_job *)job;
    if (!club->refused)
        return false;
    job_refuse(job, club->why.code, club->why.reason.message);
    return true;
}

void club_job_reply(struct job *job) {
    if (club_job_end_if_refused(job))
        return;
    if (job->body.length == 0) {
        pz_write_object(&job->json);
        pz_write_end(&job->json);
    }
    job_reply_ok(job);
}

const char *club_role_name(store_club_role role) {
    return role == STORE_CLUB_OWNER ? "owner" : role == STORE_CLUB_ADMIN ? "admin" : "member";
}
