#include "store/queries/operator.h"

#include "lib/base/text.h"
#include "store/queries/club_members.h"
#include "store/queries/notices.h"
#include "store/queries/readers.h"

enum { STEP_ROWS = 256 };

static store_status note_site(store *db, void *context) {
    const store_site *site = context;
    return store_outcome(store_run(db, "DELETE FROM site", SQL_NONE) &&
                         store_run(db,
                                   "INSERT INTO site (url, guessed, invited) VALUES ($1, $2, $3)",
                                   SQL_WITH(sql_text(site->url), sql_integer(site->guessed),
                                            sql_integer(site->invited))));
}

store_status store_note_site(store *db, const store_site *site) {
    return store_transact(db, note_site, (void *)site);
}

static void read_site(void *context, const sql_value *columns) {
    store_site *site = context;
    pz_text_copy(site->url, sizeof site->url, columns[0].bytes.data);
    site->guessed = columns[1].integer;
    site->invited = columns[2].integer;
}

store_status store_find_site(store *db, store_site *site) {
    return store_find(db, "SELECT url, guessed, invited FROM site", SQL_NONE, "tii", read_site,
                      site);
}

typedef struct closing {
    uint32_t code;
    uint8_t id[STORE_ID_SIZE];
} closing;

static store_status ask_to_close(store *db, void *context) {
    closing *table = context;
    store_status status =
        store_find(db, "SELECT id FROM live_tables WHERE code = $1 AND length(id) = 16",
                   SQL_WITH(sql_integer(table->code)), "b", store_read_id, table->id);
    return status == STORE_OK ? store_outcome(store_add_notice(db, STORE_NOTICE_CLOSE, table->id))
                              : status;
}

store_status store_ask_to_close(store *db, uint32_t code, uint8_t id[STORE_ID_SIZE]) {
    closing table = {.code = code};
    store_status status = store_transact(db, ask_to_close, &table);
    memcpy(id, table.id, STORE_ID_SIZE);
    return status;
}

store_status store_find_table_by_id(store *db, const uint8_t id[STORE_ID_SIZE]) {
    return store_find(db, "SELECT 1 FROM live_tables WHERE id = $1", SQL_WITH(sql_id(id)), "", NULL,
                      NULL);
}

/* Walks */

typedef struct walker {
    store_walk *walk;
    void *context;
    union {
        void (*player)(void *context, const store_player_row *row);
        void (*club)(void *context, const store_club_row *row);
        void (*table)(void *context, store_bytes summary);
        void (*hand)(void *context, const store_hand_row *row);
    } visit;
} walker;

static const uint8_t *id_in(const sql_value *column) {
    return column->bytes.length == STORE_ID_SIZE ? (const uint8_t *)column->bytes.data : NULL;
}

/* `sql` takes the key to go on after, and the limit. */
static store_status take_step(store *db, const char *sql, sql_value after, const char *columns,
                              sql_row_visitor *read, walker *reader) {
    bool ok = store_query(db, sql, SQL_WITH(after, sql_integer(STEP_ROWS)), columns, read, reader);
    reader->walk->done = db->rows < STEP_ROWS;
    return store_outcome(ok);
}

static void read_player(void *context, const sql_value *columns) {
    const walker *reader = context;
    memcpy(reader->walk->after_id, columns[0].bytes.data, STORE_ID_SIZE);
    reader->visit.player(reader->context,
                         &(store_player_row){id_in(columns), columns[1].bytes.data,
                                             columns[2].integer, columns[3].integer,
                                             columns[4].integer});
}

store_status store_walk_players(store *db, store_walk *walk,
                                void (*visit)(void *context, const store_player_row *row),
                                void *context) {
    store_walk before = *walk;
    return take_step(db,
                     "SELECT id, name, (SELECT sum(hands) FROM stats WHERE player = p.id),"
                     " (SELECT finished_at_ms FROM hands WHERE number ="
                     "   (SELECT max(hand) FROM hand_players WHERE player = p.id)), banned"
                     " FROM players p WHERE id > $1 AND length(id) = 16 ORDER BY id LIMIT $2",
                     sql_id(before.after_id), "btIIi", read_player,
                     &(walker){walk, context, {.player = visit}});
}

static void read_club(void *context, const sql_value *columns) {
    const walker *reader = context;
    memcpy(reader->walk->after_id, columns[0].bytes.data, STORE_ID_SIZE);
    reader->visit.club(reader->context,
                       &(store_club_row){id_in(columns), id_in(&columns[1]), columns[2].bytes.data,
                                         columns[3].integer});
}

_Static_assert(STORE_CLUB_MEMBER == 3 && STORE_CLUB_OWNER == 5, "as in SQL");

store_status store_walk_clubs(store *db, store_walk *walk,
                              void (*visit)(void *context, const store_club_row *row),
                              void *context) {
    store_walk before = *walk;
    return take_step(
        db,
        "SELECT id, (SELECT player FROM club_members WHERE club = c.id AND role = 5 LIMIT 1), name,"
        " (SELECT count(*) FROM club_members WHERE club = c.id AND role >= 3)"
        " FROM clubs c WHERE id > $1 AND length(id) = 16 ORDER BY id LIMIT $2",
        sql_id(before.after_id), "bBti", read_club, &(walker){walk, context, {.club = visit}});
}

static void read_table(void *context, const sql_value *columns) {
    const walker *reader = context;
    reader->walk->after = columns[0].integer;
    reader->visit.table(reader->context, columns[1].bytes);
}

store_status store_walk_tables(store *db, store_walk *walk,
                               void (*visit)(void *context, store_bytes summary), void *context) {
    return take_step(
        db, "SELECT number, summary FROM live_tables WHERE number > $1 ORDER BY number LIMIT $2",
        sql_integer(walk->after), "ib", read_table, &(walker){walk, context, {.table = visit}});
}

static void read_hand(void *context, const sql_value *columns) {
    const walker *reader = context;
    reader->visit.hand(reader->context, &(store_hand_row){id_in(columns), id_in(&columns[1]),
                                                          columns[2].integer, columns[3].bytes});
}

static void read_bounds(void *context, const sql_value *columns) {
    store_walk *walk = context;
    walk->after = columns[0].integer - 1;
    walk->last = columns[1].integer;
}

/* A step covers a span of numbers, however few of its hands are wanted. */
store_status store_walk_hands(store *db, store_walk *walk, const uint8_t *club, int64_t from_ms,
                              void (*visit)(void *context, const store_hand_row *row),
                              void *context) {
    if (walk->last == 0 &&
        !store_query(db, "SELECT (SELECT min(number) FROM hands), (SELECT max(number) FROM hands)",
                     SQL_NONE, "II", read_bounds, walk))
        return STORE_FAILED;
    int64_t after = walk->after;
    walk->done = walk->last - after <= STEP_ROWS;
    walk->after = walk->done ? walk->last : after + STEP_ROWS;
    /* The sum keeps the planner off the index of ages, which would be read whole for each step. */
    return store_outcome(store_query(
        db,
        "SELECT id, match_id, finished_at_ms, record FROM hands h"
        " WHERE number > $1 AND number <= $2 AND ordinal > 0 AND finished_at_ms + 0 >= $3"
        " AND length(id) = 16 AND length(match_id) = 16 AND ($4 = 0"
        "   OR (SELECT club FROM matches WHERE id = h.match_id) = $5) ORDER BY number",
        SQL_WITH(sql_integer(after), sql_integer(walk->after), sql_integer(from_ms),
                 sql_integer(club != NULL), sql_asker(club)),
        "bbib", read_hand, &(walker){walk, context, {.hand = visit}}));
}
