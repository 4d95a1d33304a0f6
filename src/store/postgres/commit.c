/* A whole batch of writes is one statement: one round trip, and no moment at which the database
 * holds locks while it waits for this node to go on. */
#include "store/postgres/postgres.h"

#include "store/backend/club_ledger.h"

_Static_assert(STORE_APPEND == 0 && STORE_SNAPSHOT == 1 && STORE_DELETE == 2, "as in the SQL");

#define WRITE_TYPES "iiiibtiibbi"
#define TIE_TYPES "ibi"
#define HAND_TYPES "ibbtibbiB"
#define PLAYER_TYPES "bibtiT"

/* A write that is fenced out raises no error: it is only missing from the answer. OFFSET 0 makes
 * the planner look each row up by its key. */
#define WRITE_TABLES                                                                               \
    "WITH accepted AS MATERIALIZED ("                                                              \
    "  SELECT w.*, t.number, t.revision AS snapshot_revision"                                      \
    "  FROM unnest($3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bytea[],"           \
    "    $8::text[], $9::bigint[], $10::bigint[], $11::bytea[], $12::bytea[], $13::bigint[])"      \
    "  AS w (position, kind, code, revision, bytes, game, listed, joinable_at, summary, id, "      \
    "open),"                                                                                       \
    "  LATERAL (SELECT number, owner, revision FROM live_tables WHERE code = w.code OFFSET 0) t"   \
    "  WHERE " POSTGRES_FENCE " AND t.owner = $1 AND w.revision = 1 + coalesce("                   \
    "    (SELECT revision FROM journal WHERE live_table = t.number AND revision > t.revision"      \
    "     ORDER BY revision DESC LIMIT 1), t.revision)"                                            \
    "), appended AS ("                                                                             \
    "  INSERT INTO journal SELECT number, revision, bytes FROM accepted WHERE kind = 0"            \
    "), replaced AS ("                                                                             \
    "  UPDATE live_tables t SET revision = a.revision, snapshot = a.bytes, game = a.game,"         \
    "    listed = a.listed, joinable_at = a.joinable_at, summary = a.summary, id = a.id,"          \
    "    open = a.open"                                                                            \
    "  FROM accepted a WHERE a.kind = 1 AND t.number = a.number"                                   \
    "), closed AS ("                                                                               \
    "  DELETE FROM live_tables"                                                                    \
    "  WHERE number = ANY (ARRAY(SELECT number FROM accepted WHERE kind = 2))"                     \
    "), trimmed AS ("                                                                              \
    "  DELETE FROM journal j USING accepted a"                                                     \
    "  WHERE a.kind <> 0 AND j.live_table = a.number AND j.revision > a.snapshot_revision"         \
    ")"

#define WRITE_TIES                                                                                 \
    ", ties AS MATERIALIZED ("                                                                     \
    "  SELECT a.number, t.player, t.kind"                                                          \
    "  FROM unnest($14::bigint[], $15::bytea[], $16::bigint[]) AS t (position, player, kind)"      \
    "  JOIN accepted a USING (position)"                                                           \
    "), untied AS ("                                                                               \
    "  DELETE FROM table_ties WHERE live_table = ANY (ARRAY(SELECT DISTINCT number FROM ties))"    \
    "    AND (live_table, player) NOT IN (SELECT number, player FROM ties)"                        \
    "), tied AS ("                                                                                 \
    "  INSERT INTO table_ties (live_table, player, kind) SELECT * FROM ties"                       \
    "  ON CONFLICT (live_table, player) DO UPDATE SET kind = excluded.kind"                        \
    "  WHERE table_ties.kind <> excluded.kind"                                                     \
    ")"

/* A hand that is there already counts once. Totals are updated in one order on all nodes, or two
 * batches could wait for each other. */
#define WRITE_HANDS                                                                                \
    ", fresh AS MATERIALIZED ("                                                                    \
    "  SELECT h.*, a.id AS table_id"                                                               \
    "  FROM unnest($17::bigint[], $18::bytea[], $19::bytea[], $20::text[], $21::bigint[],"         \
    "              $22::bytea[], $23::bytea[], $24::bigint[], $25::bytea[])"                       \
    "    AS h (position, id, match_id, game, finished_at_ms, summary, record, counts, club)"       \
    "  JOIN accepted a USING (position)"                                                           \
    "  WHERE NOT EXISTS (SELECT FROM hands WHERE id = h.id OFFSET 0)"                              \
    "), played AS ("                                                                               \
    "  INSERT INTO matches (id, table_id, game, first_at_ms, last_at_ms, hands, club)"             \
    "  SELECT match_id, table_id, game, finished_at_ms, finished_at_ms, counts, club FROM fresh"   \
    "  ON CONFLICT (id) DO UPDATE SET hands = matches.hands + excluded.hands,"                     \
    "    first_at_ms = least(matches.first_at_ms, excluded.first_at_ms),"                          \
    "    last_at_ms = greatest(matches.last_at_ms, excluded.last_at_ms)"                           \
    "  RETURNING number AS match_number, id AS match_id, hands, club, counted"                     \
    "), finished AS ("                                                                             \
    "  INSERT INTO hands (id, match_id, game, finished_at_ms, summary, record, ordinal)"           \
    "  SELECT id, match_id, game, finished_at_ms, summary, record, counts * hands"                 \
    "  FROM fresh JOIN played USING (match_id)"                                                    \
    "  RETURNING number, id, match_id, game, finished_at_ms, ordinal"                              \
    "), dealt AS MATERIALIZED ("                                                                   \
    "  SELECT * FROM finished JOIN played USING (match_id)"                                        \
    "  JOIN unnest($26::bytea[], $27::bigint[], $28::bytea[], $29::text[], $30::bigint[],"         \
    "              $31::text[]) AS p (id, seat, player, role, score, bot_name) USING (id)"         \
    "), entered AS ("                                                                              \
    "  INSERT INTO match_players AS m (match_number, player, bot_name, hands, wins, score)"        \
    "  SELECT match_number, player, bot_name, (ordinal > 0)::int, (score > 0)::int, score"         \
    "  FROM dealt ON CONFLICT (match_number, player) DO UPDATE"                                    \
    "  SET bot_name = excluded.bot_name, hands = m.hands + excluded.hands,"                        \
    "    wins = m.wins + excluded.wins, score = m.score + excluded.score"                          \
    "), remembered AS ("                                                                           \
    "  INSERT INTO hand_players (hand, seat, player, role)"                                        \
    "  SELECT number, seat, player, role FROM dealt WHERE bot_name IS NULL"                        \
    "), counted AS ("                                                                              \
    "  INSERT INTO stats (player, game, role, hands, wins, points)"                                \
    "  SELECT player, game, role, count(*), count(*) FILTER (WHERE score > 0),"                    \
    "    greatest(-" SQL_MAX_POINTS ", least(" SQL_MAX_POINTS ", sum(score)))"                     \
    "  FROM dealt WHERE bot_name IS NULL AND ordinal > 0 GROUP BY 1, 2, 3 ORDER BY 1, 2, 3"        \
    "  ON CONFLICT (player, game, role) DO UPDATE SET hands = stats.hands + excluded.hands,"       \
    "    wins = stats.wins + excluded.wins, points = greatest(-" SQL_MAX_POINTS ","                \
    "      least(" SQL_MAX_POINTS ", stats.points + excluded.points))"                             \
    ")"

/* A ledger's row stays locked until the commit, so nodes take their turns at a club's rows. */
#define WRITE_CLUBS                                                                                \
    ", club_played AS MATERIALIZED ("                                                              \
    "  SELECT * FROM finished JOIN played USING (match_id) WHERE club IS NOT NULL AND ordinal > 0" \
    "), ledgers AS ("                                                                              \
    "  INSERT INTO club_ledgers AS l (club, hands, revision)"                                      \
    "  SELECT club, count(*), 0 FROM club_played GROUP BY 1 ORDER BY 1"                            \
    "  ON CONFLICT (club) DO UPDATE SET hands = l.hands + excluded.hands"                          \
    "  RETURNING number, club, hands"                                                              \
    "), placed AS MATERIALIZED ("                                                                  \
    "  SELECT l.number AS ledger, id, match_number, game, finished_at_ms,"                         \
    "    l.hands - row_number() OVER (PARTITION BY club ORDER BY finished_at_ms DESC) AS place"    \
    "  FROM club_played JOIN ledgers l USING (club)"                                               \
    "), listed AS ("                                                                               \
    "  INSERT INTO club_hands (ledger, place, match_number, finished_at_ms)"                       \
    "  SELECT ledger, place, match_number, finished_at_ms FROM placed"                             \
    "), bounded AS ("                                                                              \
    "  INSERT INTO club_blocks AS b (ledger, block, game, first_at_ms, last_at_ms)"                \
    "  SELECT ledger, place / " SQL_CLUB_SPAN_MIN                                                  \
    ", game, min(finished_at_ms), max(finished_at_ms)"                                             \
    "  FROM placed GROUP BY 1, 2, 3 ON CONFLICT (ledger, block, game) DO UPDATE"                   \
    "  SET first_at_ms = least(b.first_at_ms, excluded.first_at_ms),"                              \
    "    last_at_ms = greatest(b.last_at_ms, excluded.last_at_ms)"                                 \
    "), people AS MATERIALIZED ("                                                                  \
    "  SELECT ledger, place, p.game, player, score, counted FROM placed p JOIN dealt USING (id)"   \
    "  WHERE bot_name IS NULL"                                                                     \
    "), scored AS ("                                                                               \
    "  INSERT INTO club_scores (ledger, place, player, score)"                                     \
    "  SELECT ledger, place, player, score FROM people"                                            \
    "), summed AS (" SQL_INTO_CLUB_SUMS                                                            \
    "  SELECT ledger, span, place / span, game, player, count(*),"                                 \
    "    count(*) FILTER (WHERE score > 0), sum(score)"                                            \
    "  FROM people, " SQL_CLUB_SPANS                                                               \
    " WHERE counted = 1 GROUP BY 1, 2, 3, 4, 5" SQL_ADD_TO_CLUB_SUMS ")"

#define ANSWER " SELECT position FROM accepted"

typedef struct batch {
    postgres_rows writes, ties, hands, players;
    bool has_club;
} batch;

static void add_hand(batch *rows, sql_value position, const store_hand *hand, sql_value club) {
    rows->has_club |= club.type != SQL_NULL;
    postgres_rows_add(&rows->hands,
                      (sql_value[]){position, sql_id(hand->id), sql_id(hand->match_id),
                                    sql_text(hand->game), sql_integer(hand->finished_at_ms),
                                    sql_bytes(hand->summary), sql_bytes(hand->record),
                                    sql_integer(!hand->passed_out), club});
    for (size_t i = 0; i < hand->player_count; i++) {
        const store_hand_player *player = &hand->players[i];
        postgres_rows_add(&rows->players,
                          (sql_value[]){sql_id(hand->id), sql_integer(player->seat),
                                        sql_id(player->id), sql_text(player->role),
                                        sql_integer(player->score),
                                        player->bot ? sql_text(player->name) : sql_null()});
    }
}

static void add_write(batch *rows, sql_value position, const store_write *write) {
    static const store_listing no_listing = {.game = ""};
    bool snapshot = write->kind == STORE_SNAPSHOT;
    const store_listing *listing = snapshot ? &write->listing : &no_listing;
    postgres_rows_add(&rows->writes,
                      (sql_value[]){position, sql_integer(write->kind), sql_integer(write->code),
                                    sql_integer(write->revision), sql_bytes(write->bytes),
                                    sql_text(listing->game), sql_integer(listing->listed),
                                    sql_integer(store_joinable_at(listing)),
                                    sql_bytes(listing->summary), sql_id(listing->id),
                                    sql_integer(listing->open)});
    for (size_t i = 0; i < listing->tie_count; i++)
        postgres_rows_add(&rows->ties, (sql_value[]){position, sql_id(listing->ties[i].player),
                                                     sql_integer(listing->ties[i].kind)});
    if (snapshot && write->hand)
        add_hand(rows, position, write->hand, sql_id_or_null(listing->club));
}

static void accept_write(void *context, const sql_value *columns) {
    store_write *const *writes = context;
    writes[columns[0].integer]->status = STORE_OK;
}

/* Each part of a statement costs time even with no rows, and most batches hold only moves. */
static bool run_batch(postgres_store *self, batch *rows, store_write *const *writes) {
    enum {
        WRITES_AT = 2,
        TIES_AT = WRITES_AT + sizeof WRITE_TYPES - 1,
        HANDS_AT = TIES_AT + sizeof TIE_TYPES - 1,
        PLAYERS_AT = HANDS_AT + sizeof HAND_TYPES - 1,
        COUNT = PLAYERS_AT + sizeof PLAYER_TYPES - 1,
    };
    sql_value parameters[COUNT] = {sql_integer(self->epoch), sql_integer(self->session)};
    store *db = &self->store;
    if (!postgres_rows_finish(&rows->writes, db, &parameters[WRITES_AT]))
        return false;
    if (rows->ties.count == 0 && rows->hands.count == 0)
        return store_query(db, WRITE_TABLES ANSWER, (sql_values){parameters, TIES_AT}, "i",
                           accept_write, (void *)writes);
    return postgres_rows_finish(&rows->ties, db, &parameters[TIES_AT]) &&
           postgres_rows_finish(&rows->hands, db, &parameters[HANDS_AT]) &&
           postgres_rows_finish(&rows->players, db, &parameters[PLAYERS_AT]) &&
           store_query(db,
                       rows->has_club ? WRITE_TABLES WRITE_TIES WRITE_HANDS WRITE_CLUBS ANSWER
                                      : WRITE_TABLES WRITE_TIES WRITE_HANDS ANSWER,
                       (sql_values){parameters, COUNT}, "i", accept_write, (void *)writes);
}

void postgres_commit(store *db, store_write *const *writes, size_t count) {
    postgres_store *self = as_postgres(db);
    batch rows = {.writes.types = WRITE_TYPES,
                  .ties.types = TIE_TYPES,
                  .hands.types = HAND_TYPES,
                  .players.types = PLAYER_TYPES};
    for (size_t i = 0; i < count; i++) {
        writes[i]->status = STORE_FENCED;
        if (writes[i]->epoch == self->epoch)
            add_write(&rows, sql_integer((int64_t)i), writes[i]);
    }
    if (!run_batch(self, &rows, writes))
        for (size_t i = 0; i < count; i++)
            writes[i]->status = STORE_FAILED;
    postgres_rows_free(&rows.writes);
    postgres_rows_free(&rows.ties);
    postgres_rows_free(&rows.hands);
    postgres_rows_free(&rows.players);
}
