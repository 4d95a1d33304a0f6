#include "net/poller.h"

#include <stdlib.h>
#include <sys/epoll.h>
#include <unistd.h>

enum { EVENTS_PER_TURN = 256 };

struct net_poller {
    uv_poll_t poll;
    int epoll;
    net_ready_handler *on_ready;
};

static void on_set_ready(uv_poll_t *poll, int status, int events) {
    (void)status, (void)events;
    const net_poller *poller = poll->data;
    struct epoll_event ready[EVENTS_PER_TURN];
    int count = epoll_wait(poller->epoll, ready, EVENTS_PER_TURN, 0);
    for (int i = 0; i < count; i++)
        poller->on_ready(ready[i].data.ptr, (ready[i].events & EPOLLIN ? UV_READABLE : 0) |
                                                (ready[i].events & EPOLLOUT ? UV_WRITABLE : 0));
}

net_poller *net_poller_create(net_loop *loop, net_ready_handler *on_ready) {
    net_poller *poller = malloc(sizeof *poller);
    int epoll = epoll_create1(EPOLL_CLOEXEC);
    if (!poller || epoll < 0 || uv_poll_init(net_loop_uv(loop), &poller->poll, epoll) != 0) {
        free(poller);
        if (epoll >= 0)
            close(epoll);
        return NULL;
    }
    poller->poll.data = poller;
    poller->epoll = epoll;
    poller->on_ready = on_ready;
    uv_poll_start(&poller->poll, UV_READABLE, on_set_ready);
    return poller;
}

static void free_data(uv_handle_t *handle) {
    free(handle->data);
}

void net_poller_close(net_poller *poller) {
    uv_close((uv_handle_t *)&poller->poll, free_data);
    close(poller->epoll);
}

bool net_poller_watch(net_poller *poller, net_watch *watch, int fd, uint8_t events) {
    if (watch->is_added && watch->events == events)
        return true;
    struct epoll_event wanted = {.events = (events & UV_READABLE ? EPOLLIN : 0U) |
                                           (events & UV_WRITABLE ? EPOLLOUT : 0U),
                                 .data.ptr = watch};
    if (epoll_ctl(poller->epoll, watch->is_added ? EPOLL_CTL_MOD : EPOLL_CTL_ADD, fd, &wanted) != 0)
        return false;
    *watch = (net_watch){.is_added = true, .events = events};
    return true;
}

void net_poller_forget(net_poller *poller, net_watch *watch, int fd) {
    if (watch->is_added)
        (void)epoll_ctl(poller->epoll, EPOLL_CTL_DEL, fd, NULL);
    *watch = (net_watch){0};
}
