#include "store/backend/entries.h"

/* The bytes may still move, so only the length is noted until the list is finished. */
void store_entry_list_add(store_entry_list *list, store_bytes entry) {
    pz_buffer_append(&list->bytes, entry.data, entry.length);
    pz_buffer_append(&list->entries, &(store_bytes){.length = entry.length}, sizeof entry);
}

bool store_entry_list_finish(store_entry_list *list, store_table *table) {
    if (list->bytes.failed || list->entries.failed)
        return false;
    store_bytes *entries = (store_bytes *)(void *)list->entries.data;
    table->entries = entries;
    table->entry_count = list->entries.length / sizeof *entries;
    size_t offset = 0;
    for (size_t i = 0; i < table->entry_count; i++) {
        entries[i].data = list->bytes.data + offset;
        offset += entries[i].length;
    }
    return true;
}

void store_entry_list_free(store_entry_list *list) {
    pz_buffer_free(&list->bytes);
    pz_buffer_free(&list->entries);
}
