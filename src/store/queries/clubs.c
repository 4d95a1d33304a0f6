#include "store/queries/clubs.h"

#include "lib/base/text.h"
#include "store/backend/clock.h"
#include "store/queries/notices.h"
#include "store/queries/readers.h"

_Static_assert(STORE_CLUB_INVITE_SIZE == 12, "as in the SQL");
#define WELL_FORMED " AND length(id) = 16 AND length(invite) = 12"

static void read_club(void *context, const sql_value *columns) {
    store_club *club = context;
    memcpy(club->id, columns[0].bytes.data, sizeof club->id);
    pz_text_copy(club->name, sizeof club->name, columns[1].bytes.data);
    memcpy(club->invite, columns[2].bytes.data, sizeof club->invite);
}

store_status store_find_club(store *db, const uint8_t id[STORE_ID_SIZE], store_club *club) {
    return store_find(db, "SELECT id, name, invite FROM clubs WHERE id = $1" WELL_FORMED,
                      SQL_WITH(sql_id(id)), "btb", read_club, club);
}

store_status store_find_usual_options(store *db, const uint8_t club[STORE_ID_SIZE],
                                      store_summary_visitor *visit, void *context) {
    return store_find(db, "SELECT usual FROM clubs WHERE id = $1 AND usual IS NOT NULL",
                      SQL_WITH(sql_id(club)), "b", store_read_summary,
                      &(summary_reader){visit, context});
}

bool store_set_usual_options(store *db, const uint8_t club[STORE_ID_SIZE], store_bytes json) {
    return store_run(db, "UPDATE clubs SET usual = $2 WHERE id = $1",
                     SQL_WITH(sql_id(club), sql_bytes(json)));
}

typedef struct own_club_reader {
    store_own_club_visitor *visit;
    void *context;
} own_club_reader;

static void read_own_club(void *context, const sql_value *columns) {
    const own_club_reader *reader = context;
    store_club club;
    read_club(&club, columns);
    reader->visit(reader->context, &club, (store_club_role)columns[3].integer);
}

bool store_list_own_clubs(store *db, const uint8_t player[STORE_ID_SIZE],
                          store_own_club_visitor *visit, void *context) {
    return store_query(db,
                       "SELECT id, name, invite, role FROM club_members JOIN clubs ON id = club"
                       " WHERE player = $1 AND role >= 3" WELL_FORMED " ORDER BY made_at_ms, id",
                       SQL_WITH(sql_id(player)), "btbi", read_own_club,
                       &(own_club_reader){visit, context});
}

bool store_count_own_clubs(store *db, const uint8_t player[STORE_ID_SIZE], int64_t *count) {
    return store_query_integer(db,
                               "SELECT count(*) FROM club_members WHERE player = $1 AND role >= 3",
                               SQL_WITH(sql_id(player)), count);
}

bool store_list_club_tables(store *db, const uint8_t club[STORE_ID_SIZE], size_t limit,
                            store_summary_visitor *visit, void *context) {
    return store_query(db,
                       "SELECT summary FROM live_tables WHERE club = $1"
                       " ORDER BY number DESC LIMIT $2",
                       SQL_WITH(sql_id(club), sql_integer((int64_t)limit)), "b", store_read_summary,
                       &(summary_reader){visit, context});
}

bool store_count_club_tables(store *db, const uint8_t club[STORE_ID_SIZE], int64_t *count) {
    return store_query_integer(db, "SELECT count(*) FROM live_tables WHERE club = $1",
                               SQL_WITH(sql_id(club)), count);
}

store_status store_find_club_of_table(store *db, uint32_t code, uint8_t club[STORE_ID_SIZE]) {
    return store_find(db, "SELECT club FROM live_tables WHERE code = $1 AND length(club) = 16",
                      SQL_WITH(sql_integer(code)), "b", store_read_id, club);
}

bool store_add_club(store *db, const store_club *club, const uint8_t owner[STORE_ID_SIZE]) {
    return store_run(db,
                     "INSERT INTO clubs (id, name, invite, version, made_at_ms)"
                     " VALUES ($1, $2, $3, 0, $4)",
                     SQL_WITH(sql_id(club->id), sql_text(club->name),
                              sql_blob(club->invite, sizeof club->invite),
                              sql_integer(store_date_ms()))) &&
           store_set_club_role(db, club->id, owner, STORE_CLUB_OWNER);
}

bool store_update_club(store *db, const store_club *club) {
    return store_run(db, "UPDATE clubs SET name = $2, invite = $3 WHERE id = $1",
                     SQL_WITH(sql_id(club->id), sql_text(club->name),
                              sql_blob(club->invite, sizeof club->invite)));
}

bool store_delete_club(store *db, const uint8_t club[STORE_ID_SIZE]) {
    return store_run(db, "DELETE FROM club_members WHERE club = $1", SQL_WITH(sql_id(club))) &&
           store_run(db, "DELETE FROM clubs WHERE id = $1", SQL_WITH(sql_id(club))) &&
           store_add_notice(db, STORE_NOTICE_CLUB_CHANGED, club);
}

/* Whoever comes first is the owner already, unless the owner has just gone. */
static bool see_to_owner(store *db, const uint8_t club[STORE_ID_SIZE]) {
    uint8_t first[STORE_ID_SIZE];
    store_status status = store_find(db,
                                     "SELECT player FROM club_members WHERE club = $1 AND role >= 3"
                                     " AND length(player) = 16 ORDER BY role DESC, turn LIMIT 1",
                                     SQL_WITH(sql_id(club)), "b", store_read_id, first);
    if (status == STORE_NOT_FOUND)
        return store_delete_club(db, club);
    return status == STORE_OK && store_set_club_role(db, club, first, STORE_CLUB_OWNER);
}

bool store_leave_all_clubs(store *db, const uint8_t player[STORE_ID_SIZE]) {
    uint8_t club[STORE_ID_SIZE];
    for (;;) {
        store_status status = store_find(db,
                                         "SELECT club FROM club_members WHERE player = $1"
                                         " AND role >= 3 AND length(club) = 16 LIMIT 1",
                                         SQL_WITH(sql_id(player)), "b", store_read_id, club);
        if (status != STORE_OK)
            return status == STORE_NOT_FOUND;
        if (!store_set_club_role(db, club, player, STORE_CLUB_LEFT) || !see_to_owner(db, club))
            return false;
    }
}
