/* The games, with their options and forms, so that no client need repeat them. */
#include "lib/games/list.h"
#include "record/rules.h"
#include "server/api/api.h"
#include "server/http/reply.h"

static const char *const type_names[] = {
    [PZ_OPTION_WORD] = "word",         [PZ_OPTION_BOOL] = "bool",
    [PZ_OPTION_INT] = "int",           [PZ_OPTION_INT_OR_NONE] = "int_or_null",
    [PZ_OPTION_INT_LIST] = "int_list", [PZ_OPTION_INT_MAP] = "int_map",
};

/* Of any type that an option has. */
static void write_value(pz_writer *json, const value *item) {
    if (item->type == VALUE_STRING) {
        pz_write_string(json, item->string);
    } else if (item->type == VALUE_BOOL) {
        pz_write_bool(json, item->boolean);
    } else if (item->type == VALUE_INT) {
        pz_write_int(json, item->integer);
    } else if (item->type == VALUE_ARRAY || item->type == VALUE_OBJECT) {
        (item->type == VALUE_ARRAY ? pz_write_array : pz_write_object)(json);
        for (size_t i = 0; i < item->count; i++) {
            if (item->type == VALUE_OBJECT)
                pz_write_key(json, item->items[i].key);
            pz_write_int(json, item->items[i].integer);
        }
        pz_write_end(json);
    } else {
        pz_write_null(json);
    }
}

static void write_option(pz_writer *json, const pz_option *option, const value *usual) {
    pz_write_object(json);
    pz_put_string(json, "name", option->key);
    pz_put_string(json, "type", type_names[option->type]);
    if (option->type == PZ_OPTION_WORD) {
        pz_put_array(json, "values");
        for (const char *const *word = option->words; *word; word++)
            pz_write_string(json, *word);
        pz_write_end(json);
    } else if (option->type != PZ_OPTION_BOOL) {
        pz_put_int(json, "min", option->min);
        pz_put_int(json, "max", option->max);
    }
    pz_write_key(json, "default");
    write_value(json, usual);
    pz_write_end(json);
}

/* NULL without memory. */
static value *read_defaults(const pz_game_type *game) {
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    pz_buffer text = {.limit = RULES_TEXT_MAX};
    pz_writer json;
    pz_writer_init(&json, &text, PZ_JSON);
    game->default_rules(rules);
    game->write_rules(rules, &json);
    value *defaults = text.failed ? NULL : value_read_json(text.data, text.length, NULL);
    pz_buffer_free(&text);
    return defaults;
}

static void put_options(pz_writer *json, const pz_game_type *game) {
    value *defaults = read_defaults(game);
    json->out->failed |= !defaults;
    pz_put_array(json, "options");
    for (const pz_option *option = game->options; defaults && option->key; option++)
        write_option(json, option, value_get(defaults, option->key));
    pz_write_end(json);
    value_free(defaults);
}

static void write_form(pz_writer *json, const pz_form *form) {
    pz_write_object(json);
    pz_put_string(json, "id", form->id);
    pz_put_int(json, "seats",
               form->min_seats == form->max_seats ? form->min_seats : form->game->default_seats);
    pz_put_object(json, "rules");
    for (int i = 0; i < PZ_FORM_CHOICES_MAX && form->choices[i].key; i++)
        pz_put_string(json, form->choices[i].key, form->choices[i].word);
    pz_write_end(json);
    pz_put_array(json, "levels");
    for (pz_level level = PZ_LEVEL_RANDOM; level <= form->engine->best_level; level++)
        pz_write_string(json, pz_level_name(level));
    pz_write_end(json);
    pz_put_bool(json, "review", form->engine->write_review != NULL);
    pz_write_end(json);
}

static void write_game(pz_writer *json, const pz_game_type *game) {
    pz_write_object(json);
    pz_put_string(json, "name", game->name);
    pz_put_object(json, "seats");
    pz_put_int(json, "min", game->min_seats);
    pz_put_int(json, "max", game->max_seats);
    pz_put_int(json, "default", game->default_seats);
    pz_write_end(json);
    pz_put_int(json, "hands", game->default_hands);
    pz_put_int(json, "turnSeconds", game->default_turn_seconds);
    put_options(json, game);
    pz_put_array(json, "forms");
    for (const pz_form *form = game->forms; form->id; form++)
        write_form(json, form);
    pz_write_end(json);
    pz_write_end(json);
}

void api_list_games(http_request *request) {
    pz_buffer body = {.limit = REPLY_BYTES_MAX};
    pz_writer json;
    pz_writer_init(&json, &body, PZ_JSON);
    pz_write_object(&json);
    pz_put_array(&json, "games");
    for (size_t i = 0; pz_games[i]; i++)
        write_game(&json, pz_games[i]);
    pz_write_end(&json);
    pz_write_end(&json);
    reply_with(request, 200, JSON_TYPE, &body);
    pz_buffer_free(&body);
}
