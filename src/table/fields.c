#include "table/fields.h"

#include <string.h>

bool fields_known(const value *body, const char *const *keys, refusal *why) {
    if (!value_is(body, VALUE_OBJECT))
        return refuse(why, BAD_ARGUMENT, "the body must be a JSON object");
    for (size_t i = 0; i < body->count; i++) {
        const char *const *key = keys;
        while (*key && strcmp(*key, body->items[i].key) != 0)
            key++;
        if (!*key)
            return refuse(why, BAD_ARGUMENT, "unknown field \"%.40s\"", body->items[i].key);
    }
    return true;
}

static const value *given(const value *body, const char *key) {
    const value *item = value_get(body, key);
    return value_is(item, VALUE_NULL) ? NULL : item;
}

bool field_text(const value *body, const char *key, const char **field, refusal *why) {
    const value *item = given(body, key);
    if (item && item->type != VALUE_STRING)
        return refuse(why, BAD_ARGUMENT, "%s must be a string", key);
    if (item)
        *field = item->string;
    return true;
}

bool field_flag(const value *body, const char *key, bool *field, refusal *why) {
    const value *item = given(body, key);
    if (item && item->type != VALUE_BOOL)
        return refuse(why, BAD_ARGUMENT, "%s must be true or false", key);
    if (item)
        *field = item->boolean;
    return true;
}

bool field_int(const value *body, const char *key, int min, int max, int *field, refusal *why) {
    const value *item = given(body, key);
    if (item && (item->type != VALUE_INT || item->integer < min || item->integer > max))
        return min == max ? refuse(why, BAD_ARGUMENT, "%s must be %d", key, min)
                          : refuse(why, BAD_ARGUMENT, "%s must be a whole number from %d to %d",
                                   key, min, max);
    if (item)
        *field = (int)item->integer;
    return true;
}
