/* A table's password, as it is kept. Both functions take tens of milliseconds on purpose, so they
 * must stay off the event loops. */
#ifndef TABLE_PASSWORD_H
#define TABLE_PASSWORD_H

#include "table/words.h"

#include <stdint.h>

enum { PASSWORD_SALT_SIZE = 16, PASSWORD_HASH_SIZE = 32 };

/* Stored as numbers. Tables of format 1 have the quick hash, until their password is next set. */
typedef enum password_kind {
    NO_PASSWORD = 0,
    PASSWORD_SHA256 = 1,
    PASSWORD_SCRYPT = 2
} password_kind;

typedef struct table_password {
    uint8_t kind;
    uint8_t salt[PASSWORD_SALT_SIZE], hash[PASSWORD_HASH_SIZE];
} table_password;

/* The caller has drawn `password->salt`. False without memory. */
bool password_make(table_password *password, const char *text);
bool password_fits(const table_password *password, const char *text);

#endif
