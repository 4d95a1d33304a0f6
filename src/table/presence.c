/* What follows from who is connected, and from who sits where. */
#include "lib/base/rng.h"
#include "table/door.h"
#include "table/match.h"
#include "table/seats.h"

enum {
    QUICK_START_PACES = 2, /* for another quick start to find this table */
    SETTLE_MS = 1000,      /* for a new connection to ask for its part in the shuffle */
};

/* Starts or stops a wait, and leaves a running one alone. */
static void keep_time(int64_t *time_ms, bool applies, int64_t value_ms) {
    if (!applies)
        *time_ms = TABLE_NEVER;
    else if (*time_ms == TABLE_NEVER)
        *time_ms = value_ms;
}

static uint64_t hash_person(uint64_t hash, const person *who) {
    pz_rng mixer;
    memcpy(&mixer.state, who->id, sizeof mixer.state);
    mixer.state ^= hash;
    for (const char *at = who->name; *at; at++)
        mixer.state = pz_rng_next(&mixer) ^ (unsigned char)*at;
    return pz_rng_next(&mixer);
}

/* The table keeps no list of its watchers, only enough to notice that it has changed. */
static void see_watchers(struct table *table, const table_world *world) {
    uint64_t hash = 0;
    table->watchers = 0;
    for (const struct viewer *viewer = world->viewers; viewer; viewer = viewer->next) {
        if (table_is_watcher(table, world->viewers, viewer)) {
            table->watchers++;
            hash = hash_person(hash, &viewer->person);
        }
    }
    if (hash != table->watchers_hash)
        table->changes |= SHOW_TABLE;
    table->watchers_hash = hash;
}

void table_see_who_is_online(struct table *table, const table_world *world) {
    for (int s = 0; s < table->plan.seats; s++) {
        table_seat *seat = &table->seats[s];
        bool online = seat_has_person(seat) && viewer_find(world->viewers, seat->person.id);
        if (seat->online != online)
            table->changes |= SHOW_TABLE;
        seat->online = online;
        keep_time(&seat->offline_since_ms, seat_has_person(seat) && !online, world->now_ms);
    }
    see_watchers(table, world);
}

/* What a connection brings: its person's latest name, and perhaps a ticket. */
static void welcome(struct table *table, const struct viewer *viewer) {
    table_hear(table, &(table_news){.person = viewer->person});
    if (!table->locked && viewer->ticket == table_ticket_now(table))
        door_admit(table, &viewer->person);
    int seat = table_seat_of(table, &viewer->person);
    if (seat != NO_SEAT)
        table_set_flag(table, &table->seats[seat].away, false);
}

static void see_owner(struct table *table, const table_world *world) {
    bool here = viewer_find(world->viewers, table->owner.id) != NULL;
    keep_time(&table->owner_gone_since_ms, !here, world->now_ms);
    if (here && table->stand_in != NO_SEAT) {
        table->stand_in = NO_SEAT;
        table->changes |= TABLE_CHANGED;
    }
}

/* Counts of the people who have seats. */
typedef struct attendance {
    int seated, online, ready;
} attendance;

static attendance take_attendance(const struct table *table) {
    attendance people = {.seated = table_count_people(table)};
    for (int s = 0; s < table->plan.seats; s++) {
        people.online += table->seats[s].online;
        people.ready += table->seats[s].online && table->seats[s].ready;
    }
    return people;
}

/* A quick table is offered from when it is made, so that two who press at once meet. */
static void see_lobby(struct table *table, const table_world *world, attendance people) {
    bool listed = !table->plan.unlisted && world->viewers;
    bool joinable = table->plan.quick && !table->plan.unlisted && door_is_open(table) &&
                    people.seated < table->plan.seats &&
                    (people.online > 0 || (people.seated == 0 && !table->has_match));
    if (listed != table->listed || joinable != table->joinable)
        table->changes |= STORE_TABLE;
    table->listed = listed;
    table->joinable = joinable;
}

static void see_next_deal(struct table *table, const table_world *world, attendance people) {
    int64_t settled_ms = world->now_ms + SETTLE_MS;
    bool held_up = table->playing && !table_in_hand(table) && !match_can_deal(table, world);
    bool resumed =
        (table->held_up && !held_up) || (world->viewers && table->empty_since_ms != TABLE_NEVER);
    if (table->playing && resumed)
        table->gather_until_ms = later(table->gather_until_ms, settled_ms);
    if (people.online == people.seated)
        table->gather_until_ms = earlier(table->gather_until_ms, settled_ms);
    if (held_up != table->held_up)
        table->changes |= SHOW_TABLE;
    table->held_up = held_up;

    bool may_start = table->plan.quick && !table->playing && people.ready > 0;
    int64_t wait_ms = table->joinable ? QUICK_START_PACES * world->settings->pace_ms : 0;
    keep_time(&table->first_ready_ms, may_start, world->now_ms);
    keep_time(&table->quick_start_ms, may_start && people.ready == people.seated,
              world->now_ms + wait_ms);
}

/* Format 1 had no invite key without a password. */
static void see_invite(struct table *table, const table_world *world) {
    static const uint8_t none[TABLE_INVITE_SIZE];
    table->shows_invite = world->settings->invited_only && !table_club(table);
    if (memcmp(table->invite, none, sizeof none) != 0)
        return;
    world->draw(world->context, table->invite, sizeof table->invite);
    table->changes |= STORE_TABLE;
}

void table_see_viewers(struct table *table, const table_world *world) {
    for (const struct viewer *viewer = world->viewers; viewer; viewer = viewer->next)
        welcome(table, viewer);
    seats_release(table);
    match_end_if_over(table);
    table_see_who_is_online(table, world);
    see_owner(table, world);
    see_invite(table, world);
    attendance people = take_attendance(table);
    see_lobby(table, world, people);
    see_next_deal(table, world, people);
    keep_time(&table->empty_since_ms, !world->viewers, world->now_ms);
}
