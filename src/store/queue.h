/* A thread for a store or for a reader, and the one queue that leads to it.
 *
 * Writes that wait together share a commit: at once when the store is idle, and every few
 * milliseconds under load. Jobs run in the order given, between commits. Callbacks run on the
 * queue's thread, and the queue does not touch a job or write after calling back. */
#ifndef STORE_QUEUE_H
#define STORE_QUEUE_H

#include "store/store.h"

typedef struct store_queue store_queue;

typedef struct store_job {
    struct store_job *next;
    void (*run)(struct store_job *job, store *db);
} store_job;

typedef struct store_queued_write {
    struct store_queued_write *next;
    store_write write;
    /* `failure` is the reason for STORE_FAILED, valid during the call. */
    void (*done)(struct store_queued_write *queued, const char *failure);
} store_queued_write;

typedef struct store_queue_stats {
    uint64_t commits, writes, failed_writes, commit_us;
    size_t jobs_waiting;
} store_queue_stats;

store_queue *store_queue_start(store *db, pz_error *error);
/* Finishes what is waiting, and ends the thread. Nothing may be added from now on. */
void store_queue_stop(store_queue *queue);

/* All from any thread. The caller bounds what it has waiting: a table has one write at a time. */
void store_queue_write(store_queue *queue, store_queued_write *write);
void store_queue_job(store_queue *queue, store_job *job);
/* Ahead of the jobs that wait, for renewing the lease: a busy node must not pass for a dead one. */
void store_queue_urgent_job(store_queue *queue, store_job *job);
store_queue_stats store_queue_read_stats(store_queue *queue);

#endif
