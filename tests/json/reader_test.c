#include "json/reader.h"

#include <setjmp.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

/* A literal, which may have NULs in it, and its length. */
#define BYTES(literal) literal, sizeof(literal) - 1

typedef value *reader(const char *bytes, size_t length, pz_error *error);

/* Reads from a copy of the exact size and frees it, so that ASan sees any use beyond or after. */
static value *read_copy(reader *read, const char *bytes, size_t length, pz_error *error) {
    char *copy = length > 0 ? memcpy(malloc(length), bytes, length) : NULL;
    value *root = read(copy, length, error);
    free(copy);
    return root;
}

static value *accepted(reader *read, const char *bytes, size_t length) {
    pz_error error = {0};
    value *root = read_copy(read, bytes, length, &error);
    assert_string_equal(error.message, "");
    return root;
}

static void refused(reader *read, const char *bytes, size_t length, const char *reason) {
    pz_error error = {0};
    assert_null(read_copy(read, bytes, length, &error));
    assert_int_equal(error.status, PZ_BAD_ARGUMENT);
    if (!strstr(error.message, reason))
        fail_msg("\"%s\" does not say \"%s\"", error.message, reason);
}

static const char json_sample[] = " {\"a\": [null, true, -3, 1.5], \"\": \"\\u724c\", \"o\": {}}";
static const char packed_sample[] = "\x83\xA1\x61\x94\xC0\xC3\xFD\xCA\x3F\xC0\x00\x00"
                                    "\xA0\xA3\xE7\x89\x8C\xA1\x6F\x80";

static void expect_sample(value *root) {
    assert_int_equal(root->count, 3);
    assert_string_equal(root->items[2].key, "o");
    const value *list = value_get(root, "a");
    assert_true(value_is(list, VALUE_ARRAY) && list->count == 4);
    assert_true(value_is(&list->items[0], VALUE_NULL));
    assert_true(value_is(&list->items[1], VALUE_BOOL) && list->items[1].boolean);
    assert_true(value_is(&list->items[2], VALUE_INT) && list->items[2].integer == -3);
    assert_true(value_is(&list->items[3], VALUE_REAL) && list->items[3].real == 1.5);
    assert_string_equal(value_get(root, "")->string, "牌");
    assert_int_equal(value_get(root, "")->count, 3);
    assert_true(value_is(value_get(root, "o"), VALUE_OBJECT));
    assert_null(value_get(root, "b"));
    assert_null(value_get(list, "a"));
    assert_null(value_get(NULL, "a"));
    value_free(root);
}

static void both_formats_give_the_same_tree(void **state) {
    (void)state;
    expect_sample(accepted(value_read_json, BYTES(json_sample)));
    expect_sample(accepted(value_read_messagepack, BYTES(packed_sample)));
}

static void a_value_cut_short_is_refused(void **state) {
    (void)state;
    for (size_t length = 0; length < sizeof json_sample - 1; length++)
        refused(value_read_json, json_sample, length, "bad JSON");
    for (size_t length = 0; length < sizeof packed_sample - 1; length++)
        refused(value_read_messagepack, packed_sample, length, "ends too early");
}

static void expect_integer(reader *read, const char *bytes, size_t length, int64_t expected) {
    value *root = accepted(read, bytes, length);
    assert_int_equal(root->type, VALUE_INT);
    assert_int_equal(root->integer, expected);
    value_free(root);
}

static void a_whole_number_is_an_integer_however_it_is_written(void **state) {
    (void)state;
    expect_integer(value_read_json, BYTES("2.0"), 2);
    expect_integer(value_read_json, BYTES("-1e3"), -1000);
    expect_integer(value_read_json, BYTES("9223372036854775807"), INT64_MAX);
    reader *packed = value_read_messagepack;
    expect_integer(packed, BYTES("\x7F"), 127);
    expect_integer(packed, BYTES("\xE0"), -32);
    expect_integer(packed, BYTES("\xCC\xFF"), 255);
    expect_integer(packed, BYTES("\xCD\xFF\xFE"), 65534);
    expect_integer(packed, BYTES("\xCE\xFF\xFF\xFF\xFF"), UINT32_MAX);
    expect_integer(packed, BYTES("\xCF\x7F\xFF\xFF\xFF\xFF\xFF\xFF\xFF"), INT64_MAX);
    expect_integer(packed, BYTES("\xD0\x80"), -128);
    expect_integer(packed, BYTES("\xD1\x80\x00"), -32768);
    expect_integer(packed, BYTES("\xD2\x80\x00\x00\x00"), INT32_MIN);
    expect_integer(packed, BYTES("\xD3\x80\x00\x00\x00\x00\x00\x00\x00"), INT64_MIN);
    expect_integer(packed, BYTES("\xCB\x40\x00\x00\x00\x00\x00\x00\x00"), 2);

    value *huge = accepted(value_read_json, BYTES("1e300"));
    assert_int_equal(huge->type, VALUE_REAL);
    value_free(huge);
}

static void every_width_of_length_is_read(void **state) {
    (void)state;
    value *root = accepted(value_read_messagepack,
                           BYTES("\xDD\0\0\0\x03\xDC\0\x01\xD9\x01x\xDE\0\x01\xDA\0\x01y\xC2"
                                 "\xDF\0\0\0\x01\xDB\0\0\0\x01z\xC0"));
    assert_string_equal(root->items[0].items[0].string, "x");
    assert_true(value_is(value_get(&root->items[1], "y"), VALUE_BOOL));
    assert_true(value_is(value_get(&root->items[2], "z"), VALUE_NULL));
    value_free(root);
}

static void bad_json_is_refused_with_its_cause(void **state) {
    (void)state;
    refused(value_read_json, BYTES("{\n\"a\": 1,\n}"), "line 3");
    refused(value_read_json, BYTES("{\"a\":1,\"a\":1}"), "duplicate");
    refused(value_read_json, BYTES("1 2"), "end of file expected");
    refused(value_read_json, BYTES("1\0"), "NUL");
    refused(value_read_json, BYTES("\"\\u0000\""), "may not contain");
    refused(value_read_json, BYTES("{\"\\u0000\":1}"), "bad JSON");
    refused(value_read_json, BYTES("\"\\ud800\""), "invalid Unicode");
    refused(value_read_json, BYTES("\"\xC0\xAF\""), "decode");
    refused(value_read_json, BYTES("9223372036854775808"), "too big");
    refused(value_read_json, BYTES("1e999"), "overflow");
}

static void bad_messagepack_is_refused_with_its_cause(void **state) {
    (void)state;
    reader *packed = value_read_messagepack;
    refused(packed, BYTES("\x83\xA1x\x01\xA1y\x02\xA1x\x03"), "duplicate key \"x\"");
    refused(packed, BYTES("\x81\x01\x02"), "a key must be a string");
    refused(packed, BYTES("\x01\x02"), "follows");
    refused(packed, BYTES("\xA1\0"), "NUL");
    refused(packed, BYTES("\x81\xA1\xFF\x01"), "UTF-8");
    refused(packed, BYTES("\xC1"), "0xC1");
    refused(packed, BYTES("\xC4\x01x"), "0xC4");
    refused(packed, BYTES("\xD4\x01x"), "0xD4");
    refused(packed, BYTES("\xCF\x80\0\0\0\0\0\0\0"), "too big");
    refused(packed, BYTES("\xCA\x7F\xC0\0\0"), "finite");
}

static void a_declared_length_is_not_believed(void **state) {
    (void)state;
    refused(value_read_messagepack, BYTES("\xDD\xFF\xFF\xFF\xFF"), "ends too early");
    refused(value_read_messagepack, BYTES("\xDF\xFF\xFF\xFF\xFF\xA0\x01"), "ends too early");
    refused(value_read_messagepack, BYTES("\x91\xDB\xFF\xFF\xFF\xFFx"), "ends too early");
}

static void nesting_stops_at_the_limit(void **state) {
    (void)state;
    static const size_t depths[] = {VALUE_MAX_DEPTH, VALUE_MAX_DEPTH + 1, 100000};
    static char json[200000], packed[100000];
    for (size_t i = 0; i < PZ_COUNT(depths); i++) {
        size_t depth = depths[i];
        memset(json, '[', depth);
        memset(json + depth, ']', depth);
        memset(packed, 0x91, depth);
        packed[depth - 1] = (char)0x90;
        if (depth <= VALUE_MAX_DEPTH) {
            value_free(accepted(value_read_json, json, 2 * depth));
            value_free(accepted(value_read_messagepack, packed, depth));
        } else {
            refused(value_read_json, json, 2 * depth, "nested more than 16 deep");
            refused(value_read_messagepack, packed, depth, "nested more than 16 deep");
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_formats_give_the_same_tree),
        cmocka_unit_test(a_value_cut_short_is_refused),
        cmocka_unit_test(a_whole_number_is_an_integer_however_it_is_written),
        cmocka_unit_test(every_width_of_length_is_read),
        cmocka_unit_test(bad_json_is_refused_with_its_cause),
        cmocka_unit_test(bad_messagepack_is_refused_with_its_cause),
        cmocka_unit_test(a_declared_length_is_not_believed),
        cmocka_unit_test(nesting_stops_at_the_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
