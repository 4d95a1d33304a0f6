#include "runner/queue.h"

enum { CALLS_PER_VIEWER = 128, CALLS_PER_TABLE = 1024 };

bool queue_has_room_for(const call_queue *queue, const struct viewer *viewer) {
    return viewer->calls_waiting < CALLS_PER_VIEWER &&
           queue->count < (viewer->calls_waiting > 0 ? CALLS_PER_TABLE : 2 * CALLS_PER_TABLE);
}

void queue_add(call_queue *queue, struct call *call) {
    *(queue->first ? &queue->last->next : &queue->first) = call;
    queue->last = call;
    queue->count++;
    if (call->viewer)
        call->viewer->calls_waiting++;
}

struct call *queue_next(const call_queue *queue) {
    const struct call *hashing = queue->hashing;
    struct call *call = queue->first;
    while (call && hashing &&
           (call == hashing || (call->viewer && call->viewer == hashing->viewer)))
        call = call->next;
    return call;
}

struct call *queue_take(call_queue *queue, struct call *call) {
    struct call *previous = NULL;
    for (struct call *each = queue->first; each != call; each = each->next)
        previous = each;
    *(previous ? &previous->next : &queue->first) = call->next;
    if (queue->last == call)
        queue->last = previous;
    queue->count--;
    if (call->viewer)
        call->viewer->calls_waiting--;
    return call;
}

void queue_forget_viewer(call_queue *queue, const struct viewer *viewer) {
    for (struct call *call = queue->first; call; call = call->next)
        if (call->viewer == viewer)
            call->viewer = NULL;
}

void queue_cancel_calls_of(call_queue *queue, const uint8_t *id) {
    for (struct call *call = queue->first; call; call = call->next)
        if (table_same_id(call->caller.id, id))
            call->type = NULL;
}

void queue_free(call_queue *queue) {
    for (struct call *call = queue->first, *next; call; call = next) {
        next = call->next;
        call_free(call);
    }
}
