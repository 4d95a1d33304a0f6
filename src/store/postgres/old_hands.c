/* Gives the hands of 0.1.0 what migration 2 has room for, by the rules in sqlite/old_hands.c. */
#include "store/postgres/postgres.h"

/* The type json, unlike jsonb, keeps each part's text as it is. */
static const char *const steps[] = {
    /* A connection's planner is set up for moves, which read no table whole. */
    "SET LOCAL enable_seqscan = on; SET LOCAL enable_hashjoin = on",

    "CREATE UNLOGGED TABLE deals AS"
    " SELECT hand, match_id, finished_at_ms, players, scores,"
    "   counts * sum(counts) OVER (PARTITION BY match_id ORDER BY hand) AS ordinal"
    " FROM (SELECT number AS hand, match_id, finished_at_ms, players, scores,"
    "     (scores::text ~ '[1-9]')::int AS counts"
    "   FROM hands, json_to_record(convert_from(summary, 'UTF8')::json)"
    "     AS j (players json, scores json)) d",

    "INSERT INTO matches (id, table_id, game, first_at_ms, last_at_ms, hands)"
    " SELECT m.match_id,"
    "   decode(convert_from(record, 'UTF8')::json #>> '{deal,tableId}', 'hex'), game,"
    "   first_at_ms, last_at_ms, count"
    " FROM (SELECT match_id, min(hand) AS first, min(finished_at_ms) AS first_at_ms,"
    "     max(finished_at_ms) AS last_at_ms, max(ordinal) AS count FROM deals GROUP BY 1) m"
    " JOIN hands ON number = first ORDER BY first",

    "CREATE UNLOGGED TABLE seats AS"
    " SELECT d.hand, e.place - 1 AS seat, m.number AS match_number, ordinal,"
    "   entry::text, entry ->> 'name' AS name, entry ->> 'bot' = 'true' AS bot,"
    "   CASE WHEN entry ->> 'bot' = 'true' THEN int8send(0) || int8send(e.place)"
    "     ELSE p.player END AS player,"
    "   (scores ->> (e.place::int - 1))::bigint AS score"
    " FROM deals d JOIN matches m ON m.id = match_id"
    " CROSS JOIN json_array_elements(players) WITH ORDINALITY AS e (entry, place)"
    " LEFT JOIN hand_players p ON p.hand = d.hand AND p.seat = e.place - 1;"
    "ANALYZE deals, seats",

    "WITH known AS ("
    "   UPDATE seats s SET player = k.player"
    "   FROM (SELECT match_number, seat, name, (array_agg(player))[1] AS player FROM seats"
    "     WHERE ordinal > 0 AND NOT bot AND player IS NOT NULL"
    "       AND match_number IN (SELECT match_number FROM seats WHERE ordinal = 0)"
    "     GROUP BY 1, 2, 3 HAVING count(DISTINCT player) = 1) k"
    "   WHERE s.ordinal = 0 AND NOT s.bot"
    "     AND (s.match_number, s.seat, s.name) = (k.match_number, k.seat, k.name)"
    "   RETURNING s.hand, s.seat, s.player)"
    " INSERT INTO hand_players (hand, seat, player, role) SELECT *, 'player' FROM known"
    " ON CONFLICT DO NOTHING",

    "INSERT INTO match_players (match_number, player, bot_name, hands, wins, score)"
    " SELECT match_number, player, max(name) FILTER (WHERE bot),"
    "   count(*) FILTER (WHERE ordinal > 0), count(*) FILTER (WHERE score > 0), sum(score)"
    " FROM seats WHERE player IS NOT NULL GROUP BY 1, 2 ORDER BY 1",

    "UPDATE hands SET ordinal = n.ordinal,"
    "   summary = convert_to(replace(replace(convert_from(summary, 'UTF8'), earlier, later),"
    "     ',\"finishedAt\":', ',\"form\":\"' || game || '\",\"finishedAt\":'), 'UTF8'),"
    "   record = convert_to(replace(convert_from(record, 'UTF8'), earlier, later), 'UTF8')"
    " FROM (SELECT hand, ordinal, '\"players\":' || players::text AS earlier, later"
    "   FROM deals JOIN (SELECT hand, '\"players\":[' || string_agg(coalesce("
    "       '{\"id\":\"' || encode(player, 'hex') || '\",' || substr(entry, 2), entry),"
    "       ',' ORDER BY seat) || ']' AS later FROM seats GROUP BY 1) s USING (hand)) n"
    " WHERE number = n.hand",

    "DROP TABLE deals, seats; SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off",
};

bool postgres_convert_old_hands(postgres_store *self) {
    for (size_t i = 0; i < PZ_COUNT(steps); i++)
        if (!postgres_run_script(self, steps[i]))
            return false;
    return true;
}
