/* Making tables. A new table goes to the store alone: the node and loop that are
 * to run it load it from there, as they would after a restart. */
#include "lib/base/text.h"
#include "server/api/api.h"
#include "server/api/club_limits.h"
#include "server/node/log.h"
#include "server/node/system.h"

enum { CODE_TRIES = 32, OPTIONS_BYTES_MAX = 4096 };

typedef struct new_table_job {
    union {
        struct job job;
        club_job club;
    };
    bool for_club;
    table_order order;
    table_password password;
    char password_text[WORDS_SIZE(PASSWORD_CHARACTERS)];
    net_task hashing;
    bool hashed;
} new_table_job;

static bool read_choices(new_table_job *new_table, const value *body, refusal *why) {
    table_plan *plan = &new_table->order.plan;
    pz_text_copy(plan->name, sizeof plan->name, new_table->job.player.name);
    plan->unlisted = true;
    return order_read(&new_table->order, body, 0, why);
}

static bool read_password(new_table_job *new_table, const value *body, refusal *why) {
    const char *text = "";
    if (!field_text(body, "password", &text, why) || !words_check_password(text, why))
        return false;
    pz_text_copy(new_table->password_text, sizeof new_table->password_text, text);
    return true;
}

static bool read_club(new_table_job *new_table, const value *body, refusal *why) {
    const char *text = NULL;
    if (!field_text(body, "club", &text, why))
        return false;
    new_table->for_club = text != NULL;
    if (!text)
        return true;
    if (!pz_hex_parse(text, new_table->club.club, STORE_ID_SIZE))
        return refuse(why, NOT_FOUND, NO_SUCH_CLUB);
    memcpy(new_table->order.plan.club, new_table->club.club, STORE_ID_SIZE);
    return !new_table->password_text[0] ||
           refuse(why, BAD_ARGUMENT, "a club's table is for its members, and has no password");
}

static uint32_t draw_code(void) {
    uint64_t random;
    system_draw(NULL, &random, sizeof random);
    return TABLE_CODE_MIN + (uint32_t)(random % (TABLE_CODE_MAX - TABLE_CODE_MIN + 1));
}

/* Leaves the table's summary in the job's body. */
static store_status add_under_new_code(struct job *job, struct table *table, store *db) {
    struct saving saving = {0};
    table_set_code(table, draw_code());
    store_status status = STORE_FULL;
    if (saving_prepare_new(&saving, table))
        status = store_add_table(db, table_code(table), saving.write.bytes, &saving.write.listing,
                                 (size_t)job->shard->server->config->max_tables);
    if (status == STORE_OK)
        job_add_json(job, saving.write.listing.summary);
    saving_release(&saving);
    return status;
}

static store_status add_table(struct job *job, store *db) {
    const new_table_job *new_table = (new_table_job *)job;
    table_world world = {.draw = system_draw};
    person owner = job_person(job);
    struct table *table = table_create(&new_table->order, &owner, &new_table->password, &world);
    if (!table)
        return STORE_FULL;
    store_status status = STORE_EXISTS;
    for (int tries = 0; tries < CODE_TRIES && status == STORE_EXISTS; tries++)
        status = add_under_new_code(job, table, db);
    if (status == STORE_OK)
        log_line(LOG_DEBUG, "table %06u: opened for %s", table_code(table),
                 new_table->order.form->id);
    table_free(table);
    return status;
}

/* Without the name, which may be a person's. The table stands even if this fails. */
static void keep_as_usual(const table_order *order, store *db) {
    pz_buffer text = {.limit = OPTIONS_BYTES_MAX};
    pz_writer json;
    pz_writer_init(&json, &text, PZ_JSON);
    pz_write_object(&json);
    pz_put_string(&json, "game", order->form->game->name);
    pz_put_int(&json, "seats", order->plan.seats);
    pz_put_int(&json, "hands", order->plan.hands);
    pz_put_int(&json, "turnSeconds", order->plan.turn_seconds);
    pz_write_key(&json, "rules");
    order->form->game->write_rules(order->rules, &json);
    pz_write_end(&json);
    if (!text.failed &&
        !store_set_usual_options(db, order->plan.club, (store_bytes){text.data, text.length}))
        log_store_failure(store_failure(db));
    pz_buffer_free(&text);
}

/* If the club changes at another node meanwhile, the table finds that out as it is loaded. */
static store_status add_club_table(struct job *job, store *db) {
    new_table_job *new_table = (new_table_job *)job;
    store_status status = club_job_require(&new_table->club, db, STORE_CLUB_MEMBER);
    if (status == STORE_OK)
        status = club_require_room_for_table(&new_table->club, db);
    if (status == STORE_OK)
        status = add_table(job, db);
    if (status == STORE_OK)
        keep_as_usual(&new_table->order, db);
    return status;
}

static void reply_new_table(struct job *job) {
    if (club_job_end_if_refused(job))
        return;
    if (job->status == STORE_OK)
        job_reply(job, ((new_table_job *)job)->order.plan.quick ? 200 : 201);
    else
        job_refuse(job, UNAVAILABLE, "the server has as many tables as it may; try again later");
}

static void finish_hashing(net_task *task) {
    new_table_job *new_table = NET_CONTAINER(task, new_table_job, hashing);
    if (new_table->hashed)
        job_write(&new_table->job, add_table, reply_new_table);
    else
        job_refuse(&new_table->job, UNAVAILABLE, "the server has no memory for the password");
}

static void hash_password(net_task *task) {
    new_table_job *new_table = NET_CONTAINER(task, new_table_job, hashing);
    system_draw(NULL, new_table->password.salt, sizeof new_table->password.salt);
    new_table->hashed = password_make(&new_table->password, new_table->password_text);
    task->run = finish_hashing;
    net_loop_post(new_table->job.shard->loop, task);
}

static void order_table(struct job *job) {
    new_table_job *new_table = (new_table_job *)job;
    new_table->hashing.run = hash_password;
    if (!request_within_rate(job->request, RATE_NEW_TABLES))
        job_end(job);
    else if (!new_table->password_text[0])
        job_write(job, new_table->for_club ? add_club_table : add_table, reply_new_table);
    else if (job->shard->stopping ||
             !workers_submit(job->shard->server->passwords, &new_table->hashing))
        job_refuse(job, UNAVAILABLE, "the server is busy with other passwords; try again shortly");
}

static void read_order(struct job *job) {
    static const char *const keys[] = {ORDER_KEYS, "password", "club", NULL};
    new_table_job *new_table = (new_table_job *)job;
    refusal why;
    value *body = request_body(job->request, keys, &why);
    bool valid = body && read_password(new_table, body, &why) && read_club(new_table, body, &why) &&
                 read_choices(new_table, body, &why);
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
    return store_find_joinable(db, ((new_table_job *)job)->order.form->id, job->player.id,
                               job_add_json, job);
}

static void join_or_order(struct job *job) {
    if (job->status == STORE_OK)
        job_reply_ok(job);
    else
        order_table(job);
}

static bool makes_form(const pz_form *form, const char *key) {
    for (int i = 0; i < PZ_FORM_CHOICES_MAX && form->choices[i].key; i++)
        if (strcmp(form->choices[i].key, key) == 0)
            return true;
    return false;
}

/* Strangers are promised the usual rules of the form that they asked for. */
static bool check_quick_rules(const pz_form *form, const value *rules, refusal *why) {
    for (size_t i = 0; value_is(rules, VALUE_OBJECT) && i < rules->count; i++)
        if (!makes_form(form, rules->items[i].key))
            return refuse(why, BAD_ARGUMENT,
                          "quick start takes only the options that make a form, and not %s",
                          rules->items[i].key);
    return true;
}

static void read_quick_order(struct job *job) {
    static const char *const keys[] = {"game", "seats", "rules", "alone", NULL};
    new_table_job *new_table = (new_table_job *)job;
    table_plan *plan = &new_table->order.plan;
    bool alone = false;
    refusal why;
    value *body = request_body(job->request, keys, &why);
    bool valid = body && read_choices(new_table, body, &why) &&
                 check_quick_rules(new_table->order.form, value_get(body, "rules"), &why) &&
                 field_flag(body, "alone", &alone, &why);
    value_free(body);
    plan->quick = true;
    plan->unlisted = alone;
    if (!valid)
        job_refuse(job, why.code, why.reason.message);
    else if (alone)
        order_table(job);
    else
        job_read(job, find_joinable, join_or_order);
}

void api_quick_start(http_request *request) {
    struct job *job = job_create_for_player(request, sizeof(new_table_job));
    if (job)
        job_read(job, NULL, read_quick_order);
}
