/* Those whom a table's door has decided on: let in, or kept out. */
#ifndef TABLE_GUESTS_H
#define TABLE_GUESTS_H

#include "table/person.h"

enum { REMOVED_MAX = 100, GUESTS_MAX = 1100 };

/* Stored as numbers. */
typedef enum guest_standing {
    GUEST_ADMITTED = 0,
    GUEST_REMOVED_BY_STAND_IN = 1,
    GUEST_REMOVED_BY_OWNER = 2,
} guest_standing;

typedef struct guest {
    person person;
    uint8_t standing;
} guest;

/* Oldest first. Starts zeroed. */
typedef struct guest_list {
    guest *entries;
    int count;
} guest_list;

guest *guests_find(const guest_list *list, const uint8_t *id);
/* In a full list, the one admitted longest ago makes room. False without memory. */
bool guests_note(guest_list *list, const person *who, guest_standing standing);
void guests_drop(guest_list *list, const uint8_t *id);
void guests_drop_admitted(guest_list *list);
int guests_count_removed(const guest_list *list);

/* False for NULL. */
static inline bool guest_is_removed(const guest *entry) {
    return entry && entry->standing != GUEST_ADMITTED;
}

#endif
