/* src/net and src/signalr with no cards behind them, on two loops, so that tests can shorten their
 * times and limits. Arguments are NAME=VALUE. It prints its port, and serves until SIGTERM.
 *
 *   /hub?loop=N   a hub with Echo(value), Fail(text), Burst(count, bytes) and Close(text, bool)
 *   /echo         a bare WebSocket that returns every message, for the Autobahn suite
 *   /bytes?n=N    a body of that size
 *   anything else what the server made of the request, and its counts
 */
#include "lib/base/text.h"
#include "net/websocket.h"
#include "signalr/hub.h"
#include "support/values.h"

#include <arpa/inet.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { LOOPS = 2, MAX_ECHO_BYTES = 32 << 20, FILLER_BYTES = 1 << 20 };

static char **arguments;
static net_loop *loops[LOOPS];
static hub *hubs[LOOPS];
static http_server *server;
static atomic_int users;
static char filler[FILLER_BYTES];

static const char *text_argument(const char *name) {
    size_t length = strlen(name);
    for (char **each = arguments; *each; each++)
        if (strncmp(*each, name, length) == 0 && (*each)[length] == '=')
            return *each + length + 1;
    return NULL;
}

static uint32_t number_or(const char *text, uint32_t otherwise) {
    int64_t number = 0;
    return text && pz_parse_int(text, 0, UINT32_MAX, &number) ? (uint32_t)number : otherwise;
}

static uint32_t argument(const char *name, uint32_t otherwise) {
    return number_or(text_argument(name), otherwise);
}

typedef struct client {
    hub_connection *connection;
} client;

static void on_opened(void *user, hub_connection *connection) {
    ((client *)user)->connection = connection;
}

static void burst(hub_connection *connection, int64_t count, size_t bytes) {
    for (int64_t i = 0; i < count; i++) {
        pz_write_string_n(hub_begin_event(connection, "Filler"), filler, bytes % FILLER_BYTES);
        hub_end(connection);
    }
}

static void on_called(void *user, const hub_call *call) {
    hub_connection *connection = ((client *)user)->connection;
    const value *given = call->arguments->items;
    size_t count = call->arguments->count;
    if (strcmp(call->target, "Echo") == 0 && count == 1) {
        write_value(hub_begin_result(connection, call->invocation_id), given, OBJECTS_AS_THEY_ARE);
        hub_end(connection);
    } else if (strcmp(call->target, "Fail") == 0 && count == 1) {
        hub_send_error(connection, call->invocation_id, given->string);
    } else if (strcmp(call->target, "Burst") == 0 && count == 2) {
        burst(connection, given[0].integer, (size_t)given[1].integer);
        pz_write_null(hub_begin_result(connection, call->invocation_id));
        hub_end(connection);
    } else if (strcmp(call->target, "Close") == 0 && count == 2) {
        hub_close(connection, given->type == VALUE_STRING ? given->string : NULL, given[1].boolean);
    } else {
        hub_send_error(connection, call->invocation_id, "not_found: no such call");
    }
}

static void on_closed(void *user) {
    free(user);
    users--;
}

static client *new_client(void) {
    users++;
    return calloc(1, sizeof(client));
}

static void serve_hub(http_request *request) {
    hub *self = hubs[http_loop(request) == loops[1]];
    const char *refusal = http_query(request, "refuse");
    const char *redirect = http_query(request, "redirect");
    bool negotiates = strcmp(http_path(request), "/hub/negotiate") == 0;
    if (negotiates && refusal)
        hub_refuse_negotiation(request, refusal);
    else if (negotiates && redirect)
        hub_redirect_negotiation(request, redirect, "token");
    else if (negotiates)
        hub_negotiate(self, request, new_client());
    else if (refusal)
        hub_refuse_websocket(self, request, refusal);
    else if (http_is_websocket(request) && !http_query(request, "id"))
        hub_accept_websocket(self, request, new_client());
    else
        hub_serve(self, request);
}

typedef struct echo {
    websocket ws;
    pz_buffer message;
} echo;

static void on_echo_piece(websocket *ws, const ws_piece *piece) {
    pz_buffer *message = &NET_CONTAINER(ws, echo, ws)->message;
    if (piece->opcode != WS_TEXT && piece->opcode != WS_BINARY)
        return;
    pz_buffer_append(message, piece->bytes, piece->length);
    if (piece->ends_message) {
        websocket_send(ws, piece->opcode, message->data, message->length);
        pz_buffer_clear(message);
    }
}

static void on_echo_closed(websocket *ws) {
    echo *closed = NET_CONTAINER(ws, echo, ws);
    pz_buffer_free(&closed->message);
    free(closed);
}

static void serve_echo(http_request *request) {
    static const websocket_handlers handlers = {on_echo_piece, on_echo_closed};
    echo *opened = malloc(sizeof *opened);
    if (!opened)
        abort();
    opened->message = (pz_buffer){.limit = MAX_ECHO_BYTES};
    if (!websocket_accept(&opened->ws, request, &handlers))
        free(opened);
}

static void describe(http_request *request) {
    char address[INET6_ADDRSTRLEN];
    net_address client_address = http_client_address(request);
    inet_ntop(AF_INET6, client_address.bytes, address, sizeof address);
    size_t body_length = 0;
    const char *body = http_body(request, &body_length);

    pz_buffer text = {.limit = FILLER_BYTES};
    pz_writer writer;
    pz_writer_init(&writer, &text, PZ_JSON);
    pz_write_object(&writer);
    pz_put_string(&writer, "path", http_path(request));
    pz_put_string(&writer, "address", address);
    pz_put_string(&writer, "body", body);
    pz_put_int(&writer, "loop", http_loop(request) == loops[1]);
    pz_put_int(&writer, "users", users);
    pz_put_int(&writer, "connections", (int64_t)http_server_connections(server));
    pz_write_end(&writer);
    if (http_query(request, "header"))
        http_add_header(request, "X-Echo", http_query(request, "header"));
    http_respond(request, 200, "application/json", text.data, text.length);
    pz_buffer_free(&text);
}

static void route(http_request *request) {
    const char *path = http_path(request);
    net_loop *loop = loops[number_or(http_query(request, "loop"), 0) % LOOPS];
    if (strncmp(path, "/hub", strlen("/hub")) == 0)
        http_move(request, loop, serve_hub);
    else if (strcmp(path, "/echo") == 0)
        serve_echo(request);
    else if (strcmp(path, "/bytes") == 0)
        http_respond_constant(request, "text/plain", filler,
                              number_or(http_query(request, "n"), 0) % FILLER_BYTES);
    else if (strcmp(path, "/copied") == 0)
        http_respond(request, 200, "text/plain", filler,
                     number_or(http_query(request, "n"), 0) % FILLER_BYTES);
    else
        http_move(request, loop, describe);
}

static void warn(const char *message) {
    (void)fprintf(stderr, "%s\n", message);
}

static bool start(pz_error *error) {
    static const hub_handlers handlers = {on_opened, on_called, on_closed};
    hub_times times = {argument("claim_ms", 15000), argument("ping_ms", 15000),
                       argument("poll_ms", 25000), argument("silence_ms", 60000)};
    for (int i = 0; i < LOOPS; i++) {
        loops[i] = net_loop_create(NULL, error);
        hubs[i] = loops[i] ? hub_create(loops[i], &handlers, argument("hub_size", 1000)) : NULL;
        if (!hubs[i])
            return false;
        hub_set_times(hubs[i], &times);
    }
    http_options options = {
        .host = "127.0.0.1",
        .tls_certificate = text_argument("certificate"),
        .tls_key = text_argument("key"),
        .trusted_proxies = text_argument("proxies"),
        .max_connections = argument("connections", 1000),
        .max_connections_per_address = argument("per_address", 0),
        .max_body_bytes = 65536,
        .request_ms = argument("request_ms", 0),
        .idle_ms = argument("idle_ms", 0),
        .handler = route,
        .warn = warn,
    };
    server = http_server_create(&options, loops, LOOPS, error);
    return server && net_loop_start(loops[0], error) && net_loop_start(loops[1], error);
}

static void stop(void) {
    http_server_stop_accepting(server);
    for (int i = 0; i < LOOPS; i++)
        net_loop_stop(loops[i]);
    for (bool busy = true; busy;) {
        busy = net_loop_drain(loops[0]);
        busy |= net_loop_drain(loops[1]);
    }
    for (int i = 0; i < LOOPS; i++)
        hub_destroy(hubs[i]);
    http_server_destroy(server);
    for (int i = 0; i < LOOPS; i++)
        net_loop_destroy(loops[i]);
}

int main(int argc, char **argv) {
    (void)argc;
    arguments = argv;
    memset(filler, 'x', sizeof filler);
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGTERM);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);

    pz_error error = {0};
    if (!start(&error)) {
        warn(error.message);
        return 1;
    }
    printf("%d\n", http_server_port(server));
    (void)fflush(stdout);
    int received = 0;
    sigwait(&signals, &received);
    stop();
    return users == 0 ? 0 : 1;
}
