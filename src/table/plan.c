#include "table/plan.h"

#include "lib/games/list.h"
#include "table/fields.h"

static bool read_game(table_order *order, const value *choices, int people, refusal *why) {
    const char *name = order->form ? order->form->game->name : "";
    pz_error error;
    if (!field_text(choices, "game", &name, why))
        return false;
    const pz_game_type *game = pz_games_find(name, &error);
    if (order->form && game == order->form->game)
        return true;
    if (!game || !rules_read(game, NULL, order->rules, &error))
        return refuse(why, BAD_ARGUMENT, "%s", error.message);
    int seats = people > game->default_seats ? people : game->default_seats;
    order->form = game->forms;
    order->plan.seats = seats < order->form->max_seats ? seats : order->form->max_seats;
    order->plan.hands = game->default_hands;
    order->plan.turn_seconds = game->default_turn_seconds;
    return true;
}

static bool read_rules(table_order *order, const value *rules, refusal *why) {
    pz_error error;
    const pz_game_type *game = order->form->game;
    const pz_form *form = rules_change(game, rules, order->rules, &error)
                              ? pz_form_of(game, order->rules, order->plan.seats, &error)
                              : NULL;
    if (!form)
        return refuse(why, BAD_ARGUMENT, "%s", error.message);
    order->form = form;
    return true;
}

static bool read_name(table_plan *plan, const char *text, refusal *why) {
    char name[sizeof plan->name] = "";
    if (!words_clean_name(text, name, why))
        return false;
    if (strcmp(name, plan->name) != 0)
        memset(plan->named_after, 0, sizeof plan->named_after);
    memcpy(plan->name, name, sizeof name);
    return true;
}

bool order_read(table_order *order, const value *choices, int people, refusal *why) {
    table_plan *plan = &order->plan;
    const char *name = NULL;
    bool valid = read_game(order, choices, people, why) &&
                 field_text(choices, "name", &name, why) && (!name || read_name(plan, name, why)) &&
                 field_int(choices, "seats", order->form->game->min_seats,
                           order->form->game->max_seats, &plan->seats, why) &&
                 field_int(choices, "hands", 1, PZ_HANDS_MAX, &plan->hands, why) &&
                 field_int(choices, "turnSeconds", TURN_SECONDS_MIN, TURN_SECONDS_MAX,
                           &plan->turn_seconds, why) &&
                 field_flag(choices, "private", &plan->unlisted, why) &&
                 read_rules(order, value_get(choices, "rules"), why);
    plan->unlisted |= table_has_id(plan->club);
    return valid;
}
