/* What a table does by itself, as time passes. */
#include "table/deal.h"
#include "table/match.h"
#include "table/play.h"
#include "table/seats.h"

enum {
    HOST_WAIT_MS = 60000,
    UNREADY_WAIT_MS = 30000, /* after which a quick table starts without those not ready */
    LONGEST_BREAK_MS = 48 * 60 * 60 * 1000, /* in a match that people mean to finish */
};

typedef struct alarm {
    int64_t due_ms;
    void (*ring)(struct table *table, const table_world *world);
} alarm;

static int64_t after(int64_t since_ms, int64_t wait_ms) {
    return since_ms == TABLE_NEVER ? TABLE_NEVER : since_ms + wait_ms;
}

static void appoint_stand_in(struct table *table, const table_world *world) {
    (void)world;
    table->stand_in = seats_find_heir(table);
    table->changes |= TABLE_CHANGED;
}

static alarm stand_in_alarm(const struct table *table) {
    int64_t since_ms = table->stand_in == NO_SEAT ? table->owner_gone_since_ms
                                                  : table->seats[table->stand_in].offline_since_ms;
    int heir = since_ms == TABLE_NEVER ? NO_SEAT : seats_find_heir(table);
    bool has_heir = heir != NO_SEAT && table->seats[heir].online;
    return (alarm){has_heir ? since_ms + HOST_WAIT_MS : TABLE_NEVER, appoint_stand_in};
}

static void close_table(struct table *table, const table_world *world) {
    (void)world;
    table->changes |= STORE_CLOSED;
}

static alarm closing_alarm(const struct table *table, const table_world *world) {
    int64_t wait_ms = world->settings->idle_ms;
    if (table->playing && !table->plan.quick && table_count_people(table) > 0)
        wait_ms = later(wait_ms, LONGEST_BREAK_MS);
    else if (table->plan.quick && table->has_match && table_count_people(table) == 0)
        wait_ms = 0;
    return (alarm){after(table->empty_since_ms, wait_ms), close_table};
}

static int first_due_seat(const struct table *table) {
    int first = NO_SEAT;
    for (int s = 0; s < table->plan.seats; s++)
        if (pz_seat_in(table->hand.movers, s) &&
            (first == NO_SEAT || play_due_ms(table, s) < play_due_ms(table, first)))
            first = s;
    return first;
}

static void move_for_due_seat(struct table *table, const table_world *world) {
    play_move_for(table, world, first_due_seat(table));
}

static void start_quickly(struct table *table, const table_world *world) {
    for (int s = 0; s < table->plan.seats; s++) {
        const table_seat *seat = &table->seats[s];
        if (seat_has_person(seat) && !(seat->online && seat->ready))
            seats_vacate(table, s);
    }
    seats_fill_with_bots(table, world);
    match_begin(table, world);
    deal_begin(table, world);
}

static void go_on_with_bots(struct table *table, const table_world *world) {
    for (int s = 0; s < table->plan.seats; s++)
        if (table->seats[s].away)
            seats_vacate(table, s);
    seats_fill_with_bots(table, world);
}

/* A quick table keeps nobody waiting for long. */
static alarm bots_alarm(const struct table *table, const table_world *world) {
    int64_t due_ms = table->next_deal_ms;
    bool someone_waits = false;
    for (int s = 0; s < table->plan.seats; s++) {
        const table_seat *seat = &table->seats[s];
        someone_waits |= seat->online;
        if (seat->away)
            due_ms = later(due_ms, after(seat->offline_since_ms, world->settings->reconnect_ms));
    }
    return (alarm){table->plan.quick && someone_waits ? due_ms : TABLE_NEVER, go_on_with_bots};
}

static alarm next_in_play(const struct table *table, const table_world *world) {
    if (table->hand.movers)
        return (alarm){play_due_ms(table, first_due_seat(table)), move_for_due_seat};
    if (table->deal.step != DEAL_NONE)
        return (alarm){table->deal.deadline_ms, deal_stop_waiting};
    if (!world->viewers)
        return closing_alarm(table, world);
    if (table->playing && !match_can_deal(table, world))
        return bots_alarm(table, world);
    if (table->playing)
        return (alarm){later(table->next_deal_ms, table->gather_until_ms), deal_begin};
    return (alarm){earlier(table->quick_start_ms, after(table->first_ready_ms, UNREADY_WAIT_MS)),
                   start_quickly};
}

static alarm next_alarm(const struct table *table, const table_world *world) {
    alarm play = next_in_play(table, world);
    alarm host = stand_in_alarm(table);
    return host.due_ms < play.due_ms ? host : play;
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
        play_start_clocks(table, world, table->hand.movers, settings->reconnect_ms);
    deal_restart_clock(table, world);
    table->gather_until_ms = table->playing ? world->now_ms + settings->reconnect_ms : 0;
    table->owner_gone_since_ms = table->empty_since_ms = TABLE_NEVER;
    table->first_ready_ms = table->quick_start_ms = TABLE_NEVER;
    for (int s = 0; s < table->plan.seats; s++)
        table->seats[s].offline_since_ms = TABLE_NEVER;
}
