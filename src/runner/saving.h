/* Between a table and the store: the write that a step calls for. */
#ifndef RUNNER_SAVING_H
#define RUNNER_SAVING_H

#include "runner/runner.h"

/* Starts zeroed. `write` points into the rest. */
struct saving {
    store_write write;
    pz_buffer bytes, summary, hand_summary, record;
    store_hand hand;
    store_hand_player players[PZ_SEATS_MAX];
};

/* From the table's `changes`. False without memory. */
bool saving_prepare(struct saving *saving, const stored_table *stored, int64_t date_ms);
void saving_release(struct saving *saving);

#endif
