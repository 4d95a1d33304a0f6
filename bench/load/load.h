/* The load generator: tables of three members, each with a connection of its own, on one thread.
 *
 *   main.c     flags, the run, the report
 *   table.c    when each table's moves are due, and what is measured
 *   link.c     a member's socket: HTTP requests, then a WebSocket
 *   game.c     what a member says to paizhuo
 *   relay.c    what a member says to the peers that it is compared with
 */
#ifndef BENCH_LOAD_H
#define BENCH_LOAD_H

#include "lib/base/buffer.h"
#include "lib/base/error.h"
#include "lib/base/rng.h"
#include "net/websocket_frame.h"

#include <netinet/in.h>

enum { SEATS = 3, MAX_NODES = 16 };

typedef struct load load;
typedef struct load_table load_table;
typedef struct member member;

typedef struct endpoint {
    struct sockaddr_in address;
    bool tls;
    char path[160]; /* with the query, if any */
} endpoint;

typedef void answer_handler(member *self, int status, const char *body);

struct member {
    load_table *table;
    endpoint at;
    int fd; /* -1 while it has no connection */
    struct ssl_st *tls;
    pz_buffer input;
    answer_handler *on_answer; /* of the HTTP request under way */
    bool is_websocket;

    /* game.c */
    char token[96];
    bool asked_to_sit, asked_ready;
    int64_t turn, acted_turn; /* `turn` is -1 without a prompt */
    int64_t seq;              /* of the last view; -1 on a new connection */
    char move[32];            /* chosen from the prompt */
    /* relay.c */
    bool joined;
    uint64_t events;
};

struct load_table {
    load *run;
    member members[SEATS];
    char code[32]; /* empty until it is made */
    bool playing;
    member *mover;          /* whose move awaits its answer */
    uint64_t moves_sent;    /* relay.c */
    uint64_t owed;          /* moves that are due and not answered */
    uint64_t oldest_due_ns; /* of those */
};

/* What differs between the servers. Members call the table_* functions as they get on. */
typedef struct dialect {
    const char *name;
    void (*begin)(member *self); /* connects; also after a drop */
    void (*opened)(member *self);
    void (*received)(member *self, char *message, size_t length); /* terminated; not const */
    member *(*move)(load_table *table); /* sends a move, if any member can make one now */
} dialect;

extern const dialect PAIZHUO, SIGNALR_RELAY, COLYSEUS_RELAY;

/* Buckets are 1/64 of a power of two wide. */
enum { LATENCY_STEPS = 64, LATENCY_BUCKETS = 40 * LATENCY_STEPS };

typedef struct tally {
    uint64_t moves, hands, refusals, gaps, drops, redirects, bytes;
    uint32_t latencies[LATENCY_BUCKETS];
} tally;

struct load {
    const dialect *speech;
    endpoint nodes[MAX_NODES];
    size_t node_count;
    struct sockaddr_in source; /* of no family, to let the kernel choose */
    int64_t rate, hands;       /* a rate of 0 is flat out */
    int epoll;
    pz_rng rng;
    load_table *tables;
    size_t table_count, tables_begun, tables_playing;
    bool moving;
    uint64_t start_ns, moves_due;
    tally counts;
};

uint64_t now_ns(void);
_Noreturn void give_up(const char *format, ...) PZ_PRINTF(1, 2);

/* table.c */
void table_begin(load *run, size_t index);
void table_invite_guests(load_table *table); /* once the first member has made it */
void table_can_move(load_table *table);
void table_answered(load_table *table);
void table_lost_move(member *self); /* refused, or its connection has gone */
void tables_start_moving(load *run);
/* Makes the moves that have fallen due, and returns when the next does. */
uint64_t tables_keep_pace(load *run);
void tables_repair(load *run); /* reconnects, and retries refused moves */
void tables_reconnect_one(load *run);
double tally_latency_ms(const tally *counts, double share);

/* link.c. Whatever fails drops the connection, which tables_repair makes again. */
bool endpoint_parse(const char *url, endpoint *parsed); /* loopback only */
void link_post(member *self, const char *path, const char *body, answer_handler *on_answer);
void link_upgrade(member *self, const char *path);
void link_send(member *self, ws_opcode opcode, const char *bytes, size_t length);
void link_send_text(member *self, const char *format, ...) PZ_PRINTF(2, 3);
void link_read(member *self);
void link_close(member *self);

/* Copies the string that follows the first `"key":`, and says whether there was one. Servers'
 * messages are searched and not parsed, since the generator shares the machine with them. */
bool find_string(const char *json, const char *key, char *text, size_t size);

#endif
