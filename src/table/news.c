/* What has become of a player outside the table: a new name or avatar, or the end of them. */
#include "table/seats.h"

enum { MENTIONS_MAX = 5 };

/* Every place where the table keeps that person's name. Returns how many there are. */
static int find_mentions(const struct table *table, const uint8_t *id,
                         const person *mentions[MENTIONS_MAX]) {
    int seat = table_seat_of_id(table, id);
    int part = table_part_of(table, id);
    const ledger_line *line = ledger_find(&table->ledger, id);
    const guest *entry = guests_find(&table->guests, id);
    int count = 0;
    if (table_same_id(table->owner.id, id))
        mentions[count++] = &table->owner;
    if (seat != NO_SEAT)
        mentions[count++] = &table->seats[seat].person;
    if (part != NO_SEAT)
        mentions[count++] = &table->parts[part].person;
    if (line)
        mentions[count++] = &line->person;
    if (entry)
        mentions[count++] = &entry->person;
    return count;
}

bool table_mentions(const struct table *table, const uint8_t *id) {
    const person *mentions[MENTIONS_MAX];
    return find_mentions(table, id, mentions) > 0 || table_same_id(table->plan.named_after, id);
}

void table_each_id(const struct table *table, void (*visit)(void *context, const uint8_t *id),
                   void *context) {
    visit(context, table->owner.id);
    visit(context, table->plan.named_after);
    for (int s = 0; s < table->plan.seats; s++) {
        if (seat_has_person(&table->seats[s]))
            visit(context, table->seats[s].person.id);
        if (table_part_of(table, table->parts[s].person.id) == s)
            visit(context, table->parts[s].person.id);
    }
    for (int i = 0; i < table->ledger.count; i++)
        visit(context, table->ledger.lines[i].person.id);
    for (int i = 0; i < table->guests.count; i++)
        visit(context, table->guests.entries[i].person.id);
}

void table_each_holder(const struct table *table, void (*visit)(void *context, const person *who),
                       void *context) {
    visit(context, &table->owner);
    for (int s = 0; s < table->plan.seats; s++)
        if (seat_has_person(&table->seats[s]))
            visit(context, &table->seats[s].person);
}

void table_hear(struct table *table, const table_news *news) {
    const person *mentions[MENTIONS_MAX];
    int count = find_mentions(table, news->person.id, mentions);
    for (int i = 0; i < count; i++)
        if (person_update((person *)mentions[i], &news->person))
            table->changes |= TABLE_CHANGED;
    table_plan *plan = &table->plan;
    if (table_same_id(plan->named_after, news->person.id) &&
        strcmp(plan->name, news->person.name) != 0) {
        memcpy(plan->name, news->person.name, sizeof plan->name);
        table->changes |= TABLE_CHANGED;
    }
    if (news->gone)
        seats_leave_for_good(table, &news->person);
}
