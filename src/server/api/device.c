/* Keeps a browser's tokens for it. The store is not asked, so a server that was started on the
 * wrong data loses none. */
#include "server/api/api.h"
#include "server/http/cookie.h"
#include "server/http/origin.h"
#include "server/http/reply.h"
#include "server/http/request.h"

static bool read_tokens(const value *tokens, token_list *list, refusal *why) {
    bool valid = value_is(tokens, VALUE_ARRAY);
    for (size_t i = 0; valid && i < tokens->count; i++)
        valid = value_is(&tokens->items[i], VALUE_STRING) &&
                token_list_add(list, tokens->items[i].string, tokens->items[i].count);
    return valid || refuse(why, BAD_ARGUMENT, "keep must be a list of tokens");
}

static void drop_token(token_list *list, const char *token) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++)
        if (strcmp(list->tokens[i], token) != 0)
            memmove(list->tokens[kept++], list->tokens[i], TOKEN_SIZE);
    list->count = kept;
}

static void reply_tokens(http_request *request, const token_list *list, bool found) {
    pz_buffer body = {.limit = REPLY_BYTES_MAX};
    pz_writer json;
    pz_writer_init(&json, &body, PZ_JSON);
    pz_write_object(&json);
    pz_put_bool(&json, "found", found);
    pz_put_array(&json, "tokens");
    for (size_t i = 0; i < list->count; i++)
        pz_write_string(&json, list->tokens[i]);
    pz_write_end(&json);
    pz_write_end(&json);
    reply_with(request, 200, JSON_TYPE, &body);
    pz_buffer_free(&body);
}

/* What the page gives goes before what the cookie has, and nothing goes but by `drop`. */
static bool exchange(http_request *request, const value *body, refusal *why) {
    const value *keep = value_get(body, "keep");
    bool writes = keep && keep->type != VALUE_NULL;
    const char *path = "/";
    const char *drop = "";
    token_list list = {0};
    if (!field_text(body, "path", &path, why) || !field_text(body, "drop", &drop, why) ||
        (writes && !read_tokens(keep, &list, why)))
        return false;
    if (!cookie_path_is_valid(path))
        return refuse(why, BAD_ARGUMENT, "path must be the page's own, such as /cards/");
    bool found = cookie_read(request, path, &list);
    drop_token(&list, drop);
    if (writes || found)
        cookie_write(request, path, &list);
    reply_tokens(request, &list, found);
    return true;
}

void api_keep_tokens(http_request *request) {
    static const char *const keys[] = {"path", "keep", "drop", NULL};
    if (!http_header(request, "Origin") || !origin_is_own_page(request)) {
        reply_refuse(request, FORBIDDEN, "the cookie is for this server's own page alone");
        return;
    }
    refusal why;
    value *body = request_body(request, keys, &why);
    if (!body || !exchange(request, body, &why))
        reply_refusal(request, &why);
    value_free(body);
}
