/* Players, the lobby and history, in the SQL that both databases understand. */
#include "store/backend.h"

#include "lib/base/text.h"

static store_status find(store *db, const char *sql, sql_values parameters, sql_row_visitor *visit,
                         void *context) {
    if (!store_query(db, sql, parameters, visit, context))
        return STORE_FAILED;
    return db->rows > 0 ? STORE_OK : STORE_NOT_FOUND;
}

static sql_value sql_id(const uint8_t id[STORE_ID_SIZE]) {
    return sql_blob(id, STORE_ID_SIZE);
}

store_status store_add_player(store *db, const store_player *player,
                              const uint8_t token_hash[STORE_HASH_SIZE]) {
    return store_outcome(
        store_run(db, "INSERT INTO players (id, token_hash, name) VALUES ($1, $2, $3)",
                  SQL_WITH(sql_id(player->id), sql_blob(token_hash, STORE_HASH_SIZE),
                           sql_text(player->name))));
}

static void read_player(void *context, const sql_value *columns) {
    store_player *player = context;
    memcpy(player->id, columns[0].bytes.data, STORE_ID_SIZE);
    pz_text_copy(player->name, sizeof player->name, columns[1].bytes.data);
}

store_status store_find_player(store *db, const uint8_t token_hash[STORE_HASH_SIZE],
                               store_player *player) {
    return find(db, "SELECT id, name FROM players WHERE token_hash = $1 AND length(id) = 16",
                SQL_WITH(sql_blob(token_hash, STORE_HASH_SIZE)), read_player, player);
}

store_status store_rename_player(store *db, const store_player *player) {
    return find(db, "UPDATE players SET name = $2 WHERE id = $1 RETURNING id",
                SQL_WITH(sql_id(player->id), sql_text(player->name)), NULL, NULL);
}

typedef struct summary_reader {
    store_summary_visitor *visit;
    void *context;
} summary_reader;

static void read_summary(void *context, const sql_value *columns) {
    const summary_reader *reader = context;
    reader->visit(reader->context, columns[0].bytes);
}

store_status store_list_nodes(store *db, store_summary_visitor *visit, void *context) {
    return store_outcome(!db->backend->has_leases ||
                         store_query(db, "SELECT url FROM leases ORDER BY url", SQL_NONE,
                                     read_summary, &(summary_reader){visit, context}));
}

store_status store_find_table(store *db, uint32_t code, store_summary_visitor *visit,
                              void *context) {
    return find(db, "SELECT summary FROM live_tables WHERE code = $1", SQL_WITH(sql_integer(code)),
                read_summary, &(summary_reader){visit, context});
}

store_status store_find_joinable(store *db, const char *game, store_summary_visitor *visit,
                                 void *context) {
    return find(db,
                "SELECT summary FROM live_tables WHERE game = $1 AND joinable_at > 0"
                " ORDER BY joinable_at DESC LIMIT 1",
                SQL_WITH(sql_text(game)), read_summary, &(summary_reader){visit, context});
}

store_status store_find_hand(store *db, const uint8_t id[STORE_ID_SIZE],
                             store_summary_visitor *visit, void *context) {
    return find(db, "SELECT record FROM hands WHERE id = $1", SQL_WITH(sql_id(id)), read_summary,
                &(summary_reader){visit, context});
}

store_status store_list_match(store *db, const uint8_t match_id[STORE_ID_SIZE], size_t limit,
                              store_summary_visitor *visit, void *context) {
    return store_outcome(
        store_query(db, "SELECT summary FROM hands WHERE match_id = $1 ORDER BY number LIMIT $2",
                    SQL_WITH(sql_id(match_id), sql_integer((int64_t)limit)), read_summary,
                    &(summary_reader){visit, context}));
}

/* A page asks for one row more than it shows. That row's number, in the first column, is the
 * cursor of the next page. */
typedef struct page_reader {
    size_t room;
    int64_t *next;
    sql_row_visitor *visit;
    void *context;
} page_reader;

static void read_page_row(void *context, const sql_value *columns) {
    page_reader *page = context;
    if (page->room == 0) {
        *page->next = columns[0].integer;
        return;
    }
    page->room--;
    page->visit(page->context, columns + 1);
}

static sql_value page_start(int64_t cursor) {
    return sql_integer(cursor > 0 ? cursor : INT64_MAX);
}

store_status store_list_tables(store *db, int64_t cursor, size_t limit,
                               store_summary_visitor *visit, void *context, int64_t *next) {
    *next = 0;
    page_reader page = {limit, next, read_summary, &(summary_reader){visit, context}};
    return store_outcome(store_query(
        db,
        "SELECT number, summary FROM live_tables WHERE listed = 1 AND number <= $1"
        " ORDER BY number DESC LIMIT $2",
        SQL_WITH(page_start(cursor), sql_integer((int64_t)limit + 1)), read_page_row, &page));
}

typedef struct history_reader {
    store_history_visitor *visit;
    void *context;
} history_reader;

static void read_history(void *context, const sql_value *columns) {
    const history_reader *reader = context;
    reader->visit(reader->context, columns[0].bytes, (int)columns[1].integer,
                  columns[2].bytes.data);
}

store_status store_list_history(store *db, const uint8_t player_id[STORE_ID_SIZE], int64_t cursor,
                                size_t limit, store_history_visitor *visit, void *context,
                                int64_t *next) {
    *next = 0;
    page_reader page = {limit, next, read_history, &(history_reader){visit, context}};
    return store_outcome(store_query(
        db,
        "SELECT hand, summary, seat, role FROM hand_players JOIN hands ON number = hand"
        " WHERE player = $1 AND hand <= $2 ORDER BY hand DESC LIMIT $3",
        SQL_WITH(sql_id(player_id), page_start(cursor), sql_integer((int64_t)limit + 1)),
        read_page_row, &page));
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
        SQL_WITH(sql_id(player_id)), read_stats, &(stats_reader){visit, context}));
}
