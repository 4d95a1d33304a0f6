/* What the files behind http.h share. */
#ifndef NET_HTTP_INTERNAL_H
#define NET_HTTP_INTERNAL_H

#include "net/census.h"
#include "net/http.h"
#include "net/http_reader.h"
#include "net/listener.h"
#include "net/socket.h"

#include <stdatomic.h>

typedef enum http_warning {
    WARN_SERVER_FULL,
    WARN_ADDRESS_FULL,
    WARN_STARVED,
    WARNING_COUNT,
} http_warning;

struct http_server {
    /* Constant once it serves. */
    http_handler *handler;
    void (*warn)(const char *message);
    char *headers;
    size_t max_body_bytes;
    uint32_t request_ms, idle_ms;
    int port;
    net_ranges proxies;
    tls_identity *tls; /* NULL for plain HTTP */
    net_census *census;

    /* Of the first loop, which accepts for all. */
    net_listener *listener;
    size_t next_group;
    uint64_t quiet_until_ms[WARNING_COUNT];
    net_task stop;
    atomic_bool stopping;

    size_t group_count;
    net_group *groups[];
};

struct http_request {
    http_server *server;
    net_loop *loop;
    net_socket *socket; /* NULL once the client has gone */
    net_address peer;
    http_reader *reader;
    const http_message *message;
    bool must_close;
    pz_buffer answer_headers;
    const char *unsent, *unsent_end; /* of a constant body */
    http_handler *on_arrival;
    net_task move; /* carries a request that has no socket to carry it */
};

/* Serves a new socket on `group`. */
void http_connection_start(http_server *server, net_socket *socket, net_group *group);
bool http_keeps_alive(const http_request *request);
/* After the answer, but for what is `unsent`: sends that, frees the request, and closes its
 * connection or waits there for the next. */
void http_connection_continue(http_request *request);
void http_request_free(http_request *request);

#endif
