/* Who is what in a club. */
#ifndef STORE_QUERIES_CLUB_MEMBERS_H
#define STORE_QUERIES_CLUB_MEMBERS_H

#include "store/backend/types.h"

/* Stored as numbers. From STORE_CLUB_MEMBER on, each has the rights of those before it. */
typedef enum store_club_role {
    STORE_CLUB_STRANGER = 0, /* has no row */
    STORE_CLUB_REMOVED = 1,  /* or merged; no invite brings them back */
    STORE_CLUB_LEFT = 2,
    STORE_CLUB_MEMBER = 3,
    STORE_CLUB_ADMIN = 4,
    STORE_CLUB_OWNER = 5,
} store_club_role;

/* Everyone is a stranger to a club that does not exist. */
bool store_find_club_role(store *db, const uint8_t club[STORE_ID_SIZE],
                          const uint8_t player[STORE_ID_SIZE], store_club_role *role);

#endif
