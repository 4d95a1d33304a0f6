/* Another game or other rules for the same people. */
#include "table/door.h"
#include "table/fields.h"
#include "table/host.h"
#include "table/seats.h"

#include <stdlib.h>

/* Who keeps a seat when there are too few: the higher, the sooner. */
static int claim_to_seat(const struct table *table, const table_seat *seat) {
    if (!seat_has_person(seat))
        return seat->taken;
    if (table_is_owner(table, &seat->person) || table_is_host(table, &seat->person))
        return 4;
    return 2 + seat->online;
}

static void shrink_to(struct table *table, int seats) {
    while (seat_count(table_taken_seats(table)) > seats) {
        int weakest = NO_SEAT;
        for (int s = 0; s < table->plan.seats; s++)
            if (table->seats[s].taken &&
                (weakest == NO_SEAT || claim_to_seat(table, &table->seats[s]) <=
                                           claim_to_seat(table, &table->seats[weakest])))
                weakest = s;
        if (seat_has_person(&table->seats[weakest]))
            door_admit(table, &table->seats[weakest].person);
        seats_vacate(table, weakest);
    }
}

/* Those whose seat is still there keep it, and the others take the free ones. */
static void reseat(struct table *table, const table_seat *old, int old_count) {
    for (int s = 0; s < old_count; s++) {
        if (!old[s].taken)
            continue;
        int seat = s < table->plan.seats ? s : seats_first_free(table);
        table->seats[seat] = old[s];
        table->seats[seat].ready = false;
        if (table->stand_in == s)
            table->stand_in = seat;
    }
}

static bool read_order(const struct table *table, const value *choices, table_order *order,
                       refusal *why) {
    static const char *const keys[] = {ORDER_KEYS, NULL};
    *order = (table_order){.form = table->form, .plan = table->plan};
    memcpy(order->rules, table->rules, table->form->game->rules_size);
    /* Quick start promises strangers the usual rules. */
    order->plan.quick = false;
    return fields_known(choices, keys, why) &&
           order_read(order, choices, table_count_people(table), why);
}

bool table_configure(struct table *table, const person *who, const value *choices, refusal *why) {
    table_order order;
    if (!host_require(table, who, why) || !read_order(table, choices, &order, why))
        return false;
    if (table->playing)
        return refuse(why, IN_HAND, "the match is under way: end it first");
    if (order.plan.unlisted != table->plan.unlisted && !table_require_owner(table, who, why))
        return false;

    shrink_to(table, order.plan.seats);
    table_seat *old = table->seats;
    int old_count = table->plan.seats;
    if (!table_furnish(table, order.form, order.rules, NULL, order.plan.seats)) {
        table->changes |= OUT_OF_MEMORY;
        return true;
    }
    reseat(table, old, old_count);
    free(old);
    table->plan = order.plan;
    table->changes |= TABLE_CHANGED;
    return true;
}
