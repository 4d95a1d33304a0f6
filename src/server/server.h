/* The server: its start, its upkeep and its stop. All of these are for the main thread. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "server/config/config.h"

struct server;

enum { SERVER_UPKEEP_MS = 500 };

/* Serves from when it returns. `config` must outlive it. */
struct server *server_start(const struct config *config, const listen_address *address,
                            pz_error *error);
int server_port(const struct server *server);
/* To be called every SERVER_UPKEEP_MS. */
void server_upkeep(struct server *server);
void server_reload_tls(struct server *server);
/* Tells clients to reconnect, finishes the writes under way, and frees everything. */
void server_stop(struct server *server);

#endif
