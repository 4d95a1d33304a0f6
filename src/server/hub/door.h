/* The way into the hub: to the table's node and loop, past the token and the table's own door. */
#ifndef SERVER_HUB_DOOR_H
#define SERVER_HUB_DOOR_H

#include "net/http.h"

void hub_door_negotiate(http_request *request);
void hub_door_transport(http_request *request);

#endif
