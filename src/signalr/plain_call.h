/* A short cut for the JSON that nearly every move arrives as: a call without white space or
 * escapes, whose few arguments are booleans, whole numbers or ASCII strings. Unlike the
 * general reader, it allocates nothing. It never refuses: whatever else comes, valid or not,
 * is left to that reader, and tests/fuzz/hub_record_fuzz.c holds the two to the same results.
 *
 * It is here for speed alone: by perf under bench/load, flat out, jansson and its allocations would
 * add about 7% to the CPU of a move. */
#ifndef SIGNALR_PLAIN_CALL_H
#define SIGNALR_PLAIN_CALL_H

#include "signalr/hub.h"

enum { PLAIN_CALL_BYTES = 256, PLAIN_CALL_ARGUMENTS = 4 };

typedef struct plain_call {
    value arguments, items[PLAIN_CALL_ARGUMENTS];
    char text[PLAIN_CALL_BYTES];
} plain_call;

/* If it returns true, `call` points into `storage`. */
bool plain_call_read(const char *bytes, size_t length, plain_call *storage, hub_call *call);

#endif
