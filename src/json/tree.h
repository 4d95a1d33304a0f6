/* What the two readers share. A tree is one allocation: its nodes, and then its strings. A reader
 * measures what its parser found, begins a tree of that size, and copies into it. */
#ifndef JSON_TREE_H
#define JSON_TREE_H

#include "json/reader.h"

typedef struct value_tree_size {
    size_t nodes;
    size_t text_bytes; /* with a terminator for each string and key */
} value_tree_size;

typedef struct value_tree {
    value *free_nodes;
    char *free_text;
} value_tree;

/* Returns the root, which is null until it is set. */
value *value_tree_begin(value_tree *tree, value_tree_size size, pz_error *error);

/* Makes `node` an array or an object, and returns its items. */
value *value_tree_set_items(value_tree *tree, value *node, value_type type, size_t count);
const char *value_tree_copy_text(value_tree *tree, const char *text, size_t length);
void value_tree_set_string(value_tree *tree, value *node, const char *text, size_t length);
void value_tree_set_real(value *node, double real);

#endif
