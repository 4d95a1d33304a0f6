/* The steps of a fair deal: everyone commits to a seed, then everyone reveals it.
 *
 * Only the deal's number is stored until the cards are dealt. A deal that a crash cuts short counts
 * as voided, and the next has a new number and a new server seed. */
#ifndef TABLE_DEAL_H
#define TABLE_DEAL_H

#include "table/state.h"

void deal_begin(struct table *table, const table_world *world);
/* When the deal's deadline has passed. */
void deal_stop_waiting(struct table *table, const table_world *world);
void deal_restart_clock(struct table *table, const table_world *world);

#endif
