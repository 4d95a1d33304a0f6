#include "runner/runner.h"

#include "runner/audience.h"
#include "runner/saving.h"

#include <stdlib.h>

enum {
    CONNECTIONS_PER_PERSON = 8,
    CALLS_PER_VIEWER = 128, /* waiting at one time */
    CALLS_PER_TABLE = 1024,
    RETRY_MS = 1000,
    LATE_MS = 1000, /* a clock this overdue goes before the calls that wait */
};

typedef enum runner_state { IDLE, WRITING, RELOADING, CLOSED } runner_state;

/* One step, from its start until it is shown or undone. */
struct step {
    struct call *call; /* NULL for a step that nobody asked for */
    struct saving saving;
    char before[]; /* the table's bytes */
};

struct runner {
    const runner_ports *ports;
    const table_settings *settings;
    void *owner;
    stored_table stored;
    runner_state state;
    struct step *step;

    struct viewer *viewers;
    bool viewers_changed;
    struct call *first_call, *last_call;
    int calls_waiting;

    bool held;     /* by runner_hold */
    bool in_doubt; /* a write failed, and none has succeeded since */
    bool paused;   /* as the viewers were last told */
    int64_t paused_at_ms, retry_ms;
};

static table_world world_of(const struct runner *runner) {
    return (table_world){
        .now_ms = runner->ports->now_ms(runner->owner),
        .settings = runner->settings,
        .viewers = runner->viewers,
        .context = runner->owner,
        .draw = runner->ports->draw,
        .think = runner->ports->think,
    };
}

static void show(struct runner *runner) {
    struct table *table = runner->stored.table;
    table_world world = world_of(runner);
    if (runner->viewers_changed)
        table_see_who_is_online(table, &world);
    audience_show(runner->viewers, runner->ports, table,
                  runner->paused ? runner->paused_at_ms : world.now_ms, runner->paused);
    table->changes = 0;
}

/* Calls */

static void enqueue(struct runner *runner, struct call *call) {
    *(runner->first_call ? &runner->last_call->next : &runner->first_call) = call;
    runner->last_call = call;
    runner->calls_waiting++;
    if (call->viewer)
        call->viewer->calls_waiting++;
}

static struct call *dequeue(struct runner *runner) {
    struct call *call = runner->first_call;
    runner->first_call = call->next;
    runner->calls_waiting--;
    if (call->viewer)
        call->viewer->calls_waiting--;
    return call;
}

/* Answers and frees the call, if there is one. `why` is NULL for success. */
static void finish_call(struct runner *runner, struct call *call, const refusal *why) {
    if (call && !why)
        audience_answer(runner->viewers, runner->ports, runner->stored.table, call);
    else if (call && call->viewer)
        runner->ports->send_refusal(call->viewer, call->id, why);
    free(call);
}

static void finish_unavailable(struct runner *runner, struct call *call) {
    refusal why;
    refusal_set(&why, UNAVAILABLE, "the server cannot store anything just now; try again shortly");
    finish_call(runner, call, &why);
}

/* Viewers */

static void remove_viewer(struct runner *runner, struct viewer *leaver) {
    struct viewer **link = &runner->viewers;
    while (*link != leaver)
        link = &(*link)->next;
    *link = leaver->next;
    for (struct call *call = runner->first_call; call; call = call->next)
        if (call->viewer == leaver)
            call->viewer = NULL;
    if (runner->step && runner->step->call && runner->step->call->viewer == leaver)
        runner->step->call->viewer = NULL;
    runner->viewers_changed = true;
}

static void dismiss(struct runner *runner, struct viewer *viewer, const refusal *why,
                    bool may_return) {
    remove_viewer(runner, viewer);
    runner->ports->dismiss(viewer, why, may_return);
}

/* Locking is also how a host gets rid of a watcher. */
static void dismiss_strangers(struct runner *runner) {
    refusal why;
    for (struct viewer *viewer = runner->viewers, *next; viewer; viewer = next) {
        next = viewer->next;
        if (!table_admits(runner->stored.table, runner->settings, &viewer->person, NULL, NULL,
                          &why))
            dismiss(runner, viewer, &why, false);
    }
}

static void close_runner(struct runner *runner, const refusal *why, bool may_return) {
    runner->state = CLOSED;
    while (runner->viewers)
        dismiss(runner, runner->viewers, why, may_return);
    runner->ports->wake_at(runner->owner, TABLE_NEVER);
    runner->ports->closed(runner->owner);
}

static void close_for_good(struct runner *runner) {
    refusal why;
    refusal_set(&why, NOT_FOUND, "this table has closed");
    close_runner(runner, &why, false);
}

/* Steps */

static bool begin_step(struct runner *runner) {
    const struct table *table = runner->stored.table;
    runner->step = malloc(sizeof(struct step) + table->size);
    if (!runner->step)
        return false;
    runner->step->call = NULL;
    runner->step->saving = (struct saving){0};
    memcpy(runner->step->before, table, table->size);
    return true;
}

/* Returns the step's call, which is still to be finished. */
static struct call *end_step(struct runner *runner) {
    struct call *call = runner->step->call;
    saving_release(&runner->step->saving);
    free(runner->step);
    runner->step = NULL;
    return call;
}

static void fall_into_doubt(struct runner *runner) {
    runner->in_doubt = true;
    runner->retry_ms = runner->ports->now_ms(runner->owner) + RETRY_MS;
    /* Whatever waited has had its try; otherwise each call would start one of its own. */
    for (struct call *call = runner->first_call; call; call = call->next)
        call->tried = true;
}

static void undo_step(struct runner *runner) {
    memcpy(runner->stored.table, runner->step->before, runner->stored.table->size);
    runner->viewers_changed = true;
    finish_unavailable(runner, end_step(runner));
    fall_into_doubt(runner);
}

static void complete_step(struct runner *runner) {
    struct call *call = end_step(runner);
    show(runner);
    finish_call(runner, call, NULL);
    if (runner->stored.table->locked)
        dismiss_strangers(runner);
}

static void save_step(struct runner *runner) {
    if (!(runner->stored.table->changes & STORE_ANY)) {
        complete_step(runner);
        return;
    }
    struct saving *saving = &runner->step->saving;
    if (!saving_prepare(saving, &runner->stored, runner->ports->date_ms(runner->owner))) {
        undo_step(runner);
        return;
    }
    runner->state = WRITING;
    runner->ports->write(runner->owner, &saving->write);
}

/* Takes the next step, if there is one to take. */
static bool take_step(struct runner *runner) {
    struct table *table = runner->stored.table;
    table_world world = world_of(runner);
    int64_t due_ms = table_due_ms(table, &world);
    if (!runner->paused && !runner->viewers_changed && !runner->first_call &&
        due_ms > world.now_ms) {
        runner->ports->wake_at(runner->owner, due_ms);
        return false;
    }
    if (!begin_step(runner)) {
        fall_into_doubt(runner);
        return true;
    }
    if (runner->paused) {
        runner->paused = false;
        table_restart_clocks(table, &world);
        table->changes |= SHOW_TABLE | SHOW_GAME;
    } else if (runner->viewers_changed) {
        runner->viewers_changed = false;
        table_see_viewers(table, &world);
    } else if (runner->first_call && due_ms > world.now_ms - LATE_MS) {
        refusal why;
        runner->step->call = dequeue(runner);
        if (!call_run(runner->step->call, table, &world, &why)) {
            finish_call(runner, end_step(runner), &why);
            return true;
        }
    } else {
        table_tick(table, &world);
    }
    if (table->changes & TABLE_CHANGED)
        table_see_viewers(table, &world);
    save_step(runner);
    return true;
}

/* Shows who comes and goes, without the parts of it that would need storing. */
static void show_paused(struct runner *runner, const table_world *world) {
    struct table *table = runner->stored.table;
    if (!runner->paused) {
        runner->paused = true;
        runner->paused_at_ms = world->now_ms;
        table->changes |= SHOW_TABLE;
    }
    show(runner);
}

static void wait_for_store(struct runner *runner) {
    table_world world = world_of(runner);
    show_paused(runner, &world);
    while (runner->first_call) {
        const call_type *type = runner->first_call->type;
        bool needs_store = type && !type->needs_no_store;
        if (needs_store && !runner->held && !runner->first_call->tried)
            break; /* worth a try: the store may be back */
        refusal why;
        struct call *call = dequeue(runner);
        if (needs_store)
            finish_unavailable(runner, call);
        else
            finish_call(runner, call,
                        call_run(call, runner->stored.table, &world, &why) ? NULL : &why);
    }
    if (!runner->held && (runner->first_call || world.now_ms >= runner->retry_ms)) {
        runner->state = RELOADING;
        runner->ports->reload(runner->owner);
    } else {
        runner->ports->wake_at(runner->owner, runner->held ? TABLE_NEVER : runner->retry_ms);
    }
}

void runner_wake(struct runner *runner) {
    while (runner->state == IDLE) {
        if (runner->held || runner->in_doubt) {
            wait_for_store(runner);
            return;
        }
        if (!take_step(runner))
            return;
    }
}

void runner_written(struct runner *runner, store_status status) {
    if (runner->state == CLOSED)
        return;
    runner->state = IDLE;
    if (status == STORE_FENCED) {
        runner_abandon(runner, "the table has moved to another node");
    } else if (status != STORE_OK) {
        undo_step(runner);
    } else if (runner->stored.table->changes & STORE_CLOSED) {
        /* Anyone here came in while the table was being deleted. */
        close_for_good(runner);
    } else {
        runner->stored.revision++;
        runner->in_doubt = false;
        complete_step(runner);
    }
    runner_wake(runner);
}

/* Goes on from the table as the store has it, once a write has shown that the store works. */
static void try_again_from(struct runner *runner, stored_table stored) {
    table_free(runner->stored.table);
    runner->stored = stored;
    table_world world = world_of(runner);
    table_restart_clocks(stored.table, &world);
    runner->paused_at_ms = world.now_ms;
    /* It may be a move further than the viewers have seen. */
    runner->viewers_changed = true;
    stored.table->changes = SHOW_TABLE | SHOW_GAME;
    show(runner);
    if (!begin_step(runner)) {
        fall_into_doubt(runner);
        return;
    }
    stored.table->changes = STORE_TABLE;
    save_step(runner);
}

void runner_reloaded(struct runner *runner, store_status status, stored_table stored) {
    if (runner->state == CLOSED) {
        if (status == STORE_OK)
            table_free(stored.table);
        return;
    }
    runner->state = IDLE;
    if (status == STORE_OK)
        try_again_from(runner, stored);
    else if (status == STORE_FAILED)
        fall_into_doubt(runner);
    else if (status == STORE_NOT_FOUND)
        close_for_good(runner);
    else
        runner_abandon(runner, "the table has moved to another node");
    runner_wake(runner);
}

void runner_thought(struct runner *runner, int seat, int64_t turn, const char *move) {
    struct call *call = call_from_bot(seat, turn, move);
    if (call) /* otherwise the table stops waiting by itself */
        enqueue(runner, call);
    runner_wake(runner);
}

void runner_call(struct runner *runner, struct viewer *viewer, const char *name,
                 const value *arguments, const char *call_id) {
    bool crowded = viewer->calls_waiting >= CALLS_PER_VIEWER ||
                   (runner->calls_waiting >= CALLS_PER_TABLE && viewer->calls_waiting > 0) ||
                   runner->calls_waiting >= 2 * CALLS_PER_TABLE;
    struct call *call = crowded ? NULL : call_read(viewer, name, arguments, call_id);
    if (!call) {
        refusal why;
        refusal_set(&why, RATE_LIMITED, "too many calls are waiting for an answer");
        runner->ports->send_refusal(viewer, call_id, &why);
        return;
    }
    enqueue(runner, call);
    runner_wake(runner);
}

void runner_enter(struct runner *runner, struct viewer *newcomer) {
    refusal why;
    struct viewer *oldest = NULL;
    int connections = 0;
    for (struct viewer *viewer = runner->viewers; viewer; viewer = viewer->next) {
        if (table_same_id(viewer->person.id, newcomer->person.id)) {
            viewer->person = newcomer->person; /* who may have a new name */
            oldest = connections++ == 0 ? viewer : oldest;
        }
    }
    if (connections == 0 &&
        !table_has_room_for(runner->stored.table, runner->settings, &newcomer->person, &why)) {
        runner->ports->dismiss(newcomer, &why, false);
        return;
    }
    /* The oldest goes, not the newest: it is most likely a page that was reloaded long ago. */
    if (oldest && connections >= CONNECTIONS_PER_PERSON) {
        refusal_set(&why, RATE_LIMITED, "you have opened this table in too many places");
        dismiss(runner, oldest, &why, false);
    }
    struct viewer **link = &runner->viewers;
    while (*link)
        link = &(*link)->next;
    *link = newcomer;
    *newcomer = (struct viewer){.person = newcomer->person};
    runner->viewers_changed = true;
    runner_wake(runner);
}

void runner_leave(struct runner *runner, struct viewer *viewer) {
    remove_viewer(runner, viewer);
    runner_wake(runner);
}

void runner_hold(struct runner *runner, bool held) {
    runner->held = held;
    runner->retry_ms = 0;
    runner_wake(runner);
}

void runner_abandon(struct runner *runner, const char *reason) {
    refusal why;
    refusal_set(&why, UNAVAILABLE, "%s", reason);
    if (runner->state != CLOSED)
        close_runner(runner, &why, true);
}

struct runner *runner_create(stored_table stored, const table_settings *settings,
                             const runner_ports *ports, void *owner) {
    struct runner *runner = calloc(1, sizeof *runner);
    if (!runner) {
        table_free(stored.table);
        return NULL;
    }
    runner->ports = ports;
    runner->settings = settings;
    runner->owner = owner;
    runner->stored = stored;
    runner->viewers_changed = true;
    table_world world = world_of(runner);
    table_restart_clocks(stored.table, &world);
    return runner;
}

void runner_free(struct runner *runner) {
    if (runner->step)
        free(end_step(runner));
    while (runner->first_call)
        free(dequeue(runner));
    table_free(runner->stored.table);
    free(runner);
}

const struct table *runner_table(const struct runner *runner) {
    return runner->stored.table;
}
