/* What the hub, its connections and their transports share. */
#ifndef SIGNALR_CONNECTION_H
#define SIGNALR_CONNECTION_H

#include "net/websocket.h"
#include "signalr/protocol.h"

enum {
    HUB_TOKEN_BYTES = 16,
    HUB_MAX_BACKLOG_BYTES = HTTP_MAX_BACKLOG_BYTES, /* of output that a client has not taken */
};

typedef enum connection_state {
    CONNECTION_NEGOTIATED, /* it has no transport yet */
    CONNECTION_HANDSHAKING,
    CONNECTION_OPEN,
    CONNECTION_CLOSING, /* a poll may still fetch its last messages */
    CONNECTION_ENDED,   /* it is freed when this turn of the loop ends */
} connection_state;

typedef struct hub_transport {
    bool carries_binary, takes_posts;
    /* Queues one framed record. False if the client is too far behind. */
    bool (*send)(hub_connection *connection, const char *bytes, size_t length);
    /* Pings and expires; called about once a second. Returns false if the client shows no life. */
    bool (*keep_alive)(hub_connection *connection);
    /* Closes after what is queued. Returns true if that is done with, false if the transport will
     * call connection_end later. */
    bool (*finish)(hub_connection *connection);
    /* Lets go of everything at once. */
    void (*abort)(hub_connection *connection);
    /* Optional: at the end of a turn in which connection_schedule was called. */
    void (*flush)(hub_connection *connection);
} hub_transport;

extern const hub_transport HUB_WEBSOCKETS, HUB_SERVER_SENT_EVENTS, HUB_LONG_POLLING;

struct hub_connection {
    hub *hub;
    void *user;
    const hub_transport *transport;
    union {
        websocket ws;
        net_socket *stream;
        struct {
            http_request *request; /* the poll that waits, if any */
            pz_buffer *output;     /* NULL when empty */
        } poll;
    };
    pz_buffer *partial; /* the beginning of a record, or NULL */
    /* The low bits of the loop's time: only differences are used. */
    uint32_t since_ms; /* of the latest change of state */
    uint32_t heard_ms, sent_ms, probed_ms;
    net_flood flood;
    uint8_t state, format;
    bool scheduled;
    net_task task;
    hub_connection *next; /* in its bucket */
    uint8_t token[HUB_TOKEN_BYTES];
};

struct hub {
    net_loop *loop;
    hub_handlers handlers;
    hub_times times;
    hub_encoder encoder;
    bool discarding; /* the record being written is for nobody */
    uv_timer_t sweeper;
    size_t sweep_slice;
    size_t count, max_connections;
    size_t bucket_count; /* a power of two */
    hub_connection **buckets;
};

/* registry.c: every connection of a hub, by its token. NULL if the hub is full. */
hub_connection *registry_add(hub *self);
hub_connection *registry_find(const hub *self, const char *id);
void registry_remove(hub_connection *connection);

/* connection.c */
static inline uint32_t connection_now(const hub_connection *connection) {
    return (uint32_t)net_loop_now(connection->hub->loop);
}

static inline bool connection_has_waited(const hub_connection *connection, uint32_t since_ms,
                                         uint32_t limit_ms) {
    return connection_now(connection) - since_ms >= limit_ms;
}

void connection_attach(hub_connection *connection, const hub_transport *transport);
/* Calls the hub's handlers, so it must not run inside a function of hub.h. */
void connection_receive(hub_connection *connection, const char *bytes, size_t length);
void connection_ping_if_quiet(hub_connection *connection);
void connection_check_times(hub_connection *connection);
void connection_schedule(hub_connection *connection);
/* Without a word to the client. */
void connection_end(hub_connection *connection);

/* The transports' files. Each takes the request over. */
void transport_open_websocket(hub_connection *connection, http_request *request);
void transport_open_event_stream(hub_connection *connection, http_request *request);
void transport_poll(hub_connection *connection, http_request *request);

#endif
