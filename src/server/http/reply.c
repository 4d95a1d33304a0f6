#include "server/http/reply.h"

void reply_with(http_request *request, int status, const char *content_type,
                const pz_buffer *body) {
    if (body->failed) {
        reply_refuse(request, UNAVAILABLE,
                     "the answer is too long, or the server has no memory for it");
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
    case BANNED:
    case INVITE_NEEDED:
    case REMOVED:
        return 403;
    case NOT_FOUND:
        return 404;
    case METHOD_NOT_ALLOWED:
        return 405;
    case LIMIT_REACHED:
        return 409;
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
