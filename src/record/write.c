/* A record as JSON or MessagePack. docs/api.md has the fields. */
#include "record/record.h"

static void put_hash(pz_writer *writer, const char *key, const fair_hash *hash) {
    pz_put_hex(writer, key, hash->bytes, FAIR_HASH_SIZE);
}

static void put_setup(pz_writer *writer, const hand_record *record) {
    const pz_setup_field *fields = record->form->game->setup_fields;
    pz_put_object(writer, "setup");
    for (int i = 0; i < PZ_SETUP_MAX && fields[i].key; i++)
        pz_put_int_or_null(writer, fields[i].key, record->setup.numbers[i]);
    pz_write_end(writer);
}

static void put_players(pz_writer *writer, const hand_record *record) {
    pz_put_array(writer, "players");
    for (int seat = 0; seat < record->seats; seat++) {
        if (!pz_seat_in(record->dealt_in, seat)) {
            pz_write_null(writer);
            continue;
        }
        pz_write_object(writer);
        pz_put_hex(writer, "id", record->players[seat].id, RECORD_ID_SIZE);
        pz_put_string(writer, "name", record->players[seat].name);
        pz_put_bool(writer, "bot", record->players[seat].bot);
        pz_write_end(writer);
    }
    pz_write_end(writer);
}

static void put_deal(pz_writer *writer, const hand_record *record) {
    const fair_context *context = &record->context;
    pz_put_object(writer, "deal");
    pz_put_string(writer, "scheme", FAIR_SCHEME);
    pz_put_hex(writer, "tableId", context->table_id, FAIR_TABLE_ID_SIZE);
    pz_put_int(writer, "number", context->number);
    pz_put_string(writer, "rules", record->rules_text);
    pz_put_int(writer, "deckSize", context->deck_size);
    put_hash(writer, "serverSeed", &record->server_seed);
    /* A player is free to choose a seed of zeros, so only the commitment tells who gave none. */
    pz_put_array(writer, "playerSeeds");
    for (int i = 0; i < context->players; i++) {
        if (fair_is_zero(&record->commits[i]))
            pz_write_null(writer);
        else
            pz_write_hex(writer, record->seeds[i].bytes, FAIR_HASH_SIZE);
    }
    pz_write_end(writer);
    put_hash(writer, "serverCommit", &record->server_commit);
    pz_put_array(writer, "commits");
    for (int i = 0; i < context->players; i++)
        pz_write_hex(writer, record->commits[i].bytes, FAIR_HASH_SIZE);
    pz_write_end(writer);
    put_hash(writer, "lock", &record->lock);
    pz_write_end(writer);
}

static void put_moves(pz_writer *writer, const hand_record *record) {
    pz_put_array(writer, "moves");
    for (size_t i = 0; i < record->move_count; i++) {
        pz_write_object(writer);
        pz_put_int(writer, "seat", record->moves[i].seat);
        pz_put_string(writer, "move", record->moves[i].text);
        pz_write_end(writer);
    }
    pz_write_end(writer);
}

void record_write(const hand_record *record, pz_writer *writer) {
    pz_write_object(writer);
    pz_put_int(writer, "format", RECORD_FORMAT);
    pz_put_hex(writer, "id", record->id, RECORD_ID_SIZE);
    pz_put_string(writer, "game", record->form->game->name);
    pz_write_key(writer, "rules");
    record->form->game->write_rules(record->rules, writer);
    put_setup(writer, record);
    put_players(writer, record);
    put_deal(writer, record);
    put_moves(writer, record);
    pz_put_array(writer, "scores");
    for (int seat = 0; seat < record->seats; seat++)
        pz_write_int(writer, record->scores[seat]);
    pz_write_end(writer);
    pz_write_end(writer);
}
