#include "json/tree.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

value *value_tree_begin(value_tree *tree, value_tree_size size, pz_error *error) {
    value *root = calloc(1, size.nodes * sizeof(value) + size.text_bytes);
    if (!root) {
        pz_set_error(error, PZ_NO_MEMORY, "out of memory");
        return NULL;
    }
    tree->free_nodes = root + 1;
    tree->free_text = (char *)(root + size.nodes);
    return root;
}

value *value_tree_set_items(value_tree *tree, value *node, value_type type, size_t count) {
    value *items = tree->free_nodes;
    tree->free_nodes += count;
    node->type = type;
    node->count = count;
    node->items = items;
    return items;
}

const char *value_tree_copy_text(value_tree *tree, const char *text, size_t length) {
    char *copy = tree->free_text;
    tree->free_text += length + 1;
    if (length > 0)
        memcpy(copy, text, length);
    return copy;
}

void value_tree_set_string(value_tree *tree, value *node, const char *text, size_t length) {
    node->type = VALUE_STRING;
    node->count = length;
    node->string = value_tree_copy_text(tree, text, length);
}

void value_tree_set_real(value *node, double real) {
    /* Beyond 2^53 a double no longer tells one whole number from the next. */
    if (fabs(real) <= 0x1p53 && real == trunc(real)) {
        node->type = VALUE_INT;
        node->integer = (int64_t)real;
    } else {
        node->type = VALUE_REAL;
        node->real = real;
    }
}

void value_free(value *root) {
    free(root);
}

const value *value_get(const value *object, const char *key) {
    if (!value_is(object, VALUE_OBJECT))
        return NULL;
    for (size_t i = 0; i < object->count; i++)
        if (strcmp(object->items[i].key, key) == 0)
            return &object->items[i];
    return NULL;
}
