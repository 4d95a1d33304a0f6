/* Roles in a club, leaving and removing, and merging two lines. Asking for what is so already
 * succeeds and changes nothing, so a second tap is harmless. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/api/club_job.h"
#include "server/api/club_limits.h"

typedef struct member_job {
    club_job club;
    store_club_role new_role;
    uint8_t from[STORE_ID_SIZE];
} member_job;

static store_status refuse_stranger(club_job *club) {
    return club_job_refuse(club, NOT_FOUND, "no member of the club has that ID");
}

static store_status refuse_ownerless(club_job *club) {
    return club_job_refuse(club, FORBIDDEN,
                           "a club needs its owner: hand it over first, or delete it");
}

static store_status set_role(const club_job *club, store *db, const uint8_t *player,
                             store_club_role role) {
    return store_set_club_role(db, club->club, player, role) ? STORE_OK : STORE_FAILED;
}

/* Roles */

static store_status let_back(club_job *club, store *db) {
    store_status status = store_has_player(db, club->target);
    if (status != STORE_OK)
        return status == STORE_NOT_FOUND ? refuse_stranger(club) : status;
    return club_admit(club, db, club->target);
}

static store_status change_role(struct job *job, store *db) {
    club_job *club = (club_job *)job;
    store_club_role wanted = ((member_job *)job)->new_role;
    store_club_role role;
    if (!store_find_club_role(db, club->club, club->target, &role))
        return STORE_FAILED;
    if (role == wanted)
        return STORE_OK;
    if (role == STORE_CLUB_REMOVED && wanted == STORE_CLUB_MEMBER)
        return let_back(club, db);
    if (role < STORE_CLUB_MEMBER)
        return refuse_stranger(club);
    if (club->role != STORE_CLUB_OWNER)
        return club_job_refuse(club, FORBIDDEN, "only the club's owner may change roles");
    if (role == STORE_CLUB_OWNER)
        return refuse_ownerless(club);
    if (wanted == STORE_CLUB_OWNER &&
        set_role(club, db, job->player.id, STORE_CLUB_ADMIN) != STORE_OK)
        return STORE_FAILED;
    return set_role(club, db, club->target, wanted);
}

static void read_role(member_job *member) {
    char text[CLUB_JOB_TEXT_SIZE];
    if (!club_job_read_text(&member->club, "role", text))
        return;
    for (store_club_role role = STORE_CLUB_MEMBER; role <= STORE_CLUB_OWNER; role++)
        if (strcmp(text, club_role_name(role)) == 0)
            member->new_role = role;
    if (member->new_role == STORE_CLUB_STRANGER)
        club_job_refuse(&member->club, BAD_ARGUMENT, "role must be owner, admin or member");
}

void api_set_club_role(http_request *request) {
    member_job *member = club_job_create(request, sizeof *member);
    if (!member)
        return;
    read_role(member);
    club_job_write(&member->club, STORE_CLUB_ADMIN, change_role, club_job_reply);
}

/* Going */

static store_status require_power_over(club_job *club, store *db, const uint8_t *player) {
    store_club_role role;
    if (!store_find_club_role(db, club->club, player, &role))
        return STORE_FAILED;
    if (role == STORE_CLUB_STRANGER)
        return refuse_stranger(club);
    if (role < club->role)
        return STORE_OK;
    if (role == STORE_CLUB_OWNER)
        return refuse_ownerless(club);
    return club_job_refuse(club, FORBIDDEN, "only the club's owner may do that to an admin");
}

/* Someone who has left can be removed too, or leaving would be a way to keep the invite. */
static store_status remove_member(struct job *job, store *db) {
    club_job *club = (club_job *)job;
    if (table_same_id(club->target, job->player.id))
        return club->role == STORE_CLUB_OWNER ? refuse_ownerless(club)
                                              : set_role(club, db, club->target, STORE_CLUB_LEFT);
    if (club->role < STORE_CLUB_ADMIN)
        return club_job_refuse(club, FORBIDDEN, "only an admin of the club may remove others");
    store_status status = require_power_over(club, db, club->target);
    return status == STORE_OK ? set_role(club, db, club->target, STORE_CLUB_REMOVED) : status;
}

void api_remove_club_member(http_request *request) {
    club_job *club = club_job_create(request, sizeof *club);
    if (club)
        club_job_write(club, STORE_CLUB_MEMBER, remove_member, club_job_reply);
}

/* Merging */

static store_status merge_lines(struct job *job, store *db) {
    club_job *club = (club_job *)job;
    const uint8_t *from = ((member_job *)job)->from;
    store_club_role role;
    if (!store_find_club_role(db, club->club, club->target, &role))
        return STORE_FAILED;
    if (role < STORE_CLUB_MEMBER)
        return refuse_stranger(club);
    if (table_same_id(from, club->target))
        return club_job_refuse(club, BAD_ARGUMENT, "from must be another player");
    store_status status = require_power_over(club, db, from);
    if (status != STORE_OK)
        return status;
    return store_merge_club_lines(db, club->club, from, club->target) ? STORE_OK : STORE_FAILED;
}

void api_merge_club_lines(http_request *request) {
    member_job *member = club_job_create(request, sizeof *member);
    if (!member)
        return;
    char text[CLUB_JOB_TEXT_SIZE];
    if (club_job_read_text(&member->club, "from", text) &&
        !pz_hex_parse(text, member->from, sizeof member->from))
        club_job_refuse(&member->club, BAD_ARGUMENT, "from must be a player's ID: 32 hex digits");
    club_job_write(&member->club, STORE_CLUB_ADMIN, merge_lines, club_job_reply);
}
