#include "store/queries/lobby.h"

#include "store/queries/readers.h"

store_status store_list_nodes(store *db, store_summary_visitor *visit, void *context) {
    return store_outcome(!db->backend->has_leases ||
                         store_query(db, "SELECT url FROM leases ORDER BY url", SQL_NONE, "b",
                                     store_read_summary, &(summary_reader){visit, context}));
}

typedef struct flagged_reader {
    store_flagged_visitor *visit;
    void *context;
} flagged_reader;

static void read_flagged(void *context, const sql_value *columns) {
    const flagged_reader *reader = context;
    reader->visit(reader->context, columns[0].bytes, columns[1].integer);
}

store_status store_find_snapshot(store *db, uint32_t code, store_summary_visitor *visit,
                                 void *context) {
    return store_find(db, "SELECT snapshot FROM live_tables WHERE code = $1",
                      SQL_WITH(sql_integer(code)), "b", store_read_summary,
                      &(summary_reader){visit, context});
}

store_status store_find_table(store *db, uint32_t code, const uint8_t *asker,
                              store_flagged_visitor *visit, void *context) {
    return store_find(db,
                      "SELECT summary, " SQL_MAY_ENTER " FROM live_tables t"
                      " WHERE code = $1 AND " SQL_MAY_FIND,
                      SQL_WITH(sql_integer(code), sql_asker(asker)), "bi", read_flagged,
                      &(flagged_reader){visit, context});
}

store_status store_list_own_tables(store *db, const uint8_t player_id[STORE_ID_SIZE], size_t limit,
                                   store_flagged_visitor *visit, void *context) {
    return store_outcome(store_query(
        db,
        "SELECT summary, kind = 2 FROM table_ties JOIN live_tables t ON number = live_table"
        " WHERE player = $2 AND kind IN (1, 2) AND " SQL_MAY_FIND
        " ORDER BY live_table DESC LIMIT $1",
        SQL_WITH(sql_integer((int64_t)limit), sql_id(player_id)), "bi", read_flagged,
        &(flagged_reader){visit, context}));
}

store_status store_find_joinable(store *db, const char *game,
                                 const uint8_t player_id[STORE_ID_SIZE],
                                 store_summary_visitor *visit, void *context) {
    return store_find(db,
                      "SELECT summary FROM live_tables t WHERE game = $1 AND joinable_at > 0"
                      " AND " SQL_MAY_ENTER " ORDER BY joinable_at DESC LIMIT 1",
                      SQL_WITH(sql_text(game), sql_id(player_id)), "b", store_read_summary,
                      &(summary_reader){visit, context});
}

store_status store_list_tables(store *db, int64_t cursor, size_t limit,
                               store_summary_visitor *visit, void *context, int64_t *next) {
    *next = 0;
    page_reader page = {limit, next, store_read_summary, &(summary_reader){visit, context}};
    return store_outcome(
        store_query(db,
                    "SELECT number, summary FROM live_tables WHERE listed = 1 AND number <= $1"
                    " ORDER BY number DESC LIMIT $2",
                    SQL_WITH(store_page_start(cursor), sql_integer((int64_t)limit + 1)), "ib",
                    store_read_page_row, &page));
}
