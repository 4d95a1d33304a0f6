/* The only file that knows msgpack-c.
 *
 * msgpack-c believes a declared length: five bytes can make it reserve gigabytes. So the bytes are
 * walked first, which shows that everything declared is really there and gives the tree's size. */
#include "lib/base/text.h"
#include "json/tree.h"

#include <math.h>
#include <msgpack.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) pz_fail(error, PZ_BAD_ARGUMENT, "bad MessagePack: " __VA_ARGS__)

typedef enum shape { UNSUPPORTED, SCALAR, STRING, ARRAY, MAP } shape;

/* What a type byte says. `length` is there if it is part of that byte, or fixed by it. */
typedef struct header {
    shape shape;
    size_t length_bytes;
    size_t length; /* bytes of a scalar or a string, items of an array, pairs of a map */
} header;

static header header_of(uint8_t type) {
    enum { FIRST_LISTED = 0xC0 };
    static const header listed[32] = {
        [0xC0 - FIRST_LISTED] = {SCALAR, 0, 0}, /* nil */
        [0xC2 - FIRST_LISTED] = {SCALAR, 0, 0}, /* false */
        {SCALAR, 0, 0},                         /* true */
        [0xCA - FIRST_LISTED] = {SCALAR, 0, 4}, /* floats */
        {SCALAR, 0, 8},
        {SCALAR, 0, 1}, /* unsigned integers */
        {SCALAR, 0, 2},
        {SCALAR, 0, 4},
        {SCALAR, 0, 8},
        {SCALAR, 0, 1}, /* signed integers */
        {SCALAR, 0, 2},
        {SCALAR, 0, 4},
        {SCALAR, 0, 8},
        [0xD9 - FIRST_LISTED] = {STRING, 1, 0},
        {STRING, 2, 0},
        {STRING, 4, 0},
        {ARRAY, 2, 0},
        {ARRAY, 4, 0},
        {MAP, 2, 0},
        {MAP, 4, 0},
    };
    if (type < 0x80 || type >= 0xE0)
        return (header){SCALAR, 0, 0};
    if (type < 0xA0)
        return (header){type < 0x90 ? MAP : ARRAY, 0, type & 0x0FU};
    if (type < FIRST_LISTED)
        return (header){STRING, 0, type & 0x1FU};
    return listed[type - FIRST_LISTED];
}

typedef struct cursor {
    const uint8_t *at;
    size_t left;
    value_tree_size size;
    pz_error *error;
} cursor;

static bool skip(cursor *walk, size_t count) {
    if (count > walk->left)
        return REFUSE(walk->error, "it ends too early");
    walk->at += count;
    walk->left -= count;
    return true;
}

static bool measure(cursor *walk, int depth) {
    const uint8_t *start = walk->at;
    if (!skip(walk, 1))
        return false;
    header head = header_of(*start);
    if (head.shape == UNSUPPORTED)
        return REFUSE(walk->error, "type 0x%02X has no counterpart in JSON", *start);
    if (!skip(walk, head.length_bytes))
        return false;
    for (size_t i = 1; i <= head.length_bytes; i++)
        head.length = head.length << 8 | start[i];

    walk->size.nodes++;
    if (head.shape == STRING)
        walk->size.text_bytes += head.length + 1;
    if (head.shape == STRING || head.shape == SCALAR)
        return skip(walk, head.length);
    if (depth == VALUE_MAX_DEPTH)
        return REFUSE(walk->error, "nested more than %d deep", VALUE_MAX_DEPTH);
    for (size_t i = 0; i < head.length; i++)
        if (!measure(walk, depth + 1) || (head.shape == MAP && !measure(walk, depth + 1)))
            return false;
    return true;
}

static bool check_text(const msgpack_object *object, pz_error *error) {
    if (object->type != MSGPACK_OBJECT_STR)
        return REFUSE(error, "a key must be a string");
    msgpack_object_str text = object->via.str;
    if (text.size > 0 && (memchr(text.ptr, '\0', text.size) || !pz_utf8_valid(text.ptr, text.size)))
        return REFUSE(error, "a string must be UTF-8 without NUL");
    return true;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

/* Sorts, because comparing every pair would let one large map hold up a loop. */
static bool check_keys_differ(const value *object, pz_error *error) {
    if (object->count < 2)
        return true;
    const char **keys = malloc(object->count * sizeof *keys);
    if (!keys)
        return pz_fail(error, PZ_NO_MEMORY, "out of memory");
    for (size_t i = 0; i < object->count; i++)
        keys[i] = object->items[i].key;
    qsort(keys, object->count, sizeof *keys, compare_keys);
    bool ok = true;
    for (size_t i = 1; ok && i < object->count; i++)
        if (strcmp(keys[i - 1], keys[i]) == 0)
            ok = REFUSE(error, "duplicate key \"%s\"", keys[i]);
    free(keys);
    return ok;
}

static bool copy(value_tree *tree, value *node, const msgpack_object *object, pz_error *error);

static bool copy_array(value_tree *tree, value *node, msgpack_object_array array, pz_error *error) {
    value *items = value_tree_set_items(tree, node, VALUE_ARRAY, array.size);
    for (size_t i = 0; i < array.size; i++)
        if (!copy(tree, &items[i], &array.ptr[i], error))
            return false;
    return true;
}

static bool copy_map(value_tree *tree, value *node, msgpack_object_map map, pz_error *error) {
    value *members = value_tree_set_items(tree, node, VALUE_OBJECT, map.size);
    for (size_t i = 0; i < map.size; i++) {
        const msgpack_object *key = &map.ptr[i].key;
        if (!check_text(key, error) || !copy(tree, &members[i], &map.ptr[i].val, error))
            return false;
        members[i].key = value_tree_copy_text(tree, key->via.str.ptr, key->via.str.size);
    }
    return check_keys_differ(node, error);
}

static bool copy(value_tree *tree, value *node, const msgpack_object *object, pz_error *error) {
    switch (object->type) {
    case MSGPACK_OBJECT_BOOLEAN:
        node->type = VALUE_BOOL;
        node->boolean = object->via.boolean;
        return true;
    case MSGPACK_OBJECT_POSITIVE_INTEGER:
    case MSGPACK_OBJECT_NEGATIVE_INTEGER:
        if (object->type == MSGPACK_OBJECT_POSITIVE_INTEGER && object->via.u64 > INT64_MAX)
            return REFUSE(error, "an integer is too big");
        node->type = VALUE_INT;
        node->integer = object->via.i64;
        return true;
    case MSGPACK_OBJECT_FLOAT32:
    case MSGPACK_OBJECT_FLOAT64:
        if (!isfinite(object->via.f64))
            return REFUSE(error, "a number must be finite");
        value_tree_set_real(node, object->via.f64);
        return true;
    case MSGPACK_OBJECT_STR:
        if (!check_text(object, error))
            return false;
        value_tree_set_string(tree, node, object->via.str.ptr, object->via.str.size);
        return true;
    case MSGPACK_OBJECT_ARRAY:
        return copy_array(tree, node, object->via.array, error);
    case MSGPACK_OBJECT_MAP:
        return copy_map(tree, node, object->via.map, error);
    default: /* nil: `measure` has refused the rest */
        return true;
    }
}

static bool measure_all(const char *bytes, size_t length, value_tree_size *size, pz_error *error) {
    cursor walk = {.at = (const uint8_t *)bytes, .left = length, .error = error};
    if (!measure(&walk, 0))
        return false;
    if (walk.left > 0)
        return REFUSE(error, "something follows the value");
    *size = walk.size;
    return true;
}

static bool unpack(value_tree *tree, value *root, const char *bytes, size_t length,
                   pz_error *error) {
    enum { ZONE_BYTES = 512 }; /* holds a hub call; a zone grows when it must */
    msgpack_zone zone;
    if (!msgpack_zone_init(&zone, ZONE_BYTES))
        return pz_fail(error, PZ_NO_MEMORY, "out of memory");
    msgpack_object object;
    /* The bytes are known to be well formed, so only memory can fail. */
    bool ok = msgpack_unpack(bytes, length, NULL, &zone, &object) == MSGPACK_UNPACK_SUCCESS
                  ? copy(tree, root, &object, error)
                  : pz_fail(error, PZ_NO_MEMORY, "out of memory");
    msgpack_zone_destroy(&zone);
    return ok;
}

value *value_read_messagepack(const char *bytes, size_t length, pz_error *error) {
    value_tree_size size;
    if (!measure_all(bytes, length, &size, error))
        return NULL;
    value_tree tree;
    value *root = value_tree_begin(&tree, size, error);
    if (root && !unpack(&tree, root, bytes, length, error)) {
        value_free(root);
        return NULL;
    }
    return root;
}
