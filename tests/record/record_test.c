/* tests/cli/verify.test.mjs has the forgeries. The records here, which are also the fuzzer's
 * seeds, were made by tests/support/records.mjs and not by our own writer. */
#include "record/record.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

typedef struct sample {
    char text[8192];
    hand_record record;
    pz_buffer out;
    pz_writer writer;
} sample;

static void load(sample *from, const char *game) {
    char path[512];
    (void)snprintf(path, sizeof path, VECTORS "/../fuzz/seeds/record/%s", game);
    FILE *file = fopen(path, "r");
    assert_non_null(file);
    size_t length = fread(from->text, 1, sizeof from->text - 1, file);
    (void)fclose(file);
    from->text[length] = '\0';
    assert_true(record_read(from->text, length, &from->record, NULL));
    from->out = (pz_buffer){.limit = RECORD_BYTES_MAX};
    pz_writer_init(&from->writer, &from->out, PZ_JSON);
}

static const char *const games[] = {"niuniu", "doudizhu"};

static void a_record_is_written_as_it_was_read(void **state) {
    (void)state;
    for (size_t i = 0; i < PZ_COUNT(games); i++) {
        sample hand;
        load(&hand, games[i]);
        assert_true(record_verify(&hand.record, &hand.record.lock, NULL));
        record_write(&hand.record, &hand.writer);
        /* The sample of Dou Dizhu is older than two options, which `rules` gains. */
        static const char gained[] = ",\"shuffle\":\"full\",\"wild\":\"off\"";
        char *at = strstr(pz_buffer_text(&hand.out), gained);
        assert_int_equal(at != NULL, strcmp(games[i], "doudizhu") == 0);
        if (at)
            memmove(at, at + strlen(gained), strlen(at + strlen(gained)) + 1);
        assert_string_equal(hand.out.data, hand.text);
        pz_buffer_free(&hand.out);
    }
}

static void check_frame(const value *frame, size_t seq, bool is_last) {
    assert_int_equal(value_get(frame, "seq")->integer, seq);
    assert_int_equal(value_get(frame, "number")->integer, 1);
    assert_int_equal(value_get(frame, "id")->count, 2 * RECORD_ID_SIZE);
    assert_true(value_is(value_get(frame, "prompt"), VALUE_NULL));
    assert_true(value_is(value_get(frame, "msLeft"), VALUE_NULL));
    assert_int_equal(value_get(frame, "movers")->count == 0, is_last);
    assert_int_equal(value_is(value_get(frame, "result"), VALUE_OBJECT), is_last);
    assert_false(value_is(value_get(&value_get(frame, "seats")->items[1], "shown"), VALUE_NULL));
}

static void a_replay_has_one_open_view_for_each_move(void **state) {
    (void)state;
    for (size_t i = 0; i < PZ_COUNT(games); i++) {
        sample hand;
        load(&hand, games[i]);
        assert_true(record_write_replay(&hand.record, 0, &hand.writer, NULL));
        value *replay = value_read_json(hand.out.data, hand.out.length, NULL);
        const value *frames = value_get(replay, "frames");
        assert_int_equal(frames->count, hand.record.move_count + 1);
        for (size_t seq = 0; seq < frames->count; seq++)
            check_frame(&frames->items[seq], seq, seq == hand.record.move_count);
        value_free(replay);
        pz_buffer_free(&hand.out);
    }
}

static void a_damaged_record_gets_no_replay_and_no_review(void **state) {
    (void)state;
    for (size_t i = 0; i < PZ_COUNT(games); i++) {
        sample hand;
        load(&hand, games[i]);
        hand.record.moves[2] = hand.record.moves[1];
        pz_error error;
        assert_false(record_write_review(&hand.record, &hand.writer, &error));
        assert_false(record_write_replay(&hand.record, 0, &hand.writer, &error));
        assert_non_null(strstr(error.message, "moves[2]"));
        pz_buffer_free(&hand.out);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_is_written_as_it_was_read),
        cmocka_unit_test(a_replay_has_one_open_view_for_each_move),
        cmocka_unit_test(a_damaged_record_gets_no_replay_and_no_review),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
