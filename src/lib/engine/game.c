#include "lib/engine/game.h"

#include "lib/base/text.h"

#include <stdio.h>

static const char *const level_names[] = {"random", "easy", "normal", "hard"};

const char *pz_level_name(pz_level level) {
    return level_names[level];
}

bool pz_level_parse(const char *name, pz_level *level, pz_error *error) {
    for (size_t i = 0; i < PZ_COUNT(level_names); i++) {
        if (strcmp(name, level_names[i]) == 0) {
            *level = (pz_level)i;
            return true;
        }
    }
    return pz_fail(error, PZ_BAD_ARGUMENT,
                   "unknown bot level \"%.40s\": use random, easy, normal or hard", name);
}

bool pz_option_word(const char *key, const char *text, const char *const *words, uint8_t *index,
                    pz_error *error) {
    char list[sizeof error->message] = "";
    for (size_t i = 0; words[i]; i++) {
        if (strcmp(text, words[i]) == 0) {
            *index = (uint8_t)i;
            return true;
        }
        size_t used = strlen(list);
        const char *joint = words[i + 1] ? ", " : " or ";
        (void)snprintf(list + used, sizeof list - used, "%s%s", i > 0 ? joint : "", words[i]);
    }
    return pz_fail(error, PZ_BAD_ARGUMENT, "%s must be %s, not \"%.40s\"", key, list, text);
}

bool pz_option_flag(const char *key, const char *text, bool *flag, pz_error *error) {
    if (strcmp(text, "true") != 0 && strcmp(text, "false") != 0)
        return pz_fail(error, PZ_BAD_ARGUMENT, "%s must be true or false, not \"%.40s\"", key,
                       text);
    *flag = text[0] == 't';
    return true;
}

bool pz_option_count(const char *key, const char *text, int32_t max, int32_t *count,
                     pz_error *error) {
    int64_t number;
    if (!pz_parse_int(text, 1, max, &number))
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "%s must be a whole number from 1 to %d, not \"%.40s\"", key, max, text);
    *count = (int32_t)number;
    return true;
}

const pz_option *pz_game_option(const pz_game_type *game, const char *key, pz_error *error) {
    for (const pz_option *option = game->options; option->key; option++)
        if (strcmp(option->key, key) == 0)
            return option;
    pz_buffer keys = {.limit = sizeof error->message};
    for (const pz_option *option = game->options; option->key; option++)
        pz_buffer_printf(&keys, "%s%s", keys.length ? ", " : "", option->key);
    const char *list = pz_buffer_text(&keys);
    pz_set_error(error, PZ_BAD_ARGUMENT, "unknown option \"%.40s\": %s has %s", key, game->name,
                 list ? list : "others");
    pz_buffer_free(&keys);
    return NULL;
}

pz_seating pz_seating_unchanged(pz_seat_set dealt_in, int host) {
    pz_seating seating = {.dealt_in = dealt_in, .host = host};
    for (int s = 0; s < PZ_SEATS_MAX; s++)
        seating.moved_to[s] = (int8_t)(pz_seat_in(dealt_in, s) ? s : -1);
    return seating;
}
