/* A whole batch of writes is one statement: one round trip, and no moment at which the database
 * holds locks while it waits for this node to go on. */
#include "store/postgres/postgres.h"

_Static_assert(STORE_APPEND == 0 && STORE_SNAPSHOT == 1 && STORE_DELETE == 2, "as in the SQL");

#define WRITE_TYPES "iiiibtiib"
#define HAND_TYPES "ibbtibb"
#define PLAYER_TYPES "bibti"

/* A write that is fenced out raises no error: it is only missing from the answer. OFFSET 0 makes
 * the planner look each table up by its code. Totals are updated in one order on all nodes, or two
 * batches could wait for each other. */
static const char commit_sql[] =
    "WITH accepted AS MATERIALIZED ("
    "  SELECT w.*, t.number, t.revision AS snapshot_revision"
    "  FROM unnest($3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[],"
    "              $8::text[], $9::bigint[], $10::bigint[], $11::bytea[])"
    "    AS w (position, kind, code, revision, bytes, game, listed, joinable_at, summary),"
    "  LATERAL (SELECT number, owner, revision FROM live_tables WHERE code = w.code OFFSET 0) t"
    "  WHERE " POSTGRES_FENCE " AND t.owner = $1 AND w.revision = 1 + coalesce("
    "    (SELECT revision FROM journal WHERE live_table = t.number AND revision > t.revision"
    "     ORDER BY revision DESC LIMIT 1), t.revision)"
    "), appended AS ("
    "  INSERT INTO journal SELECT number, revision, bytes FROM accepted WHERE kind = 0"
    "), replaced AS ("
    "  UPDATE live_tables t SET revision = a.revision, snapshot = a.bytes, game = a.game,"
    "    listed = a.listed, joinable_at = a.joinable_at, summary = a.summary"
    "  FROM accepted a WHERE a.kind = 1 AND t.number = a.number"
    "), closed AS ("
    "  DELETE FROM live_tables"
    "  WHERE number = ANY (ARRAY(SELECT number FROM accepted WHERE kind = 2))"
    "), trimmed AS ("
    "  DELETE FROM journal j USING accepted a"
    "  WHERE a.kind <> 0 AND j.live_table = a.number AND j.revision > a.snapshot_revision"
    "), finished AS ("
    "  INSERT INTO hands (id, match_id, game, finished_at_ms, summary, record)"
    "  SELECT id, match_id, game, finished_at_ms, summary, record"
    "  FROM unnest($12::bigint[], $13::bytea[], $14::bytea[], $15::text[], $16::bigint[],"
    "              $17::bytea[], $18::bytea[])"
    "    AS h (position, id, match_id, game, finished_at_ms, summary, record)"
    "  WHERE position = ANY (ARRAY(SELECT position FROM accepted WHERE kind = 1))"
    "  ON CONFLICT (id) DO NOTHING RETURNING number, id, game"
    "), people AS MATERIALIZED ("
    "  SELECT * FROM unnest($19::bytea[], $20::bigint[], $21::bytea[], $22::text[], $23::bigint[])"
    "    AS p (id, seat, player, role, score) JOIN finished USING (id)"
    "), remembered AS ("
    "  INSERT INTO hand_players (hand, seat, player, role)"
    "  SELECT number, seat, player, role FROM people"
    "), counted AS ("
    "  INSERT INTO stats (player, game, role, hands, wins, points)"
    "  SELECT player, game, role, count(*), count(*) FILTER (WHERE score > 0),"
    "    greatest(-" SQL_MAX_POINTS ", least(" SQL_MAX_POINTS ", sum(score)))"
    "  FROM people GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"
    "  ON CONFLICT (player, game, role) DO UPDATE SET hands = stats.hands + excluded.hands,"
    "    wins = stats.wins + excluded.wins, points = greatest(-" SQL_MAX_POINTS ","
    "      least(" SQL_MAX_POINTS ", stats.points + excluded.points))"
    ") SELECT position FROM accepted";

typedef struct batch {
    postgres_rows writes, hands, players;
} batch;

static void add_hand(batch *rows, size_t position, const store_hand *hand) {
    sql_value id = sql_blob(hand->id, STORE_ID_SIZE);
    postgres_rows_add(&rows->hands,
                      (sql_value[]){sql_integer((int64_t)position), id,
                                    sql_blob(hand->match_id, STORE_ID_SIZE), sql_text(hand->game),
                                    sql_integer(hand->finished_at_ms), sql_bytes(hand->summary),
                                    sql_bytes(hand->record)});
    for (size_t i = 0; i < hand->player_count; i++) {
        const store_hand_player *player = &hand->players[i];
        if (player->bot)
            continue;
        postgres_rows_add(&rows->players,
                          (sql_value[]){id, sql_integer(player->seat),
                                        sql_blob(player->id, STORE_ID_SIZE), sql_text(player->role),
                                        sql_integer(player->score)});
    }
}

static void add_write(batch *rows, size_t position, const store_write *write) {
    static const store_listing no_listing = {.game = ""};
    bool snapshot = write->kind == STORE_SNAPSHOT;
    const store_listing *listing = snapshot ? &write->listing : &no_listing;
    postgres_rows_add(&rows->writes,
                      (sql_value[]){sql_integer((int64_t)position), sql_integer(write->kind),
                                    sql_integer(write->code), sql_integer(write->revision),
                                    sql_bytes(write->bytes), sql_text(listing->game),
                                    sql_integer(listing->listed),
                                    sql_integer(store_joinable_at(listing)),
                                    sql_bytes(listing->summary)});
    if (snapshot && write->hand)
        add_hand(rows, position, write->hand);
}

static void accept_write(void *context, const sql_value *columns) {
    store_write *const *writes = context;
    writes[columns[0].integer]->status = STORE_OK;
}

static bool run_batch(postgres_store *self, batch *rows, store_write *const *writes) {
    enum {
        WRITES_AT = 2,
        HANDS_AT = WRITES_AT + sizeof WRITE_TYPES - 1,
        PLAYERS_AT = HANDS_AT + sizeof HAND_TYPES - 1,
        COUNT = PLAYERS_AT + sizeof PLAYER_TYPES - 1,
    };
    sql_value parameters[COUNT] = {sql_integer(self->epoch), sql_integer(self->session)};
    store *db = &self->store;
    return postgres_rows_finish(&rows->writes, db, &parameters[WRITES_AT]) &&
           postgres_rows_finish(&rows->hands, db, &parameters[HANDS_AT]) &&
           postgres_rows_finish(&rows->players, db, &parameters[PLAYERS_AT]) &&
           store_query(db, commit_sql, (sql_values){parameters, COUNT}, "i", accept_write,
                       (void *)writes);
}

void postgres_commit(store *db, store_write *const *writes, size_t count) {
    postgres_store *self = as_postgres(db);
    batch rows = {{.types = WRITE_TYPES}, {.types = HAND_TYPES}, {.types = PLAYER_TYPES}};
    for (size_t i = 0; i < count; i++) {
        writes[i]->status = STORE_FENCED;
        if (writes[i]->epoch == self->epoch)
            add_write(&rows, i, writes[i]);
    }
    if (!run_batch(self, &rows, writes))
        for (size_t i = 0; i < count; i++)
            writes[i]->status = STORE_FAILED;
    postgres_rows_free(&rows.writes);
    postgres_rows_free(&rows.hands);
    postgres_rows_free(&rows.players);
}
