/* The web client's files, compiled into the program by scripts/embed-web.mjs. */
#ifndef SERVER_API_ASSETS_H
#define SERVER_API_ASSETS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct asset {
    const char *name; /* such as "index.html", with no slash */
    const char *content_type;
    const char *etag; /* the whole header value, W/"...": weak, so it holds for both encodings */
    const unsigned char *bytes;
    const unsigned char *gzip; /* NULL where it would be no smaller */
    size_t size, gzip_size;
    bool immutable; /* the name has a hash of the contents in it */
} asset;

/* Ends with a NULL name. */
extern const asset assets[];

#endif
