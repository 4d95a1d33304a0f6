#include "store/queries/club_matches.h"

#include "lib/base/text.h"
#include "store/backend/club_ledger.h"
#include "store/queries/readers.h"

typedef struct match_reader {
    store_club_match *matches;
    size_t *count;
} match_reader;

static void read_match(void *context, const sql_value *columns) {
    const match_reader *reader = context;
    store_club_match *match = &reader->matches[(*reader->count)++];
    *match = (store_club_match){.cursor = columns[0].integer,
                                .first_at_ms = columns[3].integer,
                                .last_at_ms = columns[4].integer,
                                .counted = columns[5].integer};
    memcpy(match->id, columns[1].bytes.data, STORE_ID_SIZE);
    pz_text_copy(match->game, sizeof match->game, columns[2].bytes.data);
}

store_status store_list_club_matches(store *db, const uint8_t club[STORE_ID_SIZE], int64_t cursor,
                                     store_club_match *matches, size_t room, size_t *count) {
    *count = 0;
    /* With a plain =, PostgreSQL may walk through all matches by their number alone. */
    return store_outcome(
        store_query(db,
                    "SELECT number, id, game, first_at_ms, last_at_ms, counted FROM matches"
                    " WHERE club IN ($1, $1) AND number <= $2 AND hands > 0 AND length(id) = 16"
                    " ORDER BY club DESC, number DESC LIMIT $3",
                    SQL_WITH(sql_id(club), store_page_start(cursor), sql_integer((int64_t)room)),
                    "ibtiii", read_match, &(match_reader){matches, count}));
}

/* Adds the match $1, times $2, to the sums. */
static const char add_to_sums[] = SQL_INTO_CLUB_SUMS
    " SELECT ledger, span, block * " SQL_CLUB_SPAN_MIN " / span,"
    "   (SELECT game FROM matches WHERE number = $1), player,"
    "   $2 * sum(hands), $2 * sum(wins), $2 * sum(points)"
    " FROM (SELECT h.ledger, h.place / " SQL_CLUB_SPAN_MIN " AS block, player, count(*) AS hands,"
    "     count(*) FILTER (WHERE score > 0) AS wins, sum(score) AS points"
    "   FROM club_hands h CROSS JOIN club_scores s"
    "   WHERE match_number = $1 AND s.ledger = h.ledger AND s.place = h.place"
    "   GROUP BY 1, 2, 3) blocks, " SQL_CLUB_SPANS
    " WHERE true GROUP BY 1, 2, 3, 5" SQL_ADD_TO_CLUB_SUMS;

/* A hand's commit locks the match and then the ledger too. So a hand that another node is storing
 * is either seen here, or sees the new flag. */
store_status store_count_club_match(store *db, const uint8_t club[STORE_ID_SIZE],
                                    const uint8_t match[STORE_ID_SIZE], bool counted) {
    int64_t number = 0;
    if (!store_query_integer(
            db, "SELECT CASE WHEN club = $2 THEN number ELSE 0 END FROM matches WHERE id = $1",
            SQL_WITH(sql_id(match), sql_id(club)), &number))
        return STORE_FAILED;
    if (number == 0)
        return STORE_NOT_FOUND;
    if (!store_run(
            db, "UPDATE matches SET counted = $2 WHERE number = $1 AND counted <> $2 RETURNING 1",
            SQL_WITH(sql_integer(number), sql_integer(counted))))
        return STORE_FAILED;
    return store_outcome(
        db->rows == 0 ||
        (store_run(db, "UPDATE club_ledgers SET revision = revision + 1 WHERE club = $1",
                   SQL_WITH(sql_id(club))) &&
         store_run(db, add_to_sums, SQL_WITH(sql_integer(number), sql_integer(counted ? 1 : -1)))));
}

/* Each clears the start of what is left of the ledger $1, and returns a row if there was any. */
static const char *const sweeps[] = {
    "UPDATE matches SET club = NULL WHERE number IN (SELECT number FROM matches"
    "  WHERE club = (SELECT club FROM club_ledgers WHERE number = $1) LIMIT 200) RETURNING 1",
    "DELETE FROM club_scores WHERE ledger = $1"
    "  AND place < (SELECT min(place) FROM club_scores WHERE ledger = $1) + 200 RETURNING 1",
    "DELETE FROM club_hands WHERE ledger = $1"
    "  AND place < (SELECT min(place) FROM club_hands WHERE ledger = $1) + 1000 RETURNING 1",
    "DELETE FROM club_blocks WHERE ledger = $1"
    "  AND block < (SELECT min(block) FROM club_blocks WHERE ledger = $1) + 500 RETURNING 1",
    "DELETE FROM club_sums WHERE ledger = $1 AND (span, block) ="
    "  (SELECT span, block FROM club_sums WHERE ledger = $1 ORDER BY span, block LIMIT 1) "
    "RETURNING 1",
    "DELETE FROM club_ledgers WHERE number = $1 RETURNING 1",
};

typedef struct sweep {
    int64_t last_seen, orphan;
} sweep;

static void read_sweep(void *context, const sql_value *columns) {
    *(sweep *)context = (sweep){columns[0].integer, columns[1].integer};
}

/* A table may finish a hand after its club has gone, so the search goes round for ever. */
store_status store_sweep_club_ledgers(store *db) {
    sweep found = {0};
    if (!store_query(
            db,
            "SELECT max(number), min(CASE WHEN (SELECT 1 FROM clubs WHERE id = club) IS NULL"
            "   THEN number END)"
            " FROM (SELECT number, club FROM club_ledgers WHERE number > $1"
            "   ORDER BY number LIMIT 50) next",
            SQL_WITH(sql_integer(db->swept_ledger)), "II", read_sweep, &found))
        return STORE_FAILED;
    db->swept_ledger = found.orphan ? found.orphan - 1 : found.last_seen;
    for (size_t i = 0; found.orphan && i < PZ_COUNT(sweeps); i++) {
        if (!store_run(db, sweeps[i], SQL_WITH(sql_integer(found.orphan))))
            return STORE_FAILED;
        if (db->rows > 0)
            break;
    }
    return STORE_OK;
}
