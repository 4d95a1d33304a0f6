#include "table/door.h"

#include "lib/base/text.h"

#include <openssl/crypto.h>

bool table_knows(const struct table *table, const person *who) {
    if (table_club(table) && who->rank != CLUB_MEMBER)
        return who->rank == CLUB_ADMIN;
    const guest *entry = guests_find(&table->guests, who->id);
    return entry ? !guest_is_removed(entry)
                 : table_is_owner(table, who) || table_seat_of(table, who) != NO_SEAT;
}

bool table_admits(const struct table *table, const person *who, table_ticket ticket, refusal *why) {
    if (table_club(table) && who->rank != CLUB_MEMBER)
        return who->rank == CLUB_ADMIN || refuse(why, NOT_FOUND, "no table has that code");
    if (guest_is_removed(guests_find(&table->guests, who->id)))
        return refuse(why, REMOVED, "the host has removed you from this table");
    if (door_is_open(table) || table_knows(table, who))
        return true;
    if (table->locked)
        return refuse(why, TABLE_LOCKED, "the host has locked this table");
    return ticket == table_ticket_now(table) ||
           refuse(why, WRONG_PASSWORD, "this table needs its password or an invite link");
}

bool table_has_room_for(const struct table *table, const table_settings *settings,
                        const person *who, refusal *why) {
    if (table_may_own(table, who) || table_seat_of(table, who) != NO_SEAT)
        return true;
    /* Newcomers watch until they sit, so each seat that they could take is room for one more. */
    int kept = table->plan.quick ? table_count_people(table) : seat_count(table_taken_seats(table));
    return table->watchers < settings->max_watchers + table->plan.seats - kept ||
           refuse(why, TABLE_FULL, "this table has as many watchers as it may");
}

bool table_invite_fits(const struct table *table, const char *invite) {
    uint8_t key[TABLE_INVITE_SIZE];
    return pz_hex_parse(invite, key, sizeof key) &&
           CRYPTO_memcmp(key, table->invite, sizeof key) == 0;
}

const table_password *table_password_now(const struct table *table) {
    return &table->password;
}

/* A ticket never leaves the server, and the invite key changes whenever the password does. */
table_ticket table_ticket_now(const struct table *table) {
    table_ticket ticket;
    memcpy(&ticket, table->invite, sizeof ticket);
    return ticket | 1;
}

void door_admit(struct table *table, const person *who) {
    if (door_is_open(table) || guests_find(&table->guests, who->id))
        return;
    bool noted = guests_note(&table->guests, who, GUEST_ADMITTED);
    table->changes |= noted ? STORE_TABLE : OUT_OF_MEMORY;
}
