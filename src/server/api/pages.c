/* The web client's files, with their caching and their content security policy. */
#include "server/api/api.h"
#include "server/api/assets.h"
#include "server/http/reply.h"

#include <stdlib.h>

enum { POLICY_BYTES_MAX = 3500 };

static const char origin_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-:/";

/* Over HTTP and as a WebSocket, whose scheme is the same with "ws" for "http". */
static void allow_node(void *policy, const char *url) {
    int length = (int)url_origin_length(url);
    if (length > 4 && strspn(url, origin_characters) >= (size_t)length)
        pz_buffer_printf(policy, " %.*s ws%.*s", length, url, length - 4, url + 4);
}

static void add_policy(http_request *request) {
    static const char fixed[] =
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        "manifest-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "connect-src 'self'";
    pz_buffer policy = {.limit = POLICY_BYTES_MAX};
    pz_buffer_append_text(&policy, fixed);
    /* Older browsers do not count WebSockets as 'self'. */
    const char *host = http_header(request, "Host");
    if (host && host[0] && strlen(host) < 256 && !host[strspn(host, origin_characters)])
        pz_buffer_printf(&policy, " ws://%s wss://%s", host, host);
    nodes_visit_live(shard_of_request(request)->server->nodes, allow_node, &policy);
    const char *text = pz_buffer_text(&policy);
    http_add_header(request, "Content-Security-Policy", text ? text : fixed);
    pz_buffer_free(&policy);
}

static bool accepts_gzip(const http_request *request) {
    const char *header = http_header(request, "Accept-Encoding");
    const char *found = header ? strstr(header, "gzip") : NULL;
    if (!found)
        return false;
    const char *rest = found + 4 + strspn(found + 4, "; ");
    return strncmp(rest, "q=", 2) != 0 || strtod(rest + 2, NULL) > 0;
}

void pages_serve(http_request *request) {
    const char *name = http_path(request) + 1;
    const asset *file = assets;
    while (file->name && strcmp(file->name, name[0] ? name : "index.html") != 0)
        file++;
    if (!file->name) {
        reply_refuse(request, NOT_FOUND, "no such page");
        return;
    }
    add_policy(request);
    http_add_header(request, "ETag", file->etag);
    http_add_header(request, "Vary", "Accept-Encoding");
    http_add_header(request, "Cache-Control",
                    file->immutable ? "public, max-age=31536000, immutable" : "no-cache");
    const char *cached = http_header(request, "If-None-Match");
    if (cached && strstr(cached, file->etag)) {
        http_respond(request, 304, NULL, NULL, 0);
    } else if (file->gzip && accepts_gzip(request)) {
        http_add_header(request, "Content-Encoding", "gzip");
        http_respond_constant(request, file->content_type, file->gzip, file->gzip_size);
    } else {
        http_respond_constant(request, file->content_type, file->bytes, file->size);
    }
}
