/* fairdeal-v1: the commitments, and the deck that the revealed seeds decide. docs/reliability.md
 * has the scheme. It needs OpenSSL, so it is part of the program and not of the library. */
#ifndef FAIR_DEAL_H
#define FAIR_DEAL_H

#include "lib/engine/game.h"

#define FAIR_SCHEME "fairdeal-v1"

enum { FAIR_HASH_SIZE = 32, FAIR_TABLE_ID_SIZE = 16, FAIR_PLAYERS_MAX = 10 };

/* A seed, a commitment or a lock. A seat that gives no seed has zeros for seed and commitment. */
typedef struct fair_hash {
    uint8_t bytes[FAIR_HASH_SIZE];
} fair_hash;

typedef struct fair_context {
    uint8_t table_id[FAIR_TABLE_ID_SIZE];
    uint32_t number;
    uint8_t deck_size;
    uint8_t players;
    fair_hash rules_hash; /* fair_sha256 of the rules text */
} fair_context;

fair_hash fair_sha256(const void *bytes, size_t length);
bool fair_is_zero(const fair_hash *hash);

fair_hash fair_server_commit(const fair_context *context, const fair_hash *server_seed);
fair_hash fair_player_commit(const fair_context *context, int index, const fair_hash *seed);
/* `commits` and `seeds` go by deal index. */
fair_hash fair_lock(const fair_context *context, const fair_hash *server_commit,
                    const fair_hash *commits);
fair_hash fair_key(const fair_context *context, const fair_hash *server_seed, const fair_hash *lock,
                   const fair_hash *seeds);

/* Fills in the deck and the rest of what chance decides, from the key's streams. */
void fair_draw(const fair_hash *key, const pz_form *form, const void *rules, pz_deal *deal);

#endif
