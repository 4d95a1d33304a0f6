/* Every HTTP route. docs/api.md describes them. */
#ifndef SERVER_ROUTES_H
#define SERVER_ROUTES_H

#include "net/http.h"

/* Where each request begins. */
void routes_dispatch(http_request *request);

#endif
