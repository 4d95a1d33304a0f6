#include "server/http/cookie.h"

#include "fair/deal.h"
#include "lib/base/text.h"
#include "server/http/origin.h"

#include <stdio.h>
#include <string.h>

enum {
    NAME_SIZE = 64,
    ADDRESS_BYTES_MAX = 1024,
    LIFE_SECONDS = 400 * 24 * 60 * 60, /* the most that browsers allow; each visit renews it */
};

#define STEM "paizhuo-"
/* Browsers let no page on plain HTTP plant a cookie of such a name. */
#define SECURE_STEM "__Secure-" STEM

bool token_list_add(token_list *list, const char *text, size_t length) {
    if (length != TOKEN_SIZE - 1 || strspn(text, "0123456789abcdef") < length)
        return false;
    for (size_t i = 0; i < list->count; i++)
        if (memcmp(list->tokens[i], text, length) == 0)
            return true;
    if (list->count < COOKIE_TOKENS_MAX)
        memcpy(list->tokens[list->count++], text, length);
    return true;
}

static bool begins_with(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0;
}

/* The page knows this even where a proxy ends the TLS. */
static bool is_secure(const http_request *request) {
    const char *origin = http_header(request, "Origin");
    return origin && begins_with(origin, "https:");
}

/* With its equals sign. */
static void make_name(const http_request *request, const char *path, char name[NAME_SIZE]) {
    const char *origin = http_header(request, "Origin");
    char address[ADDRESS_BYTES_MAX];
    char digest[17];
    (void)snprintf(address, sizeof address, "%s %s", origin ? origin : "", path);
    pz_hex_format(digest, fair_sha256(address, strlen(address)).bytes, sizeof digest / 2);
    (void)snprintf(name, NAME_SIZE, "%s%s=", is_secure(request) ? SECURE_STEM : STEM, digest);
}

/* `at` is the equals sign; a dot follows each token. */
static void read_tokens(const char *at, bool only_first, token_list *list) {
    do {
        size_t length = strcspn(++at, ".;");
        token_list_add(list, at, length);
        at += length;
    } while (*at == '.' && !only_first);
}

bool cookie_read(const http_request *request, const char *path, token_list *list) {
    const char *at = origin_is_own_page(request) ? http_header(request, "Cookie") : NULL;
    char name[NAME_SIZE];
    bool found = false;
    if (path)
        make_name(request, path, name);
    for (; at && *(at += strspn(at, "; ")); at += strcspn(at, ";")) {
        const char *sign = at + strcspn(at, "=;");
        bool wanted =
            path ? begins_with(at, name) : begins_with(at, STEM) || begins_with(at, SECURE_STEM);
        if (wanted && *sign == '=') {
            read_tokens(sign, !path, list);
            found = true;
        }
    }
    return found;
}

bool cookie_path_is_valid(const char *path) {
    size_t length = 0;
    while (path[length] > ' ' && path[length] < 0x7F && path[length] != ';')
        length++;
    return path[0] == '/' && !path[length] && length <= COOKIE_PATH_MAX;
}

void cookie_write(http_request *request, const char *path, const token_list *list) {
    char text[NAME_SIZE + COOKIE_TOKENS_MAX * TOKEN_SIZE + COOKIE_PATH_MAX + 80];
    make_name(request, path, text);
    size_t length = strlen(text);
    for (size_t i = 0; i < list->count; i++)
        length += (size_t)snprintf(text + length, sizeof text - length, "%s.", list->tokens[i]);
    (void)snprintf(text + length, sizeof text - length,
                   "; Path=%s; Max-Age=%d; HttpOnly; SameSite=Strict%s", path, LIFE_SECONDS,
                   is_secure(request) ? "; Secure" : "");
    http_add_header(request, "Set-Cookie", text);
}
