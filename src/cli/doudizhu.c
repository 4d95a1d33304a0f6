/* paizhuo doudizhu, and its advise */
#include "cli/doudizhu.h"

#include "cli/cases.h"
#include "cli/commands.h"
#include "lib/games/doudizhu/rules/state.h"

#include <strings.h>

static void append_ranks(pz_buffer *line, ddz_ranks cards) {
    char text[PZ_DOUDIZHU_TEXT_MAX];
    pz_buffer_append_text(line, pz_doudizhu_format(cards, text));
}

static bool read_cards(const char *text, ddz_ranks *cards, pz_error *error) {
    if (!pz_doudizhu_parse(text, cards, error))
        return false;
    return *cards || pz_fail(error, PZ_BAD_ARGUMENT, "no cards in \"%.40s\"", text);
}

static bool read_turn(const char *text, size_t length, ddz_ranks *cards, pz_error *error) {
    char word[256];
    if (length >= sizeof word)
        return pz_fail(error, PZ_BAD_ARGUMENT, "too long for a play");
    memcpy(word, text, length);
    word[length] = '\0';
    *cards = 0;
    return strcasecmp(word, "pass") == 0 || read_cards(word, cards, error);
}

static bool read_history(const char *text, ddz_ranks history[DDZ_TURNS_MAX], size_t *turns,
                         pz_error *error) {
    *turns = 0;
    if (strcmp(text, "-") == 0)
        return true;
    for (; *text; text += strspn(text, " ")) {
        size_t length = strcspn(text, " ");
        pz_error cause;
        if (*turns == DDZ_TURNS_MAX)
            return pz_fail(error, PZ_BAD_ARGUMENT, "more turns than a hand can have");
        if (!read_turn(text, length, &history[(*turns)++], &cause))
            return pz_fail(error, PZ_BAD_ARGUMENT, "turn %zu: %s", *turns, cause.message);
        text += length;
    }
    return true;
}

typedef struct adviser {
    const char *level;
    cli_int seed;
} adviser;

static bool take_level(void *target, const char *text, pz_error *error) {
    pz_level level = PZ_LEVEL_NORMAL;
    return pz_level_parse(text, &level, error) && cli_take_text(target, text, error);
}

static bool answer_advise(void *context, const char *const *fields, pz_buffer *line,
                          pz_error *error) {
    const adviser *bot = context;
    ddz_ranks history[DDZ_TURNS_MAX];
    pz_doudizhu_situation situation = {.history = history};
    if (!read_cards(fields[0], &situation.hand, error) ||
        !read_cards(fields[1], &situation.kitty, error) ||
        !read_history(fields[2], history, &situation.turns, error))
        return false;
    /* Each case gets luck of its own, but none from the cases before it. */
    uint64_t seed = (uint64_t)bot->seed.value + situation.hand * DDZ_TURNS_MAX + situation.turns;
    ddz_play advice;
    if (!pz_doudizhu_advise(&situation, bot->level, seed, &advice, error))
        return false;
    if (advice.cards)
        append_ranks(line, advice.cards);
    else
        pz_buffer_append_text(line, "pass");
    return true;
}

static int advise(int argc, char **argv) {
    adviser bot = {"normal", {0, 0, INT64_MAX}};
    const cli_flag flags[] = {
        {"--bot", "LEVEL", "random, easy, normal (the default) or hard", take_level, &bot.level},
        {"--seed", "S", "for the luck of random and hard (0)", cli_take_int, &bot.seed},
        {0},
    };
    const cli_usage usage = {
        "paizhuo doudizhu advise", "[HAND KITTY PLAYS]",
        "Prints what a bot would play, or `pass`. HAND is the mover's, and KITTY the\n"
        "landlord's three cards. PLAYS are the turns from the landlord's lead on, with\n"
        "spaces between them: `pass` for a pass, or `-` if there are none.\n\n" CLI_CASES_HELP,
        flags};
    const cli_tool tool = {usage.name, "a hand, the landlord's three cards and the plays, or -", 3,
                           answer_advise, &bot};
    int status = cli_parse(&usage, &argc, argv);
    return status == CLI_PROCEED ? cli_run_cases(&tool, argc, argv) : status;
}

int command_doudizhu(int argc, char **argv) {
    static const cli_command commands[] = {
        {"classify", doudizhu_classify, "tell which play some cards are"},
        {"legal", doudizhu_legal, "list the legal plays of a hand"},
        {"advise", advise, "ask a bot what it would play"},
        {"arena", doudizhu_arena, "play two bots against each other"},
        {0},
    };
    return cli_dispatch("paizhuo doudizhu", "The rules and bots of Dou Dizhu.", commands, argc,
                        argv);
}
