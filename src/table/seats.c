#include "table/seats.h"

#include <stdio.h>

int seats_first_free(const struct table *table) {
    for (int s = 0; s < table->plan.seats; s++)
        if (!table->seats[s].taken)
            return s;
    return NO_SEAT;
}

void seats_occupy(struct table *table, int seat, const person *who) {
    table->seats[seat] =
        (table_seat){.person = *who, .taken = true, .offline_since_ms = TABLE_NEVER};
    table->changes |= TABLE_CHANGED;
}

int seats_add_bot(struct table *table, const table_world *world, pz_level level) {
    int seat = seats_first_free(table);
    if (seat == NO_SEAT)
        return NO_SEAT;
    person bot = {.bot = true};
    world->draw(world->context, bot.id, sizeof bot.id);
    (void)snprintf(bot.name, sizeof bot.name, "Bot %d", seat + 1);
    seats_occupy(table, seat, &bot);
    table->seats[seat].level = (uint8_t)level;
    return seat;
}

void seats_fill_with_bots(struct table *table, const table_world *world) {
    while (seats_add_bot(table, world, PZ_LEVEL_NORMAL) != NO_SEAT) {
    }
}

void seats_vacate(struct table *table, int seat) {
    table->seats[seat] = (table_seat){0};
    if (table->stand_in == seat)
        table->stand_in = NO_SEAT;
    table->changes |= TABLE_CHANGED;
}

void seats_release(struct table *table) {
    for (int s = 0; s < table->plan.seats; s++) {
        if (!table->seats[s].leaving && !table->seats[s].kicked)
            continue;
        if (table->stand_in == s)
            table->stand_in = NO_SEAT;
        if (!table_holds_cards(table, s))
            seats_vacate(table, s);
    }
}

int seats_find_heir(const struct table *table) {
    int heir = NO_SEAT;
    for (int s = 0; s < table->plan.seats; s++)
        if (seat_is_staying(&table->seats[s]) &&
            (heir == NO_SEAT || table->seats[s].online > table->seats[heir].online))
            heir = s;
    return heir;
}

void seats_make_owner(struct table *table, const person *who) {
    table->owner = *who;
    table->stand_in = NO_SEAT;
    table->owner_gone_since_ms = TABLE_NEVER;
    table->changes |= TABLE_CHANGED;
}

void seats_leave_for_good(struct table *table, const person *who) {
    int seat = table_seat_of(table, who);
    if (seat != NO_SEAT)
        table_set_flag(table, &table->seats[seat].leaving, true);
    seats_release(table);
    int heir = table->stand_in != NO_SEAT ? table->stand_in : seats_find_heir(table);
    if (table_is_owner(table, who) && heir != NO_SEAT)
        seats_make_owner(table, &table->seats[heir].person);
}
