/* MessagePack is read here and not by msgpack-c, which believes a declared length: five bytes can
 * make it reserve gigabytes. A first pass shows that all that is declared is really there, and
 * gives the tree's size; a second fills the tree. */
#include "lib/base/text.h"
#include "json/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define REFUSE(error, ...) pz_fail(error, PZ_BAD_ARGUMENT, "bad MessagePack: " __VA_ARGS__)

typedef enum kind { UNSUPPORTED, NIL, BOOLEAN, FLOAT, UNSIGNED, SIGNED, STRING, ARRAY, MAP } kind;

/* A value, without the items of an array or a map. */
typedef struct token {
    kind kind;
    size_t width;    /* of the number that follows the type byte; 0 if that byte holds it */
    uint64_t number; /* a scalar's bits, a string's bytes, an array's items or a map's pairs */
    const char *text;
} token;

static token token_of(uint8_t type) {
    /* In these ranges of type bytes, each has twice the width of the one before. */
    static const struct {
        uint8_t first, last, width;
        kind kind;
    } ranges[] = {{0xCA, 0xCB, 4, FLOAT},  {0xCC, 0xCF, 1, UNSIGNED}, {0xD0, 0xD3, 1, SIGNED},
                  {0xD9, 0xDB, 1, STRING}, {0xDC, 0xDD, 2, ARRAY},    {0xDE, 0xDF, 2, MAP}};
    if (type < 0x80 || type >= 0xE0)
        return (token){.kind = SIGNED, .number = type};
    if (type < 0xA0)
        return (token){.kind = type < 0x90 ? MAP : ARRAY, .number = type & 0x0FU};
    if (type < 0xC0)
        return (token){.kind = STRING, .number = type & 0x1FU};
    if (type == 0xC2 || type == 0xC3)
        return (token){.kind = BOOLEAN, .number = type & 1U};
    for (size_t i = 0; i < PZ_COUNT(ranges); i++)
        if (type >= ranges[i].first && type <= ranges[i].last)
            return (token){.kind = ranges[i].kind,
                           .width = (size_t)ranges[i].width << (type - ranges[i].first)};
    return (token){.kind = type == 0xC0 ? NIL : UNSUPPORTED};
}

typedef struct cursor {
    const uint8_t *at;
    size_t left;
    pz_error *error;
} cursor;

static bool skip(cursor *from, uint64_t count) {
    if (count > from->left)
        return REFUSE(from->error, "it ends too early");
    from->at += count;
    from->left -= count;
    return true;
}

static bool take_token(cursor *from, token *next) {
    const uint8_t *start = from->at;
    if (!skip(from, 1))
        return false;
    *next = token_of(*start);
    if (next->kind == UNSUPPORTED)
        return REFUSE(from->error, "type 0x%02X has no counterpart in JSON", *start);
    if (!skip(from, next->width))
        return false;
    for (size_t i = 1; i <= next->width; i++)
        next->number = next->number << 8 | start[i];
    next->text = (const char *)from->at;
    return next->kind != STRING || skip(from, next->number);
}

static bool measure(cursor *from, int depth, value_tree_size *size) {
    token next;
    if (!take_token(from, &next))
        return false;
    size->nodes++;
    if (next.kind == STRING)
        size->text_bytes += next.number + 1;
    if (next.kind != ARRAY && next.kind != MAP)
        return true;
    if (depth == VALUE_MAX_DEPTH)
        return REFUSE(from->error, "nested more than %d deep", VALUE_MAX_DEPTH);
    for (uint64_t left = next.number * (next.kind == MAP ? 2 : 1); left > 0; left--)
        if (!measure(from, depth + 1, size))
            return false;
    return true;
}

static bool check_text(const token *string, pz_error *error) {
    if (!pz_is_text(string->text, string->number))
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

static bool set_integer(value *node, const token *integer, pz_error *error) {
    if (integer->kind == UNSIGNED && integer->number > INT64_MAX)
        return REFUSE(error, "an integer is too big");
    size_t bits = 8 * (integer->width ? integer->width : 1);
    uint64_t sign = integer->kind == SIGNED ? UINT64_C(1) << (bits - 1) : 0;
    node->type = VALUE_INT;
    node->integer = (int64_t)((integer->number ^ sign) - sign);
    return true;
}

static bool set_real(value *node, const token *real, pz_error *error) {
    float narrow;
    double number;
    memcpy(&narrow, &(uint32_t){(uint32_t)real->number}, sizeof narrow);
    memcpy(&number, &real->number, sizeof number);
    if (real->width == sizeof narrow)
        number = narrow;
    if (!isfinite(number))
        return REFUSE(error, "a number must be finite");
    value_tree_set_real(node, number);
    return true;
}

static bool take_key(cursor *from, value_tree *tree, value *member) {
    token key;
    if (!take_token(from, &key))
        return false;
    if (key.kind != STRING)
        return REFUSE(from->error, "a key must be a string");
    member->key = value_tree_copy_text(tree, key.text, key.number);
    return check_text(&key, from->error);
}

static bool fill(cursor *from, value_tree *tree, value *node) {
    token next;
    if (!take_token(from, &next))
        return false;
    switch (next.kind) {
    case BOOLEAN:
        node->type = VALUE_BOOL;
        node->boolean = next.number;
        return true;
    case UNSIGNED:
    case SIGNED:
        return set_integer(node, &next, from->error);
    case FLOAT:
        return set_real(node, &next, from->error);
    case STRING:
        value_tree_set_string(tree, node, next.text, next.number);
        return check_text(&next, from->error);
    case ARRAY:
    case MAP: {
        bool keyed = next.kind == MAP;
        value *items =
            value_tree_set_items(tree, node, keyed ? VALUE_OBJECT : VALUE_ARRAY, next.number);
        for (size_t i = 0; i < node->count; i++)
            if ((keyed && !take_key(from, tree, &items[i])) || !fill(from, tree, &items[i]))
                return false;
        return !keyed || check_keys_differ(node, from->error);
    }
    default: /* nil */
        return true;
    }
}

static bool measure_all(cursor from, value_tree_size *size) {
    return measure(&from, 0, size) &&
           (from.left == 0 || REFUSE(from.error, "something follows the value"));
}

value *value_read_messagepack(const char *bytes, size_t length, pz_error *error) {
    cursor from = {(const uint8_t *)bytes, length, error};
    value_tree_size size = {0};
    if (!measure_all(from, &size))
        return NULL;
    value_tree tree;
    value *root = value_tree_begin(&tree, size, error);
    if (root && !fill(&from, &tree, root)) {
        value_free(root);
        return NULL;
    }
    return root;
}
