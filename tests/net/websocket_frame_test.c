/* The frames with the mask 37 FA 21 3D are the examples of RFC 6455, section 5.7. */
#include "lib/base/error.h"
#include "net/websocket_frame.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

#define BYTES(literal) literal, sizeof(literal) - 1
#define NO_MASK "\0\0\0\0"

typedef struct outcome {
    char data[64];
    size_t length, messages, controls;
    ws_close_code failure;
} outcome;

/* Offers the input `step` bytes at a time, and what was not used again, as a socket does. */
static outcome decode(const char *input, size_t length, size_t step) {
    char bytes[256];
    memcpy(bytes, input, length);
    ws_decoder decoder = {0};
    outcome seen = {0};
    for (size_t used = 0, arrived = 0; arrived < length;) {
        arrived = arrived + step < length ? arrived + step : length;
        ws_piece piece;
        ws_result result;
        while ((result = ws_decode(&decoder, bytes + used, arrived - used, &piece)) == WS_PIECE) {
            used += piece.used;
            seen.controls += piece.opcode >= WS_CLOSE;
            seen.messages += piece.ends_message;
            if (piece.opcode < WS_CLOSE) {
                memcpy(seen.data + seen.length, piece.bytes, piece.length);
                seen.length += piece.length;
            }
        }
        if (result == WS_FAILED)
            return (outcome){.failure = piece.failure};
    }
    return seen;
}

static void reads_as(const char *input, size_t length, const char *text, size_t controls) {
    for (size_t step = 1; step <= length; step++) {
        outcome seen = decode(input, length, step);
        assert_int_equal(seen.failure, 0);
        assert_string_equal(seen.data, text);
        assert_int_equal(seen.messages, 1);
        assert_int_equal(seen.controls, controls);
    }
}

static void fails_with(const char *input, size_t length, ws_close_code code) {
    for (size_t step = 1; step <= length; step++)
        assert_int_equal(decode(input, length, step).failure, code);
}

static void a_message_reads_the_same_however_it_is_cut(void **state) {
    (void)state;
    reads_as(BYTES("\x81\x85\x37\xFA\x21\x3D\x7F\x9F\x4D\x51\x58"), "Hello", 0);
    reads_as(BYTES("\x81\x80" NO_MASK), "", 0);
    reads_as(BYTES("\x82\xFE\x00\x02" NO_MASK "\xFF\xFE"), "\xFF\xFE", 0);
    reads_as(BYTES("\x82\xFF\0\0\0\0\0\0\0\x01" NO_MASK "x"), "x", 0);
}

static void a_pong_may_come_inside_a_character(void **state) {
    (void)state;
    reads_as(BYTES("\x01\x81" NO_MASK "\xE7"
                   "\x8A\x85\x37\xFA\x21\x3D\x7F\x9F\x4D\x51\x58"
                   "\x80\x82" NO_MASK "\x89\x8C"),
             "牌", 1);
}

static void frames_against_the_protocol_fail(void **state) {
    (void)state;
    fails_with(BYTES("\x81\x05Hello"), WS_PROTOCOL_ERROR);    /* not masked */
    fails_with(BYTES("\xC1\x80" NO_MASK), WS_PROTOCOL_ERROR); /* compressed */
    fails_with(BYTES("\x83\x80" NO_MASK), WS_PROTOCOL_ERROR); /* no such opcode */
    fails_with(BYTES("\x80\x80" NO_MASK), WS_PROTOCOL_ERROR); /* continues nothing */
    fails_with(BYTES("\x09\x80" NO_MASK), WS_PROTOCOL_ERROR); /* half a ping */
    fails_with(BYTES("\x89\xFE"), WS_PROTOCOL_ERROR);         /* a long ping */
    fails_with(BYTES("\x01\x80" NO_MASK "\x81\x80"), WS_PROTOCOL_ERROR);
    fails_with(BYTES("\x88\x81" NO_MASK "\x03"), WS_PROTOCOL_ERROR);
    fails_with(BYTES("\x88\x82" NO_MASK "\x03\xED"), WS_PROTOCOL_ERROR); /* 1005 is never sent */
    fails_with(BYTES("\x82\xFF\x80\0\0\0\0\0\0\0" NO_MASK), WS_TOO_BIG);
}

static void text_must_be_utf8(void **state) {
    (void)state;
    reads_as(BYTES("\x81\x84" NO_MASK "\xF4\x8F\xBF\xBF"), "\xF4\x8F\xBF\xBF", 0);
    fails_with(BYTES("\x81\x84" NO_MASK "\xF4\x90\x80\x80"), WS_INVALID_TEXT);
    fails_with(BYTES("\x81\x82" NO_MASK "\xC0\xAF"), WS_INVALID_TEXT);
    fails_with(BYTES("\x81\x83" NO_MASK "\xE0\x9F\xBF"), WS_INVALID_TEXT);
    fails_with(BYTES("\x81\x83" NO_MASK "\xED\xA0\x80"), WS_INVALID_TEXT);
    fails_with(BYTES("\x81\x82" NO_MASK "\xE7\x89"), WS_INVALID_TEXT);
    fails_with(BYTES("\x88\x83" NO_MASK "\x03\xE8\xFF"), WS_INVALID_TEXT);
}

static void writes_header(ws_opcode opcode, size_t length, const char *expected, size_t size) {
    uint8_t header[WS_MAX_HEADER_BYTES];
    assert_int_equal(ws_encode_header(header, opcode, length), size);
    assert_memory_equal(header, expected, size);
}

static void a_header_is_as_short_as_it_can_be(void **state) {
    (void)state;
    writes_header(WS_TEXT, 125, BYTES("\x81\x7D"));
    writes_header(WS_TEXT, 126, BYTES("\x81\x7E\x00\x7E"));
    writes_header(WS_BINARY, 65535, BYTES("\x82\x7E\xFF\xFF"));
    writes_header(WS_BINARY, 65536, BYTES("\x82\x7F\0\0\0\0\0\x01\0\0"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_message_reads_the_same_however_it_is_cut),
        cmocka_unit_test(a_pong_may_come_inside_a_character),
        cmocka_unit_test(frames_against_the_protocol_fail),
        cmocka_unit_test(text_must_be_utf8),
        cmocka_unit_test(a_header_is_as_short_as_it_can_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
