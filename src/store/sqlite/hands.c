/* Finished hands in SQLite, and the scores and totals that are written with them. */
#include "store/sqlite/sqlite.h"

/* The rows that a hand has been given. */
typedef struct hand_place {
    int64_t number, match_number, ordinal;
} hand_place;

static void read_match(void *context, const sql_value *columns) {
    hand_place *place = context;
    place->match_number = columns[0].integer;
    place->ordinal = columns[1].integer;
}

static bool add_to_match(store *db, const uint8_t *table_id, const store_hand *hand,
                         hand_place *place) {
    return store_run(db,
                     "INSERT INTO matches (id, table_id, game, first_at_ms, last_at_ms, hands)"
                     " VALUES ($1, $2, $3, $4, $4, $5) ON CONFLICT (id) DO UPDATE"
                     " SET hands = hands + $5, first_at_ms = min(first_at_ms, $4),"
                     " last_at_ms = max(last_at_ms, $4)",
                     SQL_WITH(sql_id(hand->match_id), sql_id(table_id), sql_text(hand->game),
                              sql_integer(hand->finished_at_ms), sql_integer(!hand->passed_out))) &&
           store_query(db, "SELECT number, hands * $2 FROM matches WHERE id = $1",
                       SQL_WITH(sql_id(hand->match_id), sql_integer(!hand->passed_out)), "ii",
                       read_match, place);
}

static bool add_score(store *db, const store_hand *hand, const hand_place *place,
                      const store_hand_player *player) {
    sql_value match = sql_integer(place->match_number);
    sql_value score = sql_integer(player->score);
    return store_run(
               db,
               "INSERT INTO match_players (match_number, player, bot_name, hands, wins, score)"
               " VALUES ($1, $2, $3, $4, $5 > 0, $5) ON CONFLICT DO UPDATE SET bot_name = $3,"
               " hands = hands + $4, wins = wins + ($5 > 0), score = score + $5",
               SQL_WITH(match, sql_id(player->id),
                        player->bot ? sql_text(player->name) : sql_null(),
                        sql_integer(!hand->passed_out), score)) &&
           (hand->passed_out ||
            store_run(db,
                      "INSERT INTO hand_scores (match_number, ordinal, player, finished_at_ms,"
                      " score) VALUES ($1, $2, $3, $4, $5)",
                      SQL_WITH(match, sql_integer(place->ordinal), sql_id(player->id),
                               sql_integer(hand->finished_at_ms), score)));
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

bool sqlite_add_hand(store *db, const uint8_t table_id[STORE_ID_SIZE], const store_hand *hand) {
    if (!store_run(db, "SELECT 1 FROM hands WHERE id = $1", SQL_WITH(sql_id(hand->id))))
        return false;
    if (db->rows > 0)
        return true;
    hand_place place = {0};
    bool ok = add_to_match(db, table_id, hand, &place) &&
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
    return ok;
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
