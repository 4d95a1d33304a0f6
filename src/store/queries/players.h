/* Players, and the tokens that they are known by. */
#ifndef STORE_QUERIES_PLAYERS_H
#define STORE_QUERIES_PLAYERS_H

#include "store/backend/types.h"

typedef struct store_player {
    uint8_t id[STORE_ID_SIZE];
    char name[STORE_NAME_MAX];
    uint8_t avatar; /* 0 if they have chosen none */
    bool banned;
} store_player;

store_status store_add_player(store *db, const store_player *player,
                              const uint8_t token_hash[STORE_HASH_SIZE]);
store_status store_find_player(store *db, const uint8_t token_hash[STORE_HASH_SIZE],
                               store_player *player);
store_status store_has_player(store *db, const uint8_t id[STORE_ID_SIZE]);
/* These come with a notice, and give STORE_NOT_FOUND if there is no such player. */
store_status store_ban_player(store *db, const uint8_t id[STORE_ID_SIZE], bool banned);
/* An empty name, or an avatar of 0, keeps the stored one. `*player` becomes what is stored. */
store_status store_rename_player(store *db, store_player *player);

#endif
