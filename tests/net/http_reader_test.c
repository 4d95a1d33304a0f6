#include "lib/base/error.h"
#include "net/http_reader.h"

#include <setjmp.h>
#include <stdint.h>
#include <strings.h>

#include <cmocka.h>

enum { MAX_BODY = 10 };

static http_progress feed(http_reader *reader, const char *text, size_t step, size_t *total) {
    http_progress progress = HTTP_INCOMPLETE;
    size_t length = strlen(text);
    for (*total = 0; *total < length && progress == HTTP_INCOMPLETE;) {
        size_t used = 0;
        size_t count = length - *total < step ? length - *total : step;
        progress = http_reader_feed(reader, text + *total, count, &used);
        *total += used;
    }
    return progress;
}

static http_progress progress_of(const char *text) {
    http_reader *reader = http_reader_create(MAX_BODY);
    size_t used = 0;
    http_progress progress = feed(reader, text, 1000, &used);
    http_reader_free(reader);
    return progress;
}

static const char *find(http_fields fields, const char *name) {
    return http_fields_find(&fields, name, strcasecmp);
}

static void a_request_reads_the_same_however_it_is_cut(void **state) {
    (void)state;
    const char text[] = "POST /a%20b?x=%E7%89%8C+1&flag&&y=a=b&z=100%&%6B=%zz HTTP/1.1\r\n"
                        "Empty:\r\nName:  padded \t\r\nTransfer-Encoding: chunked\r\n\r\n"
                        "2\r\nab\r\n1\r\nc\r\n0\r\nTrailer: no\r\n\r\n"
                        "NEXT";
    for (size_t step = 1; step < sizeof text; step++) {
        http_reader *reader = http_reader_create(MAX_BODY);
        size_t used = 0;
        assert_int_equal(feed(reader, text, step, &used), HTTP_COMPLETE);
        assert_string_equal(text + used, "NEXT");
        const http_message *message = http_reader_message(reader);
        assert_string_equal(message->method, "POST");
        assert_string_equal(message->path, "/a%20b");
        assert_string_equal(find(message->query, "x"), "牌 1");
        assert_string_equal(find(message->query, "flag"), "");
        assert_string_equal(find(message->query, "y"), "a=b");
        assert_string_equal(find(message->query, "z"), "100%");
        assert_string_equal(find(message->query, "k"), "%zz");
        assert_string_equal(find(message->headers, "empty"), "");
        assert_string_equal(find(message->headers, "name"), "padded");
        assert_null(find(message->headers, "Trailer"));
        assert_string_equal(message->body, "abc");
        assert_int_equal(message->body_length, 3);
        assert_true(message->keep_alive);
        http_reader_free(reader);
    }
}

static void a_whole_url_gives_its_path(void **state) {
    (void)state;
    http_reader *reader = http_reader_create(MAX_BODY);
    size_t used = 0;
    feed(reader, "GET http://cards.example/hub?id=1 HTTP/1.0\r\n\r\n", 100, &used);
    const http_message *message = http_reader_message(reader);
    assert_string_equal(message->path, "/hub");
    assert_null(find(message->headers, "Host"));
    assert_false(message->keep_alive);
    http_reader_free(reader);
}

static void what_a_proxy_could_read_differently_is_refused(void **state) {
    (void)state;
    const char *const texts[] = {
        "hello\r\n\r\n",
        "GET /?a=%00 HTTP/1.1\r\n\r\n",
        "GET /\r\n\r\n",
        "POST / HTTP/1.1\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab",
        "POST / HTTP/1.1\r\nContent-Length: -1\r\n\r\n",
        "POST / HTTP/1.1\r\nContent-Length: 3\r\nTransfer-Encoding: chunked\r\n\r\n0\r\n\r\n",
        "POST / HTTP/1.1\r\nContent-Length : 1\r\n\r\na",
    };
    for (size_t i = 0; i < PZ_COUNT(texts); i++)
        if (progress_of(texts[i]) != HTTP_MALFORMED)
            fail_msg("not refused: %s", texts[i]);
}

static http_progress padded(const char *before, char filler, size_t count, const char *after) {
    pz_buffer text = {.limit = 1 << 20};
    pz_buffer_append_text(&text, before);
    for (size_t i = 0; i < count; i++)
        pz_buffer_append(&text, &filler, 1);
    pz_buffer_append_text(&text, after);
    http_progress progress = progress_of(pz_buffer_text(&text));
    pz_buffer_free(&text);
    return progress;
}

static void every_part_has_a_limit(void **state) {
    (void)state;
    const char *chunked = "POST / HTTP/1.1\r\nTransfer-Encoding: chunked\r\n\r\n1;";
    assert_int_equal(padded("GET /?", '&', 8190, " HTTP/1.1\r\n\r\n"), HTTP_COMPLETE);
    assert_int_equal(padded("GET /?", '&', 8191, ""), HTTP_TARGET_TOO_LONG);
    assert_int_equal(padded("GET / HTTP/1.1\r\nA: ", 'x', 16382, "\r\n\r\n"), HTTP_COMPLETE);
    assert_int_equal(padded("GET / HTTP/1.1\r\nA: ", 'x', 16383, ""), HTTP_HEADERS_TOO_LARGE);
    assert_int_equal(padded("", '\n', 40000, ""), HTTP_HEADERS_TOO_LARGE);
    assert_int_equal(padded(chunked, 'x', 40000, ""), HTTP_BODY_TOO_LARGE);
    assert_int_equal(padded(chunked, 'x', 1, "\r\na\r\nA\r\n0123456789"), HTTP_BODY_TOO_LARGE);
    assert_int_equal(padded("PUT / HTTP/1.1\r\nContent-Length: 10\r\n\r\n", 'x', 10, ""),
                     HTTP_COMPLETE);
    assert_int_equal(progress_of("PUT / HTTP/1.1\r\nContent-Length: 11\r\n\r\n"),
                     HTTP_BODY_TOO_LARGE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_request_reads_the_same_however_it_is_cut),
        cmocka_unit_test(a_whole_url_gives_its_path),
        cmocka_unit_test(what_a_proxy_could_read_differently_is_refused),
        cmocka_unit_test(every_part_has_a_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
