#include "lib/games/doudizhu/forms.h"

#include "lib/games/doudizhu/doudizhu.h"
#include "lib/games/doudizhu/rules/deal.h"
#include "lib/games/doudizhu/variant_engines.h"

_Static_assert(sizeof(ddz_rules) <= PZ_RULES_MAX, "the rules must fit their bound");

#define FORM(id, engine, seats, shuffle, wild)                                                     \
    {                                                                                              \
        id, &pz_doudizhu_game, &(engine), seats, seats, {                                          \
            {"shuffle", shuffle}, {                                                                \
                "wild", wild                                                                       \
            }                                                                                      \
        }                                                                                          \
    }

static const pz_form forms[] = {
    FORM("doudizhu", pz_doudizhu, 3, "full", "off"),
    FORM("doudizhu-light", pz_doudizhu, 3, "light", "off"),
    FORM("doudizhu-2", pz_doudizhu_two, 2, "full", "off"),
    FORM("doudizhu-2-light", pz_doudizhu_two, 2, "light", "off"),
    FORM("doudizhu-4", pz_doudizhu_four, 4, "full", "off"),
    FORM("doudizhu-4-light", pz_doudizhu_four, 4, "light", "off"),
    FORM("doudizhu-wild", pz_doudizhu_wild, 3, "full", "one"),
    FORM("doudizhu-wild-light", pz_doudizhu_wild, 3, "light", "one"),
    FORM("doudizhu-wild2", pz_doudizhu_wild, 3, "full", "two"),
    FORM("doudizhu-wild2-light", pz_doudizhu_wild, 3, "light", "two"),
    {0},
};

const pz_game_type pz_doudizhu_game = {
    .name = "doudizhu",
    .forms = forms,
    .min_seats = 2,
    .max_seats = 4,
    .default_seats = 3,
    .default_hands = 6,
    .default_turn_seconds = 25,
    .rules_size = sizeof(ddz_rules),
    .options = pz_ddz_options,
    .default_rules = pz_ddz_default_rules,
    .write_rules = pz_ddz_write_rules,
    .setup_fields = {[DDZ_SETUP_BANKER] = {"banker", .is_seat = true},
                     [DDZ_SETUP_PASSED_OUT] = {.key = "passedOut"}},
    .draw = pz_ddz_finish_deal,
};
