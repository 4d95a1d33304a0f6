/* The store, in memory. It keeps bytes and knows nothing of what they mean. */
#include "sim.h"

static void keep(pz_buffer *buffer, store_bytes bytes) {
    buffer->limit = 1 << 20;
    pz_buffer_clear(buffer);
    pz_buffer_append(buffer, bytes.data, bytes.length);
}

void pretend_store_apply(evening *night, const store_write *write) {
    pretend_store *db = &night->store;
    PROMISE(night, db->exists && write->revision == db->revision + 1,
            "a write follows the table's latest revision");
    db->revision++;
    if (write->kind == STORE_APPEND) {
        PROMISE(night, db->entry_count < ENTRIES_MAX, "the journal of a table stays short");
        keep(&db->entries[db->entry_count++], write->bytes);
    } else if (write->kind == STORE_SNAPSHOT) {
        keep(&db->snapshot, write->bytes);
        db->entry_count = 0;
    } else {
        db->exists = false;
    }
    witness_write(night, write);
}

stored_table pretend_store_load(evening *night) {
    const pretend_store *db = &night->store;
    store_bytes entries[ENTRIES_MAX];
    for (size_t i = 0; i < db->entry_count; i++)
        entries[i] = (store_bytes){db->entries[i].data, db->entries[i].length};
    store_table from = {
        .code = TABLE_CODE_MIN,
        .revision = db->revision,
        .snapshot = {db->snapshot.data, db->snapshot.length},
        .entries = entries,
        .entry_count = db->entry_count,
    };
    stored_table stored;
    pz_error error;
    if (!saving_recover(&from, &stored, &error))
        broken(night, "what was stored can be recovered: %s", error.message);
    return stored;
}

void pretend_store_free(pretend_store *db) {
    pz_buffer_free(&db->snapshot);
    for (size_t i = 0; i < ENTRIES_MAX; i++)
        pz_buffer_free(&db->entries[i]);
}
