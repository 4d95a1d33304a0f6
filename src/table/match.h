/* A match: its start, who is dealt in, its ledger and its end. */
#ifndef TABLE_MATCH_H
#define TABLE_MATCH_H

#include "table/state.h"

/* The seats that the next hand would be dealt to. */
pz_seat_set match_players(const struct table *table);
bool match_is_short(const struct table *table);
/* Enough players, and someone there for whom it is played. */
bool match_can_deal(const struct table *table, const table_world *world);

void match_begin(struct table *table, const table_world *world);
void match_settle_hand(struct table *table, const table_world *world);
/* Between hands: ends a match that is complete, was ended, or has been left by everyone. */
void match_end_if_over(struct table *table);

#endif
