/* Sitting down, standing up, and what a seat's player may set. */
#include "table/door.h"
#include "table/seats.h"

/* At a quick table, bots only keep seats warm. */
static int seat_for_newcomer(const struct table *table) {
    int seat = seats_first_free(table);
    for (int s = 0; s < table->plan.seats && seat == NO_SEAT && table->plan.quick; s++)
        if (table->seats[s].person.bot)
            seat = s;
    return seat;
}

bool table_sit(struct table *table, const person *who, int *seat, refusal *why) {
    *seat = table_seat_of(table, who);
    if (*seat != NO_SEAT) {
        table_set_flag(table, &table->seats[*seat].leaving, false);
        return true;
    }
    *seat = seat_for_newcomer(table);
    if (*seat == NO_SEAT)
        return refuse(why, TABLE_FULL, "every seat is taken");
    seats_occupy(table, *seat, who);
    return true;
}

bool table_stand(struct table *table, const person *who, refusal *why) {
    int seat;
    if (!table_require_seat(table, who, &seat, why))
        return false;
    /* Standing up is no way round a kick, which a new password or the lock may have followed. */
    if (!table->seats[seat].kicked)
        door_admit(table, who);
    seats_leave_for_good(table, who);
    return true;
}

bool table_ready(struct table *table, const person *who, bool ready, refusal *why) {
    int seat;
    if (!table_require_seat(table, who, &seat, why))
        return false;
    table_set_flag(table, &table->seats[seat].ready, ready);
    return true;
}

bool table_auto_play(struct table *table, const person *who, bool on, refusal *why) {
    int s;
    if (!table_require_seat(table, who, &s, why))
        return false;
    table_seat *seat = &table->seats[s];
    if (seat->timeouts > 0)
        table->changes |= STORE_TABLE;
    seat->timeouts = 0;
    table_set_flag(table, &seat->auto_play, on);
    return true;
}
