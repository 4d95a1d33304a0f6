/* Gathers a table's entries while it is read. */
#ifndef STORE_BACKEND_ENTRIES_H
#define STORE_BACKEND_ENTRIES_H

#include "lib/base/buffer.h"
#include "store/backend/types.h"

/* Starts as STORE_ENTRY_LIST. */
typedef struct store_entry_list {
    pz_buffer bytes, entries;
} store_entry_list;

#define STORE_ENTRY_LIST ((store_entry_list){{.limit = 64 << 20}, {.limit = 16 << 20}})

void store_entry_list_add(store_entry_list *list, store_bytes entry);
/* Points `table` at what was added. False if that was too much. */
bool store_entry_list_finish(store_entry_list *list, store_table *table);
void store_entry_list_free(store_entry_list *list);

#endif
