#include "lib/games/list.h"

#include "lib/games/doudizhu/forms.h"
#include "lib/games/niuniu/niuniu.h"

const pz_game_type *const pz_games[] = {
    &pz_doudizhu_game,
    &pz_niuniu_game,
    NULL,
};

const pz_game_type *pz_games_find(const char *name, pz_error *error) {
    for (size_t i = 0; pz_games[i]; i++)
        if (strcmp(pz_games[i]->name, name) == 0)
            return pz_games[i];
    pz_buffer names = {.limit = sizeof error->message};
    for (size_t i = 0; pz_games[i]; i++)
        pz_buffer_printf(&names, "%s%s", i > 0 ? " or " : "", pz_games[i]->name);
    const char *list = pz_buffer_text(&names);
    pz_set_error(error, PZ_BAD_ARGUMENT, "unknown game \"%.40s\": use %s", name,
                 list ? list : "another");
    pz_buffer_free(&names);
    return NULL;
}

const pz_form *pz_games_find_form(const char *id) {
    for (size_t i = 0; pz_games[i]; i++)
        for (const pz_form *form = pz_games[i]->forms; form->id; form++)
            if (strcmp(form->id, id) == 0)
                return form;
    return NULL;
}
