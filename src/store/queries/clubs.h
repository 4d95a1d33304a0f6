/* Clubs, and their live tables. */
#ifndef STORE_QUERIES_CLUBS_H
#define STORE_QUERIES_CLUBS_H

#include "store/queries/club_members.h"
#include "store/queries/lists.h"

enum { STORE_CLUB_INVITE_SIZE = 12 };

typedef struct store_club {
    uint8_t id[STORE_ID_SIZE];
    char name[STORE_NAME_MAX];
    uint8_t invite[STORE_CLUB_INVITE_SIZE];
} store_club;

store_status store_find_club(store *db, const uint8_t id[STORE_ID_SIZE], store_club *club);
/* Visits the options of the club's latest table. STORE_NOT_FOUND if it has had none. */
store_status store_find_usual_options(store *db, const uint8_t club[STORE_ID_SIZE],
                                      store_summary_visitor *visit, void *context);
bool store_set_usual_options(store *db, const uint8_t club[STORE_ID_SIZE], store_bytes json);

typedef void store_own_club_visitor(void *context, const store_club *club, store_club_role role);

/* Those of which the player is a member, oldest first. */
bool store_list_own_clubs(store *db, const uint8_t player[STORE_ID_SIZE],
                          store_own_club_visitor *visit, void *context);
bool store_count_own_clubs(store *db, const uint8_t player[STORE_ID_SIZE], int64_t *count);

/* Newest first. */
bool store_list_club_tables(store *db, const uint8_t club[STORE_ID_SIZE], size_t limit,
                            store_summary_visitor *visit, void *context);
bool store_count_club_tables(store *db, const uint8_t club[STORE_ID_SIZE], int64_t *count);
/* STORE_NOT_FOUND if there is no such table, or it is no club's. */
store_status store_find_club_of_table(store *db, uint32_t code, uint8_t club[STORE_ID_SIZE]);

/* The rest are for store_transact, and check no rights. */

bool store_add_club(store *db, const store_club *club, const uint8_t owner[STORE_ID_SIZE]);
/* Its name and invite key. */
bool store_update_club(store *db, const store_club *club);
/* Its tables close when they hear the notice. */
bool store_delete_club(store *db, const uint8_t club[STORE_ID_SIZE]);
/* A club that loses its owner so passes to its oldest admin, or else its oldest member. One that
 * has nobody left is deleted. */
bool store_leave_all_clubs(store *db, const uint8_t player[STORE_ID_SIZE]);

#endif
