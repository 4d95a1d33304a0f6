#include "store/queries/matches.h"

#include "store/queries/readers.h"

static void read_flag(void *flag, const sql_value *columns) {
    *(bool *)flag = columns[0].integer;
}

store_status store_may_see_match(store *db, const uint8_t match_id[STORE_ID_SIZE],
                                 const uint8_t *asker, bool *allowed) {
    *allowed = false;
    return store_find(db,
                      "SELECT " SQL_IS_MEMBER(
                          "m.club") " OR coalesce("
                                    "  (SELECT true FROM match_players WHERE match_number = "
                                    "m.number AND player = $2),"
                                    "  (SELECT " SQL_MAY_ENTER
                                    " FROM live_tables t WHERE t.id = m.table_id LIMIT 1), false)"
                                    " FROM matches m WHERE id = $1 AND hands > 0",
                      SQL_WITH(sql_id(match_id), sql_asker(asker)), "i", read_flag, allowed);
}

typedef struct standing_reader {
    store_standing_visitor *visit;
    void *context;
    int64_t hands;
} standing_reader;

static void read_standing(void *context, const sql_value *columns) {
    standing_reader *reader = context;
    reader->hands = columns[5].integer;
    reader->visit(reader->context, &(store_standing){.id = (const uint8_t *)columns[0].bytes.data,
                                                     .name = columns[1].bytes.data,
                                                     .avatar = (uint8_t)columns[6].integer,
                                                     .bot = columns[2].integer,
                                                     .score = columns[3].integer,
                                                     .hands = columns[4].integer});
}

store_status store_list_standings(store *db, const uint8_t match_id[STORE_ID_SIZE], size_t limit,
                                  store_standing_visitor *visit, void *context, int64_t *hands) {
    standing_reader reader = {visit, context, 0};
    bool ok = store_query(
        db,
        "SELECT player, coalesce(bot_name, (SELECT name FROM players WHERE id = player), ''),"
        "  bot_name IS NOT NULL, score, hands, (SELECT hands FROM matches WHERE id = $1),"
        "  (SELECT avatar FROM players WHERE id = player)"
        " FROM match_players WHERE match_number = (SELECT number FROM matches WHERE id = $1)"
        " AND length(player) = 16 ORDER BY score DESC, player LIMIT $2",
        SQL_WITH(sql_id(match_id), sql_integer((int64_t)limit)), "btiiiiI", read_standing, &reader);
    *hands = reader.hands;
    return store_outcome(ok);
}

store_status store_list_match(store *db, const uint8_t match_id[STORE_ID_SIZE], int64_t hands,
                              int64_t cursor, size_t limit, store_summary_visitor *visit,
                              void *context, int64_t *next) {
    *next = 0;
    page_reader page = {limit, next, store_read_summary, &(summary_reader){visit, context}};
    return store_outcome(
        store_query(db,
                    "SELECT number, summary FROM hands WHERE match_id = $1 AND number >= $2"
                    " AND ordinal BETWEEN 1 AND $3 ORDER BY number LIMIT $4",
                    SQL_WITH(sql_id(match_id), sql_integer(cursor), sql_integer(hands),
                             sql_integer((int64_t)limit + 1)),
                    "ib", store_read_page_row, &page));
}
