#include "lib/games/niuniu/options.h"

#include "lib/games/niuniu/list.h"

_Static_assert(sizeof(nn_rules) <= PZ_RULES_MAX, "the rules must fit their block");

static const char *const banker_names[] = {
    [NN_OPEN_BID] = "open_bid",
    [NN_BLIND_BID] = "blind_bid",
    [NN_FIXED] = "fixed",
    [NN_ROTATE] = "rotate",
    [NN_NIUNIU_BANKS] = "niuniu",
    [NN_NO_BANKER] = "none",
    NULL,
};

/* By name, for the text that a deal commits to. */
static const pz_niuniu_class sorted_classes[NN_CLASSES] = {
    PZ_NIUNIU_BOMB,       PZ_NIUNIU_FIVE_FACES,     PZ_NIUNIU_FIVE_SMALL, PZ_NIUNIU_FLUSH,
    PZ_NIUNIU_FULL_HOUSE, PZ_NIUNIU_NIU1,           PZ_NIUNIU_NIU2,       PZ_NIUNIU_NIU3,
    PZ_NIUNIU_NIU4,       PZ_NIUNIU_NIU5,           PZ_NIUNIU_NIU6,       PZ_NIUNIU_NIU7,
    PZ_NIUNIU_NIU8,       PZ_NIUNIU_NIU9,           PZ_NIUNIU_NIUNIU,     PZ_NIUNIU_NO_NIU,
    PZ_NIUNIU_STRAIGHT,   PZ_NIUNIU_STRAIGHT_FLUSH,
};

void pz_nn_default_rules(void *rules) {
    static const nn_rules defaults = {
        .base = 1,
        .bets = {1, 2, 5, 10},
        .bet_count = 4,
        .banker_mode = NN_OPEN_BID,
        .show_odds = true,
        .scoring = {.ranking = NN_CLASSIC},
    };
    memcpy(rules, &defaults, sizeof defaults);
}

static bool set_banker(void *rules, const char *text, pz_error *error) {
    for (size_t i = 0; banker_names[i]; i++) {
        if (strcmp(text, banker_names[i]) == 0) {
            ((nn_rules *)rules)->banker_mode = (uint8_t)i;
            return true;
        }
    }
    return pz_fail(
        error, PZ_BAD_ARGUMENT,
        "unknown banker \"%.40s\": use open_bid, blind_bid, fixed, rotate, niuniu or none", text);
}

static bool set_base(void *rules, const char *text, pz_error *error) {
    return pz_option_count("base", text, NN_BASE_MAX, &((nn_rules *)rules)->base, error);
}

static bool add_bet(nn_rules *rules, const char *text, pz_error *error) {
    int64_t bet;
    if (!pz_parse_int(text, 1, NN_BET_MAX, &bet))
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "bets must be whole numbers from 1 to %d, not \"%s\"", NN_BET_MAX, text);
    if (rules->bet_count == NN_BET_CHOICES_MAX)
        return pz_fail(error, PZ_BAD_ARGUMENT, "bets may offer at most %d choices",
                       NN_BET_CHOICES_MAX);
    int at = rules->bet_count++;
    for (; at > 0 && rules->bets[at - 1] >= bet; at--) {
        if (rules->bets[at - 1] == bet)
            return pz_fail(error, PZ_BAD_ARGUMENT, "bets has %d twice", (int)bet);
        rules->bets[at] = rules->bets[at - 1];
    }
    rules->bets[at] = (uint16_t)bet;
    return true;
}

static bool set_bets(void *rules, const char *text, pz_error *error) {
    if (*text == '\0')
        return pz_fail(error, PZ_BAD_ARGUMENT, "bets must offer at least one choice");
    nn_rules changed = *(nn_rules *)rules;
    changed.bet_count = 0;
    memset(changed.bets, 0, sizeof changed.bets);
    while (text) {
        char item[NN_ITEM_MAX];
        nn_take_item(&text, ',', item);
        if (!add_bet(&changed, item, error))
            return false;
    }
    *(nn_rules *)rules = changed;
    return true;
}

static bool set_multipliers(void *rules, const char *text, pz_error *error) {
    return pz_nn_set_multipliers(&((nn_rules *)rules)->scoring, text, error);
}

static bool set_odds(void *rules, const char *text, pz_error *error) {
    return pz_option_flag("odds", text, &((nn_rules *)rules)->show_odds, error);
}

static bool set_ranking(void *rules, const char *text, pz_error *error) {
    return pz_nn_set_ranking(&((nn_rules *)rules)->scoring, text, error);
}

const pz_option pz_nn_options[] = {
    {"banker", PZ_OPTION_WORD, set_banker, .words = banker_names},
    {"base", PZ_OPTION_INT, set_base, .min = 1, .max = NN_BASE_MAX},
    {"bets", PZ_OPTION_INT_LIST, set_bets, .min = 1, .max = NN_BET_MAX},
    {"multipliers", PZ_OPTION_INT_MAP, set_multipliers, .min = 1, .max = NN_MULTIPLIER_MAX},
    {"odds", PZ_OPTION_BOOL, .set = set_odds},
    {"ranking", PZ_OPTION_WORD, set_ranking, .words = pz_nn_ranking_names},
    {0},
};

void pz_nn_write_rules(const void *block, pz_writer *writer) {
    const nn_rules *rules = block;
    pz_write_object(writer);
    pz_put_string(writer, "banker", banker_names[rules->banker_mode]);
    pz_put_int(writer, "base", rules->base);
    pz_put_array(writer, "bets");
    for (int i = 0; i < rules->bet_count; i++)
        pz_write_int(writer, rules->bets[i]);
    pz_write_end(writer);
    pz_put_object(writer, "multipliers");
    for (int i = 0; i < NN_CLASSES; i++) {
        int multiplier = pz_nn_multiplier(&rules->scoring, sorted_classes[i]);
        if (multiplier > 0)
            pz_put_int(writer, pz_niuniu_class_name(sorted_classes[i]), multiplier);
    }
    pz_write_end(writer);
    pz_put_bool(writer, "odds", rules->show_odds);
    pz_put_string(writer, "ranking", pz_nn_ranking_names[rules->scoring.ranking]);
    pz_write_end(writer);
}
