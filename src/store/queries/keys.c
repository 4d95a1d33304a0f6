#include "store/queries/keys.h"

#include "store/backend/clock.h"
#include "store/queries/notices.h"
#include "store/queries/readers.h"

#define KEY_LIFE_MS (INT64_C(24) * 60 * 60 * 1000 * STORE_KEY_DAYS)
#define UNUSED_KEY " FROM one_time_keys WHERE key_hash = $1 AND expires_at_ms > $2"

_Static_assert(STORE_TIE_INVITE == 4, "as in SQL");

typedef struct key_change {
    const store_key *key;
    const uint8_t *id, *token_hash;
    const store_player *player;
} key_change;

static sql_value sql_hash(const uint8_t hash[STORE_HASH_SIZE]) {
    return sql_blob(hash, STORE_HASH_SIZE);
}

static store_status add_key(store *db, void *context) {
    const key_change *change = context;
    int64_t now_ms = store_date_ms();
    return store_outcome(
        store_run(db, "DELETE FROM one_time_keys WHERE expires_at_ms <= $1",
                  SQL_WITH(sql_integer(now_ms))) &&
        store_run(db,
                  "INSERT INTO one_time_keys (key_hash, player, expires_at_ms) VALUES ($1, $2, $3)",
                  SQL_WITH(sql_hash(change->key->hash), sql_asker(change->id),
                           sql_integer(now_ms + KEY_LIFE_MS))));
}

/* Invites */

store_status store_add_invite(store *db, const store_key *key) {
    return store_transact(db, add_key, &(key_change){.key = key});
}

store_status store_find_invite(store *db, const store_key *key) {
    return store_find(db,
                      "SELECT 1" UNUSED_KEY " AND length(player) = 0"
                      " UNION ALL SELECT 1 FROM table_ties WHERE player = $3 AND kind = 4"
                      " UNION ALL SELECT 1 FROM clubs WHERE invite = $4",
                      SQL_WITH(sql_hash(key->hash), sql_integer(store_date_ms()), sql_id(key->hash),
                               sql_blob(key->bytes, key->length)),
                      "", NULL, NULL);
}

static store_status add_invited_player(store *db, void *context) {
    const key_change *change = context;
    store_status status = store_find_invite(db, change->key);
    if (status != STORE_OK)
        return status;
    if (!store_run(db, "DELETE FROM one_time_keys WHERE key_hash = $1",
                   SQL_WITH(sql_hash(change->key->hash))))
        return STORE_FAILED;
    return store_add_player(db, change->player, change->token_hash);
}

store_status store_add_invited_player(store *db, const store_key *key, const store_player *player,
                                      const uint8_t token_hash[STORE_HASH_SIZE]) {
    return store_transact(db, add_invited_player,
                          &(key_change){.key = key, .player = player, .token_hash = token_hash});
}

/* Relinks */

/* A player has one token, and no relink outlasts a change of it. */
static store_status replace_token(store *db, const uint8_t *id, const uint8_t *token_hash) {
    store_status status =
        store_find(db, "UPDATE players SET token_hash = $2 WHERE id = $1 RETURNING id",
                   SQL_WITH(sql_id(id), sql_hash(token_hash)), "", NULL, NULL);
    if (status != STORE_OK)
        return status;
    return store_outcome(
        store_run(db, "DELETE FROM one_time_keys WHERE player = $1", SQL_WITH(sql_id(id))) &&
        store_add_notice(db, STORE_NOTICE_ACCESS, id));
}

static store_status add_relink(store *db, void *context) {
    const key_change *change = context;
    store_status status = replace_token(db, change->id, change->token_hash);
    return status == STORE_OK ? add_key(db, context) : status;
}

store_status store_add_relink(store *db, const store_key *key, const uint8_t id[STORE_ID_SIZE],
                              const uint8_t no_token[STORE_HASH_SIZE]) {
    return store_transact(db, add_relink,
                          &(key_change){.key = key, .id = id, .token_hash = no_token});
}

store_status store_find_relink(store *db, const store_key *key, store_player *player) {
    return store_find(db,
                      "SELECT id, name, banned, avatar FROM players"
                      " WHERE id = (SELECT player" UNUSED_KEY ") AND length(id) = 16",
                      SQL_WITH(sql_hash(key->hash), sql_integer(store_date_ms())), "btii",
                      store_read_player, player);
}

static store_status use_relink(store *db, void *context) {
    const key_change *change = context;
    store_player player;
    store_status status = store_find_relink(db, change->key, &player);
    return status == STORE_OK ? replace_token(db, player.id, change->token_hash) : status;
}

store_status store_use_relink(store *db, const store_key *key,
                              const uint8_t token_hash[STORE_HASH_SIZE]) {
    return store_transact(db, use_relink, &(key_change){.key = key, .token_hash = token_hash});
}
