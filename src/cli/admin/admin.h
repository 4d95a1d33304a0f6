/* What the commands of `paizhuo admin` share. */
#ifndef CLI_ADMIN_ADMIN_H
#define CLI_ADMIN_ADMIN_H

#include "cli/flags.h"
#include "lib/base/buffer.h"
#include "server/config/config.h"
#include "store/store.h"

/* One run of a command. */
typedef struct admin_run {
    const char *name;    /* "paizhuo admin ban" */
    const char *operand; /* NULL if none was given */
    struct config config;
    store *db;
    void *options; /* what the command's own flags fill */
} admin_run;

/* Parses the arguments, with --data and --config beside the command's own flags; opens the store;
 * and runs `work`. A command takes one operand at most, which [brackets] make optional. */
int admin_execute(cli_usage usage, int (*work)(admin_run *run), void *options, int argc,
                  char **argv);
int admin_store_failed(const admin_run *run);

/* Writes what one step of a walk has gathered, so that a slow reader holds no query open.
 * Returns CLI_PROCEED if another step is to follow, or else the status to exit with. */
int admin_end_step(const admin_run *run, store_status status, const store_walk *walk,
                   pz_buffer *lines);
enum { ADMIN_STEP_BYTES_MAX = 64 << 20 };

/* lists.c */
int admin_players(int argc, char **argv);
int admin_tables(int argc, char **argv);
int admin_clubs(int argc, char **argv);

/* actions.c */
int admin_invite(int argc, char **argv);
int admin_relink(int argc, char **argv);
int admin_ban(int argc, char **argv);
int admin_unban(int argc, char **argv);
int admin_close(int argc, char **argv);
int admin_forget(int argc, char **argv);

/* export.c */
int admin_export(int argc, char **argv);

/* link.c: prints the address of the page, then `route`, then the key. */
void admin_print_link(const admin_run *run, const char *route, const store_key *key);

#endif
