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
bool store_count_club_members(store *db, const uint8_t club[STORE_ID_SIZE], int64_t *count);

typedef struct store_member {
    const uint8_t *id;
    const char *name;
    uint8_t avatar;
    store_club_role role;
    const uint8_t *merged_into; /* or NULL */
} store_member;

typedef void store_member_visitor(void *context, const store_member *member);

/* The owner, the admins and then the rest, each in the order of joining. */
bool store_list_club_members(store *db, const uint8_t club[STORE_ID_SIZE],
                             store_member_visitor *visit, void *context);
/* Those who have left or were removed, the latest first, but for forgotten players. */
bool store_list_former_members(store *db, const uint8_t club[STORE_ID_SIZE], size_t limit,
                               store_member_visitor *visit, void *context);
/* The members without names, as they were at `*version` of the club. STORE_NOT_FOUND if there is no
 * such club. */
store_status store_read_roster(store *db, const uint8_t club[STORE_ID_SIZE],
                               store_member_visitor *visit, void *context, int64_t *version);

/* The changes are for store_transact, and check no rights. They write a notice where a table of the
 * club may have to act. */

/* Someone who becomes a member has their own line again. */
bool store_set_club_role(store *db, const uint8_t club[STORE_ID_SIZE],
                         const uint8_t player[STORE_ID_SIZE], store_club_role role);
/* Removes `from`, and gives their line, with any that were merged into it, to the member `into`. */
bool store_merge_club_lines(store *db, const uint8_t club[STORE_ID_SIZE],
                            const uint8_t from[STORE_ID_SIZE], const uint8_t into[STORE_ID_SIZE]);

#endif
