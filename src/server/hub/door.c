#include "server/hub/door.h"

#include "server/http/job.h"
#include "server/hub/client.h"
#include "server/hub/placement.h"

#include <ctype.h>

enum { URL_BYTES_MAX = 4096 };

typedef struct entry_job {
    struct job job;
    uint32_t code; /* 0 if the request names none that could exist */
    bool negotiates;
    table_ticket ticket;
    char node_url[STORE_URL_MAX];
} entry_job;

static uint32_t code_of(const http_request *request) {
    return parse_table_code(http_query(request, "table"));
}

static void turn_away(entry_job *entry, const refusal *why) {
    struct job *job = &entry->job;
    metric_add(&job->shard->metrics.refusals[why->code], 1);
    if (entry->negotiates)
        hub_refuse_negotiation(job->request, refusal_format(why).text);
    else
        hub_refuse_websocket(job->shard->hub, job->request, refusal_format(why).text);
    job_end(job);
}

static void pass_on_parameter(pz_buffer *url, const http_request *request, const char *name) {
    const char *text = http_query(request, name);
    if (!text)
        return;
    pz_buffer_printf(url, "&%s=", name);
    for (const unsigned char *at = (const unsigned char *)text; *at; at++)
        pz_buffer_printf(url, isalnum(*at) ? "%c" : "%%%02X", *at);
}

static void redirect(entry_job *entry) {
    http_request *request = entry->job.request;
    pz_buffer url = {.limit = URL_BYTES_MAX};
    size_t length = strlen(entry->node_url);
    while (length > 0 && entry->node_url[length - 1] == '/')
        length--;
    pz_buffer_printf(&url, "%.*s/hub?table=%06u", (int)length, entry->node_url, entry->code);
    pass_on_parameter(&url, request, "password");
    pass_on_parameter(&url, request, "invite");
    if (pz_buffer_text(&url))
        hub_redirect_negotiation(request, url.data, request_token(request));
    else
        reply_refuse(request, BAD_ARGUMENT, "the password or invite key is too long");
    pz_buffer_free(&url);
    job_end(&entry->job);
}

/* With no wrong guesses left, a right one is refused too: otherwise guessing would still work. */
static bool may_guess(const entry_job *entry, refusal *why) {
    return address_rates_left(entry->job.shard->server->rates, RATE_WRONG_GUESSES,
                              entry->job.request) ||
           refuse(why, RATE_LIMITED, "too many wrong codes or passwords; try again shortly");
}

static table_ticket earn_ticket(const http_request *request, const struct table *table) {
    const char *invite = http_query(request, "invite");
    const char *password = http_query(request, "password");
    bool earned = (invite && table_invite_fits(table, invite)) ||
                  (password && password_fits(table_password_now(table), password));
    return earned ? table_ticket_now(table) : 0;
}

static bool may_enter(entry_job *entry, const struct table *table, const person *who,
                      refusal *why) {
    const http_request *request = entry->job.request;
    const struct server *server = entry->job.shard->server;
    if (table && table_knows(table, who))
        return true;
    if (!may_guess(entry, why))
        return false;

    if (entry->job.status == STORE_NOT_FOUND)
        refusal_set(why, NOT_FOUND, "no table has that code");
    else if (!table)
        refusal_set(why, UNAVAILABLE, "the table is not running just now; try again shortly");
    else if (table_admits(table, who, entry->ticket = earn_ticket(request, table), why))
        return table_has_room_for(table, &server->table_settings, who, why);
    if (why->code == NOT_FOUND || why->code == WRONG_PASSWORD)
        address_rates_take(server->rates, RATE_WRONG_GUESSES, request);
    return false;
}

static void let_in(entry_job *entry, const person *who) {
    struct job *job = &entry->job;
    struct client *client =
        client_create(job->shard, entry->code, who, entry->ticket, &job->token_hash);
    if (!client)
        reply_refuse(job->request, UNAVAILABLE, "the server has no memory for a connection");
    else if (entry->negotiates)
        hub_negotiate(job->shard->hub, job->request, client);
    else
        hub_accept_websocket(job->shard->hub, job->request, client);
    job_end(job);
}

static void decide(struct job *job) {
    entry_job *entry = (entry_job *)job;
    struct runner *runner = shard_find_runner(job->shard, entry->code);
    person who = job_person(job);
    refusal why;
    bool elsewhere = job->status == STORE_ELSEWHERE && may_guess(entry, &why);
    if (elsewhere && entry->negotiates) {
        redirect(entry);
    } else if (elsewhere) {
        refusal_set(&why, WRONG_NODE, "this table is at %s", entry->node_url);
        turn_away(entry, &why);
    } else if (may_enter(entry, runner ? runner_table(runner) : NULL, &who, &why)) {
        let_in(entry, &who);
    } else {
        turn_away(entry, &why);
    }
}

static bool deliver(void *server, const store_table *table) {
    return placement_deliver(server, table);
}

static store_status load_table(struct job *job, store *db) {
    entry_job *entry = (entry_job *)job;
    return store_load_table(db, entry->code, deliver, job->shard->server, entry->node_url);
}

static void begin_entry(http_request *request, bool negotiates) {
    entry_job *entry = job_create_for_player(request, sizeof *entry);
    if (!entry)
        return;
    entry->code = code_of(request);
    entry->negotiates = negotiates;
    /* Loading may take the table over, and must not overtake the lease's news or a commit. */
    if (shard_find_runner(entry->job.shard, entry->code))
        job_read(&entry->job, NULL, decide);
    else
        job_write(&entry->job, load_table, decide);
}

static void negotiate_here(http_request *request) {
    begin_entry(request, true);
}

static void transport_here(http_request *request) {
    if (!http_query(request, "id") && http_is_websocket(request)) {
        if (request_within_rate(request, RATE_REQUESTS))
            begin_entry(request, false);
        return;
    }
    hub *here = shard_of_request(request)->hub;
    const struct client *client = hub_find_user(here, request);
    const char *token = request_token(request);
    fair_hash token_hash = hash_token(token ? token : "");
    if (client && !client_has_token(client, &token_hash))
        reply_refuse(request, UNAUTHORIZED, "send the token that this connection was opened with");
    else
        hub_serve(here, request);
}

static void go_to_table(http_request *request, http_handler *handler) {
    const struct server *server = shard_of_request(request)->server;
    http_move(request, shard_of_code(server, code_of(request))->loop, handler);
}

void hub_door_negotiate(http_request *request) {
    go_to_table(request, negotiate_here);
}

void hub_door_transport(http_request *request) {
    go_to_table(request, transport_here);
}
