#include "server/node/shard.h"

static size_t bucket_of(const struct shard *shard, uint32_t code) {
    return code / shard->server->shard_count % SHARD_BUCKETS;
}

struct shard_entry *shard_find(const struct shard *shard, uint32_t code) {
    struct shard_entry *entry = shard->tables[bucket_of(shard, code)];
    while (entry && entry->code != code)
        entry = entry->next;
    return entry;
}

struct runner *shard_find_runner(const struct shard *shard, uint32_t code) {
    const struct shard_entry *entry = shard_find(shard, code);
    return entry ? entry->runner : NULL;
}

void shard_add(struct shard *shard, struct shard_entry *entry) {
    struct shard_entry **first = &shard->tables[bucket_of(shard, entry->code)];
    entry->next = *first;
    *first = entry;
    metric_add(&shard->metrics.tables, 1);
}

void shard_remove(struct shard *shard, struct shard_entry *entry) {
    struct shard_entry **link = &shard->tables[bucket_of(shard, entry->code)];
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    metric_add(&shard->metrics.tables, -1);
}
