/* The only file that knows jansson. */
#include "json/tree.h"

#include <jansson.h>
#include <string.h>

/* False if `json` is nested too deeply. */
static bool measure(json_t *json, int depth, value_tree_size *size) {
    size->nodes++;
    if (json_is_string(json))
        size->text_bytes += json_string_length(json) + 1;
    if (!json_is_array(json) && !json_is_object(json))
        return true;
    if (depth == VALUE_MAX_DEPTH)
        return false;
    for (size_t i = 0; i < json_array_size(json); i++)
        if (!measure(json_array_get(json, i), depth + 1, size))
            return false;
    for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
        size->text_bytes += strlen(json_object_iter_key(at)) + 1;
        if (!measure(json_object_iter_value(at), depth + 1, size))
            return false;
    }
    return true;
}

static void copy(value_tree *tree, value *node, json_t *json) {
    switch (json_typeof(json)) {
    case JSON_NULL:
        break;
    case JSON_TRUE:
    case JSON_FALSE:
        node->type = VALUE_BOOL;
        node->boolean = json_is_true(json);
        break;
    case JSON_INTEGER:
        node->type = VALUE_INT;
        node->integer = json_integer_value(json);
        break;
    case JSON_REAL:
        value_tree_set_real(node, json_real_value(json));
        break;
    case JSON_STRING:
        value_tree_set_string(tree, node, json_string_value(json), json_string_length(json));
        break;
    case JSON_ARRAY: {
        value *items = value_tree_set_items(tree, node, VALUE_ARRAY, json_array_size(json));
        for (size_t i = 0; i < node->count; i++)
            copy(tree, &items[i], json_array_get(json, i));
        break;
    }
    case JSON_OBJECT: {
        value *member = value_tree_set_items(tree, node, VALUE_OBJECT, json_object_size(json));
        for (void *at = json_object_iter(json); at; at = json_object_iter_next(json, at)) {
            const char *key = json_object_iter_key(at);
            member->key = value_tree_copy_text(tree, key, strlen(key));
            copy(tree, member++, json_object_iter_value(at));
        }
        break;
    }
    }
}

static void refuse_depth(pz_error *error) {
    pz_set_error(error, PZ_BAD_ARGUMENT, "bad JSON: nested more than %d deep", VALUE_MAX_DEPTH);
}

static void explain(const json_error_t *trouble, pz_error *error) {
    enum json_error_code code = json_error_code(trouble);
    if (code == json_error_out_of_memory) {
        pz_set_error(error, PZ_NO_MEMORY, "out of memory");
        return;
    }
    if (code == json_error_stack_overflow) {
        refuse_depth(error);
        return;
    }
    /* jansson's own words for this one name a flag of its API. */
    const char *reason =
        code == json_error_null_character ? "a string may not contain \\u0000" : trouble->text;
    pz_set_error(error, PZ_BAD_ARGUMENT, "bad JSON at line %d, column %d: %s", trouble->line,
                 trouble->column, reason);
}

static json_t *parse(const char *text, size_t length, pz_error *error) {
    /* jansson overlooks a NUL that directly follows a number or a word. */
    if (length == 0 || memchr(text, '\0', length)) {
        pz_set_error(error, PZ_BAD_ARGUMENT, "bad JSON: %s",
                     length == 0 ? "it is empty" : "it contains a NUL byte");
        return NULL;
    }
    json_error_t trouble = {0};
    json_t *json = json_loadb(text, length, JSON_DECODE_ANY | JSON_REJECT_DUPLICATES, &trouble);
    if (!json)
        explain(&trouble, error);
    return json;
}

value *value_read_json(const char *text, size_t length, pz_error *error) {
    json_t *json = parse(text, length, error);
    if (!json)
        return NULL;
    value_tree_size size = {0};
    value_tree tree;
    value *root = NULL;
    if (measure(json, 0, &size))
        root = value_tree_begin(&tree, size, error);
    else
        refuse_depth(error);
    if (root)
        copy(&tree, root, json);
    json_decref(json);
    return root;
}
