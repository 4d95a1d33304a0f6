/* A runner's viewers, and what they are sent. */
#ifndef RUNNER_AUDIENCE_H
#define RUNNER_AUDIENCE_H

#include "runner/calls.h"
#include "runner/ports.h"

/* Sends what the table's changes call for, and both views to a newcomer once the table has noticed
 * them or is paused. */
void audience_show(struct viewer *viewers, const runner_ports *ports, const struct table *table,
                   int64_t now_ms, bool paused);
/* For a call that succeeded: its chat message, if it is one, and its result. */
void audience_answer(struct viewer *viewers, const runner_ports *ports, const struct table *table,
                     const struct call *call);

#endif
