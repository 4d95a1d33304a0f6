#include "lib/base/error.h"
#include "lib/base/writer.h"

#include <math.h>
#include <msgpack.h>
#include <setjmp.h>

#include <cmocka.h>

static void write_sample(pz_buffer *out, pz_format format) {
    pz_writer writer;
    pz_writer_init(&writer, out, format);
    pz_write_object(&writer);
    pz_put_array(&writer, "a");
    pz_write_bool(&writer, true);
    pz_write_string(&writer, NULL);
    pz_write_object(&writer);
    pz_write_end(&writer);
    pz_write_encoded(&writer, format == PZ_JSON ? "7" : "\x07", 1);
    pz_write_end(&writer);
    pz_put_int_or_null(&writer, "n", -1);
    pz_put_real(&writer, "r", -1.5);
    pz_put_hex(&writer, "h", (const uint8_t[]){0xAB}, 1);
    pz_put_string(&writer, "s", "\"\\\n牌");
    pz_write_end(&writer);
}

static void json_is_compact_and_escaped(void **state) {
    (void)state;
    pz_buffer out = {.limit = 200};
    write_sample(&out, PZ_JSON);
    assert_string_equal(pz_buffer_text(&out), "{\"a\":[true,null,{},7],\"n\":null,\"r\":-1.500000,"
                                              "\"h\":\"ab\",\"s\":\"\\\"\\\\\\u000a牌\"}");
    pz_buffer_free(&out);
}

/* Has msgpack-c read the buffer, and describe what it found. */
static void expect_unpacked(const pz_buffer *packed, const char *description) {
    static char found[2000];
    msgpack_unpacked result;
    msgpack_unpacked_init(&result);
    size_t used = 0;
    assert_int_equal(msgpack_unpack_next(&result, packed->data, packed->length, &used),
                     MSGPACK_UNPACK_SUCCESS);
    assert_int_equal(used, packed->length);
    msgpack_object_print_buffer(found, sizeof found, result.data);
    assert_string_equal(found, description);
    msgpack_unpacked_destroy(&result);
}

static void messagepack_holds_the_same_value(void **state) {
    (void)state;
    pz_buffer out = {.limit = 200};
    write_sample(&out, PZ_MESSAGEPACK);
    expect_unpacked(&out, "{\"a\"=>[true, nil, {}, 7], \"n\"=>nil, \"r\"=>-1.500000, "
                          "\"h\"=>\"ab\", \"s\"=>\"\"\\\n牌\"}");
    pz_buffer_free(&out);
}

static void expect_integer(int64_t number) {
    char expected[24];
    (void)snprintf(expected, sizeof expected, "%lld", (long long)number);
    pz_buffer out = {.limit = 32};
    pz_writer writer;
    pz_writer_init(&writer, &out, PZ_JSON);
    pz_write_int(&writer, number);
    assert_string_equal(pz_buffer_text(&out), expected);
    pz_buffer_clear(&out);
    pz_writer_init(&writer, &out, PZ_MESSAGEPACK);
    pz_write_int(&writer, number);
    expect_unpacked(&out, expected);
    pz_buffer_free(&out);
}

static void integers_survive_every_change_of_width(void **state) {
    (void)state;
    for (int bits = 0; bits < 63; bits++)
        for (int64_t near = -2; near <= 2; near++) {
            expect_integer(((int64_t)1 << bits) + near);
            expect_integer(-((int64_t)1 << bits) + near);
        }
    expect_integer(INT64_MAX);
    expect_integer(INT64_MIN);
}

static void strings_survive_every_change_of_width(void **state) {
    (void)state;
    for (int length = 0; length < 300; length++) {
        char quoted[310];
        (void)snprintf(quoted, sizeof quoted, "\"%*s\"", length, "");
        pz_buffer out = {.limit = 400};
        pz_writer writer;
        pz_writer_init(&writer, &out, PZ_MESSAGEPACK);
        pz_write_string_n(&writer, quoted + 1, (size_t)length);
        expect_unpacked(&out, quoted);
        pz_buffer_free(&out);
    }
}

static void fractions_are_rounded_and_never_infinite(void **state) {
    (void)state;
    static const double numbers[] = {2.0 / 3, -1e-7, 0.9999999, -0.05, NAN, INFINITY};
    pz_buffer out = {.limit = 200};
    pz_writer writer;
    pz_writer_init(&writer, &out, PZ_JSON);
    pz_write_array(&writer);
    for (size_t i = 0; i < PZ_COUNT(numbers); i++)
        pz_write_real(&writer, numbers[i]);
    pz_write_end(&writer);
    assert_string_equal(pz_buffer_text(&out), "[0.666667,0.000000,1.000000,-0.050000,null,null]");
    pz_buffer_free(&out);
}

static void a_buffer_that_is_too_small_fails_wherever_it_ends(void **state) {
    (void)state;
    for (pz_format format = PZ_JSON; format <= PZ_MESSAGEPACK; format++) {
        pz_buffer whole = {.limit = 200};
        write_sample(&whole, format);
        for (size_t limit = 0; limit <= whole.length; limit++) {
            pz_buffer out = {.limit = limit};
            write_sample(&out, format);
            assert_int_equal(out.failed, limit < whole.length);
            pz_buffer_free(&out);
        }
        pz_buffer_free(&whole);
    }
}

static bool fails(int opened, int items, int closed) {
    pz_buffer out = {.limit = 100000};
    pz_writer writer;
    pz_writer_init(&writer, &out, PZ_MESSAGEPACK);
    while (opened-- > 0)
        pz_write_array(&writer);
    while (items-- > 0)
        pz_write_null(&writer);
    while (closed-- > 0)
        pz_write_end(&writer);
    bool failed = out.failed;
    pz_buffer_free(&out);
    return failed;
}

static void what_cannot_be_written_fails_the_buffer(void **state) {
    (void)state;
    assert_false(fails(PZ_WRITER_DEPTH, UINT16_MAX, PZ_WRITER_DEPTH));
    assert_true(fails(PZ_WRITER_DEPTH + 1, 0, PZ_WRITER_DEPTH + 1));
    assert_true(fails(1, UINT16_MAX + 1, 1));
    assert_true(fails(1, 0, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_is_compact_and_escaped),
        cmocka_unit_test(messagepack_holds_the_same_value),
        cmocka_unit_test(integers_survive_every_change_of_width),
        cmocka_unit_test(strings_survive_every_change_of_width),
        cmocka_unit_test(fractions_are_rounded_and_never_infinite),
        cmocka_unit_test(a_buffer_that_is_too_small_fails_wherever_it_ends),
        cmocka_unit_test(what_cannot_be_written_fails_the_buffer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
