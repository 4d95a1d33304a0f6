/* The hub's HTTP side: negotiation, and taking each later request to its connection. */
#include "signalr/connection.h"

#include "lib/base/text.h"

#include <openssl/rand.h>
#include <stdlib.h>

enum { MAX_NEGOTIATION_BYTES = 32768 };

static const char HUB_IS_FULL[] = "unavailable: the server has too many connections";

typedef struct negotiation {
    pz_buffer body;
    pz_writer writer;
} negotiation;

static pz_writer *begin_negotiation(negotiation *answer) {
    answer->body = (pz_buffer){.limit = MAX_NEGOTIATION_BYTES};
    pz_writer_init(&answer->writer, &answer->body, PZ_JSON);
    pz_write_object(&answer->writer);
    return &answer->writer;
}

static void send_negotiation(negotiation *answer, http_request *request) {
    pz_write_end(&answer->writer);
    http_add_header(request, "Cache-Control", "no-store");
    if (answer->body.failed)
        http_refuse(request, 503, "unavailable", "the server is out of memory");
    else
        http_respond(request, 200, "application/json", answer->body.data, answer->body.length);
    pz_buffer_free(&answer->body);
}

void hub_refuse_negotiation(http_request *request, const char *error) {
    negotiation answer;
    pz_put_string(begin_negotiation(&answer), "error", error);
    send_negotiation(&answer, request);
}

void hub_redirect_negotiation(http_request *request, const char *url, const char *access_token) {
    negotiation answer;
    pz_writer *writer = begin_negotiation(&answer);
    pz_put_string(writer, "url", url);
    if (access_token)
        pz_put_string(writer, "accessToken", access_token);
    send_negotiation(&answer, request);
}

static void write_transport(pz_writer *writer, const char *name, const hub_transport *transport) {
    pz_write_object(writer);
    pz_put_string(writer, "transport", name);
    pz_put_array(writer, "transferFormats");
    pz_write_string(writer, "Text");
    if (transport->carries_binary)
        pz_write_string(writer, "Binary");
    pz_write_end(writer);
    pz_write_end(writer);
}

static void offer_connection(const hub_connection *connection, http_request *request,
                             bool is_version_1) {
    negotiation answer;
    pz_writer *writer = begin_negotiation(&answer);
    pz_put_int(writer, "negotiateVersion", is_version_1);
    if (is_version_1) { /* the public id names nothing here, so it need not be kept */
        uint8_t public_id[HUB_TOKEN_BYTES] = {0};
        (void)RAND_bytes(public_id, sizeof public_id);
        pz_put_hex(writer, "connectionId", public_id, sizeof public_id);
    }
    pz_put_hex(writer, is_version_1 ? "connectionToken" : "connectionId", connection->token,
               sizeof connection->token);
    pz_put_array(writer, "availableTransports");
    write_transport(writer, "WebSockets", &HUB_WEBSOCKETS);
    write_transport(writer, "ServerSentEvents", &HUB_SERVER_SENT_EVENTS);
    write_transport(writer, "LongPolling", &HUB_LONG_POLLING);
    pz_write_end(writer);
    send_negotiation(&answer, request);
}

/* Work that calls the hub's handlers, and so must wait until the hub's caller has returned. */
typedef struct errand {
    net_task task;
    hub *hub;
    void *subject;
} errand;

static bool send_on_errand(hub *self, void (*run)(net_task *task), void *subject) {
    errand *later = malloc(sizeof *later);
    if (!later)
        return false;
    *later = (errand){.task.run = run, .hub = self, .subject = subject};
    net_loop_defer(self->loop, &later->task);
    return true;
}

static errand take_errand(net_task *task) {
    errand *stored = NET_CONTAINER(task, errand, task);
    errand copy = *stored;
    free(stored);
    return copy;
}

static void report_closed(net_task *task) {
    errand done = take_errand(task);
    done.hub->handlers.closed(done.subject);
}

static void turn_away(hub *self, void *user) {
    if (!send_on_errand(self, report_closed, user))
        self->handlers.closed(user); /* early is better than never */
}

static hub_connection *admit(hub *self, void *user) {
    hub_connection *connection = registry_add(self);
    if (connection)
        connection->user = user;
    else
        turn_away(self, user);
    return connection;
}

static bool is_method(const http_request *request, const char *method) {
    return strcmp(http_method(request), method) == 0;
}

static void refuse_method(http_request *request, const char *allowed, const char *message) {
    http_add_header(request, "Allow", allowed);
    http_refuse(request, 405, "method_not_allowed", message);
}

void hub_negotiate(hub *self, http_request *request, void *user) {
    const char *asked = http_query(request, "negotiateVersion");
    int64_t version = 0;
    if (!is_method(request, "POST")) {
        turn_away(self, user);
        refuse_method(request, "POST", "negotiate with POST");
    } else if (asked && !pz_parse_int(asked, 0, INT32_MAX, &version)) {
        turn_away(self, user);
        hub_refuse_negotiation(request, "bad_argument: negotiateVersion must be 0 or more");
    } else {
        hub_connection *connection = admit(self, user);
        if (connection)
            offer_connection(connection, request, version >= 1);
        else
            hub_refuse_negotiation(request, HUB_IS_FULL);
    }
}

void hub_accept_websocket(hub *self, http_request *request, void *user) {
    hub_connection *connection = admit(self, user);
    if (connection)
        transport_open_websocket(connection, request);
    else
        hub_refuse_websocket(self, request, HUB_IS_FULL);
}

static void refuse_unknown_id(http_request *request) {
    http_refuse(request, 404, "not_found", "no connection has that id; negotiate again");
}

static void deliver_post(net_task *task) {
    errand post = take_errand(task);
    http_request *request = post.subject;
    hub_connection *connection = registry_find(post.hub, http_query(request, "id"));
    if (!connection) {
        refuse_unknown_id(request);
        return;
    }
    size_t length = 0;
    const char *body = http_body(request, &length);
    connection_receive(connection, body, length);
    http_respond(request, 200, "text/plain", NULL, 0);
}

static void serve_post(hub_connection *connection, http_request *request) {
    if (!connection->transport)
        http_refuse(request, 400, "bad_argument", "open an event stream or poll before sending");
    else if (!connection->transport->takes_posts)
        refuse_method(request, "GET", "send on the connection's WebSocket");
    else if (!send_on_errand(connection->hub, deliver_post, request))
        http_refuse(request, 503, "unavailable", "the server is out of memory");
}

static void serve_delete(hub_connection *connection, http_request *request) {
    if (connection->transport != &HUB_LONG_POLLING) {
        http_refuse(request, 400, "bad_argument", "only long polling is ended with DELETE");
        return;
    }
    connection_end(connection);
    http_respond(request, 202, "text/plain", NULL, 0);
}

static const hub_transport *transport_asked_for(const http_request *request) {
    if (http_is_websocket(request))
        return &HUB_WEBSOCKETS;
    const char *accept = http_header(request, "Accept");
    bool wants_events = accept && strstr(accept, "text/event-stream");
    return wants_events ? &HUB_SERVER_SENT_EVENTS : &HUB_LONG_POLLING;
}

static void serve_get(hub_connection *connection, http_request *request) {
    const hub_transport *asked = transport_asked_for(request);
    if (connection->transport && connection->transport != asked)
        http_refuse(request, 400, "bad_argument", "a connection cannot change its transport");
    else if (asked == &HUB_LONG_POLLING)
        transport_poll(connection, request);
    else if (connection->transport)
        http_refuse(request, 409, "bad_argument", "that connection is in use already");
    else if (asked == &HUB_WEBSOCKETS)
        transport_open_websocket(connection, request);
    else
        transport_open_event_stream(connection, request);
}

void hub_serve(hub *self, http_request *request) {
    const char *id = http_query(request, "id");
    hub_connection *connection = registry_find(self, id);
    if (!id || id[0] == '\0')
        http_refuse(request, 400, "bad_argument", "'id' is missing; negotiate first");
    else if (!connection)
        refuse_unknown_id(request);
    else if (is_method(request, "GET"))
        serve_get(connection, request);
    else if (is_method(request, "POST"))
        serve_post(connection, request);
    else if (is_method(request, "DELETE"))
        serve_delete(connection, request);
    else
        refuse_method(request, "GET, POST, DELETE", "the hub takes GET, POST and DELETE");
}

void *hub_find_user(hub *self, const http_request *request) {
    const hub_connection *connection = registry_find(self, http_query(request, "id"));
    return connection ? connection->user : NULL;
}
