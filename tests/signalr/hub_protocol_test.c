#include "signalr/plain_call.h"
#include "signalr/protocol.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

#define BYTES(literal) literal, sizeof(literal) - 1
#define RS "\x1E"

static hub_framing framing_of(pz_format format, const char *bytes, size_t length) {
    hub_record record;
    return hub_find_record(format, bytes, length, &record);
}

static void a_record_may_have_32768_bytes_with_its_framing(void **state) {
    (void)state;
    static char bytes[32769];
    assert_int_equal(framing_of(PZ_JSON, bytes, 32767), HUB_PARTIAL);
    bytes[32768] = RS[0];
    assert_int_equal(framing_of(PZ_JSON, bytes, 32769), HUB_TOO_LARGE);
    bytes[32767] = RS[0];
    assert_int_equal(framing_of(PZ_JSON, bytes, 32769), HUB_WHOLE);

    assert_int_equal(framing_of(PZ_MESSAGEPACK, BYTES("\x80")), HUB_PARTIAL);
    assert_int_equal(framing_of(PZ_MESSAGEPACK, BYTES("\xFD\xFF\x01")), HUB_PARTIAL);
    assert_int_equal(framing_of(PZ_MESSAGEPACK, BYTES("\xFE\xFF\x01")), HUB_TOO_LARGE);
    assert_int_equal(framing_of(PZ_MESSAGEPACK, BYTES("\x80\x80\x80\x80\x80")), HUB_TOO_LARGE);
}

static bool shakes_hands(const char *text, pz_format *format) {
    return hub_read_handshake(&(hub_record){text, strlen(text), 0}, format, NULL);
}

static void the_handshake_takes_versions_0_to_2_in_any_case(void **state) {
    (void)state;
    pz_format format = PZ_JSON;
    assert_true(shakes_hands("{\"version\":2,\"protocol\":\"MessagePack\"}", &format));
    assert_int_equal(format, PZ_MESSAGEPACK);
    assert_true(shakes_hands("{\"protocol\":\"JSON\",\"version\":0,\"more\":1}", &format));
    assert_int_equal(format, PZ_JSON);
    assert_false(shakes_hands("{\"protocol\":\"json\",\"version\":3}", &format));
    assert_false(shakes_hands("{\"protocol\":\"xml\",\"version\":1}", &format));
    assert_false(shakes_hands("{\"protocol\":\"json\"}", &format));
    assert_false(shakes_hands("", &format));
}

/* -1 if it is refused. */
static int type_of(pz_format format, const char *bytes, size_t length) {
    hub_message message;
    if (!hub_read_message(format, &(hub_record){bytes, length, 0}, &message, NULL))
        return -1;
    value_free(message.root);
    return (int)message.type;
}

static void messagepack_is_read_by_place(void **state) {
    (void)state;
    hub_record record = {BYTES("\x95\x01\x80\xA1\x37\xA3Say\x91\xA2hi"), 0};
    hub_message message;
    assert_true(hub_read_message(PZ_MESSAGEPACK, &record, &message, NULL));
    assert_string_equal(message.call.invocation_id, "7");
    assert_string_equal(message.call.target, "Say");
    assert_string_equal(message.call.arguments->items[0].string, "hi");
    value_free(message.root);

    assert_int_equal(type_of(PZ_MESSAGEPACK, BYTES("\x96\x01\x80\xC0\xA1X\x90\x90")), HUB_CALL);
    assert_int_equal(type_of(PZ_MESSAGEPACK, BYTES("\x96\x01\x80\xC0\xA1X\x90\x91\xA1s")),
                     HUB_STREAM_CALL);
    assert_int_equal(type_of(PZ_MESSAGEPACK, BYTES("\x91\x06")), HUB_IGNORED);
    assert_int_equal(type_of(PZ_MESSAGEPACK, BYTES("\x92\x07\xC0")), HUB_CLOSE);
    assert_int_equal(type_of(PZ_MESSAGEPACK, BYTES("\x94\x01\x80\xC0\xA1X")), -1);
    assert_int_equal(type_of(PZ_MESSAGEPACK, BYTES("\x90")), -1);
    assert_int_equal(type_of(PZ_MESSAGEPACK, BYTES("\x06")), -1);
}

static void the_short_cut_reads_what_stock_clients_send(void **state) {
    (void)state;
    plain_call storage;
    hub_call call;
    assert_true(plain_call_read(BYTES("{\"target\":\"Act\",\"arguments\":[1002,\"bid "
                                      "3\",true],\"invocationId\":\"4\",\"type\":1}"),
                                &storage, &call));
    assert_string_equal(call.target, "Act");
    assert_string_equal(call.invocation_id, "4");
    assert_int_equal(call.arguments->count, 3);
    assert_int_equal(call.arguments->items[0].integer, 1002);
    assert_string_equal(call.arguments->items[1].string, "bid 3");
    assert_true(call.arguments->items[2].boolean);
}

static void the_short_cut_leaves_the_rest_to_the_reader(void **state) {
    (void)state;
    const char *const endings[] = {
        "[01]}",
        "[1.5]}",
        "[-1]}",
        "[1,]}",
        "[9999999999999999999]}",
        "[\"\\n\"]}",
        "[\"\xFF\"]}",
        "[1,2,3,4,5]}",
        "[]}x",
        "[],\"type\":1}",
        "[],\"streamIds\":[\"s\"]}",
        "[\"",
        "[],}",
    };
    for (size_t i = 0; i < PZ_COUNT(endings); i++) {
        char text[100];
        (void)snprintf(text, sizeof text, "{\"type\":1,\"target\":\"X\",\"arguments\":%s",
                       endings[i]);
        plain_call storage;
        hub_call call;
        if (plain_call_read(text, strlen(text), &storage, &call))
            fail_msg("taken: %s", text);
    }
}

static void wrote(hub_encoder *encoder, const char *expected, size_t expected_length) {
    size_t length = 0;
    const char *bytes = hub_encode_end(encoder, &length);
    assert_int_equal(length, expected_length);
    assert_memory_equal(bytes, expected, length);
}

static void records_are_written_as_the_specification_has_them(void **state) {
    (void)state;
    hub_encoder encoder = {.buffer.limit = 1000};
    hub_encode_ping(&encoder, PZ_MESSAGEPACK);
    wrote(&encoder, BYTES("\x02\x91\x06"));
    hub_encode_event(&encoder, PZ_MESSAGEPACK, "Go");
    pz_write_int(&encoder.writer, 42);
    wrote(&encoder, BYTES("\x0A\x96\x01\x80\xC0\xA2Go\x91\x2A\x90"));
    hub_encode_result(&encoder, PZ_MESSAGEPACK, "xyz");
    pz_write_int(&encoder.writer, 42);
    wrote(&encoder, BYTES("\x09\x95\x03\x80\xA3xyz\x03\x2A"));
    hub_encode_error(&encoder, PZ_MESSAGEPACK, "xyz", "no");
    wrote(&encoder, BYTES("\x0B\x95\x03\x80\xA3xyz\x01\xA2no"));
    hub_encode_close(&encoder, PZ_MESSAGEPACK, NULL, true);
    wrote(&encoder, BYTES("\x04\x93\x07\xC0\xC3"));

    hub_encode_handshake(&encoder, NULL);
    wrote(&encoder, BYTES("{}" RS));
    hub_encode_error(&encoder, PZ_JSON, "\"", RS);
    wrote(&encoder, BYTES("{\"type\":3,\"invocationId\":\"\\\"\",\"error\":\"\\u001e\"}" RS));
    hub_encode_close(&encoder, PZ_JSON, NULL, false);
    wrote(&encoder, BYTES("{\"type\":7}" RS));
    pz_buffer_free(&encoder.buffer);
}

static void a_record_that_does_not_fit_is_not_given_out(void **state) {
    (void)state;
    hub_encoder encoder = {.buffer.limit = 20};
    size_t length = 0;
    hub_encode_error(&encoder, PZ_JSON, "1", "too long");
    assert_null(hub_encode_end(&encoder, &length));
    hub_encode_ping(&encoder, PZ_JSON);
    wrote(&encoder, BYTES("{\"type\":6}" RS));
    pz_buffer_free(&encoder.buffer);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_record_may_have_32768_bytes_with_its_framing),
        cmocka_unit_test(the_handshake_takes_versions_0_to_2_in_any_case),
        cmocka_unit_test(messagepack_is_read_by_place),
        cmocka_unit_test(the_short_cut_reads_what_stock_clients_send),
        cmocka_unit_test(the_short_cut_leaves_the_rest_to_the_reader),
        cmocka_unit_test(records_are_written_as_the_specification_has_them),
        cmocka_unit_test(a_record_that_does_not_fit_is_not_given_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
