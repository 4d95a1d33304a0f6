/* From rules and seats to a form. */
#include "lib/engine/game.h"

#include <stdio.h>

typedef struct rules_block {
    _Alignas(max_align_t) char bytes[PZ_RULES_MAX];
} rules_block;

static void choose(const pz_game_type *game, const struct pz_form_choice *choice, void *rules) {
    if (choice->key)
        pz_game_option(game, choice->key, NULL)->set(rules, choice->word, NULL);
}

void pz_form_set_rules(const pz_form *form, void *rules) {
    for (int i = 0; i < PZ_FORM_CHOICES_MAX; i++)
        choose(form->game, &form->choices[i], rules);
}

/* Whether making the form's choices would change nothing. */
static bool has_choices_of(const pz_form *form, const void *rules) {
    rules_block chosen;
    memcpy(&chosen, rules, form->game->rules_size);
    pz_form_set_rules(form, &chosen);
    return memcmp(&chosen, rules, form->game->rules_size) == 0;
}

/* Writes " with wild=one" for each choice that is not the usual form's. */
static void name_choices(const pz_form *form, char *text, size_t size) {
    text[0] = '\0';
    for (int i = 0; i < PZ_FORM_CHOICES_MAX && form->choices[i].key; i++) {
        size_t used = strlen(text);
        if (strcmp(form->choices[i].word, form->game->forms[0].choices[i].word) != 0)
            (void)snprintf(text + used, size - used, " %s %s=%s", used > 0 ? "and" : "with",
                           form->choices[i].key, form->choices[i].word);
    }
}

const pz_form *pz_form_of(const pz_game_type *game, const void *rules, int seats, pz_error *error) {
    const pz_form *near = NULL;
    int min = PZ_SEATS_MAX;
    int max = 0;
    for (const pz_form *form = game->forms; form->id; form++) {
        if (!has_choices_of(form, rules))
            continue;
        if (seats >= form->min_seats && seats <= form->max_seats)
            return form;
        near = form;
        min = form->min_seats < min ? form->min_seats : min;
        max = form->max_seats > max ? form->max_seats : max;
    }
    if (!near) {
        pz_set_error(error, PZ_BAD_ARGUMENT, "%s has no form with these options", game->name);
        return NULL;
    }
    char choices[64];
    name_choices(near, choices, sizeof choices);
    if (min == max)
        pz_set_error(error, PZ_BAD_ARGUMENT, "%s%s has %d seats, not %d", game->name, choices, min,
                     seats);
    else
        pz_set_error(error, PZ_BAD_ARGUMENT, "%s%s has %d to %d seats, not %d", game->name, choices,
                     min, max, seats);
    return NULL;
}
