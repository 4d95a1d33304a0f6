#include "table/listing.h"

#include "table/door.h"

table_listing listing_of(const struct table *table) {
    static const uint8_t none[TABLE_INVITE_SIZE];
    bool invites = !table_club(table) && memcmp(table->invite, none, sizeof none) != 0;
    return (table_listing){
        .id = table->id,
        .club = table->plan.club,
        .invite = invites ? table->invite : NULL,
        .form = table->form->id,
        .listed = table->listed,
        .joinable = table->joinable,
        .open = door_is_open(table),
    };
}

static table_tie tie_of(const struct table *table, const person *who) {
    int seat = table_seat_of(table, who);
    if (guest_is_removed(guests_find(&table->guests, who->id)))
        return TIE_REMOVED;
    if (seat != NO_SEAT && !table->seats[seat].leaving)
        return TIE_SITS;
    return table_is_owner(table, who) ? TIE_OWNS : TIE_ADMITTED;
}

void listing_each_tie(const struct table *table, tie_visitor *visit, void *context) {
    visit(context, table->owner.id, tie_of(table, &table->owner));
    for (int s = 0; s < table->plan.seats; s++) {
        const person *who = &table->seats[s].person;
        if (seat_has_person(&table->seats[s]) && !table_is_owner(table, who))
            visit(context, who->id, tie_of(table, who));
    }
    for (int i = 0; i < table->guests.count; i++) {
        const guest *entry = &table->guests.entries[i];
        if (!table_is_owner(table, &entry->person) &&
            table_seat_of(table, &entry->person) == NO_SEAT)
            visit(context, entry->person.id, guest_is_removed(entry) ? TIE_REMOVED : TIE_ADMITTED);
    }
}
