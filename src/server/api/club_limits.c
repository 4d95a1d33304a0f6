#include "server/api/club_limits.h"

static store_status refuse_at(club_job *club, int limit, const char *what) {
    refusal why;
    refusal_set(&why, LIMIT_REACHED, "the limit of %d %s is reached", limit, what);
    return club_job_refuse(club, why.code, why.reason.message);
}

store_status club_require_room(club_job *club, store *db, const uint8_t *player) {
    int64_t clubs = 0;
    if (!store_count_own_clubs(db, player, &clubs))
        return STORE_FAILED;
    return clubs < CLUBS_PER_PLAYER ? STORE_OK
                                    : refuse_at(club, CLUBS_PER_PLAYER, "clubs for one player");
}

store_status club_admit(club_job *club, store *db, const uint8_t *player) {
    int64_t members = 0;
    if (!store_count_club_members(db, club->club, &members))
        return STORE_FAILED;
    if (members >= CLUB_MEMBERS_MAX)
        return refuse_at(club, CLUB_MEMBERS_MAX, "members in one club");
    store_status status = club_require_room(club, db, player);
    if (status != STORE_OK)
        return status;
    return store_set_club_role(db, club->club, player, STORE_CLUB_MEMBER) ? STORE_OK : STORE_FAILED;
}

store_status club_require_room_for_table(club_job *club, store *db) {
    int64_t tables = 0;
    if (!store_count_club_tables(db, club->club, &tables))
        return STORE_FAILED;
    return tables < CLUB_TABLES_MAX ? STORE_OK
                                    : refuse_at(club, CLUB_TABLES_MAX, "open tables in one club");
}
