#include "store/queries/players.h"

#include "store/queries/notices.h"
#include "store/queries/readers.h"

store_status store_add_player(store *db, const store_player *player,
                              const uint8_t token_hash[STORE_HASH_SIZE]) {
    return store_outcome(
        store_run(db, "INSERT INTO players (id, token_hash, name, avatar) VALUES ($1, $2, $3, $4)",
                  SQL_WITH(sql_id(player->id), sql_blob(token_hash, STORE_HASH_SIZE),
                           sql_text(player->name), sql_integer(player->avatar))));
}

store_status store_find_player(store *db, const uint8_t token_hash[STORE_HASH_SIZE],
                               store_player *player) {
    return store_find(
        db,
        "SELECT id, name, banned, avatar FROM players WHERE token_hash = $1 AND length(id) = 16",
        SQL_WITH(sql_blob(token_hash, STORE_HASH_SIZE)), "btii", store_read_player, player);
}

store_status store_has_player(store *db, const uint8_t id[STORE_ID_SIZE]) {
    return store_find(db, "SELECT 1 FROM players WHERE id = $1", SQL_WITH(sql_id(id)), "", NULL,
                      NULL);
}

static store_status rename_player(store *db, void *context) {
    store_player *player = context;
    const store_player asked = *player;
    store_status status =
        store_find(db,
                   "UPDATE players SET name = coalesce(nullif($2, ''), name),"
                   " avatar = coalesce(nullif($3, 0), avatar)"
                   " WHERE id = $1 RETURNING id, name, banned, avatar",
                   SQL_WITH(sql_id(asked.id), sql_text(asked.name), sql_integer(asked.avatar)),
                   "btii", store_read_player, player);
    return status == STORE_OK
               ? store_outcome(store_add_notice(db, STORE_NOTICE_RENAMED, player->id))
               : status;
}

store_status store_rename_player(store *db, store_player *player) {
    return store_transact(db, rename_player, player);
}

static store_status set_ban(store *db, void *context) {
    const store_player *player = context;
    store_status status =
        store_find(db, "UPDATE players SET banned = $2 WHERE id = $1 RETURNING id",
                   SQL_WITH(sql_id(player->id), sql_integer(player->banned)), "", NULL, NULL);
    return status == STORE_OK ? store_outcome(store_add_notice(db, STORE_NOTICE_ACCESS, player->id))
                              : status;
}

store_status store_ban_player(store *db, const uint8_t id[STORE_ID_SIZE], bool banned) {
    store_player player = {.banned = banned};
    memcpy(player.id, id, sizeof player.id);
    return store_transact(db, set_ban, &player);
}
