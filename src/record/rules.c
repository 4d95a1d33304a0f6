#include "record/rules.h"

#include "lib/games/list.h"

#include <inttypes.h>

static const char *const expected_values[] = {
    [PZ_OPTION_WORD] = "a string",
    [PZ_OPTION_BOOL] = "true or false",
    [PZ_OPTION_INT] = "a whole number",
    [PZ_OPTION_INT_OR_NONE] = "a whole number or null",
    [PZ_OPTION_INT_LIST] = "an array of whole numbers",
    [PZ_OPTION_INT_MAP] = "an object whose values are whole numbers",
};

static bool append_int(pz_buffer *text, const value *item) {
    if (item->type == VALUE_INT)
        pz_buffer_printf(text, "%" PRId64, item->integer);
    return item->type == VALUE_INT;
}

/* A key must not be able to pass for two entries, or for another key. */
static void append_key(pz_buffer *text, const char *key) {
    for (; *key; key++)
        pz_buffer_append_byte(text, strchr(",= ", *key) ? '?' : (unsigned char)*key);
    pz_buffer_append_byte(text, '=');
}

static bool append_items(pz_buffer *text, const value *items) {
    for (size_t i = 0; i < items->count; i++) {
        if (i > 0)
            pz_buffer_append_byte(text, ',');
        if (items->type == VALUE_OBJECT)
            append_key(text, items->items[i].key);
        if (!append_int(text, &items->items[i]))
            return false;
    }
    return true;
}

/* Appends the text that the option is set from; false if the value is of the wrong type. */
static bool append_value(pz_buffer *text, pz_option_type type, const value *item) {
    if (type == PZ_OPTION_WORD && item->type == VALUE_STRING)
        pz_buffer_append_text(text, item->string);
    else if (type == PZ_OPTION_BOOL && item->type == VALUE_BOOL)
        pz_buffer_append_text(text, item->boolean ? "true" : "false");
    else if (type == PZ_OPTION_INT_OR_NONE && item->type == VALUE_NULL)
        pz_buffer_append_text(text, "none");
    else if (type == PZ_OPTION_INT || type == PZ_OPTION_INT_OR_NONE)
        return append_int(text, item);
    else if ((type == PZ_OPTION_INT_LIST && item->type == VALUE_ARRAY) ||
             (type == PZ_OPTION_INT_MAP && item->type == VALUE_OBJECT))
        return append_items(text, item);
    else
        return false;
    return true;
}

static bool read_option(const pz_game_type *game, const value *member, void *rules,
                        pz_error *error) {
    const pz_option *option = pz_game_option(game, member->key, error);
    if (!option)
        return false;
    pz_buffer text = {.limit = RULES_TEXT_MAX};
    bool ok;
    if (!append_value(&text, option->type, member))
        ok = pz_fail(error, PZ_BAD_ARGUMENT, "the option %s must be %s", option->key,
                     expected_values[option->type]);
    else if (!pz_buffer_text(&text))
        ok = pz_fail(error, PZ_BAD_ARGUMENT, "the option %s is too long", option->key);
    else
        ok = option->set(rules, text.data, error);
    pz_buffer_free(&text);
    return ok;
}

bool rules_read(const pz_game_type *game, const value *options, void *rules, pz_error *error) {
    game->default_rules(rules);
    return rules_change(game, options, rules, error);
}

bool rules_change(const pz_game_type *game, const value *options, void *rules, pz_error *error) {
    if (!options || options->type == VALUE_NULL)
        return true;
    if (options->type != VALUE_OBJECT)
        return pz_fail(error, PZ_BAD_ARGUMENT, "rules must be an object");
    for (size_t i = 0; i < options->count; i++)
        if (!read_option(game, &options->items[i], rules, error))
            return false;
    return true;
}

void rules_text_write(const pz_game_type *game, const void *rules, pz_buffer *out) {
    pz_buffer_append_text(out, game->name);
    pz_buffer_append_byte(out, ' ');
    pz_writer writer;
    pz_writer_init(&writer, out, PZ_JSON);
    game->write_rules(rules, &writer);
}

bool rules_text_read(const char *text, const pz_game_type **game, void *rules, pz_error *error) {
    char name[32];
    size_t length = strcspn(text, " ");
    if (length >= sizeof name || text[length] != ' ' || text[length + 1] != '{')
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "the rules text must be a game's name, a space and a JSON object");
    memcpy(name, text, length);
    name[length] = '\0';
    *game = pz_games_find(name, error);
    if (!*game)
        return false;
    value *options = value_read_json(text + length + 1, strlen(text + length + 1), error);
    bool ok = options && rules_read(*game, options, rules, error);
    if (options)
        value_free(options);
    return ok;
}
