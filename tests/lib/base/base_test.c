#include "lib/base/buffer.h"
#include "lib/base/error.h"
#include "lib/base/rng.h"
#include "lib/base/text.h"

#include <setjmp.h>
#include <utf8proc.h>

#include <cmocka.h>

static void a_buffer_holds_exactly_its_limit(void **state) {
    (void)state;
    for (size_t limit = 0; limit < 600; limit++) {
        pz_buffer buffer = {.limit = limit};
        for (size_t i = 0; i < limit; i++)
            pz_buffer_append_byte(&buffer, 'x');
        assert_int_equal(strspn(pz_buffer_text(&buffer), "x"), limit);
        pz_buffer_append_byte(&buffer, 'x');
        assert_true(buffer.failed);
        assert_int_equal(buffer.length, limit);
        pz_buffer_free(&buffer);
    }
}

static void a_buffer_stays_failed_until_it_is_cleared(void **state) {
    (void)state;
    pz_buffer buffer = {.limit = 8};
    pz_buffer_printf(&buffer, "%s-%d", "ab", 12);
    assert_string_equal(pz_buffer_text(&buffer), "ab-12");
    pz_buffer_printf(&buffer, "%d", 1234);
    pz_buffer_append_text(&buffer, "!");
    assert_null(pz_buffer_text(&buffer));
    pz_buffer_clear(&buffer);
    pz_buffer_append_text(&buffer, "12345678");
    assert_string_equal(pz_buffer_text(&buffer), "12345678");
    assert_null(pz_buffer_reserve(&buffer, SIZE_MAX));
    pz_buffer_free(&buffer);
    assert_string_equal(pz_buffer_text(&buffer), "");
    pz_buffer_free(&buffer);
}

static void expect_same_as_utf8proc(const uint8_t *bytes, size_t length) {
    utf8proc_int32_t expected = 0;
    utf8proc_ssize_t size = utf8proc_iterate(bytes, (utf8proc_ssize_t)length, &expected);
    uint32_t found = 0;
    assert_int_equal(pz_utf8_decode((const char *)bytes, length, &found), size < 0 ? 0 : size);
    if (size > 0)
        assert_int_equal(found, expected);
}

static void utf8_is_decoded_as_utf8proc_does(void **state) {
    (void)state;
    static const uint8_t tails[][2] = {{0x80, 0x80}, {0xBF, 0xBF}, {0x7F, 0x80}, {0x80, 0xC0}};
    for (unsigned head = 0; head <= 0xFFFF; head++)
        for (size_t i = 0; i < PZ_COUNT(tails); i++) {
            uint8_t bytes[] = {(uint8_t)(head >> 8), (uint8_t)head, tails[i][0], tails[i][1]};
            for (size_t length = 1; length <= sizeof bytes; length++)
                expect_same_as_utf8proc(bytes, length);
        }
    assert_true(pz_utf8_valid("牌桌", 6));
    assert_false(pz_utf8_valid("牌桌", 5));
}

static void a_copy_never_cuts_a_character(void **state) {
    (void)state;
    static const char *const expected[] = {"", "a", "a", "a", "a牌", "a牌", "a牌", "a牌桌"};
    for (size_t size = 1; size <= PZ_COUNT(expected); size++) {
        char copy[8];
        pz_text_copy(copy, size, "a牌桌");
        assert_string_equal(copy, expected[size - 1]);
    }
}

static void an_integer_stands_alone_and_in_range(void **state) {
    (void)state;
    int64_t number = 0;
    assert_true(pz_parse_int("-9223372036854775808", INT64_MIN, INT64_MAX, &number));
    assert_true(number == INT64_MIN);
    assert_true(pz_parse_int("010", 10, 10, &number));
    static const char *const refused[] = {"",    "-",   "+1",  " 1", "1 ",  "1.0",
                                          "0x1", "--1", "1e1", "11", "-11", "９"};
    for (size_t i = 0; i < PZ_COUNT(refused); i++)
        assert_false(pz_parse_int(refused[i], -10, 10, &number));
    assert_false(pz_parse_int("9223372036854775808", INT64_MIN, INT64_MAX, &number));
    assert_int_equal(number, 10);
}

static void hex_has_two_digits_for_each_byte(void **state) {
    (void)state;
    uint8_t bytes[3];
    char text[7];
    assert_true(pz_hex_parse("00aFf9", bytes, 3));
    assert_memory_equal(bytes, "\x00\xAF\xF9", 3);
    pz_hex_format(text, bytes, 3);
    assert_string_equal(text, "00aff9");
    static const char *const refused[] = {"00aff", "00aff90", "00afg9", "0xaff9", " 0aff9"};
    for (size_t i = 0; i < PZ_COUNT(refused); i++)
        assert_false(pz_hex_parse(refused[i], bytes, 3));
}

static void an_error_is_fit_to_print_whatever_it_quotes(void **state) {
    (void)state;
    pz_error error;
    assert_false(pz_fail(&error, PZ_ILLEGAL_MOVE, "no %s", "王\n\x1B\xFF\xC2\x9B."));
    assert_int_equal(error.status, PZ_ILLEGAL_MOVE);
    assert_string_equal(error.message, "no 王?????.");
    pz_set_error(&error, PZ_BAD_ARGUMENT, "%*s王", (int)sizeof error.message - 2, "");
    assert_true(pz_utf8_valid(error.message, strlen(error.message)));
    assert_false(pz_fail(NULL, PZ_BAD_ARGUMENT, "nobody listens"));
}

/* The first outputs that are published for SplitMix64 with the seed 1234567. */
static void the_generator_is_splitmix64(void **state) {
    (void)state;
    pz_rng rng = {1234567};
    assert_true(pz_rng_next(&rng) == 6457827717110365317U);
    assert_true(pz_rng_next(&rng) == 3203168211198807973U);
    assert_true(pz_rng_next(&rng) == 9817491932198370423U);
    int counts[3] = {0};
    for (int i = 0; i < 30000; i++)
        counts[pz_rng_below(&rng, 3)]++;
    for (int i = 0; i < 3; i++)
        assert_in_range(counts[i], 9600, 10400);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_buffer_holds_exactly_its_limit),
        cmocka_unit_test(a_buffer_stays_failed_until_it_is_cleared),
        cmocka_unit_test(utf8_is_decoded_as_utf8proc_does),
        cmocka_unit_test(a_copy_never_cuts_a_character),
        cmocka_unit_test(an_integer_stands_alone_and_in_range),
        cmocka_unit_test(hex_has_two_digits_for_each_byte),
        cmocka_unit_test(an_error_is_fit_to_print_whatever_it_quotes),
        cmocka_unit_test(the_generator_is_splitmix64),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
