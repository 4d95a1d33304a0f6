#include "runner/saving.h"

#include "table/stored.h"
#include "table/views.h"

enum { STORED_BYTES_MAX = 64 * 1024 };

static store_bytes contents(const pz_buffer *buffer) {
    return (store_bytes){buffer->data, buffer->length};
}

static pz_writer *json_into(pz_writer *writer, pz_buffer *buffer) {
    buffer->limit = STORED_BYTES_MAX;
    pz_writer_init(writer, buffer, PZ_JSON);
    return writer;
}

bool runner_describe(struct table *table, pz_buffer *snapshot, pz_buffer *summary,
                     store_listing *listing) {
    pz_writer writer;
    snapshot->limit = STORED_BYTES_MAX;
    stored_write_snapshot(table, snapshot);
    view_summary(table, json_into(&writer, summary));
    *listing = (store_listing){
        .game = table->game->name,
        .summary = contents(summary),
        .listed = !table->plan.unlisted,
        .joinable = table->joinable,
    };
    return !snapshot->failed && !summary->failed;
}

static bool prepare_hand(struct saving *saving, const struct table *table, int64_t date_ms) {
    pz_writer writer;
    view_record(table, json_into(&writer, &saving->record));
    view_hand_summary(table, date_ms, json_into(&writer, &saving->hand_summary));
    store_hand *hand = &saving->hand;
    *hand = (store_hand){
        .game = table->game->name,
        .finished_at_ms = date_ms,
        .summary = contents(&saving->hand_summary),
        .record = contents(&saving->record),
        .players = saving->players,
    };
    memcpy(hand->id, table->hand.id, sizeof hand->id);
    memcpy(hand->match_id, table->match_id, sizeof hand->match_id);

    pz_outcome outcome = {0};
    table->game->outcome(table->hand.state, &outcome);
    for (int s = 0; outcome.counts && s < table->plan.seats; s++) {
        if (!pz_seat_in(table->hand.dealt_in, s) || table->seats[s].dealt.bot)
            continue;
        store_hand_player *player = &saving->players[hand->player_count++];
        *player = (store_hand_player){
            .seat = s,
            .role = outcome.roles[s] ? outcome.roles[s] : "player",
            .score = outcome.scores[s],
        };
        memcpy(player->id, table->seats[s].dealt.person.id, sizeof player->id);
    }
    saving->write.hand = hand;
    return !saving->record.failed && !saving->hand_summary.failed;
}

bool saving_prepare(struct saving *saving, const stored_table *stored, int64_t date_ms) {
    struct table *table = stored->table;
    store_write *write = &saving->write;
    write->code = table->code;
    write->epoch = stored->epoch;
    write->revision = stored->revision + 1;
    bool prepared = true;
    if (table->changes & STORE_CLOSED) {
        write->kind = STORE_DELETE;
    } else if (table->changes & STORE_TABLE) {
        write->kind = STORE_SNAPSHOT;
        prepared = runner_describe(table, &saving->bytes, &saving->summary, &write->listing) &&
                   (!(table->changes & STORE_HAND) || prepare_hand(saving, table, date_ms));
    } else {
        write->kind = STORE_APPEND;
        saving->bytes.limit = STORED_BYTES_MAX;
        stored_write_move(table, &saving->bytes);
        prepared = !saving->bytes.failed;
    }
    write->bytes = contents(&saving->bytes);
    return prepared;
}

void saving_release(struct saving *saving) {
    pz_buffer_free(&saving->bytes);
    pz_buffer_free(&saving->summary);
    pz_buffer_free(&saving->hand_summary);
    pz_buffer_free(&saving->record);
}

bool runner_recover(const store_table *from, stored_table *to, pz_error *error) {
    struct table *table =
        stored_read_snapshot(from->code, from->snapshot.data, from->snapshot.length, error);
    for (size_t i = 0; table && i < from->entry_count; i++) {
        if (!stored_read_move(table, from->entries[i].data, from->entries[i].length, error)) {
            table_free(table);
            table = NULL;
        }
    }
    *to = (stored_table){table, from->epoch, from->revision};
    return table != NULL;
}
