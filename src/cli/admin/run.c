/* What comes before and after the work of each command. */
#include "cli/admin/admin.h"

#include <stdio.h>
#include <string.h>

enum { FLAGS_MAX = 8 };

/* As `paizhuo serve` finds it, except that the wrong one of two is never taken in silence. */
static bool open_store(admin_run *run, const char *directory, const char *path, pz_error *error) {
    struct config *config = &run->config;
    config_set_defaults(config);
    if ((path && !config_read_file(config, path, error)) || !config_read_variables(config, error) ||
        (directory && !config_set(config, "server.data", directory, error)))
        return false;
    if (directory && config->store_url[0])
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "both --data and store.url name a database; leave one of them out");
    run->db = store_open_beside(
        &(store_options){.directory = config->data, .url = config->store_url}, error);
    return run->db != NULL;
}

int admin_execute(cli_usage usage, int (*work)(admin_run *run), void *options, int argc,
                  char **argv) {
    const char *directory = NULL;
    const char *path = NULL;
    cli_flag flags[FLAGS_MAX] = {
        {"--data", "DIR", "the server's data directory (default: data)", cli_take_text, &directory},
        {"--config", "FILE", "the server's config file, or any node's", cli_take_text, &path},
    };
    for (size_t i = 0; usage.flags && usage.flags[i].name; i++)
        flags[2 + i] = usage.flags[i];
    usage.flags = flags;
    int status = cli_parse(&usage, &argc, argv);
    if (status != CLI_PROCEED)
        return status;
    if (argc > 1 || (argc == 0 && usage.operands && usage.operands[0] != '['))
        return cli_wrong_usage(usage.name, "expected one %s, not %d", usage.operands, argc);

    admin_run run = {.name = usage.name, .operand = argc ? argv[0] : NULL, .options = options};
    pz_error error;
    if (!open_store(&run, directory, path, &error))
        return cli_fail("%s", error.message);
    status = work(&run);
    store_close(run.db);
    return status;
}

int admin_store_failed(const admin_run *run) {
    return cli_fail("%s", store_failure(run->db));
}

int admin_end_step(const admin_run *run, store_status status, const store_walk *walk,
                   pz_buffer *lines) {
    int outcome = walk->done ? CLI_OK : CLI_PROCEED;
    if (status != STORE_OK)
        outcome = admin_store_failed(run);
    else if (lines->failed)
        outcome = cli_fail("out of memory");
    else if (lines->length > 0 && fwrite(lines->data, 1, lines->length, stdout) < lines->length)
        outcome = CLI_FAILED; /* main says why */
    pz_buffer_free(lines);
    return outcome;
}
