#include "table/history.h"

#include "lib/base/text.h"
#include "table/hand.h"
#include "table/move_log.h"
#include "table/views.h"

static void copy_moves(const struct table *table, hand_record *record) {
    size_t at = 0;
    int seat = 0;
    record->move_count = 0;
    for (pz_move *move = record->moves; move_log_next(table, &at, &seat, move->text); move++) {
        move->seat = (uint8_t)seat;
        record->move_count++;
    }
}

void history_write_record(const struct table *table, pz_writer *writer) {
    const table_hand *hand = &table->hand;
    hand_proof proof;
    hand_prove(table, &proof);
    pz_outcome outcome = {0};
    table->engine->outcome(hand->state, &outcome);

    hand_record record = {
        .form = table->form,
        .setup = hand->setup,
        .seats = table->plan.seats,
        .dealt_in = hand->dealt_in,
        .context = proof.context,
        .server_seed = hand->server_seed,
        .server_commit = proof.server_commit,
        .lock = proof.lock,
    };
    memcpy(record.id, hand->id, sizeof record.id);
    memcpy(record.rules, table->rules, table->form->game->rules_size);
    memcpy(record.scores, outcome.scores, sizeof record.scores);
    memcpy(record.seeds, proof.seeds, sizeof record.seeds);
    memcpy(record.commits, proof.commits, sizeof record.commits);
    pz_text_copy(record.rules_text, sizeof record.rules_text, table->rules_text);
    for (int s = 0; s < table->plan.seats; s++) {
        pz_text_copy(record.players[s].name, RECORD_NAME_MAX, table->parts[s].person.name);
        memcpy(record.players[s].id, table->parts[s].person.id, RECORD_ID_SIZE);
        record.players[s].bot = table->parts[s].person.bot;
    }
    copy_moves(table, &record);
    record_write(&record, writer);
}

void history_write_summary(const struct table *table, int64_t finished_at_ms, pz_writer *writer) {
    pz_outcome outcome = {0};
    table->engine->outcome(table->hand.state, &outcome);
    pz_write_object(writer);
    pz_put_hex(writer, "id", table->hand.id, sizeof table->hand.id);
    pz_put_string(writer, "game", table->form->game->name);
    pz_put_string(writer, "form", table->form->id);
    pz_put_int(writer, "finishedAt", finished_at_ms);
    pz_write_key(writer, "players");
    view_dealt(table, writer);
    pz_put_array(writer, "scores");
    for (int s = 0; s < table->plan.seats; s++)
        pz_write_int(writer, outcome.scores[s]);
    pz_write_end(writer);
    pz_write_end(writer);
}

void history_describe(const struct table *table, finished_hand *hand) {
    *hand = (finished_hand){.id = table->hand.id, .match_id = table->match_id};
    table->engine->outcome(table->hand.state, &hand->outcome);
    for (int s = 0; s < table->plan.seats; s++)
        if (pz_seat_in(table->hand.dealt_in, s))
            hand->players[s] = &table->parts[s].person;
}
