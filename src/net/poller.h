/* Says which of a loop's sockets are ready.
 *
 * A libuv handle for each socket would be over a third of an idle connection's memory in these
 * layers. So the sockets are in an epoll set of our own, and libuv watches only that. */
#ifndef NET_POLLER_H
#define NET_POLLER_H

#include "net/loop.h"

typedef struct net_poller net_poller;

/* Embedded in the socket, and starts as zeros. */
typedef struct net_watch {
    bool is_added;
    uint8_t events;
} net_watch;

/* `events` are UV_READABLE and UV_WRITABLE, or none if the connection has failed. It must not free
 * any watch. */
typedef void net_ready_handler(net_watch *watch, int events);

net_poller *net_poller_create(net_loop *loop, net_ready_handler *on_ready);
void net_poller_close(net_poller *poller);

/* Sets the events that are wanted. False without memory. */
bool net_poller_watch(net_poller *poller, net_watch *watch, int fd, uint8_t events);
/* Before the descriptor is closed, or goes to another poller. */
void net_poller_forget(net_poller *poller, net_watch *watch, int fd);

#endif
