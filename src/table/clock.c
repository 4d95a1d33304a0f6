/* What a table does by itself, as people come and go and time passes. */
#include "table/table.h"

enum {
    HOST_WAIT_MS = 60000,
    QUICK_START_PACES = 2,   /* for another quick start to find this table */
    UNREADY_WAIT_MS = 30000, /* after which a quick table starts without those not ready */
    SETTLE_MS = 1000,        /* for a new connection to ask for its part in the shuffle */
};

/* Starts or stops a wait, and leaves a running one alone. */
static void keep_time(int64_t *time_ms, bool applies, int64_t value_ms) {
    if (!applies)
        *time_ms = TABLE_NEVER;
    else if (*time_ms == TABLE_NEVER)
        *time_ms = value_ms;
}

static const struct viewer *find_viewer(const table_world *world, const uint8_t *id) {
    const struct viewer *viewer = world->viewers;
    while (viewer && !table_same_id(viewer->person.id, id))
        viewer = viewer->next;
    return viewer;
}

void table_see_who_is_online(struct table *table, const table_world *world) {
    for (int s = 0; s < table->plan.seats; s++) {
        table_seat *seat = &table->seats[s];
        bool online = seat->taken && !seat->bot && find_viewer(world, seat->person.id);
        if (seat->online != online)
            table->changes |= SHOW_TABLE;
        seat->online = online;
    }
    int watchers = 0;
    for (const struct viewer *viewer = world->viewers; viewer; viewer = viewer->next)
        watchers += table_seat_of(table, &viewer->person) == NO_SEAT &&
                    find_viewer(world, viewer->person.id) == viewer;
    if (watchers != table->watchers)
        table->changes |= SHOW_TABLE;
    table->watchers = watchers;
}

/* Counts of the people who have seats. */
typedef struct attendance {
    int seated, online, ready;
} attendance;

static attendance take_attendance(struct table *table, const table_world *world) {
    attendance people = {0};
    for (int s = 0; s < table->plan.seats; s++) {
        table_seat *seat = &table->seats[s];
        people.seated += seat->taken && !seat->bot;
        if (!seat->online)
            continue;
        people.online++;
        people.ready += seat->ready;
        const person *latest = &find_viewer(world, seat->person.id)->person;
        if (strcmp(latest->name, seat->person.name) != 0) {
            seat->person = *latest;
            table->changes |= TABLE_CHANGED;
        }
    }
    return people;
}

static int64_t earlier(int64_t a_ms, int64_t b_ms) {
    return a_ms < b_ms ? a_ms : b_ms;
}

static int64_t later(int64_t a_ms, int64_t b_ms) {
    return a_ms > b_ms ? a_ms : b_ms;
}

void table_see_viewers(struct table *table, const table_world *world) {
    table_see_who_is_online(table, world);
    attendance people = take_attendance(table, world);
    bool host_here = find_viewer(world, table->host) != NULL;
    bool open = !table->plan.unlisted && !table->locked && !table->has_password &&
                seat_count(table_taken_seats(table)) < table->plan.seats;
    bool joinable = open && !table->playing && host_here && people.online > 0;
    if (joinable != table->joinable)
        table->changes |= STORE_TABLE;
    table->joinable = joinable;

    int64_t now_ms = world->now_ms;
    if (table->playing && world->viewers && table->empty_since_ms != TABLE_NEVER)
        table->gather_until_ms = later(table->gather_until_ms, now_ms + SETTLE_MS);
    if (people.online == people.seated)
        table->gather_until_ms = earlier(table->gather_until_ms, now_ms + SETTLE_MS);
    keep_time(&table->host_gone_since_ms, !host_here, now_ms);
    keep_time(&table->empty_since_ms, !world->viewers, now_ms);

    bool may_start = table->plan.quick && !table->playing && people.ready > 0;
    keep_time(&table->first_ready_ms, may_start, now_ms);
    keep_time(&table->quick_start_ms, may_start && people.ready == people.online,
              now_ms + (open ? QUICK_START_PACES * world->settings->pace_ms : 0));
}

/* Whoever has been connected the longest, among the seated if any are. */
static void replace_host(struct table *table, const table_world *world) {
    const struct viewer *heir = world->viewers;
    for (const struct viewer *viewer = world->viewers; viewer; viewer = viewer->next) {
        int seat = table_seat_of(table, &viewer->person);
        if (seat != NO_SEAT && !table->seats[seat].leaving) {
            heir = viewer;
            break;
        }
    }
    memcpy(table->host, heir->person.id, TABLE_ID_SIZE);
    table->changes |= TABLE_CHANGED;
}

static void close_table(struct table *table, const table_world *world) {
    (void)world;
    table->changes |= STORE_CLOSED;
}

static int first_due_seat(const struct table *table) {
    int first = NO_SEAT;
    for (int s = 0; s < table->plan.seats; s++)
        if (pz_seat_in(table->hand.movers, s) &&
            (first == NO_SEAT || table_seat_due_ms(table, s) < table_seat_due_ms(table, first)))
            first = s;
    return first;
}

static void move_for_due_seat(struct table *table, const table_world *world) {
    table_move_for_seat(table, world, first_due_seat(table));
}

typedef struct alarm {
    int64_t due_ms;
    void (*ring)(struct table *table, const table_world *world);
} alarm;

static int64_t after(int64_t since_ms, int64_t wait_ms) {
    return since_ms == TABLE_NEVER ? TABLE_NEVER : since_ms + wait_ms;
}

static alarm next_in_play(const struct table *table, const table_world *world) {
    if (table->hand.movers)
        return (alarm){table_seat_due_ms(table, first_due_seat(table)), move_for_due_seat};
    if (table->deal.step != DEAL_NONE)
        return (alarm){table->deal.deadline_ms, table_stop_waiting_for_seeds};
    /* No new hand for an empty table: whoever comes back has lost one hand, not the match. */
    if (!world->viewers)
        return (alarm){after(table->empty_since_ms, world->settings->idle_ms), close_table};
    if (table->playing)
        return (alarm){later(table->next_deal_ms, table->gather_until_ms), table_begin_deal};
    return (alarm){earlier(table->quick_start_ms, after(table->first_ready_ms, UNREADY_WAIT_MS)),
                   table_start_quickly};
}

static alarm next_alarm(const struct table *table, const table_world *world) {
    alarm next = next_in_play(table, world);
    int64_t host_due_ms = after(table->host_gone_since_ms, HOST_WAIT_MS);
    if (world->viewers && host_due_ms < next.due_ms)
        return (alarm){host_due_ms, replace_host};
    return next;
}

int64_t table_due_ms(const struct table *table, const table_world *world) {
    return next_alarm(table, world).due_ms;
}

void table_tick(struct table *table, const table_world *world) {
    next_alarm(table, world).ring(table, world);
}

void table_restart_clocks(struct table *table, const table_world *world) {
    const table_settings *settings = world->settings;
    if (table->hand.movers)
        table_start_clocks(table, world, table->hand.movers, settings->reconnect_ms);
    table_restart_deal_clock(table, world);
    table->gather_until_ms = table->playing ? world->now_ms + settings->reconnect_ms : 0;
    table->host_gone_since_ms = table->empty_since_ms = TABLE_NEVER;
    table->first_ready_ms = table->quick_start_ms = TABLE_NEVER;
}
