#include "cli/flags.h"

#include "lib/base/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static void print_message(const char *name, const char *format, va_list args) PZ_PRINTF(2, 0);
static void print_message(const char *name, const char *format, va_list args) {
    char message[1024];
    (void)vsnprintf(message, sizeof message, format, args);
    pz_text_make_printable(message);
    (void)fprintf(stderr, "%s: %s\n", name, message);
}

int cli_wrong_usage(const char *name, const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_message(name, format, args);
    va_end(args);
    (void)fprintf(stderr, "Try `%s --help`.\n", name);
    return CLI_WRONG_USAGE;
}

int cli_fail(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_message("paizhuo", format, args);
    va_end(args);
    return CLI_FAILED;
}

void cli_note(const char *format, ...) {
    va_list args;
    va_start(args, format);
    print_message("paizhuo", format, args);
    va_end(args);
}

static bool asks_for_help(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

static void print_commands(FILE *to, const char *name, const char *about,
                           const cli_command *commands) {
    (void)fprintf(to, "Usage: %s COMMAND ...\n\n%s\n\nCommands:\n", name, about);
    for (const cli_command *command = commands; command->name; command++)
        (void)fprintf(to, "  %-10s %s\n", command->name, command->summary);
    (void)fprintf(to, "\n`%s COMMAND --help` says more about each.\n", name);
}

int cli_dispatch(const char *name, const char *about, const cli_command *commands, int argc,
                 char **argv) {
    if (argc < 2) {
        print_commands(stderr, name, about, commands);
        return CLI_WRONG_USAGE;
    }
    if (strcmp(argv[1], "help") == 0) { /* `help niuniu rank` is `niuniu rank --help` */
        memmove(argv + 1, argv + 2, (size_t)(argc - 2) * sizeof *argv);
        argv[argc - 1] = "--help";
    }
    if (asks_for_help(argv[1])) {
        print_commands(stdout, name, about, commands);
        return CLI_OK;
    }
    for (const cli_command *command = commands; command->name; command++)
        if (strcmp(command->name, argv[1]) == 0)
            return command->run(argc - 1, argv + 1);
    if (argv[1][0] == '-')
        return cli_wrong_usage(name, "a command must come before %.60s", argv[1]);
    return cli_wrong_usage(name, "unknown command \"%.60s\"", argv[1]);
}

bool cli_take_switch(void *target, const char *text, pz_error *error) {
    (void)text;
    (void)error;
    *(bool *)target = true;
    return true;
}

bool cli_take_text(void *target, const char *text, pz_error *error) {
    (void)error;
    *(const char **)target = text;
    return true;
}

bool cli_take_int(void *target, const char *text, pz_error *error) {
    cli_int *number = target;
    if (pz_parse_int(text, number->min, number->max, &number->value))
        return true;
    return pz_fail(error, PZ_BAD_ARGUMENT,
                   "\"%.40s\" is not a whole number from %" PRId64 " to %" PRId64, text,
                   number->min, number->max);
}

static void print_help(const cli_usage *usage) {
    printf("Usage: %s%s%s%s\n\n%s\n", usage->name, usage->flags ? " [FLAGS]" : "",
           usage->operands ? " " : "", usage->operands ? usage->operands : "", usage->about);
    if (usage->flags)
        printf("\nFlags:\n");
    for (const cli_flag *flag = usage->flags; flag && flag->name; flag++) {
        char form[64];
        (void)snprintf(form, sizeof form, "%s %s", flag->name,
                       flag->value_name ? flag->value_name : "");
        printf("  %-20s %s\n", form, flag->help);
    }
}

static const cli_flag *find_flag(const cli_usage *usage, const char *name, size_t length) {
    for (const cli_flag *flag = usage->flags; flag && flag->name; flag++)
        if (strlen(flag->name) == length && memcmp(flag->name, name, length) == 0)
            return flag;
    return NULL;
}

/* Takes the flag at argv[*at], and moves `at` on if the next argument is its value. */
static int take_flag(const cli_usage *usage, int argc, char **argv, int *at) {
    const char *argument = argv[*at];
    size_t length = strcspn(argument, "=");
    const cli_flag *flag = find_flag(usage, argument, length);
    if (!flag)
        return cli_wrong_usage(usage->name, "unknown flag %.*s", (int)length, argument);
    const char *text = argument[length] == '=' ? argument + length + 1 : NULL;
    if (text && !flag->value_name)
        return cli_wrong_usage(usage->name, "%s takes no value", flag->name);
    if (!text && flag->value_name) {
        if (*at + 1 == argc)
            return cli_wrong_usage(usage->name, "%s needs a value: %s %s", flag->name, flag->name,
                                   flag->value_name);
        text = argv[++*at];
    }
    pz_error error = {0};
    if (!flag->take(flag->target, text, &error))
        return cli_wrong_usage(usage->name, "%s: %s", flag->name, error.message);
    return CLI_PROCEED;
}

int cli_parse(const cli_usage *usage, int *argc, char **argv) {
    int operands = 0;
    bool flags_ended = false;
    for (int at = 1; at < *argc; at++) {
        if (flags_ended || argv[at][0] != '-' || argv[at][1] == '\0') {
            argv[operands++] = argv[at];
        } else if (strcmp(argv[at], "--") == 0) {
            flags_ended = true;
        } else if (asks_for_help(argv[at])) {
            print_help(usage);
            return CLI_OK;
        } else {
            int status = take_flag(usage, *argc, argv, &at);
            if (status != CLI_PROCEED)
                return status;
        }
    }
    if (operands > 0 && !usage->operands)
        return cli_wrong_usage(usage->name, "unexpected argument \"%.60s\"", argv[0]);
    *argc = operands;
    return CLI_PROCEED;
}
