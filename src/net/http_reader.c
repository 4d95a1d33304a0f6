#include "net/http_reader.h"

#include "lib/base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <strings.h>

#ifdef PAIZHUO_LLHTTP
#include <llhttp.h>
typedef llhttp_t parser;
typedef llhttp_settings_t parser_settings;
#else
#include <http_parser.h>
typedef http_parser parser;
typedef http_parser_settings parser_settings;
#endif

/* Beyond what is kept: blank lines, padding, chunk sizes and trailers. */
enum { MAX_FRAMING_BYTES = 32768 };

typedef enum part { IN_TARGET, IN_NAME, IN_VALUE, IN_BODY } part;

struct http_reader {
    parser parser;
    http_progress progress;
    part part;
    pz_buffer text; /* the target, the headers' names and values, and the body, each terminated */
    size_t headers_at, body_at;
    size_t max_body_bytes, bytes_fed;
    bool owes_continue;
    http_message message;
};

static int refuse(http_reader *reader, http_progress reason) {
    reader->progress = reason;
    return -1;
}

static void begin_part(http_reader *reader, part next) {
    pz_buffer *text = &reader->text;
    if (reader->part == next)
        return;
    while (reader->part == IN_VALUE && !text->failed &&
           (text->data[text->length - 1] == ' ' || text->data[text->length - 1] == '\t'))
        text->length--;
    pz_buffer_append_byte(text, '\0');
    if (reader->part == IN_TARGET)
        reader->headers_at = text->length;
    if (reader->part == IN_NAME && next == IN_BODY)
        pz_buffer_append_byte(text, '\0');
    reader->part = next;
}

static int append_text(http_reader *reader, const char *bytes, size_t length) {
    if (memchr(bytes, '\0', length))
        return refuse(reader, HTTP_MALFORMED);
    pz_buffer_append(&reader->text, bytes, length);
    return 0;
}

static int on_target(parser *state, const char *bytes, size_t length) {
    http_reader *reader = state->data;
    if (reader->text.length + length > HTTP_MAX_TARGET_BYTES)
        return refuse(reader, HTTP_TARGET_TOO_LONG);
    return append_text(reader, bytes, length);
}

static int append_header(http_reader *reader, part which, const char *bytes, size_t length) {
    if (reader->part == IN_BODY) /* a trailer must not pass for a header */
        return 0;
    begin_part(reader, which);
    if (reader->text.length - reader->headers_at + length > HTTP_MAX_HEADER_BYTES)
        return refuse(reader, HTTP_HEADERS_TOO_LARGE);
    return append_text(reader, bytes, length);
}

static int on_name(parser *state, const char *bytes, size_t length) {
    if (memchr(bytes, ' ', length)) /* http-parser allows it, and a proxy may read it otherwise */
        return refuse(state->data, HTTP_MALFORMED);
    return append_header(state->data, IN_NAME, bytes, length);
}

static int on_value(parser *state, const char *bytes, size_t length) {
    return append_header(state->data, IN_VALUE, bytes, length);
}

static http_fields header_fields(const http_reader *reader) {
    const char *text = reader->text.data;
    return (http_fields){text + reader->headers_at, text + reader->body_at};
}

static int on_headers_complete(parser *state) {
    http_reader *reader = state->data;
    begin_part(reader, IN_BODY);
    reader->body_at = reader->text.length;
    if (reader->text.failed)
        return refuse(reader, HTTP_HEADERS_TOO_LARGE);
    if (state->http_major != 1)
        return refuse(reader, HTTP_MALFORMED);
    /* http-parser says "no length" with ULLONG_MAX, and llhttp with 0. */
    if (state->content_length != ULLONG_MAX && state->content_length > reader->max_body_bytes)
        return refuse(reader, HTTP_BODY_TOO_LARGE);
    http_fields headers = header_fields(reader);
    const char *expect = http_fields_find(&headers, "Expect", strcasecmp);
    reader->owes_continue = expect && strcasecmp(expect, "100-continue") == 0;
    return 0;
}

static int on_body(parser *state, const char *bytes, size_t length) {
    http_reader *reader = state->data;
    if (reader->text.length - reader->body_at + length > reader->max_body_bytes)
        return refuse(reader, HTTP_BODY_TOO_LARGE);
    pz_buffer_append(&reader->text, bytes, length);
    return 0;
}

static int on_complete(parser *state);

static const parser_settings SETTINGS = {
    .on_url = on_target,
    .on_header_field = on_name,
    .on_header_value = on_value,
    .on_headers_complete = on_headers_complete,
    .on_body = on_body,
    .on_message_complete = on_complete,
};

/* All that differs between the two libraries. Parsing pauses at the end of the request, and
 * `parse` returns false for an error. */
#ifdef PAIZHUO_LLHTTP
static void start_parser(parser *state) {
    llhttp_init(state, HTTP_REQUEST, &SETTINGS);
}

static int on_complete(parser *state) {
    http_reader *reader = state->data;
    reader->progress = HTTP_COMPLETE;
    reader->message.method = llhttp_method_name((llhttp_method_t)state->method);
    reader->message.keep_alive = llhttp_should_keep_alive(state);
    return HPE_PAUSED;
}

static bool parse(parser *state, const char *bytes, size_t length, size_t *used) {
    llhttp_errno_t status = llhttp_execute(state, bytes, length);
    *used = status == HPE_PAUSED ? (size_t)(llhttp_get_error_pos(state) - bytes) : length;
    return status == HPE_OK || status == HPE_PAUSED;
}
#else
static void start_parser(parser *state) {
    http_parser_init(state, HTTP_REQUEST);
}

static int on_complete(parser *state) {
    http_reader *reader = state->data;
    reader->progress = HTTP_COMPLETE;
    reader->message.method = http_method_str((enum http_method)state->method);
    reader->message.keep_alive = http_should_keep_alive(state);
    http_parser_pause(state, 1);
    return 0;
}

static bool parse(parser *state, const char *bytes, size_t length, size_t *used) {
    *used = http_parser_execute(state, &SETTINGS, bytes, length);
    return HTTP_PARSER_ERRNO(state) == HPE_OK || HTTP_PARSER_ERRNO(state) == HPE_PAUSED;
}
#endif

/* The byte at `*at`, before `end`, in a query's encoding. Leaves `*at` on its last character. */
static uint8_t decode_byte(const char *text, size_t *at, size_t end) {
    uint8_t byte = (uint8_t)text[*at];
    if (byte == '%' && end - *at > 2) {
        char digits[] = {text[*at + 1], text[*at + 2], '\0'};
        uint8_t decoded = 0;
        if (pz_hex_parse(digits, &decoded, 1)) {
            *at += 2;
            return decoded;
        }
    }
    return byte == '+' ? ' ' : byte;
}

void http_decode(const char *encoded, char *text, size_t size) {
    size_t end = strlen(encoded);
    size_t length = 0;
    for (size_t at = 0; at < end && length + 1 < size; at++)
        text[length++] = (char)decode_byte(encoded, &at, end);
    text[memchr(text, 0, length) ? 0 : length] = '\0';
}

/* Appends the decoded text and a terminator. False if it holds an encoded NUL. */
static bool append_decoded(pz_buffer *text, size_t from, size_t to) {
    for (size_t i = from; i < to && !text->failed; i++) {
        uint8_t byte = decode_byte(text->data, &i, to);
        if (byte == 0)
            return false;
        pz_buffer_append_byte(text, byte);
    }
    pz_buffer_append_byte(text, '\0');
    return true;
}

/* Ends the path where the query begins, and appends the query's names and values. */
static bool split_query(pz_buffer *text) {
    size_t at = strcspn(text->data, "?");
    bool more = text->data[at] == '?';
    text->data[at] = '\0';
    while (more) {
        size_t start = at + 1;
        size_t name_end = start + strcspn(text->data + start, "=&");
        at = start + strcspn(text->data + start, "&");
        more = text->data[at] == '&';
        if (!append_decoded(text, start, name_end) || !append_decoded(text, name_end + 1, at))
            return false;
    }
    return true;
}

/* A client that takes us for a proxy sends a whole URL. */
static const char *skip_authority(const char *target) {
    const char *scheme_end = target[0] == '/' ? NULL : strstr(target, "://");
    if (!scheme_end)
        return target;
    const char *path = strchr(scheme_end + 3, '/');
    return path ? path : "/";
}

static http_progress finish_message(http_reader *reader) {
    pz_buffer *text = &reader->text;
    size_t body_length = text->length - reader->body_at;
    pz_buffer_append_byte(text, '\0');
    size_t query_at = text->length;
    if (!split_query(text))
        return HTTP_MALFORMED;
    if (text->failed)
        return HTTP_BODY_TOO_LARGE;
    http_message *message = &reader->message;
    message->path = skip_authority(text->data);
    message->query = (http_fields){text->data + query_at, text->data + text->length};
    message->headers = header_fields(reader);
    message->body = text->data + reader->body_at;
    message->body_length = body_length;
    message->is_http_1_0 = reader->parser.http_minor == 0;
    message->upgrade = reader->parser.upgrade;
    return HTTP_COMPLETE;
}

http_reader *http_reader_create(size_t max_body_bytes) {
    http_reader *reader = calloc(1, sizeof *reader);
    if (!reader)
        return NULL;
    start_parser(&reader->parser);
    reader->parser.data = reader;
    reader->max_body_bytes = max_body_bytes;
    /* The query is there twice, and decoded it may take two terminators for each '&'. */
    reader->text.limit = 3 * (size_t)HTTP_MAX_TARGET_BYTES + HTTP_MAX_HEADER_BYTES + 8;
    reader->text.limit += max_body_bytes;
    reader->message = (http_message){.method = "GET", .path = "", .body = ""};
    return reader;
}

void http_reader_free(http_reader *reader) {
    if (reader)
        pz_buffer_free(&reader->text);
    free(reader);
}

http_progress http_reader_feed(http_reader *reader, const char *bytes, size_t length,
                               size_t *used) {
    bool parsed = parse(&reader->parser, bytes, length, used);
    reader->bytes_fed += *used;
    if (reader->progress == HTTP_COMPLETE)
        return finish_message(reader);
    if (reader->progress != HTTP_INCOMPLETE)
        return reader->progress;
    if (!parsed)
        return HTTP_MALFORMED;
    if (reader->bytes_fed > reader->text.length + MAX_FRAMING_BYTES)
        return reader->part == IN_BODY ? HTTP_BODY_TOO_LARGE : HTTP_HEADERS_TOO_LARGE;
    return HTTP_INCOMPLETE;
}

bool http_reader_owes_continue(http_reader *reader) {
    bool owes = reader->owes_continue;
    reader->owes_continue = false;
    return owes;
}

const http_message *http_reader_message(const http_reader *reader) {
    return &reader->message;
}

const char *http_fields_find(http_fields *fields, const char *name,
                             int (*compare)(const char *, const char *)) {
    while (fields->next != fields->end) {
        const char *field = fields->next;
        const char *content = field + strlen(field) + 1;
        fields->next = content + strlen(content) + 1;
        if (compare(field, name) == 0)
            return content;
    }
    return NULL;
}
