/* Reading what an HTTP request carries. */
#ifndef SERVER_HTTP_REQUEST_H
#define SERVER_HTTP_REQUEST_H

#include "server/node/shard.h"
#include "table/fields.h"

#define WEBSOCKET_PROTOCOL "paizhuo"

/* The bearer token, or NULL. */
const char *request_token(const http_request *request);
/* The token in a WebSocket's subprotocols, "paizhuo, paizhuo.token.TOKEN", or NULL. */
const char *request_websocket_token(const http_request *request);
/* What follows `prefix` in the path, up to the next slash. False if it does not fit `size`. */
bool request_path_part(const http_request *request, const char *prefix, char *part, size_t size);
/* Six digits; 0 for anything else, NULL included. */
uint32_t parse_table_code(const char *text);

/* Each of these has refused the request when it fails. */
bool request_within_rate(http_request *request, rate_kind kind);
bool request_cursor(http_request *request, int64_t *cursor);
bool request_id(http_request *request, const char *prefix, uint8_t id[STORE_ID_SIZE]);

/* An object with no keys but `keys`, which end with NULL. The caller frees it. */
value *request_body(const http_request *request, const char *const *keys, refusal *why);

#endif
