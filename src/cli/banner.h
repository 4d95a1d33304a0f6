/* What `serve` prints for people: the address to open, and one to share. */
#ifndef CLI_BANNER_H
#define CLI_BANNER_H

#include "server/config/config.h"

/* With `lan`, also this machine's addresses on its networks, the first as a QR code too. */
void banner_print(const listen_address *address, bool tls, bool lan);

/* The first of those addresses, which is the likeliest to be reached. False if there is none. */
bool banner_find_shared_host(char *host, size_t size);

#endif
