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

static bool has_items(const value *item) {
    return item->type == VALUE_ARRAY || item->type == VALUE_OBJECT;
}

static void measure(const value *item, value_tree_size *size) {
    size->nodes++;
    size->text_bytes += item->key ? strlen(item->key) + 1 : 0;
    size->text_bytes += item->type == VALUE_STRING ? item->count + 1 : 0;
    for (size_t i = 0; has_items(item) && i < item->count; i++)
        measure(&item->items[i], size);
}

static void copy_into(value_tree *tree, value *node, const value *item) {
    *node = *item;
    if (item->key)
        node->key = value_tree_copy_text(tree, item->key, strlen(item->key));
    if (item->type == VALUE_STRING)
        value_tree_set_string(tree, node, item->string, item->count);
    if (!has_items(item))
        return;
    value *items = value_tree_set_items(tree, node, item->type, item->count);
    for (size_t i = 0; i < item->count; i++)
        copy_into(tree, &items[i], &item->items[i]);
}

value *value_copy(const value *item) {
    value_tree tree;
    value_tree_size size = {0};
    measure(item, &size);
    value *root = value_tree_begin(&tree, size, NULL);
    if (root)
        copy_into(&tree, root, item);
    return root;
}
