#include "table/password.h"

#include "fair/deal.h"

#include <openssl/crypto.h>
#include <openssl/evp.h>
#include <string.h>

enum { SCRYPT_N = 1 << 14, SCRYPT_R = 8, SCRYPT_P = 1 }; /* 16 MiB */

static bool derive(const table_password *password, const char *text, uint8_t *hash) {
    if (password->kind == PASSWORD_SCRYPT)
        return EVP_PBE_scrypt(text, strlen(text), password->salt, PASSWORD_SALT_SIZE, SCRYPT_N,
                              SCRYPT_R, SCRYPT_P, 0, hash, PASSWORD_HASH_SIZE) == 1;
    struct {
        uint8_t salt[PASSWORD_SALT_SIZE];
        fair_hash text;
    } salted = {.text = fair_sha256(text, strlen(text))};
    memcpy(salted.salt, password->salt, sizeof salted.salt);
    memcpy(hash, fair_sha256(&salted, sizeof salted).bytes, PASSWORD_HASH_SIZE);
    return true;
}

bool password_make(table_password *password, const char *text) {
    password->kind = PASSWORD_SCRYPT;
    return derive(password, text, password->hash);
}

bool password_fits(const table_password *password, const char *text) {
    uint8_t hash[PASSWORD_HASH_SIZE];
    return password->kind != NO_PASSWORD && derive(password, text, hash) &&
           CRYPTO_memcmp(hash, password->hash, sizeof hash) == 0;
}
