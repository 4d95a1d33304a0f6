/* The hand in play: the moves of people, bots and clocks. */
#ifndef TABLE_PLAY_H
#define TABLE_PLAY_H

#include "table/state.h"

void play_start_clocks(struct table *table, const table_world *world, pz_seat_set seats,
                       int64_t extra_ms);
/* When a seat that may move has its move made for it, by play_move_for. */
int64_t play_due_ms(const struct table *table, int seat);
void play_move_for(struct table *table, const table_world *world, int seat);

#endif
