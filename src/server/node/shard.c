#include "server/node/shard.h"

/* To find a person's tables without visiting them all, each table has a line in one array, with a
 * Bloom filter of everyone who has been there, and of its club. It needs no upkeep as people go: a
 * table that is told of a stranger only wastes a look. */
enum { FILTER_WORDS = 3, ROLL_BYTES_MAX = 1 << 30 };

struct roll_line {
    uint64_t filter[FILTER_WORDS];
    struct shard_entry *entry;
};

static struct roll_line *roll_of(const struct shard *shard, size_t *count) {
    *count = shard->roll.length / sizeof(struct roll_line);
    return (struct roll_line *)shard->roll.data;
}

/* IDs are random, so their bytes are hashes already. */
static void add_to_filter(void *line, const uint8_t *id) {
    for (size_t i = 0; i < FILTER_WORDS; i++)
        ((struct roll_line *)line)->filter[i] |= UINT64_C(1) << id[i] % 64;
}

static bool may_have(const struct roll_line *line, const struct roll_line *wanted) {
    uint64_t missing = 0;
    for (size_t i = 0; i < FILTER_WORDS; i++)
        missing |= wanted->filter[i] & ~line->filter[i];
    return missing == 0;
}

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

bool shard_add(struct shard *shard, struct shard_entry *entry) {
    struct roll_line line = {.entry = entry};
    table_each_id(runner_table(entry->runner), add_to_filter, &line);
    const uint8_t *club = table_club(runner_table(entry->runner));
    if (club)
        add_to_filter(&line, club);
    entry->roll_index = (uint32_t)(shard->roll.length / sizeof line);
    shard->roll.limit = ROLL_BYTES_MAX;
    shard->roll.failed = false;
    pz_buffer_append(&shard->roll, &line, sizeof line);
    if (shard->roll.failed)
        return false;
    struct shard_entry **first = &shard->tables[bucket_of(shard, entry->code)];
    entry->next = *first;
    *first = entry;
    metric_add(&shard->metrics.tables, 1);
    return true;
}

void shard_remove(struct shard *shard, struct shard_entry *entry) {
    struct shard_entry **link = &shard->tables[bucket_of(shard, entry->code)];
    while (*link != entry)
        link = &(*link)->next;
    *link = entry->next;
    metric_add(&shard->metrics.tables, -1);

    size_t count;
    struct roll_line *roll = roll_of(shard, &count);
    roll[entry->roll_index] = roll[count - 1];
    roll[count - 1].entry->roll_index = entry->roll_index;
    shard->roll.length -= sizeof *roll;
}

void shard_expect(struct shard *shard, const struct shard_entry *entry, const uint8_t *id) {
    size_t count;
    add_to_filter(&roll_of(shard, &count)[entry->roll_index], id);
}

/* From the end, so that a table which closed on hearing would take no other's turn. */
void shard_tell(struct shard *shard, const table_news *news, const refusal *why) {
    struct roll_line wanted = {0};
    add_to_filter(&wanted, news->person.id);
    size_t count;
    const struct roll_line *roll = roll_of(shard, &count);
    while (count-- > 0)
        if (may_have(&roll[count], &wanted))
            runner_hear(roll[count].entry->runner, news, why);
}

void shard_show_roster(struct shard *shard, struct roster *roster) {
    struct roll_line wanted = {0};
    add_to_filter(&wanted, roster_club(roster));
    size_t count;
    const struct roll_line *roll = roll_of(shard, &count);
    while (count-- > 0)
        if (may_have(&roll[count], &wanted))
            roster_show(roster, roll[count].entry->runner, &roll[count].entry->roster);
}
