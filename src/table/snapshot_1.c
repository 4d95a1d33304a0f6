/* Reads a snapshot of format 1, which had a host, scores by seat, and bots without IDs. */
#include "table/snapshot.h"
#include "table/stored.h"

enum { LEAVERS_KEPT = 10 };

/* The store's migration gives the bots of old hands the same IDs: zeros, then the seat plus one. */
static void name_bot(person *who, int seat) {
    if (who->bot)
        who->id[TABLE_ID_SIZE - 1] = (uint8_t)(seat + 1);
}

static void credit(struct codec *codec, struct table *table, const person *who, int64_t score) {
    ledger_line *line = ledger_open(&table->ledger, who);
    codec->damaged |= !line;
    if (line)
        line->score = score;
}

static void read_door(struct codec *codec, struct table *table) {
    bool has_password = false;
    codec_bytes(codec, table->owner.id, sizeof table->owner.id);
    codec_flag(codec, &table->locked);
    codec_flag(codec, &table->joinable);
    codec_flag(codec, &has_password);
    if (!has_password)
        return;
    table->password.kind = PASSWORD_SHA256;
    memcpy(table->password.salt, table->id, sizeof table->password.salt);
    codec_bytes(codec, table->password.hash, sizeof table->password.hash);
    codec_bytes(codec, table->invite, sizeof table->invite);
}

static void read_leavers(struct codec *codec, struct table *table) {
    for (int64_t left = codec_number(codec, 0, 0, LEAVERS_KEPT); left > 0; left--) {
        person leaver = {0};
        codec_bytes(codec, leaver.id, sizeof leaver.id);
        credit(codec, table, &leaver, codec_number(codec, 0, -SCORE_MAX, SCORE_MAX));
    }
}

static void read_seat(struct codec *codec, struct table *table, int s) {
    table_seat *seat = &table->seats[s];
    codec_flag(codec, &seat->taken);
    if (!seat->taken)
        return;
    snapshot_visit_name(codec, &seat->person);
    int64_t score = codec_number(codec, 0, -SCORE_MAX, SCORE_MAX);
    snapshot_visit_sitter(codec, seat);
    name_bot(&seat->person, s);
    if (score != 0)
        credit(codec, table, &seat->person, score);
    if (table_is_owner(table, &seat->person))
        table->owner = seat->person;
    if (!seat->person.bot && strcmp(table->plan.name, seat->person.name) == 0)
        memcpy(table->plan.named_after, seat->person.id, TABLE_ID_SIZE);
}

/* The ledger as far as the snapshot has it, with a nameless line for the scores that were lost. */
static void complete_ledger(struct codec *codec, struct table *table) {
    int64_t sum = 0;
    for (int i = 0; i < table->ledger.count; i++)
        sum += table->ledger.lines[i].score;
    codec->damaged |= sum < -SCORE_MAX || sum > SCORE_MAX;
    if (sum != 0)
        credit(codec, table, &(person){0}, -sum);
    for (int s = 0; s < table->plan.seats && table->hand.in_this_match; s++)
        if (pz_seat_in(table->hand.dealt_in, s))
            codec->damaged |= !ledger_open(&table->ledger, &table->parts[s].person);
    ledger_rank(&table->ledger);
}

void snapshot_read_format_1(struct codec *codec, struct table *table) {
    snapshot_visit_plan(codec, table);
    read_door(codec, table);
    snapshot_visit_match(codec, table);
    read_leavers(codec, table);
    snapshot_visit_deal(codec, table);
    for (int s = 0; s < table->plan.seats; s++)
        read_seat(codec, table, s);
    snapshot_visit_hand(codec, table);
    for (int s = 0; s < table->plan.seats; s++)
        name_bot(&table->parts[s].person, s);
    complete_ledger(codec, table);
    table->changes = STORE_TABLE;
}

const uint8_t *stored_match_without_ledger(const struct table *table) {
    return (table->changes & STORE_TABLE) && table->hands_played > 0 ? table->match_id : NULL;
}

void stored_adopt_ledger(struct table *table, ledger book, int hands) {
    bool whole = hands == table->hands_played && book.count + table->plan.seats <= LEDGER_MAX;
    for (int s = 0; s < table->plan.seats && table->hand.movers; s++)
        whole &=
            !pz_seat_in(table->hand.dealt_in, s) || ledger_open(&book, &table->parts[s].person);
    if (whole) {
        ledger guess = table->ledger;
        table->ledger = book;
        book = guess;
        ledger_rank(&table->ledger);
    }
    ledger_clear(&book);
}
