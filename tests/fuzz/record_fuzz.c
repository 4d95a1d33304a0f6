/* Gives any bytes to the reader of hand records. One that is accepted must survive being written
 * and read again, and be safe to check and to replay. A replay checks no commitment, so changed
 * rules, seats and moves reach the games. */
#include "lib/base/text.h"
#include "record/record.h"

#include <assert.h>

static pz_buffer written(const hand_record *record) {
    pz_buffer out = {.limit = RECORD_BYTES_MAX};
    pz_writer writer;
    pz_writer_init(&writer, &out, PZ_JSON);
    record_write(record, &writer);
    const char *text = pz_buffer_text(&out);
    assert(text);
    return out;
}

static void check_round_trip(const hand_record *record) {
    static hand_record again;
    pz_buffer first = written(record);
    bool ok = record_read(first.data, first.length, &again, NULL);
    assert(ok);
    pz_buffer second = written(&again);
    assert(strcmp(first.data, second.data) == 0);
    pz_buffer_free(&first);
    pz_buffer_free(&second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static hand_record record;
    pz_error error = {0};
    bool holds = record_read((const char *)data, size, &record, &error);
    if (holds) {
        check_round_trip(&record);
        holds = record_verify(&record, NULL, &error);
        pz_buffer out = {.limit = RECORD_BYTES_MAX};
        pz_writer writer;
        pz_writer_init(&writer, &out, PZ_JSON);
        bool replays = record_write_replay(&record, 0, &writer, NULL);
        assert(!out.failed && (replays || !holds));
        pz_buffer_free(&out);
    }
    assert(holds || (error.message[0] && pz_utf8_valid(error.message, strlen(error.message))));
    return 0;
}
