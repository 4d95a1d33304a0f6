/* The calls that wait for a table, in order. One whose password is being hashed holds back its own
 * connection's later calls, and nobody else's. */
#ifndef RUNNER_QUEUE_H
#define RUNNER_QUEUE_H

#include "runner/calls.h"

/* Starts zeroed. */
typedef struct call_queue {
    struct call *first, *last;
    struct call *hashing; /* in the queue, or NULL */
    int count;
} call_queue;

bool queue_has_room_for(const call_queue *queue, const struct viewer *viewer);
void queue_add(call_queue *queue, struct call *call);
/* The first that may run, or NULL. */
struct call *queue_next(const call_queue *queue);
struct call *queue_take(call_queue *queue, struct call *call);
/* The viewer's calls stay, to take effect without an answer. */
void queue_forget_viewer(call_queue *queue, const struct viewer *viewer);
void queue_cancel_calls_of(call_queue *queue, const uint8_t *id);
void queue_free(call_queue *queue);

#endif
