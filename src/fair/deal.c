#include "fair/deal.h"

/* The SHA256_* functions of OpenSSL 1.1.1, which version 3 still has. Unlike EVP they look up no
 * algorithm, take no lock, allocate nothing and cannot fail. */
#define OPENSSL_API_COMPAT 0x10101000L
#include <openssl/sha.h>
#include <string.h>

/* The first byte of each hashed message keeps one use of a hash apart from the others. */
enum { TAG_SERVER_COMMIT = 1, TAG_PLAYER_COMMIT = 2, TAG_LOCK = 3, TAG_KEY = 4 };

static void add_byte(SHA256_CTX *sha, unsigned byte) {
    uint8_t value = (uint8_t)byte;
    SHA256_Update(sha, &value, 1);
}

static void add_u32(SHA256_CTX *sha, uint32_t value) {
    uint8_t bytes[] = {(uint8_t)(value >> 24), (uint8_t)(value >> 16), (uint8_t)(value >> 8),
                       (uint8_t)value};
    SHA256_Update(sha, bytes, sizeof bytes);
}

static void add_hashes(SHA256_CTX *sha, const fair_hash *hashes, size_t count) {
    for (size_t i = 0; i < count; i++)
        SHA256_Update(sha, hashes[i].bytes, FAIR_HASH_SIZE);
}

static fair_hash finish(SHA256_CTX *sha) {
    fair_hash hash;
    SHA256_Final(hash.bytes, sha);
    return hash;
}

static SHA256_CTX begin_in_context(unsigned tag, const fair_context *context) {
    static const char scheme[] = FAIR_SCHEME; /* hashed with its terminator */
    SHA256_CTX sha;
    SHA256_Init(&sha);
    add_byte(&sha, tag);
    SHA256_Update(&sha, scheme, sizeof scheme);
    SHA256_Update(&sha, context->table_id, sizeof context->table_id);
    add_u32(&sha, context->number);
    add_byte(&sha, context->deck_size);
    add_byte(&sha, context->players);
    add_hashes(&sha, &context->rules_hash, 1);
    return sha;
}

/* HMAC (RFC 2104) with a key of one hash's size. The message goes into `inner`. */
typedef struct hmac {
    SHA256_CTX inner, outer;
} hmac;

static SHA256_CTX begin_with_key(const fair_hash *key, uint8_t pad) {
    uint8_t block[SHA256_CBLOCK];
    memset(block, pad, sizeof block);
    for (size_t i = 0; i < FAIR_HASH_SIZE; i++)
        block[i] ^= key->bytes[i];
    SHA256_CTX sha;
    SHA256_Init(&sha);
    SHA256_Update(&sha, block, sizeof block);
    return sha;
}

static hmac hmac_begin(const fair_hash *key) {
    return (hmac){begin_with_key(key, 0x36), begin_with_key(key, 0x5C)};
}

static fair_hash hmac_finish(hmac *mac) {
    fair_hash inner = finish(&mac->inner);
    add_hashes(&mac->outer, &inner, 1);
    return finish(&mac->outer);
}

fair_hash fair_sha256(const void *bytes, size_t length) {
    SHA256_CTX sha;
    SHA256_Init(&sha);
    SHA256_Update(&sha, bytes, length);
    return finish(&sha);
}

bool fair_is_zero(const fair_hash *hash) {
    static const fair_hash zero;
    return memcmp(hash, &zero, sizeof zero) == 0;
}

fair_hash fair_server_commit(const fair_context *context, const fair_hash *server_seed) {
    SHA256_CTX sha = begin_in_context(TAG_SERVER_COMMIT, context);
    add_hashes(&sha, server_seed, 1);
    return finish(&sha);
}

fair_hash fair_player_commit(const fair_context *context, int index, const fair_hash *seed) {
    SHA256_CTX sha = begin_in_context(TAG_PLAYER_COMMIT, context);
    add_byte(&sha, (unsigned)index);
    add_hashes(&sha, seed, 1);
    return finish(&sha);
}

fair_hash fair_lock(const fair_context *context, const fair_hash *server_commit,
                    const fair_hash *commits) {
    SHA256_CTX sha = begin_in_context(TAG_LOCK, context);
    add_hashes(&sha, server_commit, 1);
    add_hashes(&sha, commits, context->players);
    return finish(&sha);
}

fair_hash fair_key(const fair_context *context, const fair_hash *server_seed, const fair_hash *lock,
                   const fair_hash *seeds) {
    hmac mac = hmac_begin(server_seed);
    add_byte(&mac.inner, TAG_KEY);
    add_hashes(&mac.inner, lock, 1);
    add_hashes(&mac.inner, seeds, context->players);
    return hmac_finish(&mac);
}

/* The endless run of bytes that a key gives for one label. */
typedef struct stream {
    const hmac *keyed;
    const char *label;
    uint32_t next_block;
    fair_hash block;
    size_t used;
} stream;

static void refill(stream *bytes) {
    hmac mac = *bytes->keyed;
    SHA256_Update(&mac.inner, bytes->label, strlen(bytes->label) + 1);
    add_u32(&mac.inner, bytes->next_block++);
    bytes->block = hmac_finish(&mac);
    bytes->used = 0;
}

static stream stream_begin(const hmac *keyed, const char *label) {
    stream bytes = {.keyed = keyed, .label = label};
    refill(&bytes);
    return bytes;
}

/* Skips the bytes that would favour low results. */
static unsigned take_below(stream *bytes, unsigned bound) {
    for (;;) {
        if (bytes->used == FAIR_HASH_SIZE)
            refill(bytes);
        unsigned byte = bytes->block.bytes[bytes->used++];
        if (byte < 256 - 256 % bound)
            return byte % bound;
    }
}

void fair_shuffle(const fair_context *context, const fair_hash *key, uint8_t *deck, uint8_t *lot) {
    hmac keyed = hmac_begin(key);
    unsigned size = context->deck_size;
    for (unsigned i = 0; i < size; i++)
        deck[i] = (uint8_t)i;
    stream for_deck = stream_begin(&keyed, "deck");
    for (unsigned i = 0; i + 1 < size; i++) {
        unsigned other = i + take_below(&for_deck, size - i);
        uint8_t card = deck[i];
        deck[i] = deck[other];
        deck[other] = card;
    }
    /* A hand draws one lot, so each count of candidates reads the stream from its start. */
    stream for_lot = stream_begin(&keyed, "first");
    for (unsigned candidates = 1; candidates <= context->players; candidates++) {
        stream from_start = for_lot;
        lot[candidates] = (uint8_t)take_below(&from_start, candidates);
    }
}
