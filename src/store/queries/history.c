#include "store/queries/history.h"

#include "store/queries/readers.h"

store_status store_find_hand(store *db, const uint8_t id[STORE_ID_SIZE],
                             store_summary_visitor *visit, void *context) {
    return store_find(db, "SELECT record FROM hands WHERE id = $1", SQL_WITH(sql_id(id)), "b",
                      store_read_summary, &(summary_reader){visit, context});
}

typedef struct avatar_reader {
    store_avatar_visitor *visit;
    void *context;
} avatar_reader;

static void read_avatar(void *context, const sql_value *columns) {
    const avatar_reader *reader = context;
    if (columns[0].bytes.length == STORE_ID_SIZE && columns[1].integer)
        reader->visit(reader->context, (const uint8_t *)columns[0].bytes.data,
                      (uint8_t)columns[1].integer);
}

store_status store_list_hand_avatars(store *db, const uint8_t id[STORE_ID_SIZE],
                                     store_avatar_visitor *visit, void *context) {
    return store_find(db,
                      "SELECT player, avatar FROM hands h LEFT JOIN hand_players ON hand = number"
                      " LEFT JOIN players p ON p.id = player WHERE h.id = $1 ORDER BY seat",
                      SQL_WITH(sql_id(id)), "BI", read_avatar, &(avatar_reader){visit, context});
}

typedef struct history_reader {
    store_history_visitor *visit;
    void *context;
} history_reader;

static void read_history(void *context, const sql_value *columns) {
    const history_reader *reader = context;
    reader->visit(reader->context,
                  &(store_history_row){.summary = columns[0].bytes,
                                       .match_id = (const uint8_t *)columns[1].bytes.data,
                                       .seat = (int)columns[2].integer,
                                       .role = columns[3].bytes.data});
}

store_status store_list_history(store *db, const uint8_t player_id[STORE_ID_SIZE], int64_t cursor,
                                size_t limit, store_history_visitor *visit, void *context,
                                int64_t *next) {
    *next = 0;
    page_reader page = {limit, next, read_history, &(history_reader){visit, context}};
    return store_outcome(store_query(
        db,
        "SELECT hand, summary, match_id, seat, role FROM hand_players JOIN hands ON number = hand"
        " WHERE player = $1 AND hand <= $2 AND ordinal > 0 AND length(match_id) = 16"
        " ORDER BY hand DESC LIMIT $3",
        SQL_WITH(sql_id(player_id), store_page_start(cursor), sql_integer((int64_t)limit + 1)),
        "ibbit", store_read_page_row, &page));
}

typedef struct stats_reader {
    store_stats_visitor *visit;
    void *context;
} stats_reader;

static void read_stats(void *context, const sql_value *columns) {
    const stats_reader *reader = context;
    reader->visit(reader->context, &(store_stats){.game = columns[0].bytes.data,
                                                  .role = columns[1].bytes.data,
                                                  .hands = columns[2].integer,
                                                  .wins = columns[3].integer,
                                                  .points = columns[4].integer});
}

store_status store_list_stats(store *db, const uint8_t player_id[STORE_ID_SIZE],
                              store_stats_visitor *visit, void *context) {
    return store_outcome(store_query(
        db,
        "SELECT game, role, hands, wins, points FROM stats WHERE player = $1 ORDER BY game, role",
        SQL_WITH(sql_id(player_id)), "ttiii", read_stats, &(stats_reader){visit, context}));
}
