#include "table/views.h"

#include "lib/games/list.h"
#include "table/state.h"

#include <stdio.h>

enum { SPECTATORS_NAMED = 100 };

static void put_hex_if(pz_writer *writer, const char *key, bool present, const uint8_t *bytes,
                       size_t count) {
    if (present)
        pz_put_hex(writer, key, bytes, count);
    else
        pz_put_null(writer, key);
}

/* What the lobby and the table's own view have in common. */
static void put_outline(const struct table *table, pz_writer *writer) {
    char code[12];
    (void)snprintf(code, sizeof code, "%06u", table->code);
    pz_put_string(writer, "code", code);
    pz_put_string(writer, "name", table->plan.name);
    pz_put_string(writer, "game", table->form->game->name);
    pz_put_string(writer, "form", table->form->id);
    pz_write_key(writer, "rules");
    table->form->game->write_rules(table->rules, writer);
    pz_put_string(writer, "state", table->playing ? "playing" : "waiting");
    pz_put_int(writer, "hands", table->plan.hands);
    pz_put_int(writer, "turnSeconds", table->plan.turn_seconds);
    pz_put_bool(writer, "private", table->plan.unlisted);
    pz_put_bool(writer, "hasPassword", table->password.kind != NO_PASSWORD);
    pz_put_bool(writer, "locked", table->locked);
    pz_put_bool(writer, "quick", table->plan.quick);
    put_hex_if(writer, "club", table_club(table), table->plan.club, sizeof table->plan.club);
}

static void write_player(bool present, const person *who, pz_writer *writer) {
    if (!present) {
        pz_write_null(writer);
        return;
    }
    pz_write_object(writer);
    view_put_person(who, writer);
    pz_put_bool(writer, "bot", who->bot);
    pz_write_end(writer);
}

void view_summary(const struct table *table, pz_writer *writer) {
    pz_write_object(writer);
    put_outline(table, writer);
    pz_put_int(writer, "seats", table->plan.seats);
    pz_put_int(writer, "seated", seat_count(table_taken_seats(table)));
    pz_put_int(writer, "people", table_count_people(table));
    if (table_club(table)) {
        pz_put_array(writer, "sitting");
        for (int s = 0; s < table->plan.seats; s++)
            write_player(table->seats[s].taken, &table->seats[s].person, writer);
        pz_write_end(writer);
    }
    pz_write_end(writer);
}

void view_put_form(const char *id, pz_writer *writer) {
    /* A newer node of the cluster may have stored a form that this one does not know. */
    const pz_form *form = pz_games_find_form(id);
    pz_put_string(writer, "game", form ? form->game->name : id);
    pz_put_string(writer, "form", id);
}

void view_put_person(const person *who, pz_writer *writer) {
    pz_put_hex(writer, "id", who->id, sizeof who->id);
    pz_put_string(writer, "name", who->name);
    view_put_avatar(who->avatar, writer);
}

void view_put_avatar(int64_t avatar, pz_writer *writer) {
    if (avatar)
        pz_put_int(writer, "avatar", avatar);
}

static void write_person(const person *who, pz_writer *writer) {
    pz_write_object(writer);
    view_put_person(who, writer);
    pz_write_end(writer);
}

static void write_seat(const struct table *table, const table_seat *seat, pz_writer *writer) {
    if (!seat->taken) {
        pz_write_null(writer);
        return;
    }
    bool bot = seat->person.bot;
    const ledger_line *line = ledger_find(&table->ledger, seat->person.id);
    pz_write_object(writer);
    view_put_person(&seat->person, writer);
    pz_put_bool(writer, "host", table_is_host(table, &seat->person));
    pz_put_bool(writer, "bot", bot);
    pz_put_string(writer, "level", bot ? pz_level_name((pz_level)seat->level) : NULL);
    pz_put_bool(writer, "ready", bot || seat->ready);
    pz_put_bool(writer, "online", bot || seat->online);
    pz_put_bool(writer, "away", seat->away);
    pz_put_bool(writer, "autoPlay", seat->auto_play || seat->leaving);
    pz_put_bool(writer, "leaving", seat->leaving || seat->kicked);
    pz_put_bool(writer, "kicked", seat->kicked);
    pz_put_int(writer, "score", line ? line->score : 0);
    pz_write_end(writer);
}

void view_dealt(const struct table *table, pz_writer *writer) {
    if (!table_has_hand(table)) {
        pz_write_null(writer);
        return;
    }
    pz_write_array(writer);
    for (int s = 0; s < table->plan.seats; s++)
        write_player(pz_seat_in(table->hand.dealt_in, s), &table->parts[s].person, writer);
    pz_write_end(writer);
}

static void put_standings(const ledger *book, pz_writer *writer) {
    pz_put_array(writer, "standings");
    for (int i = 0; i < book->count; i++) {
        const ledger_line *line = &book->lines[i];
        pz_write_object(writer);
        view_put_person(&line->person, writer);
        pz_put_bool(writer, "bot", line->person.bot);
        pz_put_int(writer, "score", line->score);
        pz_put_int(writer, "hands", line->hands);
        pz_write_end(writer);
    }
    pz_write_end(writer);
}

static void put_match(const struct table *table, pz_writer *writer) {
    put_hex_if(writer, "matchId", table->has_match, table->match_id, sizeof table->match_id);
    pz_put_int(writer, "handsPlayed", table->hands_played);
    pz_put_int(writer, "voidedDeals", table->voided_deals);
    pz_put_bool(writer, "ending", table->ending);
    pz_seat_set offline = 0;
    for (int s = 0; s < table->plan.seats; s++)
        if (seat_has_person(&table->seats[s]) && !table->seats[s].online)
            offline |= pz_seat_bit(s);
    if (table->held_up)
        pz_put_seats(writer, "waitingFor", offline);
    else
        pz_put_null(writer, "waitingFor");
    pz_write_key(writer, "dealt");
    view_dealt(table, writer);
    put_standings(&table->ledger, writer);
}

static void put_spectators(const struct table *table, const struct viewer *viewers,
                           pz_writer *writer) {
    int left = table->watchers < SPECTATORS_NAMED ? table->watchers : SPECTATORS_NAMED;
    pz_put_int(writer, "watchers", table->watchers);
    pz_put_array(writer, "spectators");
    for (const struct viewer *each = viewers; each && left > 0; each = each->next) {
        if (table_is_watcher(table, viewers, each)) {
            write_person(&each->person, writer);
            left--;
        }
    }
    pz_write_end(writer);
}

/* Whoever is on the way out is not told a key that may have been made to keep them out. */
static void put_door(const struct table *table, const person *who, pz_writer *writer) {
    int seat = table_seat_of(table, who);
    bool trusted =
        table_is_owner(table, who) || (seat != NO_SEAT && seat_is_staying(&table->seats[seat]));
    put_hex_if(writer, "invite",
               trusted && (table->password.kind != NO_PASSWORD || table->shows_invite),
               table->invite, sizeof table->invite);
    pz_put_array(writer, "removed");
    for (int i = 0; i < table->guests.count && table_may_host(table, who); i++) {
        const guest *entry = &table->guests.entries[i];
        if (!guest_is_removed(entry))
            continue;
        pz_write_object(writer);
        view_put_person(&entry->person, writer);
        pz_put_bool(writer, "byOwner", entry->standing == GUEST_REMOVED_BY_OWNER);
        pz_write_end(writer);
    }
    pz_write_end(writer);
}

void view_table(const struct table *table, const struct viewer *viewers,
                const struct viewer *viewer, bool paused, pz_writer *writer) {
    pz_write_object(writer);
    put_outline(table, writer);
    pz_put_int_or_null(writer, "you", table_seat_of(table, &viewer->person));
    pz_put_bool(writer, "youHost", table_may_host(table, &viewer->person));
    pz_put_bool(writer, "youOwner", table_may_own(table, &viewer->person));
    pz_write_key(writer, "host");
    write_person(table_host(table), writer);
    pz_write_key(writer, "owner");
    write_person(&table->owner, writer);
    pz_put_array(writer, "seats");
    for (int s = 0; s < table->plan.seats; s++)
        write_seat(table, &table->seats[s], writer);
    pz_write_end(writer);
    put_match(table, writer);
    put_spectators(table, viewers, writer);
    put_door(table, &viewer->person, writer);
    pz_put_bool(writer, "paused", paused);
    pz_write_end(writer);
}
