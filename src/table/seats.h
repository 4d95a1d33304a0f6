/* Filling and freeing seats, and what passes to whom when people go. */
#ifndef TABLE_SEATS_H
#define TABLE_SEATS_H

#include "table/state.h"

/* Both give NO_SEAT if none is free. */
int seats_first_free(const struct table *table);
int seats_add_bot(struct table *table, const table_world *world, pz_level level);
void seats_fill_with_bots(struct table *table, const table_world *world);

void seats_occupy(struct table *table, int seat, const person *who);
void seats_vacate(struct table *table, int seat);
/* Frees the seats of those on the way out, unless they hold cards. */
void seats_release(struct table *table);

/* The seat of someone who is staying, and connected if there is such a one; or NO_SEAT. */
int seats_find_heir(const struct table *table);
void seats_make_owner(struct table *table, const person *who);
/* Gives up the person's seat, and the table if it is theirs and anyone can take it. */
void seats_leave_for_good(struct table *table, const person *who);

#endif
