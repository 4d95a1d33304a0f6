#include "fair/deal.h"

#include <assert.h>
#include <openssl/hmac.h>
#include <openssl/sha.h>
#include <stdlib.h>
#include <string.h>

/* The first byte of each hashed message keeps one use of a hash apart from the others. */
enum { TAG_SERVER_COMMIT = 1, TAG_PLAYER_COMMIT = 2, TAG_LOCK = 3, TAG_KEY = 4 };

/* Has room for the longest, which is the lock of a full table. */
typedef struct message {
    uint8_t bytes[1 + sizeof FAIR_SCHEME + sizeof(fair_context) +
                  (1 + FAIR_PLAYERS_MAX) * sizeof(fair_hash)];
    size_t length;
} message;

static void add(message *text, const void *bytes, size_t count) {
    assert(count <= sizeof text->bytes - text->length);
    memcpy(text->bytes + text->length, bytes, count);
    text->length += count;
}

static void add_byte(message *text, unsigned byte) {
    add(text, &(uint8_t){(uint8_t)byte}, 1);
}

static void add_u32(message *text, uint32_t value) {
    for (int shift = 24; shift >= 0; shift -= 8)
        add_byte(text, value >> shift);
}

static void add_hashes(message *text, const fair_hash *hashes, size_t count) {
    add(text, hashes, count * sizeof *hashes);
}

static message begin_in_context(unsigned tag, const fair_context *context) {
    message text = {0};
    add_byte(&text, tag);
    add(&text, FAIR_SCHEME, sizeof FAIR_SCHEME); /* with its terminator */
    add(&text, context->table_id, sizeof context->table_id);
    add_u32(&text, context->number);
    add_byte(&text, context->deck_size);
    add_byte(&text, context->players);
    add_hashes(&text, &context->rules_hash, 1);
    return text;
}

/* These two fail only without memory, and no deal may go on from a hash that was not made. */
fair_hash fair_sha256(const void *bytes, size_t length) {
    fair_hash hash;
    if (!SHA256(bytes, length, hash.bytes))
        abort();
    return hash;
}

static fair_hash hmac(const fair_hash *key, const message *text) {
    fair_hash hash;
    if (!HMAC(EVP_sha256(), key->bytes, FAIR_HASH_SIZE, text->bytes, text->length, hash.bytes,
              NULL))
        abort();
    return hash;
}

bool fair_is_zero(const fair_hash *hash) {
    static const fair_hash zero;
    return memcmp(hash, &zero, sizeof zero) == 0;
}

fair_hash fair_server_commit(const fair_context *context, const fair_hash *server_seed) {
    message text = begin_in_context(TAG_SERVER_COMMIT, context);
    add_hashes(&text, server_seed, 1);
    return fair_sha256(text.bytes, text.length);
}

fair_hash fair_player_commit(const fair_context *context, int index, const fair_hash *seed) {
    message text = begin_in_context(TAG_PLAYER_COMMIT, context);
    add_byte(&text, (unsigned)index);
    add_hashes(&text, seed, 1);
    return fair_sha256(text.bytes, text.length);
}

fair_hash fair_lock(const fair_context *context, const fair_hash *server_commit,
                    const fair_hash *commits) {
    message text = begin_in_context(TAG_LOCK, context);
    add_hashes(&text, server_commit, 1);
    add_hashes(&text, commits, context->players);
    return fair_sha256(text.bytes, text.length);
}

fair_hash fair_key(const fair_context *context, const fair_hash *server_seed, const fair_hash *lock,
                   const fair_hash *seeds) {
    message text = {0};
    add_byte(&text, TAG_KEY);
    add_hashes(&text, lock, 1);
    add_hashes(&text, seeds, context->players);
    return hmac(server_seed, &text);
}

/* The endless run of bytes that a key gives for one label. */
typedef struct stream {
    pz_chance chance;
    const fair_hash *key;
    const char *label;
    uint32_t next_block;
    fair_hash block;
    size_t used;
} stream;

static void refill(stream *bytes) {
    message text = {0};
    add(&text, bytes->label, strlen(bytes->label) + 1);
    add_u32(&text, bytes->next_block++);
    bytes->block = hmac(bytes->key, &text);
    bytes->used = 0;
}

static void open_stream(pz_chance *chance, const char *label) {
    stream *bytes = (stream *)chance;
    bool has_first_block = bytes->next_block == 1 && strcmp(label, bytes->label) == 0;
    bytes->used = 0;
    if (has_first_block)
        return;
    bytes->label = label;
    bytes->next_block = 0;
    refill(bytes);
}

/* Skips the bytes that would favour low results. */
static unsigned take_below(pz_chance *chance, unsigned bound) {
    stream *bytes = (stream *)chance;
    for (;;) {
        if (bytes->used == FAIR_HASH_SIZE)
            refill(bytes);
        unsigned byte = bytes->block.bytes[bytes->used++];
        if (byte < 256 - 256 % bound)
            return byte % bound;
    }
}

void fair_draw(const fair_hash *key, const pz_form *form, const void *rules, pz_deal *deal) {
    stream bytes = {.chance = {open_stream, take_below}, .key = key};
    pz_deck_list(form->engine, deal->deck);
    pz_deal_draw(deal, form, rules, 0, &bytes.chance);
}
