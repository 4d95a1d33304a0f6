/* Who may come to a table: its password, its invite key, its lock and its guests. */
#ifndef TABLE_DOOR_H
#define TABLE_DOOR_H

#include "table/state.h"

static inline bool door_is_open(const struct table *table) {
    return !table->locked && table->password.kind == NO_PASSWORD;
}

/* Lets the person stay and come back, until the password is set or the lock turned. */
void door_admit(struct table *table, const person *who);

#endif
