/* A table with its viewers, run so that nothing is shown before it is stored.
 *
 * A runner has at most one write under way, and takes no further step until it ends; calls wait in
 * a queue meanwhile. So whenever views are made, the table in memory is the table in the store.
 *
 * A write that fails may still have happened. The runner then undoes the step, pauses, reads the
 * table back, and goes on only once it has written again.
 *
 * All I/O goes through the ports: the server gives real ones, and the simulation pretend ones. No
 * port may call back into the runner before it returns. */
#ifndef RUNNER_RUNNER_H
#define RUNNER_RUNNER_H

#include "store/store.h"
#include "table/table.h"

struct runner;

typedef struct runner_ports {
    int64_t (*now_ms)(void *owner);  /* never goes back */
    int64_t (*date_ms)(void *owner); /* since 1970 */
    void (*draw)(void *owner, void *bytes, size_t count);
    /* Asks for runner_wake, in place of any earlier time; TABLE_NEVER for none. */
    void (*wake_at)(void *owner, int64_t time_ms);
    /* Ends in runner_written. What `write` points to stays until then. */
    void (*write)(void *owner, const store_write *write);
    /* Ends in runner_reloaded. */
    void (*reload)(void *owner);
    /* As in table_world; ends in runner_thought. */
    bool (*think)(void *owner, const pz_game_type *game, const void *sight, int seat, int64_t turn);
    /* The runner is over and has no viewers. Free it later, once its write or reload has ended. */
    void (*closed)(void *owner);

    /* Begin, write one value, end. */
    pz_writer *(*begin_event)(struct viewer *viewer, const char *name);
    pz_writer *(*begin_result)(struct viewer *viewer, const char *call_id);
    void (*end)(struct viewer *viewer);
    void (*send_refusal)(struct viewer *viewer, const char *call_id, const refusal *why);
    /* The viewer is out of the runner: close its connection. */
    void (*dismiss)(struct viewer *viewer, const refusal *why, bool may_return);
} runner_ports;

/* The table as the store has it, with its moves applied. */
typedef struct stored_table {
    struct table *table;
    int64_t epoch, revision;
} stored_table;

bool runner_recover(const store_table *from, stored_table *to, pz_error *error);

/* What store_add_table needs. The listing points into `summary`. */
bool runner_describe(struct table *table, pz_buffer *snapshot, pz_buffer *summary,
                     store_listing *listing);

/* Takes the table over, even on failure. Begins with runner_wake. */
struct runner *runner_create(stored_table stored, const table_settings *settings,
                             const runner_ports *ports, void *owner);
void runner_free(struct runner *runner);
/* For deciding whom to admit, and for logs. It may be a step ahead of the store. */
const struct table *runner_table(const struct runner *runner);

/* The viewer has its person set, and stays where it is until it leaves or is dismissed. */
void runner_enter(struct runner *runner, struct viewer *newcomer);
void runner_leave(struct runner *runner, struct viewer *viewer);
/* Every call is answered, in order, unless its viewer has left. */
void runner_call(struct runner *runner, struct viewer *viewer, const char *name,
                 const value *arguments, const char *call_id);

void runner_wake(struct runner *runner);
void runner_written(struct runner *runner, store_status status);
/* `stored` is taken over, and is read only for STORE_OK. */
void runner_reloaded(struct runner *runner, store_status status, stored_table stored);
void runner_thought(struct runner *runner, int seat, int64_t turn, const char *move);

/* Pauses while the store is known to be away, so that nobody's clock runs out meanwhile. */
void runner_hold(struct runner *runner, bool held);
/* Sends the viewers away to find the table again, elsewhere or later. It stays in the store. */
void runner_abandon(struct runner *runner, const char *reason);

#endif
