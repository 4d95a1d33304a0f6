/* The promises, checked against what the store holds and what each viewer is sent. */
#include "lib/base/text.h"
#include "sim.h"
#include "table/stored.h"

#include <paizhuo/cards.h>

static int64_t number_of(const value *object, const char *key) {
    const value *item = value_get(object, key);
    return value_is(item, VALUE_INT) ? item->integer : -1;
}

static void check_cards_at(evening *night, const hand_record *record, size_t seq,
                           const reveals *allowed) {
    const face_up *shown = &night->witness.shown[seq];
    PROMISE(night, shown->kitty == allowed->kitty,
            "the kitty is face up just when the rules say (seq %zu)", seq);
    PROMISE(night, shown->aside == allowed->aside,
            "the cards set aside are shown just when the hand is over (seq %zu)", seq);
    PROMISE(night, strcmp(shown->wild, allowed->wild) == 0,
            "a wild rank is shown just when the rules say (%s, seq %zu)", record->form->id, seq);
    for (int s = 0; s < record->seats; s++)
        PROMISE(night, shown->seats[s] == allowed->shown[s],
                "a hand is face up just when the rules say (%s, seat %d, seq %zu)",
                record->form->id, s, seq);
    for (actor *each = night->actors; each < night->actors + night->people; each++) {
        card_set own = 0;
        for (int s = 0; s < record->seats; s++)
            if (pz_seat_in(record->dealt_in, s) &&
                table_same_id(record->players[s].id, each->viewer.person.id))
                own = allowed->own[s];
        PROMISE(night, !(each->cards_seen[seq] & ~own),
                "a viewer is shown only its own cards, and none early (%s, seq %zu)",
                record->form->id, seq);
    }
}

/* Only the record says what the deck was, so a hand's views are judged when it ends. */
static void check_what_each_saw(evening *night, const hand_record *record) {
    pz_deal deal = {.seats = (uint8_t)record->seats, .dealt_in = record->dealt_in};
    fair_hash key = fair_key(&record->context, &record->server_seed, &record->lock, record->seeds);
    fair_draw(&key, record->form, record->rules, &deal);
    hand_story story = {record->rules, record->setup, &deal, record->moves, record->move_count};
    bool niuniu = strcmp(record->form->game->name, "niuniu") == 0;
    for (size_t seq = 0; seq <= record->move_count; seq++) {
        if (!night->witness.shown[seq].viewed)
            continue;
        reveals allowed = (niuniu ? niuniu_reveals : doudizhu_reveals)(&story, seq);
        check_cards_at(night, record, seq, &allowed);
    }
    for (actor *each = night->actors; each < night->actors + night->people; each++)
        if (each->saw_lock && each->lock_number == record->context.number)
            PROMISE(night, memcmp(&each->lock, &record->lock, sizeof each->lock) == 0,
                    "a record has the lock that was seen before the deal");
}

static void check_finished_hand(evening *night, const store_hand *hand) {
    witness *self = &night->witness;
    static hand_record record;
    pz_error error;
    if (!record_read(hand->record.data, hand->record.length, &record, &error) ||
        !record_verify(&record, NULL, &error))
        broken(night, "every record verifies: %s", error.message);
    PROMISE(night, self->hand_open && table_same_id(hand->id, self->hand_id),
            "a hand is finished once");
    self->hand_open = false;
    for (size_t seq = 1; seq <= PZ_MOVES_MAX; seq++) {
        const pz_move *seen = &self->seen[seq];
        PROMISE(night,
                !seen->text[0] ||
                    (seq <= record.move_count && seen->seat == record.moves[seq - 1].seat &&
                     strcmp(seen->text, record.moves[seq - 1].text) == 0),
                "move %zu, which was shown, is in the record", seq);
    }
    int64_t sum = 0;
    for (int s = 0; s < record.seats; s++)
        sum += record.scores[s];
    witness_people_scored(night, hand, &record);
    PROMISE(night, sum == 0, "scores sum to zero");
    check_what_each_saw(night, &record);
    night->tally->forms |= form_bit(record.form);
    night->tally->hands++;
    night->tally->moves += record.move_count;
}

static void follow_hand(evening *night) {
    witness *self = &night->witness;
    const table_hand *hand = &self->durable->hand;
    if (hand->number == 0 || table_same_id(hand->id, self->hand_id))
        return;
    PROMISE(night, !self->hand_open, "a hand ends before the next begins");
    self->hand_open = true;
    witness_people_dealt(night);
    memcpy(self->hand_id, hand->id, sizeof self->hand_id);
    for (size_t seq = 0; seq <= PZ_MOVES_MAX; seq++)
        self->seen[seq].text[0] = '\0';
    memset(self->shown, 0, sizeof self->shown);
    for (size_t i = 0; i < night->people; i++)
        memset(night->actors[i].cards_seen, 0, sizeof night->actors[i].cards_seen);
}

static void follow_move(evening *night, store_bytes entry) {
    struct table *table = night->witness.durable;
    pz_error error;
    if (!stored_read_move(table, entry.data, entry.length, &error))
        broken(night, "an entry can be applied: %s", error.message);
    if (table->last_move.cause != BY_TIMEOUT)
        return;
    night->tally->timeouts++;
    PROMISE(night,
            night->now_ms >=
                night->witness.interrupted_at_ms + (int64_t)table->plan.turn_seconds * 1000,
            "nobody times out for a crash or a pause");
}

void witness_write(evening *night, const store_write *write) {
    witness *self = &night->witness;
    if (write->kind == STORE_APPEND) {
        follow_move(night, write->bytes);
    } else if (write->kind == STORE_DELETE) {
        PROMISE(night, !self->hand_open, "a table does not close in mid-hand");
    } else {
        struct table *before = self->durable;
        self->durable = pretend_store_load(night).table;
        if (write->hand)
            check_finished_hand(night, write->hand);
        follow_hand(night);
        witness_people_stored(night, write, before);
        PROMISE(night, self->hand_open == (self->durable->hand.movers != 0),
                "a finished hand is stored with its last move");
        table_free(before);
    }
}

void witness_message(evening *night) {
    char seed[2 * FAIR_HASH_SIZE + 1];
    pz_hex_format(seed, runner_table(night->runner)->deal.server_seed.bytes, 8);
    PROMISE(night, !night->message.failed, "every message can be written");
    PROMISE(night, !memmem(night->message.data, night->message.length, seed, 16),
            "the server's seed is never sent");
}

static void check_table(evening *night, const value *view) {
    const struct table *durable = night->witness.durable;
    const value *seats = value_get(view, "seats");
    bool same = number_of(view, "handsPlayed") == durable->hands_played &&
                value_get(view, "locked")->boolean == durable->locked &&
                (strcmp(value_get(view, "state")->string, "playing") == 0) == durable->playing;
    same &= seats->count == (size_t)durable->plan.seats;
    for (int s = 0; same && s < durable->plan.seats; s++) {
        const value *seat = &seats->items[s];
        const table_seat *kept = &durable->seats[s];
        same &= kept->taken == (seat->type == VALUE_OBJECT);
        if (same && kept->taken)
            same = strcmp(value_get(seat, "name")->string, kept->person.name) == 0 &&
                   value_get(seat, "ready")->boolean == (kept->ready || kept->person.bot) &&
                   value_get(seat, "autoPlay")->boolean == (kept->auto_play || kept->leaving);
    }
    /* A paused table may be behind a write whose outcome it has yet to learn. */
    PROMISE(night, same || value_get(view, "paused")->boolean,
            "the Table that is shown is the one that is stored");
}

static void note_move(evening *night, int seq, const value *last) {
    const value *move = value_get(last, "move");
    if (!value_is(move, VALUE_STRING))
        return;
    pz_move *seen = &night->witness.seen[seq];
    PROMISE(night, !seen->text[0] || strcmp(seen->text, move->string) == 0,
            "a hand has one history");
    seen->seat = (uint8_t)number_of(last, "seat");
    pz_text_copy(seen->text, sizeof seen->text, move->string);
}

/* From a list of cards, a ranked hand that has one, or nothing. */
static card_set cards_in(const value *item) {
    static const char ranks[] = "A23456789TJQK";
    static const char suits[] = "DCHS";
    const value *list = value_is(item, VALUE_OBJECT) ? value_get(item, "cards") : item;
    card_set cards = 0;
    for (size_t i = 0; value_is(list, VALUE_ARRAY) && i < list->count; i++) {
        const char *name = list->items[i].string;
        const char *rank = strchr(ranks, name[0]);
        cards =
            card_set_add(cards, rank ? (int)(4 * (rank - ranks) + (strchr(suits, name[1]) - suits))
                                     : PZ_SMALL_JOKER + (name[0] == 'R'));
    }
    return cards;
}

static void note_cards(actor *viewer, int seq, const value *view) {
    viewer->cards_seen[seq] |=
        cards_in(value_get(view, "cards")) | cards_in(value_get(view, "best"));
    face_up *shown = &viewer->evening->witness.shown[seq];
    shown->viewed = true;
    shown->kitty |= cards_in(value_get(view, "kitty"));
    shown->aside |= cards_in(value_get(view, "aside"));
    const value *wild = value_get(view, "wild");
    for (size_t i = 0; wild && i < wild->count && i < PZ_DRAWN_MAX; i++)
        shown->wild[i] = wild->items[i].string[0];
    const value *seats = value_get(view, "seats");
    for (size_t s = 0; s < seats->count; s++)
        shown->seats[s] |= cards_in(value_get(&seats->items[s], "shown"));
}

static void check_game(actor *viewer, const value *view) {
    evening *night = viewer->evening;
    const table_hand *durable = &night->witness.durable->hand;
    uint8_t id[TABLE_ID_SIZE];
    pz_hex_parse(value_get(view, "id")->string, id, sizeof id);
    int seq = (int)number_of(view, "seq");
    bool latest = table_same_id(id, durable->id);
    PROMISE(night,
            latest ? seq <= durable->seq
                   : number_of(view, "number") < durable->number ||
                         (durable->number == 0 && night->witness.in_doubt),
            "nothing is shown before it is stored");
    if (viewer->seq >= 0)
        PROMISE(night,
                table_same_id(id, viewer->hand_id) ? seq == viewer->seq || seq == viewer->seq + 1
                                                   : seq == 0,
                "a connected viewer gets every seq, in order");
    memcpy(viewer->hand_id, id, sizeof id);
    viewer->seq = seq;
    if (latest) {
        note_move(night, seq, value_get(view, "last"));
        note_cards(viewer, seq, view);
    }
}

static void check_deal(evening *night, const value *view) {
    witness *self = &night->witness;
    const char *step = value_get(view, "step")->string;
    uint32_t number = (uint32_t)number_of(view, "number");
    PROMISE(night, number <= self->durable->deal.number, "a deal's number is stored, then told");
    night->tally->voids += strcmp(step, "void") == 0;
    if (strcmp(step, "commit") != 0)
        return;
    fair_hash commit;
    pz_hex_parse(value_get(view, "serverCommit")->string, commit.bytes, sizeof commit.bytes);
    PROMISE(night,
            number > self->announced_number ||
                (number == self->announced_number &&
                 memcmp(&commit, &self->announced_commit, sizeof commit) == 0),
            "a deal's number never repeats");
    self->announced_number = number;
    self->announced_commit = commit;
}

void witness_event(actor *viewer, const char *event, const value *view) {
    if (strcmp(event, "Table") == 0) {
        check_table(viewer->evening, view);
        witness_people_shown(viewer, view);
    } else if (strcmp(event, "Game") == 0) {
        check_game(viewer, view);
    } else if (strcmp(event, "Deal") == 0) {
        check_deal(viewer->evening, view);
    }
}

void witness_accepted(actor *caller, const sent_act *act) {
    evening *night = caller->evening;
    const table_hand *durable = &night->witness.durable->hand;
    PROMISE(night, !table_same_id(act->hand_id, durable->id) || act->seq <= durable->seq,
            "a move is stored before it is acknowledged");
    PROMISE(night, act->turn != caller->last_accepted.turn || act->seq == caller->last_accepted.seq,
            "no move is applied twice, and a repeat gets the same answer");
}
