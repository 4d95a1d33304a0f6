/* Tells a client that skipped negotiation why it may not connect. The reason waits for the client's
 * handshake: Microsoft's JavaScript client throws if the answer comes before its question. */
#include "signalr/connection.h"

#include <stdlib.h>

typedef struct rejection {
    websocket ws;
    net_task disposal;
    size_t length;
    char record[];
} rejection;

static void dispose(net_task *task) {
    free(NET_CONTAINER(task, rejection, disposal));
}

static void on_received(websocket *ws, const ws_piece *piece) {
    (void)piece;
    rejection *waiting = NET_CONTAINER(ws, rejection, ws);
    waiting->disposal.run = dispose;
    net_loop_defer(net_socket_loop(ws->socket), &waiting->disposal);
    websocket_send(ws, WS_TEXT, waiting->record, waiting->length);
    websocket_close(ws, WS_NORMAL);
}

static void on_closed(websocket *ws) {
    free(NET_CONTAINER(ws, rejection, ws));
}

void hub_refuse_websocket(hub *self, http_request *request, const char *error) {
    static const websocket_handlers handlers = {on_received, on_closed};
    size_t length = 0;
    hub_encode_handshake(&self->encoder, error);
    const char *record = hub_encode_end(&self->encoder, &length);
    rejection *waiting = record ? malloc(sizeof *waiting + length) : NULL;
    if (!waiting) {
        http_refuse(request, 503, "unavailable", "the server is out of memory");
        return;
    }
    waiting->length = length;
    memcpy(waiting->record, record, length);
    if (websocket_accept(&waiting->ws, request, &handlers))
        net_socket_expire_in(waiting->ws.socket, self->times.claim_ms);
    else
        free(waiting);
}
