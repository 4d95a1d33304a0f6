/* Keys that let someone in: invites to a closed server, and the operator's relinks.
 * The operator's work once, and expire. */
#ifndef STORE_QUERIES_KEYS_H
#define STORE_QUERIES_KEYS_H

#include "store/queries/players.h"

enum { STORE_KEY_DAYS = 7, STORE_KEY_BYTES_MAX = 32 };

typedef struct store_key {
    uint8_t bytes[STORE_KEY_BYTES_MAX];
    size_t length;
    uint8_t hash[STORE_HASH_SIZE]; /* the SHA-256 of those */
} store_key;

store_status store_add_invite(store *db, const store_key *key);
/* Whether it is a club's, an open table's, or an unused one of the operator's. */
store_status store_find_invite(store *db, const store_key *key);
/* Uses the invite up if it is the operator's. STORE_NOT_FOUND if it is none. */
store_status store_add_invited_player(store *db, const store_key *key, const store_player *player,
                                      const uint8_t token_hash[STORE_HASH_SIZE]);

/* Ends the player's token and earlier relinks, with a notice. `no_token` is random bytes. */
store_status store_add_relink(store *db, const store_key *key, const uint8_t id[STORE_ID_SIZE],
                              const uint8_t no_token[STORE_HASH_SIZE]);
store_status store_find_relink(store *db, const store_key *key, store_player *player);
/* Gives the key's player that token. */
store_status store_use_relink(store *db, const store_key *key,
                              const uint8_t token_hash[STORE_HASH_SIZE]);

#endif
