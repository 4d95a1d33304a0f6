#include "table/host.h"

#include "lib/base/text.h"
#include "table/deal.h"
#include "table/door.h"
#include "table/match.h"
#include "table/seats.h"

bool host_require(const struct table *table, const person *who, refusal *why) {
    return table_may_host(table, who) || refuse(why, NOT_HOST, "only the host may do that");
}

bool table_require_owner(const struct table *table, const person *who, refusal *why) {
    return table_may_own(table, who) || refuse(why, NOT_HOST, "only the table's owner may do that");
}

bool table_add_bot(struct table *table, const table_world *world, const person *who,
                   const char *level_name, int *seat, refusal *why) {
    if (!host_require(table, who, why))
        return false;
    pz_level level;
    pz_error error;
    if (!pz_level_parse(level_name, &level, &error))
        return refuse(why, BAD_ARGUMENT, "%s", error.message);
    *seat = seats_add_bot(table, world, level);
    return *seat != NO_SEAT || refuse(why, TABLE_FULL, "every seat is taken");
}

bool table_kick(struct table *table, const person *who, int64_t s, refusal *why) {
    if (!host_require(table, who, why))
        return false;
    if (s < 0 || s >= table->plan.seats || !table->seats[s].taken)
        return refuse(why, BAD_ARGUMENT, "nobody sits in seat %lld", (long long)s);
    table_seat *seat = &table->seats[s];
    if (table_is_owner(table, &seat->person) && !table_require_owner(table, who, why))
        return false;
    if (table->locked && !guest_is_removed(guests_find(&table->guests, seat->person.id)))
        guests_drop(&table->guests, seat->person.id);
    else if (!seat->person.bot && !seat->kicked)
        door_admit(table, &seat->person);
    table_set_flag(table, &seat->kicked, true);
    seats_release(table);
    return true;
}

static bool read_id(const char *hex, uint8_t id[TABLE_ID_SIZE], refusal *why) {
    return pz_hex_parse(hex, id, TABLE_ID_SIZE) ||
           refuse(why, BAD_ARGUMENT, "a player's ID is %d hex digits", 2 * TABLE_ID_SIZE);
}

/* Someone seated or connected, or NULL. */
static const person *find_present(const struct table *table, const table_world *world,
                                  const uint8_t *id) {
    int seat = table_seat_of_id(table, id);
    const struct viewer *viewer = viewer_find(world->viewers, id);
    return seat != NO_SEAT ? &table->seats[seat].person : viewer ? &viewer->person : NULL;
}

/* Anyone of whom the table knows, or NULL. */
static const person *find_known(const struct table *table, const table_world *world,
                                const uint8_t *id) {
    const person *present = find_present(table, world, id);
    const guest *entry = guests_find(&table->guests, id);
    const ledger_line *line = ledger_find(&table->ledger, id);
    return present ? present : entry ? &entry->person : line ? &line->person : NULL;
}

bool table_remove(struct table *table, const table_world *world, const person *who, const char *hex,
                  refusal *why) {
    uint8_t id[TABLE_ID_SIZE];
    if (!host_require(table, who, why) || !read_id(hex, id, why))
        return false;
    if (table_same_id(id, who->id))
        return refuse(why, BAD_ARGUMENT, "you cannot remove yourself");
    if (table_same_id(id, table->owner.id) && !table_has_admin(table, who))
        return refuse(why, NOT_HOST, "a stand-in cannot remove the table's owner");
    if (world->rank_of && world->rank_of(world->ranks, id) == CLUB_ADMIN)
        return refuse(why, NOT_HOST, "an admin of the club cannot be removed from its tables");
    if (guest_is_removed(guests_find(&table->guests, id)))
        return true;
    const person *found = find_known(table, world, id);
    if (!found || found->bot)
        return refuse(why, BAD_ARGUMENT, "no person at this table has that ID");
    if (guests_count_removed(&table->guests) >= REMOVED_MAX)
        return refuse(why, BAD_ARGUMENT, "%d people are removed already; set a password instead",
                      REMOVED_MAX);

    person removed = *found;
    bool by_owner = table_may_own(table, who);
    if (!guests_note(&table->guests, &removed,
                     by_owner ? GUEST_REMOVED_BY_OWNER : GUEST_REMOVED_BY_STAND_IN))
        table->changes |= OUT_OF_MEMORY;
    if (table_is_owner(table, &removed))
        seats_make_owner(table, who);
    seats_leave_for_good(table, &removed);
    world->draw(world->context, table->invite, sizeof table->invite);
    table->changes |= TABLE_CHANGED;
    return true;
}

bool table_admit(struct table *table, const person *who, const char *hex, refusal *why) {
    uint8_t id[TABLE_ID_SIZE];
    if (!host_require(table, who, why) || !read_id(hex, id, why))
        return false;
    guest *entry = guests_find(&table->guests, id);
    if (!guest_is_removed(entry))
        return true;
    if (entry->standing == GUEST_REMOVED_BY_OWNER && !table_require_owner(table, who, why))
        return false;
    entry->standing = GUEST_ADMITTED;
    table->changes |= TABLE_CHANGED;
    return true;
}

bool table_make_host(struct table *table, const table_world *world, const person *who,
                     const char *hex, refusal *why) {
    uint8_t id[TABLE_ID_SIZE];
    if (!table_require_owner(table, who, why) || !read_id(hex, id, why))
        return false;
    const person *heir = find_present(table, world, id);
    if (!heir || guest_is_removed(guests_find(&table->guests, id)))
        return refuse(why, BAD_ARGUMENT, "no person at this table has that ID");
    door_admit(table, &table->owner);
    seats_make_owner(table, heir);
    return true;
}

bool table_lock(struct table *table, const person *who, bool locked, refusal *why) {
    if (!host_require(table, who, why))
        return false;
    if (locked && !table->locked)
        guests_drop_admitted(&table->guests);
    table_set_flag(table, &table->locked, locked);
    return true;
}

bool table_set_password(struct table *table, const table_world *world, const person *who,
                        const table_password *password, refusal *why) {
    if (!table_require_owner(table, who, why))
        return false;
    if (password->kind != NO_PASSWORD && table_club(table))
        return refuse(why, BAD_ARGUMENT, "a club's table is for its members, and has no password");
    if (password->kind != NO_PASSWORD)
        guests_drop_admitted(&table->guests);
    table->password = *password;
    world->draw(world->context, table->invite, sizeof table->invite);
    table->changes |= TABLE_CHANGED;
    return true;
}

bool table_start(struct table *table, const table_world *world, const person *who, refusal *why) {
    if (!host_require(table, who, why))
        return false;
    if (table->playing)
        return refuse(why, IN_HAND, "the match has already started");
    if (seat_count(table_taken_seats(table)) < table->form->min_seats)
        return refuse(why, TOO_FEW_PLAYERS, "this game needs at least %d players",
                      table->form->min_seats);
    for (int s = 0; s < table->plan.seats; s++) {
        const table_seat *seat = &table->seats[s];
        if (seat_has_person(seat) && !seat->ready && !table_same_id(seat->person.id, who->id) &&
            !table_is_owner(table, &seat->person))
            return refuse(why, NOT_READY, "%s is not ready", seat->person.name);
    }
    match_begin(table, world);
    if (match_can_deal(table, world))
        deal_begin(table, world);
    return true;
}

bool table_end_match(struct table *table, const person *who, refusal *why) {
    if (!host_require(table, who, why))
        return false;
    table_set_flag(table, &table->ending, table->playing);
    match_end_if_over(table);
    return true;
}
