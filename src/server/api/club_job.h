/* A request about the club whose ID follows /api/clubs/ in its path. */
#ifndef SERVER_API_CLUB_JOB_H
#define SERVER_API_CLUB_JOB_H

#include "server/http/job.h"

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

/* For `return club_job_refuse(...)` in the work, whose changes are then undone. Called before the
 * job is run, as for a bad body, it stands in for the work, so that outsiders still learn nothing.
 */
store_status club_job_refuse(club_job *club, refusal_code code, const char *message);

/* Ends the job and returns true if it was refused. A finish other than club_job_reply begins so. */
bool club_job_end_if_refused(struct job *job);
/* A finish: 200 with the job's body, or with {} if that is empty; or else the refusal. */
void club_job_reply(struct job *job);

#endif
