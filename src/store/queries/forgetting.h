/* Forgetting a player. Their token and name go at once. Their hands may be many, so the name is
 * erased from those in short steps, which any process may take and a restart does not lose. */
#ifndef STORE_QUERIES_FORGETTING_H
#define STORE_QUERIES_FORGETTING_H

#include "store/backend/types.h"

/* With a notice, by which live tables do their part. STORE_NOT_FOUND if there is no such player. */
store_status store_forget_player(store *db, const uint8_t id[STORE_ID_SIZE]);

/* The player for whom a step has been due the longest, or STORE_NOT_FOUND. */
store_status store_find_erasure(store *db, uint8_t id[STORE_ID_SIZE]);
/* Takes one step for that player; STORE_NOT_FOUND if none is due. More fall due within a minute,
 * for hands that end before their table has heard. store_scrub is to follow the last step. */
store_status store_erase_some(store *db, const uint8_t id[STORE_ID_SIZE]);

#endif
