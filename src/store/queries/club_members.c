#include "store/queries/club_members.h"

#include "store/queries/notices.h"
#include "store/queries/readers.h"

_Static_assert(STORE_CLUB_MEMBER == 3 && STORE_CLUB_ADMIN == 4, "as in the SQL of this folder");

bool store_find_club_role(store *db, const uint8_t club[STORE_ID_SIZE],
                          const uint8_t player[STORE_ID_SIZE], store_club_role *role) {
    int64_t found = STORE_CLUB_STRANGER;
    bool ok =
        store_query_integer(db, "SELECT role FROM club_members WHERE club = $1 AND player = $2",
                            SQL_WITH(sql_id(club), sql_id(player)), &found);
    *role = (store_club_role)found;
    return ok;
}

bool store_count_club_members(store *db, const uint8_t club[STORE_ID_SIZE], int64_t *count) {
    return store_query_integer(db,
                               "SELECT count(*) FROM club_members WHERE club = $1 AND role >= 3",
                               SQL_WITH(sql_id(club)), count);
}

typedef struct member_reader {
    store_member_visitor *visit;
    void *context;
    int64_t version;
} member_reader;

#define NAMED_MEMBERS                                                                              \
    "SELECT player, role, name, nullif(line, player), avatar"                                      \
    " FROM club_members JOIN players ON id = player"                                               \
    " WHERE club = $1 AND length(player) = 16"

static void read_member(void *context, const sql_value *columns) {
    const member_reader *reader = context;
    bool merged = columns[3].bytes.length == STORE_ID_SIZE;
    reader->visit(
        reader->context,
        &(store_member){.id = (const uint8_t *)columns[0].bytes.data,
                        .role = (store_club_role)columns[1].integer,
                        .name = columns[2].bytes.data,
                        .avatar = (uint8_t)columns[4].integer,
                        .merged_into = merged ? (const uint8_t *)columns[3].bytes.data : NULL});
}

bool store_list_club_members(store *db, const uint8_t club[STORE_ID_SIZE],
                             store_member_visitor *visit, void *context) {
    return store_query(db, NAMED_MEMBERS " AND role >= 3 ORDER BY role DESC, turn",
                       SQL_WITH(sql_id(club)), "bitBi", read_member,
                       &(member_reader){visit, context, 0});
}

bool store_list_former_members(store *db, const uint8_t club[STORE_ID_SIZE], size_t limit,
                               store_member_visitor *visit, void *context) {
    return store_query(db, NAMED_MEMBERS " AND role < 3 ORDER BY turn DESC LIMIT $2",
                       SQL_WITH(sql_id(club), sql_integer((int64_t)limit)), "bitBi", read_member,
                       &(member_reader){visit, context, 0});
}

static void read_roster_line(void *context, const sql_value *columns) {
    member_reader *reader = context;
    reader->version = columns[2].integer;
    reader->visit(reader->context, &(store_member){.id = (const uint8_t *)columns[0].bytes.data,
                                                   .role = (store_club_role)columns[1].integer});
}

/* One statement, so that the version fits the members. A club always has one, its owner. */
store_status store_read_roster(store *db, const uint8_t club[STORE_ID_SIZE],
                               store_member_visitor *visit, void *context, int64_t *version) {
    member_reader reader = {visit, context, 0};
    store_status status =
        store_find(db,
                   "SELECT player, role, version FROM clubs JOIN club_members ON club = id"
                   " WHERE id = $1 AND role >= 3 AND length(player) = 16",
                   SQL_WITH(sql_id(club)), "bii", read_roster_line, &reader);
    *version = reader.version;
    return status;
}

bool store_set_club_role(store *db, const uint8_t club[STORE_ID_SIZE],
                         const uint8_t player[STORE_ID_SIZE], store_club_role role) {
    store_club_role old;
    if (!store_find_club_role(db, club, player, &old))
        return false;
    if (old == role)
        return true;
    int64_t version = 0;
    /* A newcomer is at no table yet, and the door of each reads the members afresh. */
    return store_query_integer(db,
                               "UPDATE clubs SET version = version + 1 WHERE id = $1"
                               " RETURNING version",
                               SQL_WITH(sql_id(club)), &version) &&
           store_run(
               db,
               "INSERT INTO club_members AS m (club, player, role, line, turn)"
               " VALUES ($1, $2, $3, $2, $4)"
               " ON CONFLICT (club, player) DO UPDATE SET role = $3,"
               "  line = CASE WHEN $3 >= 3 THEN $2 ELSE m.line END,"
               "  turn = CASE WHEN $3 >= 3 AND m.role >= 3 THEN m.turn ELSE $4 END",
               SQL_WITH(sql_id(club), sql_id(player), sql_integer(role), sql_integer(version))) &&
           (old < STORE_CLUB_MEMBER || store_add_notice(db, STORE_NOTICE_CLUB_CHANGED, club));
}

/* A member's line is their own, so this makes no chain and no circle. */
bool store_merge_club_lines(store *db, const uint8_t club[STORE_ID_SIZE],
                            const uint8_t from[STORE_ID_SIZE], const uint8_t into[STORE_ID_SIZE]) {
    return store_set_club_role(db, club, from, STORE_CLUB_REMOVED) &&
           store_run(db,
                     "UPDATE club_members SET line = $3"
                     " WHERE club = $1 AND (player = $2 OR line = $2)",
                     SQL_WITH(sql_id(club), sql_id(from), sql_id(into)));
}
