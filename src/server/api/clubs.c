/* Clubs: making one, joining it, looking at it, and changing or deleting it. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/api/club_job.h"
#include "server/api/club_limits.h"
#include "server/node/system.h"
#include "table/views.h"

#include <openssl/crypto.h>

typedef struct details_job {
    club_job club;
    store_club given; /* what the request brings */
} details_job;

static void put_name(pz_writer *json, const store_club *club) {
    pz_put_hex(json, "id", club->id, sizeof club->id);
    pz_put_string(json, "name", club->name);
}

static void put_invite(pz_writer *json, const store_club *club) {
    pz_put_hex(json, "invite", club->invite, sizeof club->invite);
}

static void write_membership(void *json, const store_club *club, store_club_role role) {
    pz_write_object(json);
    put_name(json, club);
    pz_put_string(json, "role", club_role_name(role));
    pz_write_end(json);
}

static void read_name(details_job *details) {
    char text[CLUB_JOB_TEXT_SIZE];
    club_job *club = &details->club;
    if (club_job_read_text(club, "name", text))
        club->refused = !words_clean_name(text, details->given.name, &club->why);
}

/* Making and joining */

static store_status add_club(struct job *job, store *db) {
    details_job *details = (details_job *)job;
    store_club *made = &details->given;
    store_status status = club_require_room(&details->club, db, job->player.id);
    if (status != STORE_OK)
        return status;
    system_draw(NULL, made->id, sizeof made->id);
    system_draw(NULL, made->invite, sizeof made->invite);
    pz_write_object(&job->json);
    put_name(&job->json, made);
    put_invite(&job->json, made);
    pz_write_end(&job->json);
    return store_add_club(db, made, job->player.id) ? STORE_OK : STORE_FAILED;
}

static void reply_created(struct job *job) {
    if (!club_job_end_if_refused(job))
        job_reply(job, 201);
}

void api_add_club(http_request *request) {
    details_job *details = request_within_rate(request, RATE_NEW_CLUBS)
                               ? club_job_create(request, sizeof *details)
                               : NULL;
    if (!details)
        return;
    read_name(details);
    club_job_write(&details->club, STORE_CLUB_STRANGER, add_club, reply_created);
}

/* A member needs no invite, so the link that they first came by goes on working for them. */
static store_status join(struct job *job, store *db) {
    club_job *club = (club_job *)job;
    if (club->role == STORE_CLUB_REMOVED)
        return club_job_refuse(club, REMOVED,
                               "you were removed from this club; an admin can let you back");
    store_club found;
    store_status status = store_find_club(db, club->club, &found);
    if (status == STORE_FAILED)
        return status;
    if (status == STORE_OK && club->role >= STORE_CLUB_MEMBER) {
        write_membership(&job->json, &found, club->role);
        return STORE_OK;
    }
    if (status != STORE_OK ||
        CRYPTO_memcmp(found.invite, ((details_job *)job)->given.invite, sizeof found.invite) != 0)
        return club_job_refuse(club, NOT_FOUND, "no club has that ID and invite key");
    write_membership(&job->json, &found, STORE_CLUB_MEMBER);
    return club_admit(club, db, job->player.id);
}

void api_join_club(http_request *request) {
    details_job *details = club_job_create(request, sizeof *details);
    if (!details)
        return;
    char text[CLUB_JOB_TEXT_SIZE];
    uint8_t *invite = details->given.invite;
    /* Zeros are as wrong as any other key. */
    if (club_job_read_text(&details->club, "invite", text) &&
        !pz_hex_parse(text, invite, STORE_CLUB_INVITE_SIZE))
        memset(invite, 0, STORE_CLUB_INVITE_SIZE);
    club_job_write(&details->club, STORE_CLUB_STRANGER, join, club_job_reply);
}

/* Looking */

static store_status list_own_clubs(struct job *job, store *db) {
    pz_write_object(&job->json);
    pz_put_array(&job->json, "clubs");
    bool ok = store_list_own_clubs(db, job->player.id, write_membership, &job->json);
    pz_write_end(&job->json);
    pz_write_end(&job->json);
    return ok ? STORE_OK : STORE_FAILED;
}

void api_list_own_clubs(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof *job);
    if (job)
        job_read(job, list_own_clubs, job_reply_ok);
}

static void write_member(void *json, const store_member *member) {
    pz_write_object(json);
    pz_put_hex(json, "id", member->id, STORE_ID_SIZE);
    pz_put_string(json, "name", member->name);
    view_put_avatar(member->avatar, json);
    if (member->role >= STORE_CLUB_MEMBER)
        pz_put_string(json, "role", club_role_name(member->role));
    else
        pz_put_bool(json, "removed", member->role == STORE_CLUB_REMOVED);
    if (member->merged_into)
        pz_put_hex(json, "mergedInto", member->merged_into, STORE_ID_SIZE);
    pz_write_end(json);
}

static bool put_people(club_job *club, store *db) {
    pz_writer *json = &club->job.json;
    pz_put_array(json, "members");
    bool ok = store_list_club_members(db, club->club, write_member, json);
    pz_write_end(json);
    pz_put_array(json, "former");
    if (ok && club->role >= STORE_CLUB_ADMIN)
        ok = store_list_former_members(db, club->club, CLUB_FORMER_SHOWN, write_member, json);
    pz_write_end(json);
    return ok;
}

static bool put_tables(club_job *club, store *db) {
    struct job *job = &club->job;
    pz_write_key(&job->json, "usual");
    store_status status = store_find_usual_options(db, club->club, job_add_json, job);
    if (status != STORE_OK)
        pz_write_null(&job->json);
    pz_put_array(&job->json, "tables");
    bool ok = status != STORE_FAILED &&
              store_list_club_tables(db, club->club, CLUB_TABLES_SHOWN, job_add_json, job);
    pz_write_end(&job->json);
    return ok;
}

static store_status write_club(struct job *job, store *db) {
    club_job *club = (club_job *)job;
    store_club found;
    store_status status = store_find_club(db, club->club, &found);
    if (status != STORE_OK)
        return status == STORE_NOT_FOUND ? club_job_refuse(club, NOT_FOUND, NO_SUCH_CLUB) : status;
    pz_write_object(&job->json);
    put_name(&job->json, &found);
    put_invite(&job->json, &found);
    pz_put_string(&job->json, "role", club_role_name(club->role));
    bool ok = put_people(club, db) && put_tables(club, db);
    pz_write_end(&job->json);
    return ok ? STORE_OK : STORE_FAILED;
}

void api_get_club(http_request *request) {
    club_job *club = club_job_create(request, sizeof *club);
    if (club)
        club_job_read(club, STORE_CLUB_MEMBER, write_club, club_job_reply);
}

/* Changing */

static store_status rename_club(struct job *job, store *db) {
    const details_job *details = (details_job *)job;
    store_club changed;
    if (store_find_club(db, details->club.club, &changed) != STORE_OK)
        return STORE_FAILED;
    memcpy(changed.name, details->given.name, sizeof changed.name);
    pz_write_object(&job->json);
    put_name(&job->json, &changed);
    pz_write_end(&job->json);
    return store_update_club(db, &changed) ? STORE_OK : STORE_FAILED;
}

void api_rename_club(http_request *request) {
    details_job *details = club_job_create(request, sizeof *details);
    if (!details)
        return;
    read_name(details);
    club_job_write(&details->club, STORE_CLUB_ADMIN, rename_club, club_job_reply);
}

static store_status renew_invite(struct job *job, store *db) {
    store_club changed;
    if (store_find_club(db, ((club_job *)job)->club, &changed) != STORE_OK)
        return STORE_FAILED;
    system_draw(NULL, changed.invite, sizeof changed.invite);
    pz_write_object(&job->json);
    put_invite(&job->json, &changed);
    pz_write_end(&job->json);
    return store_update_club(db, &changed) ? STORE_OK : STORE_FAILED;
}

void api_renew_club_invite(http_request *request) {
    club_job *club = club_job_create(request, sizeof *club);
    if (club)
        club_job_write(club, STORE_CLUB_ADMIN, renew_invite, club_job_reply);
}

static store_status delete_club(struct job *job, store *db) {
    return store_delete_club(db, ((club_job *)job)->club) ? STORE_OK : STORE_FAILED;
}

void api_delete_club(http_request *request) {
    club_job *club = club_job_create(request, sizeof *club);
    if (club)
        club_job_write(club, STORE_CLUB_OWNER, delete_club, club_job_reply);
}
