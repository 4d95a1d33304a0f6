#include "table/snapshot.h"

#include <stdlib.h>

void snapshot_visit_hash(struct codec *codec, uint64_t *hash) {
    *hash = (uint64_t)codec_number(codec, (int64_t)*hash, INT64_MIN, INT64_MAX);
}

void snapshot_visit_name(struct codec *codec, person *who) {
    codec_bytes(codec, who->id, sizeof who->id);
    codec_text(codec, who->name, sizeof who->name);
    /* Any byte, so that a later release can add avatars without a new format. */
    if (codec->format > 1)
        who->avatar = (uint8_t)codec_number(codec, who->avatar, 0, UINT8_MAX);
}

void snapshot_visit_plan(struct codec *codec, struct table *table) {
    codec_bytes(codec, table->id, sizeof table->id);
    codec_text(codec, table->plan.name, sizeof table->plan.name);
    codec_int(codec, &table->plan.hands, 1, PZ_HANDS_MAX);
    codec_int(codec, &table->plan.turn_seconds, TURN_SECONDS_MIN, TURN_SECONDS_MAX);
    codec_flag(codec, &table->plan.unlisted);
    codec_flag(codec, &table->plan.quick);
}

void snapshot_visit_match(struct codec *codec, struct table *table) {
    codec_flag(codec, &table->playing);
    codec_flag(codec, &table->has_match);
    codec_bytes(codec, table->match_id, sizeof table->match_id);
    codec_int(codec, &table->hands_played, 0, PZ_HANDS_MAX);
}

void snapshot_visit_deal(struct codec *codec, struct table *table) {
    table->deal.number = (uint32_t)codec_number(codec, table->deal.number, 0, UINT32_MAX);
    /* A deal under way cannot be taken up again, so it is stored as already voided. */
    int voided = table->voided_deals + (table->deal.step != DEAL_NONE);
    codec_int(codec, &voided, 0, INT32_MAX / 2);
    if (!codec->out)
        table->voided_deals = voided;
}

void snapshot_visit_sitter(struct codec *codec, table_seat *seat) {
    codec_flag(codec, &seat->person.bot);
    codec_flag(codec, &seat->ready);
    codec_flag(codec, &seat->auto_play);
    codec_flag(codec, &seat->leaving);
    seat->level = (uint8_t)codec_number(codec, seat->level, PZ_LEVEL_RANDOM, PZ_LEVEL_HARD);
    seat->timeouts = (uint8_t)codec_number(codec, seat->timeouts, 0, INT8_MAX);
    seat->last_act.turn = codec_number(codec, seat->last_act.turn, 0, INT64_MAX);
    snapshot_visit_hash(codec, &seat->last_act.request_hash);
    codec_int(codec, &seat->last_act.seq, 0, PZ_MOVES_MAX);
}

static void visit_setup(struct codec *codec, struct table *table) {
    const pz_setup_field *fields = table->form->game->setup_fields;
    int16_t *numbers = table->hand.setup.numbers;
    for (int i = 0; i < PZ_SETUP_MAX && fields[i].key; i++)
        numbers[i] = (int16_t)(fields[i].is_seat
                                   ? codec_number(codec, numbers[i], NO_SEAT, table->plan.seats - 1)
                                   : codec_number(codec, numbers[i], 0, UINT8_MAX));
}

void snapshot_visit_hand(struct codec *codec, struct table *table) {
    table_hand *hand = &table->hand;
    hand->number = (uint32_t)codec_number(codec, hand->number, 0, table->deal.number);
    if (hand->number == 0)
        return;
    int seats = table->plan.seats;
    codec_bytes(codec, hand->id, sizeof hand->id);
    codec_flag(codec, &hand->in_this_match);
    visit_setup(codec, table);
    codec_bytes(codec, hand->server_seed.bytes, FAIR_HASH_SIZE);
    hand->dealt_in = (pz_seat_set)codec_number(codec, hand->dealt_in, 1, (1 << seats) - 1);
    hand->seeded = (pz_seat_set)codec_number(codec, hand->seeded, 0, hand->dealt_in);
    codec->damaged |= (hand->seeded & ~hand->dealt_in) != 0;
    for (int s = 0; s < seats; s++) {
        table_part *part = &table->parts[s];
        if (pz_seat_in(hand->dealt_in, s)) {
            snapshot_visit_name(codec, &part->person);
            codec_flag(codec, &part->person.bot);
        }
        if (pz_seat_in(hand->seeded, s))
            codec_bytes(codec, part->seed.bytes, FAIR_HASH_SIZE);
    }
}

/* Visits a list's length. When reading, returns new room for its items. */
static void *visit_list(struct codec *codec, void *items, int *count, int max, size_t item_size) {
    codec_int(codec, count, 0, max);
    if (codec->out || *count == 0)
        return items;
    items = calloc((size_t)*count, item_size);
    codec->damaged |= !items;
    *count = items ? *count : 0;
    return items;
}

static void visit_door(struct codec *codec, struct table *table) {
    snapshot_visit_name(codec, &table->owner);
    codec_int(codec, &table->stand_in, NO_SEAT, table->plan.seats - 1);
    codec_flag(codec, &table->locked);
    codec_flag(codec, &table->listed);
    codec_flag(codec, &table->joinable);
    table_password *password = &table->password;
    password->kind = (uint8_t)codec_number(codec, password->kind, NO_PASSWORD, PASSWORD_SCRYPT);
    if (password->kind != NO_PASSWORD) {
        codec_bytes(codec, password->salt, sizeof password->salt);
        codec_bytes(codec, password->hash, sizeof password->hash);
    }
    codec_bytes(codec, table->invite, sizeof table->invite);
    guest_list *list = &table->guests;
    list->entries = visit_list(codec, list->entries, &list->count, GUESTS_MAX, sizeof(guest));
    for (int i = 0; i < list->count; i++) {
        guest *entry = &list->entries[i];
        snapshot_visit_name(codec, &entry->person);
        entry->standing =
            (uint8_t)codec_number(codec, entry->standing, GUEST_ADMITTED, GUEST_REMOVED_BY_OWNER);
    }
}

static void visit_ledger(struct codec *codec, ledger *book) {
    book->lines = visit_list(codec, book->lines, &book->count, LEDGER_MAX, sizeof(ledger_line));
    for (int i = 0; i < book->count; i++) {
        ledger_line *line = &book->lines[i];
        snapshot_visit_name(codec, &line->person);
        codec_flag(codec, &line->person.bot);
        codec_int(codec, &line->hands, 0, PZ_HANDS_MAX);
        line->score = codec_number(codec, line->score, -SCORE_MAX, SCORE_MAX);
    }
}

static void visit_seat(struct codec *codec, table_seat *seat) {
    codec_flag(codec, &seat->taken);
    if (!seat->taken)
        return;
    snapshot_visit_name(codec, &seat->person);
    snapshot_visit_sitter(codec, seat);
    codec_flag(codec, &seat->kicked);
    codec_flag(codec, &seat->away);
}

void snapshot_visit_body(struct codec *codec, struct table *table) {
    snapshot_visit_plan(codec, table);
    codec_bytes(codec, table->plan.named_after, sizeof table->plan.named_after);
    codec_bytes(codec, table->plan.club, sizeof table->plan.club);
    visit_door(codec, table);
    snapshot_visit_match(codec, table);
    codec_flag(codec, &table->ending);
    visit_ledger(codec, &table->ledger);
    snapshot_visit_deal(codec, table);
    for (int s = 0; s < table->plan.seats; s++)
        visit_seat(codec, &table->seats[s]);
    snapshot_visit_hand(codec, table);
}
