#include "server/http/origin.h"

#include "server/http/reply.h"

#include <strings.h>

static bool is_listed(const char *list, const char *origin) {
    for (list += strspn(list, ", "); *list; list += strspn(list, ", ")) {
        size_t length = strcspn(list, ", ");
        if (length == strlen(origin) && strncasecmp(list, origin, length) == 0)
            return true;
        list += length;
    }
    return false;
}

static bool is_at_own_host(const http_request *request, const char *url) {
    const char *host = http_header(request, "Host");
    const char *scheme_end = strstr(url, "://");
    return host && scheme_end && strcspn(scheme_end + 3, "/") == strlen(host) &&
           strncasecmp(scheme_end + 3, host, strlen(host)) == 0;
}

/* A page's own GET has no Origin. Another site can hide its Referer, but not forge ours. */
bool origin_is_own_page(const http_request *request) {
    const char *origin = http_header(request, "Origin");
    const char *page = origin ? origin : http_header(request, "Referer");
    return page && is_at_own_host(request, page);
}

bool origin_admit(http_request *request) {
    const struct server *server = shard_of_request(request)->server;
    const char *origin = http_header(request, "Origin");
    if (!origin)
        return true;
    if (!is_at_own_host(request, origin) && !is_listed(server->config->origins, origin) &&
        !nodes_have_origin(server->nodes, origin)) {
        reply_refuse(request, FORBIDDEN,
                     "pages from that origin may not use this server; see server.origins");
        return false;
    }
    http_add_header(request, "Access-Control-Allow-Origin", origin);
    http_add_header(request, "Access-Control-Allow-Credentials", "true");
    http_add_header(request, "Vary", "Origin");
    return true;
}

void origin_answer_preflight(http_request *request, const char *methods) {
    const char *headers = http_header(request, "Access-Control-Request-Headers");
    const char *method = http_header(request, "Access-Control-Request-Method");
    http_add_header(request, "Access-Control-Allow-Methods",
                    method && is_listed(methods, method) ? method : methods);
    if (headers)
        http_add_header(request, "Access-Control-Allow-Headers", headers);
    http_add_header(request, "Access-Control-Max-Age", "600");
    http_respond(request, 204, NULL, NULL, 0);
}
