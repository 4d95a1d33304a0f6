#include "lib/games/doudizhu/rules/options.h"

#include "lib/base/text.h"

static const char *const bidding_words[] = {"rob", "points", "random", NULL};
static const char *const doubling_words[] = {"off", "together", "competitive", NULL};
static const char *const shuffle_words[] = {"full", "light", NULL};
static const char *const wild_words[] = {"off", "one", "two", NULL};

static bool set_bidding(void *rules, const char *text, pz_error *error) {
    return pz_option_word("bidding", text, bidding_words, &((ddz_rules *)rules)->bidding, error);
}

static bool set_doubling(void *rules, const char *text, pz_error *error) {
    return pz_option_word("doubling", text, doubling_words, &((ddz_rules *)rules)->doubling, error);
}

static bool set_shuffle(void *rules, const char *text, pz_error *error) {
    return pz_option_word("shuffle", text, shuffle_words, &((ddz_rules *)rules)->shuffle, error);
}

static bool set_wild(void *rules, const char *text, pz_error *error) {
    return pz_option_word("wild", text, wild_words, &((ddz_rules *)rules)->wild, error);
}

static bool set_open_hand(void *rules, const char *text, pz_error *error) {
    return pz_option_flag("openHand", text, &((ddz_rules *)rules)->open_hand, error);
}

static bool set_counter(void *rules, const char *text, pz_error *error) {
    return pz_option_flag("counter", text, &((ddz_rules *)rules)->counter, error);
}

static bool set_base(void *rules, const char *text, pz_error *error) {
    return pz_option_count("base", text, DDZ_BASE_MAX, &((ddz_rules *)rules)->base, error);
}

static bool set_cap(void *rules, const char *text, pz_error *error) {
    int64_t cap = 0;
    if (strcmp(text, "none") != 0 && !pz_parse_int(text, 1, DDZ_CAP_MAX, &cap))
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "cap must be none or a whole number from 1 to %d, not \"%.40s\"",
                       DDZ_CAP_MAX, text);
    ((ddz_rules *)rules)->cap = (int32_t)cap;
    return true;
}

const pz_option pz_ddz_options[] = {
    {"base", PZ_OPTION_INT, set_base, .min = 1, .max = DDZ_BASE_MAX},
    {"bidding", PZ_OPTION_WORD, set_bidding, .words = bidding_words},
    {"cap", PZ_OPTION_INT_OR_NONE, set_cap, .min = 1, .max = DDZ_CAP_MAX},
    {"counter", PZ_OPTION_BOOL, .set = set_counter},
    {"doubling", PZ_OPTION_WORD, set_doubling, .words = doubling_words},
    {"openHand", PZ_OPTION_BOOL, .set = set_open_hand},
    {"shuffle", PZ_OPTION_WORD, set_shuffle, .words = shuffle_words},
    {"wild", PZ_OPTION_WORD, set_wild, .words = wild_words},
    {0},
};

void pz_ddz_default_rules(void *rules) {
    *(ddz_rules *)rules = (ddz_rules){.base = 1, .counter = true};
}

void pz_ddz_write_rules(const void *rules, pz_writer *writer) {
    const ddz_rules *house = rules;
    pz_write_object(writer);
    pz_put_int(writer, "base", house->base);
    pz_put_string(writer, "bidding", bidding_words[house->bidding]);
    pz_put_int_or_null(writer, "cap", house->cap ? house->cap : -1);
    pz_put_bool(writer, "counter", house->counter);
    pz_put_string(writer, "doubling", doubling_words[house->doubling]);
    pz_put_bool(writer, "openHand", house->open_hand);
    pz_put_string(writer, "shuffle", shuffle_words[house->shuffle]);
    pz_put_string(writer, "wild", wild_words[house->wild]);
    pz_write_end(writer);
}
