/* `paizhuo backup` and `paizhuo migrate`: copies of a data directory. */
#include "store/copy/copy.h"
#include "cli/commands.h"
#include "cli/flags.h"

#include <stdio.h>

int command_backup(int argc, char **argv) {
    const char *directory = "data";
    const cli_flag flags[] = {
        {"--data", "DIR", "the server's data directory (default: data)", cli_take_text, &directory},
        {0},
    };
    const cli_usage usage = {
        "paizhuo backup", "FILE",
        "Copies the database to a new FILE and checks the copy. The server may be\n"
        "running. To restore, put FILE in an empty directory as paizhuo.db, and serve\n"
        "with that as --data.",
        flags};
    int status = cli_parse(&usage, &argc, argv);
    if (status != CLI_PROCEED)
        return status;
    if (argc != 1 || !argv[0][0])
        return cli_wrong_usage(usage.name, "name one file to write");
    pz_error error;
    if (!store_backup(directory, argv[0], &error))
        return cli_fail("%s", error.message);
    printf("Copied %s to %s\n", directory, argv[0]);
    return CLI_OK;
}

int command_migrate(int argc, char **argv) {
    const char *directory = "data";
    const char *url = NULL;
    const cli_flag flags[] = {
        {"--data", "DIR", "the server's data directory (default: data)", cli_take_text, &directory},
        {"--to", "URL", "the postgresql:// URL of an empty database", cli_take_text, &url},
        {0},
    };
    /* Operands are taken and refused here, since the usual refusal would print a password. */
    const cli_usage usage = {
        "paizhuo migrate", "--to URL",
        "Copies a data directory into PostgreSQL: players, open tables and history,\n"
        "all or nothing. Stop the server first. The directory is left as it is.",
        flags};
    int status = cli_parse(&usage, &argc, argv);
    if (status != CLI_PROCEED)
        return status;
    if (!url || argc > 0)
        return cli_wrong_usage(usage.name, "name the database with --to URL");
    store_counts copied;
    pz_error error;
    if (!store_migrate(directory, url, &copied, &error))
        return cli_fail("%s", error.message);
    printf("Copied players: %lld, open tables: %lld, finished hands: %lld\n",
           (long long)copied.players, (long long)copied.tables, (long long)copied.hands);
    return CLI_OK;
}
