/* The promises about people: scores and rights follow a person, whatever happens to seats and
 * names. Scores are summed here from the hands' records. */
#include "lib/base/text.h"
#include "sim.h"

static void read_id(const value *item, uint8_t id[TABLE_ID_SIZE]) {
    memset(id, 0, TABLE_ID_SIZE);
    if (value_is(value_get(item, "id"), VALUE_STRING))
        pz_hex_parse(value_get(item, "id")->string, id, TABLE_ID_SIZE);
}

static actor *find_actor(evening *night, const uint8_t *id) {
    for (actor *each = night->actors; each < night->actors + night->people; each++)
        if (table_same_id(each->viewer.person.id, id))
            return each;
    return NULL;
}

/* One past the last, and blank, for someone who has finished no hand. */
static ledger_line *find_total(witness *self, const uint8_t *id) {
    ledger_line *total = self->totals;
    while (total < self->totals + self->total_count && !table_same_id(total->person.id, id))
        total++;
    return total;
}

static void follow_match(witness *self, const uint8_t *match_id) {
    if (table_same_id(self->match_id, match_id))
        return;
    memcpy(self->match_id, match_id, TABLE_ID_SIZE);
    memset(self->totals, 0, sizeof self->totals);
    self->total_count = 0;
}

void witness_people_stored(evening *night, const store_write *write, const struct table *before) {
    witness *self = &night->witness;
    const struct table *table = self->durable;
    follow_match(self, table->match_id);
    night->tally->changes_of_game += table->form != before->form;
    night->tally->stand_ins += table->stand_in != NO_SEAT && before->stand_in == NO_SEAT;
    if (!table_same_id(table->owner.id, self->owner))
        PROMISE(night, find_actor(night, self->owner)->offered_table,
                "a table changes owners only by its owner's choice");
    memcpy(self->owner, table->owner.id, TABLE_ID_SIZE);

    const store_listing *listing = &write->listing;
    for (size_t i = 0; i < night->people && listing->tie_count > 0; i++) {
        actor *each = &night->actors[i];
        bool removed = false;
        for (size_t k = 0; k < listing->tie_count; k++)
            removed |= listing->ties[k].kind == STORE_TIE_REMOVED &&
                       table_same_id(listing->ties[k].player, each->viewer.person.id);
        night->tally->removals += removed && !each->removed;
        each->removed = removed;
    }
}

void witness_people_dealt(evening *night) {
    const struct table *table = night->witness.durable;
    night->witness.saw_dealt = false;
    for (int s = 0; s < table->plan.seats; s++) {
        actor *player = find_actor(night, table->parts[s].person.id);
        if (player && !player->connected && pz_seat_in(table->hand.dealt_in, s))
            PROMISE(night, ++player->hands_unseen < 2,
                    "nobody is dealt a second hand in a row while offline");
    }
}

void witness_people_scored(evening *night, const store_hand *hand, const hand_record *record) {
    witness *self = &night->witness;
    follow_match(self, hand->match_id);
    bool passed_out = true;
    for (int s = 0; s < record->seats; s++)
        passed_out &= record->scores[s] == 0;
    PROMISE(night,
            hand->passed_out == passed_out &&
                hand->player_count == (size_t)seat_count(record->dealt_in),
            "a deal has a row for each who was dealt it, and says if it was passed out");
    for (size_t i = 0; i < hand->player_count && !passed_out; i++) {
        const store_hand_player *row = &hand->players[i];
        const uint8_t *id = record->players[row->seat].id;
        PROMISE(night, table_same_id(row->id, id) && row->score == record->scores[row->seat],
                "a hand's rows agree with its record");
        ledger_line *total = find_total(self, id);
        self->total_count += total == self->totals + self->total_count;
        memcpy(total->person.id, id, TABLE_ID_SIZE);
        total->score += record->scores[row->seat];
        total->hands++;
    }
    for (int s = 0; s < record->seats; s++) {
        PROMISE(night, !self->saw_dealt || table_same_id(self->dealt[s], record->players[s].id),
                "a hand is shown under those who were dealt it");
        memcpy(self->dealt[s], record->players[s].id, TABLE_ID_SIZE);
    }
    self->saw_dealt = true;
}

static void check_dealt(evening *night, const value *dealt) {
    witness *self = &night->witness;
    PROMISE(night, dealt->type == VALUE_ARRAY || !self->hand_open, "a hand in play has players");
    for (size_t s = 0; dealt->type == VALUE_ARRAY && s < dealt->count; s++) {
        uint8_t id[TABLE_ID_SIZE];
        read_id(&dealt->items[s], id);
        PROMISE(night, !self->saw_dealt || table_same_id(id, self->dealt[s]),
                "a hand stays under those who were dealt it");
        memcpy(self->dealt[s], id, sizeof id);
    }
    self->saw_dealt |= dealt->type == VALUE_ARRAY;
}

static void check_scores(evening *night, const value *standings, const value *seats) {
    witness *self = &night->witness;
    uint8_t id[TABLE_ID_SIZE];
    int64_t sum = 0;
    int64_t above = INT64_MAX;
    int scored = 0;
    for (size_t i = 0; i < standings->count; i++) {
        const value *line = &standings->items[i];
        read_id(line, id);
        const ledger_line *total = find_total(self, id);
        int64_t score = value_get(line, "score")->integer;
        PROMISE(night, score == total->score && value_get(line, "hands")->integer == total->hands,
                "the ledger equals the records");
        PROMISE(night, score <= above, "the ledger is best first");
        above = score;
        sum += score;
        scored += total->hands > 0;
        night->tally->leavers +=
            find_actor(night, id) && table_seat_of_id(self->durable, id) == NO_SEAT;
    }
    PROMISE(night, sum == 0 && scored == self->total_count,
            "the ledger has everyone once, and sums to zero");
    for (size_t s = 0; s < seats->count; s++) {
        const value *score = value_get(&seats->items[s], "score");
        read_id(&seats->items[s], id);
        PROMISE(night, !score || score->integer == find_total(self, id)->score,
                "a seat shows the score of whoever sits there");
    }
}

void witness_people_shown(actor *viewer, const value *table) {
    evening *night = viewer->evening;
    if (value_get(table, "paused")->boolean)
        return;
    check_dealt(night, value_get(table, "dealt"));
    check_scores(night, value_get(table, "standings"), value_get(table, "seats"));
    night->tally->waits += value_is(value_get(table, "waitingFor"), VALUE_ARRAY);
    if (table_same_id(viewer->viewer.person.id, night->witness.owner))
        PROMISE(night, value_get(table, "youHost")->boolean, "an owner who is there is host");
    else if (value_get(table, "youHost")->boolean)
        PROMISE(night, value_is(value_get(table, "you"), VALUE_INT), "no watcher stands in");
}

void witness_people_dismissed(actor *viewer, const refusal *why) {
    evening *night = viewer->evening;
    PROMISE(night,
            why->code == NOT_FOUND || viewer->offered_table || night->witness.in_doubt ||
                !table_same_id(viewer->viewer.person.id, night->witness.owner),
            "the owner is never locked out: %s", why->reason.message);
}
