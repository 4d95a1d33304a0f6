/* A request about the club whose ID follows /api/clubs/ in its path. */
#ifndef SERVER_API_CLUB_JOB_H
#define SERVER_API_CLUB_JOB_H

#include "server/http/job.h"

#define NO_SUCH_CLUB "you are in no club with that ID"

enum { CLUB_JOB_TEXT_SIZE = 1024 };

/* A route puts this first in its struct. */
typedef struct club_job {
    struct job job;
    uint8_t club[STORE_ID_SIZE];
    /* The player or match in /api/clubs/ID/KIND/TARGET. Zeros, which name nothing, if no ID. */
    uint8_t target[STORE_ID_SIZE];
    store_club_role role; /* of the job's player, once the work has begun */
    store_club_role least;
    job_work *work;
    bool refused;
    refusal why;
} club_job;

/* As job_create_for_player. */
void *club_job_create(http_request *request, size_t size);

/* These do the work only if the player has at least that role, and otherwise refuse: a member as
 * `forbidden`, and anyone else as if there were no such club. A write and its check are one
 * transaction, and this node's tables hear its notices before it is finished. */
void club_job_read(club_job *club, store_club_role least, job_work *work, job_finish *finish);
void club_job_write(club_job *club, store_club_role least, job_work *work, job_finish *finish);

/* The check by itself, for the work of a job that is run in another way. */
store_status club_job_require(club_job *club, store *db, store_club_role least);

/* Reads a body whose one field is the text `key`. If it is not that, the job is refused. */
bool club_job_read_text(club_job *club, const char *key, char text[CLUB_JOB_TEXT_SIZE]);

/* For `return club_job_refuse(...)` in the work, whose changes are then undone. Called before the
 * job is run, as for a bad body, it stands in for the work, so that outsiders still learn nothing.
 */
store_status club_job_refuse(club_job *club, refusal_code code, const char *message);

/* Ends the job and returns true if it was refused. A finish other than club_job_reply begins so. */
bool club_job_end_if_refused(struct job *job);
/* A finish: 200 with the job's body, or with {} if that is empty; or else the refusal. */
void club_job_reply(struct job *job);

/* Of a member, an admin or the owner. */
const char *club_role_name(store_club_role role);

#endif
