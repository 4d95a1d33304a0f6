/* The moves of the latest hand. */
#ifndef TABLE_MOVE_LOG_H
#define TABLE_MOVE_LOG_H

#include "table/state.h"

void move_log_add(struct table *table, int seat, const char *move);
/* Reads the move at `*at`, which starts as 0, and steps past it. False after the last. */
bool move_log_next(const struct table *table, size_t *at, int *seat, char move[PZ_MOVE_MAX]);

#endif
