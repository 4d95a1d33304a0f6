/* The server's settings: defaults, then an INI file, then variables, then flags. */
#ifndef SERVER_CONFIG_CONFIG_H
#define SERVER_CONFIG_CONFIG_H

#include "lib/base/error.h"

#include <stdio.h>

enum { CONFIG_TEXT_MAX = 1024 };

struct config {
    char listen[CONFIG_TEXT_MAX], data[CONFIG_TEXT_MAX];
    char origins[CONFIG_TEXT_MAX], trusted_proxies[CONFIG_TEXT_MAX];
    char url[CONFIG_TEXT_MAX];
    int invited_only, threads;
    char tls_certificate[CONFIG_TEXT_MAX], tls_key[CONFIG_TEXT_MAX];
    int log_level, log_as_json;
    char metrics_token[CONFIG_TEXT_MAX];
    char store_url[CONFIG_TEXT_MAX], node_url[CONFIG_TEXT_MAX];
    int keep_days;
    int pace_ms, idle_seconds, reconnect_seconds;
    int bot_threads;
    int rate_limits, max_connections, max_connections_per_address, max_tables, max_watchers;
};

typedef struct listen_address {
    char host[256];
    int port;
} listen_address;

void config_set_defaults(struct config *config);
/* A key is `section.name`. */
bool config_set(struct config *config, const char *key, const char *text, pz_error *error);
bool config_read_variables(struct config *config, pz_error *error);
/* In file.c. An error names the line. */
bool config_read_file(struct config *config, const char *path, pz_error *error);
/* Checks what depends on more than one setting. */
bool config_check(const struct config *config, pz_error *error);

bool config_parse_listen(const char *text, listen_address *address, pz_error *error);

/* An INI file that explains every setting, with its default commented out. */
void config_print_template(FILE *out);

#endif
