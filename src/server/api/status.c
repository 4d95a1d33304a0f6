/* Whether this node serves, and which others do. */
#include "server/api/api.h"
#include "server/http/reply.h"

void api_get_health(http_request *request) {
    const struct shard *shard = shard_of_request(request);
    if (shard->stopping || shard->store_away)
        reply_refuse(request, UNAVAILABLE,
                     shard->stopping ? "the server is stopping" : "the store cannot be reached");
    else
        http_respond(request, 200, "text/plain", "ok\n", 3);
}

static void write_url(void *writer, const char *url) {
    pz_write_string(writer, url);
}

void api_get_nodes(http_request *request) {
    pz_buffer body = {.limit = REPLY_BYTES_MAX};
    pz_writer json;
    pz_writer_init(&json, &body, PZ_JSON);
    pz_write_object(&json);
    pz_put_array(&json, "nodes");
    nodes_visit_live(shard_of_request(request)->server->nodes, write_url, &json);
    pz_write_end(&json);
    pz_write_end(&json);
    reply_with(request, 200, JSON_TYPE, &body);
    pz_buffer_free(&body);
}
