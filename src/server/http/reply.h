/* Answering an HTTP request. */
#ifndef SERVER_HTTP_REPLY_H
#define SERVER_HTTP_REPLY_H

#include "server/node/shard.h"

enum { REPLY_BYTES_MAX = HTTP_MAX_BACKLOG_BYTES };

#define JSON_TYPE "application/json; charset=utf-8"

void reply_with(http_request *request, int status, const char *content_type, const pz_buffer *body);
void reply_refusal(http_request *request, const refusal *why);
void reply_refuse(http_request *request, refusal_code code, const char *message);

#endif
