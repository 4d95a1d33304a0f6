#include "table/guests.h"

#include <stdlib.h>

guest *guests_find(const guest_list *list, const uint8_t *id) {
    for (int i = 0; i < list->count; i++)
        if (table_same_id(list->entries[i].person.id, id))
            return &list->entries[i];
    return NULL;
}

static void drop(guest_list *list, guest *entry) {
    list->count--;
    memmove(entry, entry + 1, (size_t)(list->entries + list->count - entry) * sizeof *entry);
}

void guests_drop(guest_list *list, const uint8_t *id) {
    guest *entry = guests_find(list, id);
    if (entry)
        drop(list, entry);
}

bool guests_note(guest_list *list, const person *who, guest_standing standing) {
    guest noted = {*who, (uint8_t)standing};
    guests_drop(list, noted.person.id);
    for (int i = 0; i < list->count && list->count == GUESTS_MAX; i++)
        if (!guest_is_removed(&list->entries[i]))
            drop(list, &list->entries[i]);
    guest *entries = realloc(list->entries, (size_t)(list->count + 1) * sizeof *entries);
    if (!entries)
        return false;
    list->entries = entries;
    entries[list->count++] = noted;
    return true;
}

void guests_drop_admitted(guest_list *list) {
    int kept = 0;
    for (int i = 0; i < list->count; i++)
        if (guest_is_removed(&list->entries[i]))
            list->entries[kept++] = list->entries[i];
    list->count = kept;
}

int guests_count_removed(const guest_list *list) {
    int count = 0;
    for (int i = 0; i < list->count; i++)
        count += guest_is_removed(&list->entries[i]);
    return count;
}
