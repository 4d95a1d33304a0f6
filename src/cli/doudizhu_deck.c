#include "cli/doudizhu_deck.h"

#include "lib/games/doudizhu/variants/state.h"

static bool take_wild(void *target, const char *text, pz_error *error) {
    ddz_ranks ranks = 0;
    if (!pz_doudizhu_parse(text, &ranks, NULL) || ranks == 0 || ranks != ddz_at_least(ranks, 1) ||
        ranks & DDZ_JOKERS || ddz_size(ranks) > DDV_WILD_RANKS_MAX)
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "give one rank or two different ones out of 3456789TJQKA2, such as 6 or 6K, "
                       "not \"%.40s\"",
                       text);
    *(ddz_ranks *)target = ranks;
    return true;
}

cli_flag deck_seats_flag(deck_choice *choice) {
    return (cli_flag){"--seats", "N", "2, 3 (the default) or 4", cli_take_int, &choice->seats};
}

cli_flag deck_wild_flag(deck_choice *choice) {
    return (cli_flag){"--wild", "RANKS", "the wild ranks, such as 6 or 6K; three seats only",
                      take_wild, &choice->wild};
}

int deck_parse(const cli_usage *usage, const deck_choice *choice, int *argc, char **argv) {
    int status = cli_parse(usage, argc, argv);
    if (status == CLI_PROCEED && choice->wild && choice->seats.value != DDZ_SEATS)
        return cli_wrong_usage(usage->name, "wild cards need three seats, not %d",
                               (int)choice->seats.value);
    return status;
}

int deck_check_level(const cli_usage *usage, int64_t seats, bool wild, pz_level level) {
    if (level == PZ_LEVEL_HARD && !deck_is_classic(seats, wild))
        return cli_wrong_usage(usage->name, "hard plays only at three seats without wild cards");
    return CLI_PROCEED;
}
