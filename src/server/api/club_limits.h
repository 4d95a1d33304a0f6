/* How large a club may grow. With the longest names, all of it fits one answer. */
#ifndef SERVER_API_CLUB_LIMITS_H
#define SERVER_API_CLUB_LIMITS_H

#include "server/api/club_job.h"

enum {
    CLUBS_PER_PLAYER = 50,
    CLUB_MEMBERS_MAX = 500,
    CLUB_FORMER_SHOWN = 200,
    CLUB_TABLES_MAX = 40,
    /* Tables are added outside transactions, so nodes that add at once may each add the last. */
    CLUB_TABLES_SHOWN = CLUB_TABLES_MAX + 8,
};

/* These are for a job's work, and refuse it at a limit. */

/* Whether the player may be in one more club. */
store_status club_require_room(club_job *club, store *db, const uint8_t *player);
/* Makes the player a member of the job's club. */
store_status club_admit(club_job *club, store *db, const uint8_t *player);
store_status club_require_room_for_table(club_job *club, store *db);

#endif
