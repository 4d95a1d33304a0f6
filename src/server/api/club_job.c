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

static store_status check_and_work(struct job *job, store *db) {
    club_job *club = (club_job *)job;
    if (!store_find_club_role(db, club->club, job->player.id, &club->role))
        return STORE_FAILED;
    if (club->role < club->least && club->role < STORE_CLUB_MEMBER)
        return club_job_refuse(club, NOT_FOUND, "you are in no club with that ID");
    if (club->role < club->least)
        return club_job_refuse(club, FORBIDDEN,
                               club->least == STORE_CLUB_OWNER
                                   ? "only the club's owner may do that"
                                   : "only an admin of the club may do that");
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
    job_write(&club->job, change_and_spread, finish);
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
