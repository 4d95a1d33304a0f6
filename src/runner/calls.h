/* The hub's calls: their names, their arguments, and what each does to a table. */
#ifndef RUNNER_CALLS_H
#define RUNNER_CALLS_H

#include "table/table.h"

struct call;

typedef struct call_type {
    const char *name;
    /* A letter each: b for a boolean, i an integer, s a string, o an object, and w for words, as
     * one string or an array of them. */
    const char *parameters;
    const char *usage;
    bool (*run)(struct table *table, const table_world *world, struct call *call, refusal *why);
    /* NULL for a call without a result. */
    void (*write_result)(const struct table *table, const struct call *call, pz_writer *writer);
    bool needs_no_store; /* and so is served while the table is paused */
    bool is_chat;
    bool takes_password; /* which is hashed before the call runs */
} call_type;

struct call {
    struct call *next;
    const call_type *type; /* NULL if the call was malformed: `text` then says how */
    refusal_code fault;    /* likewise */
    struct viewer *viewer; /* NULL once it has left; the call still takes effect */
    person caller;
    int64_t number;          /* an integer or boolean argument */
    value *object;           /* an object argument */
    table_password password; /* `text`, hashed */
    int result;
    bool hash_tried;
    bool tried; /* the store was tried, and failed, while this call waited */
    char *id;
    char text[];
};

/* NULL if the hub has no call of that name, in any case. */
const call_type *call_find_type(const char *name);

/* NULL only without memory. A malformed call keeps its place, so answers stay in order. */
struct call *call_read(struct viewer *viewer, const char *name, const value *arguments,
                       const char *id);
/* A slow bot's move, which waits in the same queue. */
struct call *call_from_bot(int seat, int64_t turn, const char *move);

void call_free(struct call *call);

/* Whether the call would be accepted but for the hash of its password. */
bool call_needs_hash(const struct call *call, const struct table *table);
bool call_run(struct call *call, struct table *table, const table_world *world, refusal *why);

#endif
