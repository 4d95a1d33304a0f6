/* paizhuo admin: the operator's commands. They work on the store, and reach the nodes by notices.
 */
#include "cli/commands.h"
#include "cli/admin/admin.h"

#include <string.h>

static const cli_command commands[] = {
    {"players", admin_players, "list the players, or those with some text in their name"},
    {"tables", admin_tables, "list the open tables"},
    {"clubs", admin_clubs, "list the clubs"},
    {"invite", admin_invite, "print a link that lets one new player into a closed server"},
    {"relink", admin_relink, "end a player's token, and print a link that gives a new one"},
    {"ban", admin_ban, "keep a player out"},
    {"unban", admin_unban, "let a banned player back"},
    {"close", admin_close, "end a table, telling its people"},
    {"forget", admin_forget, "erase a player's name and token everywhere"},
    {"export", admin_export, "print the finished hands as JSON lines, with the dealt cards"},
    {0},
};

/* How many arguments the flag takes up, or 0 if it is not one that may precede the command. */
static int width_of_flag(const char *argument) {
    static const char *const names[] = {"--data", "--config"};
    size_t length = strcspn(argument, "=");
    for (size_t i = 0; i < PZ_COUNT(names); i++)
        if (strlen(names[i]) == length && strncmp(argument, names[i], length) == 0)
            return argument[length] ? 1 : 2;
    return 0;
}

int command_admin(int argc, char **argv) {
    int at = 1;
    while (at < argc && width_of_flag(argv[at]) > 0)
        at += width_of_flag(argv[at]);
    if (at < argc) { /* the command goes first, and reads those flags with its own */
        char *command = argv[at];
        memmove(argv + 2, argv + 1, (size_t)(at - 1) * sizeof *argv);
        argv[1] = command;
    }
    return cli_dispatch("paizhuo admin",
                        "Looks after a server or a cluster, running or stopped. Say which with\n"
                        "--data DIR or --config FILE, before or after the command.",
                        commands, at < argc ? argc : 1, argv);
}
