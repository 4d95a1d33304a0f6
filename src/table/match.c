#include "table/match.h"

#include "table/seats.h"

pz_seat_set match_players(const struct table *table) {
    pz_seat_set players = 0;
    for (int s = 0; s < table->plan.seats; s++)
        if (table->seats[s].taken && !table->seats[s].away)
            players |= pz_seat_bit(s);
    return players;
}

bool match_is_short(const struct table *table) {
    return seat_count(match_players(table)) < table->form->min_seats;
}

bool match_can_deal(const struct table *table, const table_world *world) {
    if (match_is_short(table))
        return false;
    for (int s = 0; s < table->plan.seats; s++)
        if (table->seats[s].online)
            return true;
    for (const struct viewer *viewer = world->viewers; viewer; viewer = viewer->next)
        if (table_may_own(table, &viewer->person))
            return table_count_people(table) == 0;
    return false;
}

void match_begin(struct table *table, const table_world *world) {
    table->playing = true;
    table->has_match = true;
    table->hands_played = 0;
    table->hand.in_this_match = false;
    table->next_deal_ms = 0;
    ledger_clear(&table->ledger);
    world->draw(world->context, table->match_id, sizeof table->match_id);
    table->changes |= TABLE_CHANGED;
}

static bool is_over(const struct table *table) {
    bool deserted = table_count_people(table) == 0 && (table->plan.quick || match_is_short(table));
    return table->ending || deserted || table->hands_played >= table->plan.hands ||
           table->ledger.count + table->plan.seats > LEDGER_MAX;
}

void match_end_if_over(struct table *table) {
    if (!table->playing || table_in_hand(table) || !is_over(table))
        return;
    table->playing = table->ending = false;
    for (int s = 0; s < table->plan.seats; s++) {
        table_seat *seat = &table->seats[s];
        /* Whoever came to a quick table during its last hand has yet to play. */
        seat->ready &= table->plan.quick && !ledger_find(&table->ledger, seat->person.id);
        seat->auto_play = false;
        seat->timeouts = 0;
    }
    table->changes |= TABLE_CHANGED;
}

void match_settle_hand(struct table *table, const table_world *world) {
    pz_outcome outcome = {0};
    table->engine->outcome(table->hand.state, &outcome);
    for (int s = 0; s < table->plan.seats; s++) {
        table->seats[s].away = seat_has_person(&table->seats[s]) && !table->seats[s].online;
        if (!pz_seat_in(table->hand.dealt_in, s))
            continue;
        ledger_line *line = ledger_open(&table->ledger, &table->parts[s].person);
        if (line) {
            line->score += outcome.scores[s];
            line->hands += outcome.counts;
        } else {
            table->changes |= OUT_OF_MEMORY;
        }
    }
    ledger_rank(&table->ledger);
    table->hands_played += outcome.counts;
    table->next_deal_ms =
        world->now_ms + world->settings->pace_ms * table->engine->paces(table->hand.state);
    table->changes |= TABLE_CHANGED | STORE_HAND;
    seats_release(table);
    match_end_if_over(table);
}
