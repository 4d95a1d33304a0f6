/* The cookie in which a browser keeps its players' tokens, since script storage may be cleared.
 *
 * It is no way to call the API. It gives the tokens back to the server's own page, and lets that
 * page open an event stream, on which it can put no header. For any other request it is not there.
 */
#ifndef SERVER_HTTP_COOKIE_H
#define SERVER_HTTP_COOKIE_H

#include "net/http.h"

enum {
    TOKEN_BYTES = 32,
    TOKEN_SIZE = 2 * TOKEN_BYTES + 1,
    COOKIE_TOKENS_MAX = 16,
    COOKIE_PATH_MAX = 512
};

/* Starts zeroed. */
typedef struct token_list {
    char tokens[COOKIE_TOKENS_MAX][TOKEN_SIZE];
    size_t count;
} token_list;

/* Passes over a token that is there already or has no room. False if the text is no token. */
bool token_list_add(token_list *list, const char *text, size_t length);

/* Servers on one host get one another's cookies, so each has a name made from its page's origin
 * and `path`. Reading adds to the list, and is false if no cookie came. With a NULL `path` it adds
 * the first token of every server's. */
bool cookie_read(const http_request *request, const char *path, token_list *list);
/* The page says what its path is, since only it and a proxy know the prefix. */
bool cookie_path_is_valid(const char *path);
/* For a request from the server's own page, and a valid path. */
void cookie_write(http_request *request, const char *path, const token_list *list);

#endif
