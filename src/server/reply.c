#include "server/reply.h"

#include "lib/base/text.h"

#include <strings.h>

void reply_with(http_request *request, int status, const char *content_type,
                const pz_buffer *body) {
    if (body->failed) {
        reply_refuse(request, UNAVAILABLE, "the server has no memory for the answer");
        return;
    }
    http_add_header(request, "Cache-Control", "no-store");
    http_respond(request, status, content_type, body->data, body->length);
}

static int status_of(refusal_code code) {
    switch (code) {
    case UNAUTHORIZED:
        return 401;
    case FORBIDDEN:
        return 403;
    case NOT_FOUND:
        return 404;
    case METHOD_NOT_ALLOWED:
        return 405;
    case RATE_LIMITED:
        return 429;
    case UNAVAILABLE:
        return 503;
    default:
        return 400;
    }
}

void reply_refuse(http_request *request, refusal_code code, const char *message) {
    metric_add(&shard_of_request(request)->metrics.refusals[code], 1);
    if (code == UNAUTHORIZED)
        http_add_header(request, "WWW-Authenticate", "Bearer");
    if (code == RATE_LIMITED || code == UNAVAILABLE)
        http_add_header(request, "Retry-After", "5");
    http_refuse(request, status_of(code), refusal_code_name(code), message);
}

void reply_refusal(http_request *request, const refusal *why) {
    reply_refuse(request, why->code, why->reason.message);
}

const char *request_token(const http_request *request) {
    static const char scheme[] = "Bearer ";
    const char *header = http_header(request, "Authorization");
    if (header && strncasecmp(header, scheme, sizeof scheme - 1) == 0)
        return header + sizeof scheme - 1;
    /* Browsers cannot put a header on a WebSocket or an event stream. */
    return strncmp(http_path(request), "/hub", 4) == 0 ? http_query(request, "access_token") : NULL;
}

bool request_path_part(const http_request *request, const char *prefix, char *part, size_t size) {
    const char *start = http_path(request) + strlen(prefix);
    size_t length = strcspn(start, "/");
    if (length >= size)
        return false;
    memcpy(part, start, length);
    part[length] = '\0';
    return true;
}

uint32_t parse_table_code(const char *text) {
    int64_t code;
    bool valid =
        text && strlen(text) == 6 && pz_parse_int(text, TABLE_CODE_MIN, TABLE_CODE_MAX, &code);
    return valid ? (uint32_t)code : 0;
}

bool request_within_rate(http_request *request, rate_kind kind) {
    static const char *const messages[RATE_KINDS] = {
        [RATE_REQUESTS] = "too many requests from your address; slow down",
        [RATE_NEW_PLAYERS] = "too many new players from your address; try again shortly",
        [RATE_NEW_TABLES] = "too many new tables from your address; try again shortly",
        [RATE_WRONG_GUESSES] = "too many wrong codes from your address; try again shortly",
        [RATE_REVIEWS] = "too many reviews from your address; try again shortly",
    };
    if (address_rates_take(shard_of_request(request)->server->rates, kind, request))
        return true;
    reply_refuse(request, RATE_LIMITED, messages[kind]);
    return false;
}

bool request_cursor(http_request *request, int64_t *cursor) {
    const char *text = http_query(request, "cursor");
    *cursor = 0;
    if (!text || !text[0] || pz_parse_int(text, 1, INT64_MAX, cursor))
        return true;
    reply_refuse(request, BAD_ARGUMENT, "cursor must be the `next` of an earlier page");
    return false;
}

static bool has_only_keys(const value *body, const char *const *keys, refusal *why) {
    if (!value_is(body, VALUE_OBJECT))
        return refuse(why, BAD_ARGUMENT, "the body must be a JSON object");
    for (size_t i = 0; i < body->count; i++) {
        const char *const *key = keys;
        while (*key && strcmp(*key, body->items[i].key) != 0)
            key++;
        if (!*key)
            return refuse(why, BAD_ARGUMENT, "unknown field \"%.40s\"", body->items[i].key);
    }
    return true;
}

value *request_body(const http_request *request, const char *const *keys, refusal *why) {
    size_t length;
    const char *text = http_body(request, &length);
    pz_error error;
    value *body = value_read_json(text ? text : "", length, &error);
    if (!body) {
        refusal_set(why, BAD_ARGUMENT, "%s", error.message);
    } else if (!has_only_keys(body, keys, why)) {
        value_free(body);
        return NULL;
    }
    return body;
}

static const value *given(const value *body, const char *key) {
    const value *item = value_get(body, key);
    return value_is(item, VALUE_NULL) ? NULL : item;
}

bool field_text(const value *body, const char *key, const char **field, refusal *why) {
    const value *item = given(body, key);
    if (item && item->type != VALUE_STRING)
        return refuse(why, BAD_ARGUMENT, "%s must be a string", key);
    if (item)
        *field = item->string;
    return true;
}

bool field_flag(const value *body, const char *key, bool *field, refusal *why) {
    const value *item = given(body, key);
    if (item && item->type != VALUE_BOOL)
        return refuse(why, BAD_ARGUMENT, "%s must be true or false", key);
    if (item)
        *field = item->boolean;
    return true;
}

bool field_int(const value *body, const char *key, int min, int max, int *field, refusal *why) {
    const value *item = given(body, key);
    if (item && (item->type != VALUE_INT || item->integer < min || item->integer > max))
        return min == max ? refuse(why, BAD_ARGUMENT, "%s must be %d", key, min)
                          : refuse(why, BAD_ARGUMENT, "%s must be a whole number from %d to %d",
                                   key, min, max);
    if (item)
        *field = (int)item->integer;
    return true;
}
