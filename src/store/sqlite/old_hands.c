/* Gives the hands of 0.1.0 what migration 2 has room for: their matches with their ledgers, an
 * `id` for each of the `players` in their JSON, and a `form` in their summaries.
 * postgres/old_hands.c does the same.
 *
 * - A deal was passed out if nobody scored: no hand of that release could end so.
 * - A bot had no ID. It gets zeros and then its seat plus one, as in a live table of format 1.
 * - A person is in hand_players, except for a deal that was passed out. There it is whoever played
 *   the match's hands in that seat under that name, if just one did; otherwise they get no `id`. */
#include "store/sqlite/sqlite.h"

#include "lib/base/text.h"

/* SQLite holds a statement's old pages in memory, so each is kept small. */
enum { MATCHES_AT_ONCE = 20 };

static const char add_matches[] =
    "INSERT INTO matches (id, table_id, game, first_at_ms, last_at_ms, hands)"
    " SELECT match_id, id_from_hex(json_extract(CAST(record AS TEXT), '$.deal.tableId')), game,"
    "   finished_at_ms, finished_at_ms, 0"
    " FROM hands h WHERE number = (SELECT min(number) FROM hands WHERE match_id = h.match_id)"
    " ORDER BY number";

static const char add_scratch[] =
    "CREATE TEMP TABLE deals (hand INTEGER PRIMARY KEY, match_number INTEGER,"
    "  finished_at_ms INTEGER, ordinal INTEGER, players TEXT, scores TEXT);"
    "CREATE TEMP TABLE seats (hand INTEGER, seat INTEGER, match_number INTEGER,"
    "  finished_at_ms INTEGER, ordinal INTEGER, entry TEXT, name TEXT, bot INTEGER, player BLOB,"
    "  score INTEGER, PRIMARY KEY (hand, seat)) WITHOUT ROWID;"
    "CREATE INDEX temp.seats_by_name ON seats (match_number, seat, name, bot, ordinal)";

static const char read_deals[] =
    "INSERT INTO deals SELECT hand, match_number, finished_at_ms,"
    "   counts * sum(counts) OVER (PARTITION BY match_number ORDER BY hand), players, scores"
    " FROM (SELECT *, scores GLOB '*[1-9]*' AS counts"
    "   FROM (SELECT h.number AS hand, m.number AS match_number, finished_at_ms,"
    "       json_extract(CAST(summary AS TEXT), '$.players') AS players,"
    "       json_extract(CAST(summary AS TEXT), '$.scores') AS scores"
    "     FROM matches m CROSS JOIN hands h ON match_id = m.id WHERE m.number BETWEEN $1 AND $2))";

/* For the matches whose deals have been read. */
static const char *const steps[] = {
    "INSERT INTO seats SELECT hand, key, match_number, finished_at_ms, ordinal, value,"
    "   json_extract(value, '$.name'), json_extract(value, '$.bot'),"
    "   CASE WHEN json_extract(value, '$.bot') THEN id_from_hex(printf('%032x', key + 1))"
    "     ELSE (SELECT player FROM hand_players WHERE hand = d.hand AND seat = key) END,"
    "   json_extract(scores, '$[' || key || ']')"
    " FROM deals d, json_each(players)",

    "UPDATE seats AS s SET player = (SELECT min(player) FROM seats"
    "   WHERE match_number = s.match_number AND seat = s.seat AND name = s.name AND bot = 0"
    "     AND ordinal > 0 GROUP BY seat HAVING count(DISTINCT player) = 1)"
    " WHERE ordinal = 0 AND bot = 0",

    "INSERT OR IGNORE INTO hand_players (hand, seat, player, role)"
    " SELECT hand, seat, player, 'player' FROM seats"
    " WHERE ordinal = 0 AND bot = 0 AND player IS NOT NULL",

    "INSERT INTO match_players (match_number, player, bot_name, hands, wins, score)"
    " SELECT match_number, player, max(CASE WHEN bot THEN name END), sum(ordinal > 0),"
    "   sum(score > 0), sum(score) FROM seats WHERE player IS NOT NULL GROUP BY 1, 2",

    "UPDATE matches SET (first_at_ms, last_at_ms, hands) = ("
    "   SELECT min(finished_at_ms), max(finished_at_ms), max(ordinal) FROM seats"
    "   WHERE match_number = number)"
    " WHERE number IN (SELECT match_number FROM deals)",

    "UPDATE hands SET (ordinal, summary, record) = ("
    "   SELECT ordinal, CAST(replace(replace(CAST(summary AS TEXT), earlier, later),"
    "       ',\"finishedAt\":', ',\"form\":\"' || game || '\",\"finishedAt\":') AS BLOB),"
    "     CAST(replace(CAST(record AS TEXT), earlier, later) AS BLOB)"
    "   FROM (SELECT ordinal, '\"players\":' || players AS earlier, '\"players\":[' || ("
    "       SELECT group_concat(CASE WHEN player IS NULL THEN coalesce(entry, 'null')"
    "         ELSE '{\"id\":\"' || lower(hex(player)) || '\",' || substr(entry, 2) END)"
    "       FROM (SELECT * FROM seats WHERE hand = d.hand ORDER BY seat)) || ']' AS later"
    "     FROM deals d WHERE hand = number))"
    " WHERE number IN (SELECT hand FROM deals)",

    "DELETE FROM deals",
    "DELETE FROM seats",
};

/* SQLite has unhex() only from 3.41. */
static void id_from_hex(sqlite3_context *context, int count, sqlite3_value **values) {
    (void)count;
    const char *text = (const char *)sqlite3_value_text(values[0]);
    uint8_t id[STORE_ID_SIZE];
    if (text && pz_hex_parse(text, id, sizeof id))
        sqlite3_result_blob(context, id, sizeof id, SQLITE_TRANSIENT);
    else
        sqlite3_result_error(context, "a stored hand is damaged; restore a backup", -1);
}

bool sqlite_convert_old_hands(sqlite_store *self) {
    store *db = &self->store;
    if (sqlite3_create_function(self->db, "id_from_hex", 1, SQLITE_UTF8 | SQLITE_DETERMINISTIC,
                                NULL, id_from_hex, NULL, NULL) != SQLITE_OK)
        return store_fail(db, "out of memory");
    int64_t count = 0;
    bool ok = sqlite_run_script(self, add_matches) && sqlite_run_script(self, add_scratch) &&
              store_query_integer(db, "SELECT count(*) FROM matches", SQL_NONE, &count);
    for (int64_t done = 0; ok && done < count; done += MATCHES_AT_ONCE) {
        ok = store_run(db, read_deals,
                       SQL_WITH(sql_integer(done + 1), sql_integer(done + MATCHES_AT_ONCE)));
        for (size_t i = 0; ok && i < PZ_COUNT(steps); i++)
            ok = store_run(db, steps[i], SQL_NONE);
    }
    return ok && sqlite_run_script(self, "DROP TABLE temp.deals; DROP TABLE temp.seats");
}
