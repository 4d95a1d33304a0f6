/* Reads one HTTP request from bytes that come in pieces, with llhttp or with http-parser. */
#ifndef NET_HTTP_READER_H
#define NET_HTTP_READER_H

#include "lib/base/buffer.h"

enum {
    HTTP_MAX_TARGET_BYTES = 8192,
    HTTP_MAX_HEADER_BYTES = 16384, /* names and values together */
};

typedef struct http_reader http_reader;

typedef enum http_progress {
    HTTP_INCOMPLETE,
    HTTP_COMPLETE,
    HTTP_MALFORMED,
    HTTP_TARGET_TOO_LONG,
    HTTP_HEADERS_TOO_LARGE,
    HTTP_BODY_TOO_LARGE,
} http_progress;

/* Names and their values, each with a terminator, one after the other. */
typedef struct http_fields {
    const char *next, *end;
} http_fields;

typedef struct http_message {
    const char *method, *path;
    http_fields query; /* decoded */
    http_fields headers;
    const char *body; /* with a terminator after it */
    size_t body_length;
    bool keep_alive, is_http_1_0, upgrade;
} http_message;

http_reader *http_reader_create(size_t max_body_bytes);
void http_reader_free(http_reader *reader);

/* Takes bytes up to the request's end, and says how many. Call it while it says HTTP_INCOMPLETE. */
http_progress http_reader_feed(http_reader *reader, const char *bytes, size_t length, size_t *used);
/* True, once, if the client waits for "100 Continue" before it sends the body. */
bool http_reader_owes_continue(http_reader *reader);
/* Filled in once the request is complete; until then it has no fields and an empty path. */
const http_message *http_reader_message(const http_reader *reader);

/* Decodes as much as fits of a value that is encoded as in a query. With a NUL it is empty. */
void http_decode(const char *encoded, char *text, size_t size);

/* The value of the next field whose name `compare` finds equal to `name`, or NULL. */
const char *http_fields_find(http_fields *fields, const char *name,
                             int (*compare)(const char *, const char *));

#endif
