/* Which sites' pages may use this server. */
#ifndef SERVER_HTTP_ORIGIN_H
#define SERVER_HTTP_ORIGIN_H

#include "net/http.h"

/* Browsers name the page behind a request; other clients send no Origin, and need none. Has refused
 * the request when it fails. */
bool origin_admit(http_request *request);
/* Whether a browser says that a page of this very host and port made the request. */
bool origin_is_own_page(const http_request *request);
void origin_answer_preflight(http_request *request, const char *methods);

#endif
