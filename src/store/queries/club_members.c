#include "store/queries/club_members.h"

#include "store/queries/readers.h"

bool store_find_club_role(store *db, const uint8_t club[STORE_ID_SIZE],
                          const uint8_t player[STORE_ID_SIZE], store_club_role *role) {
    int64_t found = STORE_CLUB_STRANGER;
    bool ok =
        store_query_integer(db, "SELECT role FROM club_members WHERE club = $1 AND player = $2",
                            SQL_WITH(sql_id(club), sql_id(player)), &found);
    *role = (store_club_role)found;
    return ok;
}
