/* Finished hands in SQLite, and the scores and totals that are written with them. */
#include "store/sqlite/sqlite.h"

#include "store/backend/club_ledger.h"

/* The rows that a hand has been given. */
typedef struct hand_place {
    int64_t number, match_number, ordinal;
    bool counted;
    int64_t ledger, club_place;
} hand_place;

static void read_match(void *context, const sql_value *columns) {
    hand_place *place = context;
    place->match_number = columns[0].integer;
    place->ordinal = columns[1].integer;
    place->counted = columns[2].integer;
}

static bool add_to_match(store *db, const store_listing *table, const store_hand *hand,
                         hand_place *place) {
    return store_run(
               db,
               "INSERT INTO matches (id, table_id, game, first_at_ms, last_at_ms, hands, club)"
               " VALUES ($1, $2, $3, $4, $4, $5, $6) ON CONFLICT (id) DO UPDATE"
               " SET hands = hands + $5, first_at_ms = min(first_at_ms, $4),"
               " last_at_ms = max(last_at_ms, $4)",
               SQL_WITH(sql_id(hand->match_id), sql_id(table->id), sql_text(hand->game),
                        sql_integer(hand->finished_at_ms), sql_integer(!hand->passed_out),
                        sql_id_or_null(table->club))) &&
           store_query(db, "SELECT number, hands * $2, counted FROM matches WHERE id = $1",
                       SQL_WITH(sql_id(hand->match_id), sql_integer(!hand->passed_out)), "iii",
                       read_match, place);
}

static bool add_score(store *db, const store_hand *hand, const hand_place *place,
                      const store_hand_player *player) {
    return store_run(
        db,
        "INSERT INTO match_players (match_number, player, bot_name, hands, wins, score)"
        " VALUES ($1, $2, $3, $4, $5 > 0, $5) ON CONFLICT DO UPDATE SET bot_name = $3,"
        " hands = hands + $4, wins = wins + ($5 > 0), score = score + $5",
        SQL_WITH(sql_integer(place->match_number), sql_id(player->id),
                 player->bot ? sql_text(player->name) : sql_null(), sql_integer(!hand->passed_out),
                 sql_integer(player->score)));
}

static bool add_to_history(store *db, const store_hand *hand, const hand_place *place,
                           const store_hand_player *player) {
    return store_run(db,
                     "INSERT INTO hand_players (hand, seat, player, role) VALUES ($1, $2, $3, $4)",
                     SQL_WITH(sql_integer(place->number), sql_integer(player->seat),
                              sql_id(player->id), sql_text(player->role))) &&
           (hand->passed_out ||
            store_run(db,
                      "INSERT INTO stats (player, game, role, hands, wins, points)"
                      " VALUES ($1, $2, $3, 1, $4 > 0, $4)"
                      " ON CONFLICT (player, game, role) DO UPDATE"
                      " SET hands = hands + 1, wins = wins + ($4 > 0),"
                      " points = max(-" SQL_MAX_POINTS ", min(" SQL_MAX_POINTS ", points + $4))",
                      SQL_WITH(sql_id(player->id), sql_text(hand->game), sql_text(player->role),
                               sql_integer(player->score))));
}

static void read_ledger(void *context, const sql_value *columns) {
    hand_place *place = context;
    place->ledger = columns[0].integer;
    place->club_place = columns[1].integer;
}

static bool add_club_score(store *db, const store_hand *hand, const hand_place *place,
                           const store_hand_player *player) {
    sql_value ledger = sql_integer(place->ledger);
    sql_value score = sql_integer(player->score);
    bool ok = store_run(
        db, "INSERT INTO club_scores (ledger, place, player, score) VALUES ($1, $2, $3, $4)",
        SQL_WITH(ledger, sql_integer(place->club_place), sql_id(player->id), score));
    for (int64_t span = CLUB_SPAN_MIN; ok && place->counted && span <= CLUB_SPAN_MAX;
         span *= CLUB_SPAN_STEP)
        ok = store_run(db,
                       SQL_INTO_CLUB_SUMS
                       " VALUES ($1, $2, $3, $4, $5, 1, $6 > 0, $6)" SQL_ADD_TO_CLUB_SUMS,
                       SQL_WITH(ledger, sql_integer(span), sql_integer(place->club_place / span),
                                sql_text(hand->game), sql_id(player->id), score));
    return ok;
}

static bool add_to_club(store *db, sql_value club, const store_hand *hand, hand_place *place) {
    sql_value time = sql_integer(hand->finished_at_ms);
    bool ok = store_run(db,
                        "INSERT INTO club_ledgers (club, hands, revision) VALUES ($1, 1, 0)"
                        " ON CONFLICT (club) DO UPDATE SET hands = hands + 1",
                        SQL_WITH(club)) &&
              store_query(db, "SELECT number, hands - 1 FROM club_ledgers WHERE club = $1",
                          SQL_WITH(club), "ii", read_ledger, place) &&
              store_run(db,
                        "INSERT INTO club_hands (ledger, place, match_number, finished_at_ms)"
                        " VALUES ($1, $2, $3, $4)",
                        SQL_WITH(sql_integer(place->ledger), sql_integer(place->club_place),
                                 sql_integer(place->match_number), time)) &&
              store_run(db,
                        "INSERT INTO club_blocks (ledger, block, game, first_at_ms, last_at_ms)"
                        " VALUES ($1, $2, $3, $4, $4) ON CONFLICT DO UPDATE"
                        " SET first_at_ms = min(first_at_ms, $4), last_at_ms = max(last_at_ms, $4)",
                        SQL_WITH(sql_integer(place->ledger),
                                 sql_integer(place->club_place / CLUB_SPAN_MIN),
                                 sql_text(hand->game), time));
    for (size_t i = 0; ok && i < hand->player_count; i++)
        ok = hand->players[i].bot || add_club_score(db, hand, place, &hand->players[i]);
    return ok;
}

bool sqlite_add_hand(store *db, const store_listing *table, const store_hand *hand) {
    if (!store_run(db, "SELECT 1 FROM hands WHERE id = $1", SQL_WITH(sql_id(hand->id))))
        return false;
    if (db->rows > 0)
        return true;
    hand_place place = {0};
    bool ok = add_to_match(db, table, hand, &place) &&
              store_run(db,
                        "INSERT INTO hands (id, match_id, game, finished_at_ms, summary, record,"
                        " ordinal) VALUES ($1, $2, $3, $4, $5, $6, $7)",
                        SQL_WITH(sql_id(hand->id), sql_id(hand->match_id), sql_text(hand->game),
                                 sql_integer(hand->finished_at_ms), sql_bytes(hand->summary),
                                 sql_bytes(hand->record), sql_integer(place.ordinal)));
    place.number = sqlite3_last_insert_rowid(as_sqlite(db)->db);
    for (size_t i = 0; ok && i < hand->player_count; i++) {
        const store_hand_player *player = &hand->players[i];
        ok = add_score(db, hand, &place, player) &&
             (player->bot || add_to_history(db, hand, &place, player));
    }
    sql_value club = sql_id_or_null(table->club);
    return ok && (club.type == SQL_NULL || hand->passed_out || add_to_club(db, club, hand, &place));
}

/* Triggers delete what belongs to them. */
bool sqlite_delete_old_hands(store *db, int64_t keep_from_ms) {
    sql_values keep_from = SQL_WITH(sql_integer(keep_from_ms));
    if (!store_run(db, "DELETE FROM hands WHERE number IN (" SQL_EXPIRED_HANDS ") RETURNING 1",
                   keep_from))
        return false;
    db->needs_scrub |= db->rows > 0;
    return store_run(db, "DELETE FROM matches WHERE number IN (" SQL_EXPIRED_MATCHES ")",
                     keep_from);
}
