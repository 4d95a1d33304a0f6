/* Reads JSON or MessagePack into one kind of tree. Part of the program, not of the library. */
#ifndef JSON_READER_H
#define JSON_READER_H

#include "lib/base/error.h"

#include <stddef.h>
#include <stdint.h>

enum { VALUE_MAX_DEPTH = 16 };

typedef enum value_type {
    VALUE_NULL,
    VALUE_BOOL,
    VALUE_INT, /* also a whole number written as a fraction, such as 2.0 */
    VALUE_REAL,
    VALUE_STRING, /* valid UTF-8 without NUL */
    VALUE_ARRAY,
    VALUE_OBJECT,
} value_type;

typedef struct value {
    value_type type;
    const char *key; /* of an object's member */
    size_t count;    /* items of an array or object; bytes of a string */
    union {
        bool boolean;
        int64_t integer;
        double real;
        const char *string;
        const struct value *items;
    };
} value;

/* Both take exactly one value, refuse repeated keys, and return NULL with the reason. */
value *value_read_json(const char *text, size_t length, pz_error *error);
value *value_read_messagepack(const char *bytes, size_t length, pz_error *error);
/* NULL without memory. */
value *value_copy(const value *item);
void value_free(value *root);

/* NULL if `object` is NULL, is no object, or lacks the key. */
const value *value_get(const value *object, const char *key);

/* False for NULL. */
static inline bool value_is(const value *item, value_type type) {
    return item && item->type == type;
}

#endif
