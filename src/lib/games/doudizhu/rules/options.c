#include "lib/games/doudizhu/rules/options.h"

#include "lib/base/text.h"

enum { WORDS = 3 };
static const char *const bidding_words[WORDS] = {"rob", "points", "random"};
static const char *const doubling_words[WORDS] = {"off", "together", "competitive"};

static bool set_word(uint8_t *field, const char *key, const char *const words[WORDS],
                     const char *text, pz_error *error) {
    for (int i = 0; i < WORDS; i++) {
        if (strcmp(text, words[i]) == 0) {
            *field = (uint8_t)i;
            return true;
        }
    }
    return pz_fail(error, PZ_BAD_ARGUMENT, "%s must be %s, %s or %s, not \"%.40s\"", key, words[0],
                   words[1], words[2], text);
}

static bool set_bidding(void *rules, const char *text, pz_error *error) {
    return set_word(&((ddz_rules *)rules)->bidding, "bidding", bidding_words, text, error);
}

static bool set_doubling(void *rules, const char *text, pz_error *error) {
    return set_word(&((ddz_rules *)rules)->doubling, "doubling", doubling_words, text, error);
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
    {"base", PZ_OPTION_INT, set_base},
    {"bidding", PZ_OPTION_WORD, set_bidding},
    {"cap", PZ_OPTION_INT_OR_NONE, set_cap},
    {"counter", PZ_OPTION_BOOL, set_counter},
    {"doubling", PZ_OPTION_WORD, set_doubling},
    {"openHand", PZ_OPTION_BOOL, set_open_hand},
    {NULL, PZ_OPTION_WORD, NULL},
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
    pz_write_end(writer);
}
