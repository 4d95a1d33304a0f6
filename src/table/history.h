/* What is kept of a finished hand. Only once the hand is over. */
#ifndef TABLE_HISTORY_H
#define TABLE_HISTORY_H

#include "table/table.h"

/* Points into the table. */
typedef struct finished_hand {
    const uint8_t *id, *match_id;
    const person *players[PZ_SEATS_MAX]; /* by seat; NULL if not dealt in */
    pz_outcome outcome;
} finished_hand;

void history_describe(const struct table *table, finished_hand *hand);
void history_write_record(const struct table *table, pz_writer *writer);
void history_write_summary(const struct table *table, int64_t finished_at_ms, pz_writer *writer);

#endif
