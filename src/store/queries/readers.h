/* What the files of this folder share. */
#ifndef STORE_QUERIES_READERS_H
#define STORE_QUERIES_READERS_H

#include "store/backend/backend.h"
#include "store/queries/lists.h"

/* Whether the player $2 has at least that store_club_role in the club. */
#define SQL_HAS_ROLE(club, role)                                                                   \
    "EXISTS (SELECT 1 FROM club_members c WHERE c.club = " club " AND c.player = $2"               \
    " AND c.role >= " role ")"
#define SQL_IS_MEMBER(club) SQL_HAS_ROLE(club, "3")
#define SQL_IS_TABLES_ADMIN SQL_HAS_ROLE("t.club", "4")
/* Whether the player $2 may know that the live table `t` exists. */
#define SQL_MAY_FIND "(t.club IS NULL OR " SQL_IS_MEMBER("t.club") ")"
/* Whether they may enter it as they are, with no password or invite. */
_Static_assert(STORE_TIE_OWNS == 1 && STORE_TIE_SITS == 2 && STORE_TIE_REMOVED == 3, "as in SQL");
#define SQL_MAY_ENTER                                                                              \
    "(coalesce((SELECT kind <> 3 FROM table_ties WHERE live_table = t.number AND player = $2),"    \
    " t.open = 1) AND " SQL_MAY_FIND " OR " SQL_IS_TABLES_ADMIN ")"

/* NULL stands for someone who is no player. */
static inline sql_value sql_asker(const uint8_t *player_id) {
    return sql_blob(player_id, player_id ? STORE_ID_SIZE : 0);
}

/* STORE_NOT_FOUND if the statement returns no row. */
store_status store_find(store *db, const char *sql, sql_values parameters, const char *columns,
                        sql_row_visitor *visit, void *context);

/* The statement must see to it that the column has STORE_ID_SIZE bytes. */
void store_read_id(void *id, const sql_value *columns);
/* Into a store_player, from the columns id, name, banned and avatar. */
void store_read_player(void *context, const sql_value *columns);

typedef struct summary_reader {
    store_summary_visitor *visit;
    void *context;
} summary_reader;

void store_read_summary(void *context, const sql_value *columns);

/* A page asks for one row more than it shows. That row's number, in the first column, is the
 * cursor of the next page. */
typedef struct page_reader {
    size_t room;
    int64_t *next;
    sql_row_visitor *visit;
    void *context;
} page_reader;

void store_read_page_row(void *context, const sql_value *columns);
sql_value store_page_start(int64_t cursor);

#endif
