/* Making tables and finding them. A new table goes to the store alone: the node and loop that are
 * to run it load it from there, as they would after a restart. */
#include "lib/base/text.h"
#include "lib/games/list.h"
#include "server/api/api.h"
#include "server/http/job.h"
#include "server/node/log.h"
#include "server/node/system.h"

enum { LOBBY_PAGE = 50, CODE_TRIES = 32 };

typedef struct new_table_job {
    struct job job;
    const pz_game_type *game;
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    table_plan plan;
    char password[WORDS_SIZE(PASSWORD_CHARACTERS)];
} new_table_job;

/* Reads `game`, and sets everything else to that game's defaults. */
static bool read_game(new_table_job *order, const value *body, refusal *why) {
    const char *name = "";
    pz_error error;
    if (!field_text(body, "game", &name, why))
        return false;
    const pz_game_type *game = pz_games_find(name, &error);
    if (!game || !rules_read(game, NULL, order->rules, &error))
        return refuse(why, BAD_ARGUMENT, "%s", error.message);
    order->game = game;
    order->plan = (table_plan){.seats = game->default_seats,
                               .hands = game->default_hands,
                               .turn_seconds = game->default_turn_seconds};
    pz_text_copy(order->plan.name, sizeof order->plan.name, order->job.player.name);
    return true;
}

static bool read_choices(new_table_job *order, const value *body, refusal *why) {
    const pz_game_type *game = order->game;
    table_plan *plan = &order->plan;
    const char *name = plan->name;
    const char *password = "";
    if (!field_text(body, "name", &name, why) ||
        !words_clean("name", name, NAME_CHARACTERS, plan->name, why) ||
        !field_int(body, "seats", game->min_seats, game->max_seats, &plan->seats, why) ||
        !field_int(body, "hands", 1, PZ_HANDS_MAX, &plan->hands, why) ||
        !field_int(body, "turnSeconds", TURN_SECONDS_MIN, TURN_SECONDS_MAX, &plan->turn_seconds,
                   why) ||
        !field_flag(body, "private", &plan->unlisted, why) ||
        !field_text(body, "password", &password, why) || !words_check_password(password, why))
        return false;
    pz_text_copy(order->password, sizeof order->password, password);
    const value *rules = value_get(body, "rules");
    pz_error error;
    return rules_read(game, value_is(rules, VALUE_NULL) ? NULL : rules, order->rules, &error) ||
           refuse(why, BAD_ARGUMENT, "%s", error.message);
}

static uint32_t draw_code(void) {
    uint64_t random;
    system_draw(NULL, &random, sizeof random);
    return TABLE_CODE_MIN + (uint32_t)(random % (TABLE_CODE_MAX - TABLE_CODE_MIN + 1));
}

/* Leaves the table's summary in the job's body. */
static store_status add_under_new_code(struct job *job, struct table *table, store *db) {
    pz_buffer snapshot = {0};
    store_listing listing;
    table->code = draw_code();
    pz_buffer_clear(&job->body);
    store_status status = STORE_FULL;
    if (runner_describe(table, &snapshot, &job->body, &listing))
        status = store_add_table(db, table->code, (store_bytes){snapshot.data, snapshot.length},
                                 &listing, (size_t)job->shard->server->config->max_tables);
    pz_buffer_free(&snapshot);
    return status;
}

static store_status add_table(struct job *job, store *db) {
    new_table_job *order = (new_table_job *)job;
    table_world world = {.draw = system_draw};
    person host = {0};
    memcpy(host.id, job->player.id, sizeof host.id);
    struct table *table = table_create(order->game, order->rules, &order->plan, &host, &world);
    if (!table)
        return STORE_FULL;
    refusal why;
    table_set_password(table, &world, &host, order->password, &why);
    store_status status = STORE_EXISTS;
    for (int tries = 0; tries < CODE_TRIES && status == STORE_EXISTS; tries++)
        status = add_under_new_code(job, table, db);
    if (status == STORE_OK)
        log_line(LOG_DEBUG, "table %06u: opened for %s", table->code, table->game->name);
    table_free(table);
    return status;
}

static void reply_new_table(struct job *job) {
    if (job->status == STORE_OK)
        job_reply(job, ((new_table_job *)job)->plan.quick ? 200 : 201);
    else
        job_refuse(job, UNAVAILABLE, "the server has as many tables as it may; try again later");
}

static void order_table(struct job *job) {
    if (request_within_rate(job->request, RATE_NEW_TABLES))
        job_write(job, add_table, reply_new_table);
    else
        job_end(job);
}

static void read_order(struct job *job) {
    static const char *const keys[] = {"game",    "name",     "seats", "hands", "turnSeconds",
                                       "private", "password", "rules", NULL};
    new_table_job *order = (new_table_job *)job;
    refusal why;
    value *body = request_body(job->request, keys, &why);
    bool valid = body && read_game(order, body, &why) && read_choices(order, body, &why);
    value_free(body);
    if (valid)
        order_table(job);
    else
        job_refuse(job, why.code, why.reason.message);
}

void api_add_table(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof(new_table_job));
    if (job)
        job_read(job, NULL, read_order);
}

static store_status find_joinable(struct job *job, store *db) {
    return store_find_joinable(db, ((new_table_job *)job)->game->name, job_add_json, job);
}

static void join_or_order(struct job *job) {
    if (job->status == STORE_OK)
        job_reply_ok(job);
    else
        order_table(job);
}

static void read_quick_order(struct job *job) {
    static const char *const keys[] = {"game", "alone", NULL};
    new_table_job *order = (new_table_job *)job;
    refusal why;
    value *body = request_body(job->request, keys, &why);
    bool valid = body && read_game(order, body, &why) &&
                 field_flag(body, "alone", &order->plan.unlisted, &why);
    value_free(body);
    order->plan.quick = true;
    if (!valid)
        job_refuse(job, why.code, why.reason.message);
    else if (order->plan.unlisted)
        order_table(job);
    else
        job_read(job, find_joinable, join_or_order);
}

void api_quick_start(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof(new_table_job));
    if (job)
        job_read(job, NULL, read_quick_order);
}

typedef struct lookup_job {
    struct job job;
    int64_t key; /* a cursor or a code */
} lookup_job;

static store_status list_tables(struct job *job, store *db) {
    int64_t next = 0;
    pz_write_object(&job->json);
    pz_put_array(&job->json, "tables");
    store_status status =
        store_list_tables(db, ((lookup_job *)job)->key, LOBBY_PAGE, job_add_json, job, &next);
    job_end_page(job, next);
    return status;
}

void api_list_tables(http_request *request) {
    int64_t cursor;
    lookup_job *lookup =
        request_cursor(request, &cursor) ? job_create(request, sizeof *lookup) : NULL;
    if (!lookup)
        return;
    lookup->key = cursor;
    job_read(&lookup->job, list_tables, job_reply_ok);
}

static store_status find_table(struct job *job, store *db) {
    return store_find_table(db, (uint32_t)((lookup_job *)job)->key, job_add_json, job);
}

/* With no wrong guesses left, a right one is refused too: otherwise guessing would still work. */
static void reply_table(struct job *job) {
    address_rates *rates = job->shard->server->rates;
    if (job->status == STORE_OK && address_rates_left(rates, RATE_WRONG_GUESSES, job->request))
        job_reply_ok(job);
    else if (request_within_rate(job->request, RATE_WRONG_GUESSES))
        job_refuse(job, NOT_FOUND, "no table has that code");
    else
        job_end(job);
}

void api_get_table(http_request *request) {
    char code[8];
    bool fits = request_path_part(request, "/api/tables/", code, sizeof code);
    lookup_job *lookup = job_create(request, sizeof *lookup);
    if (!lookup)
        return;
    lookup->key = fits ? parse_table_code(code) : 0;
    job_read(&lookup->job, find_table, reply_table);
}
