#include "store/queries/forgetting.h"

#include "lib/base/text.h"
#include "store/backend/clock.h"
#include "store/queries/clubs.h"
#include "store/queries/notices.h"
#include "store/queries/readers.h"

#include <stdio.h>

enum {
    HANDS_AT_ONCE = 32,
    /* Hands are not numbered in the order of their commits, so a later pass goes back this far. */
    HANDS_SEEN_AGAIN = 1000,
    STEP_BYTES_MAX = 32 << 20,
};

/* Before each pass but the first. A node hears a notice within a second, unless it is in trouble.
 */
static const int64_t pauses_ms[] = {1500, 10000, 45000};

typedef struct erasure {
    const uint8_t *player;
    int64_t pass, after_hand;

    char mention[64]; /* what comes before the name */
    size_t hands_read;
    size_t edit_count;
    struct {
        int64_t hand;
        size_t summary_length, record_length;
    } edits[HANDS_AT_ONCE];
    pz_buffer edited; /* the summary and the record of each edit */
} erasure;

static store_status forget(store *db, void *context) {
    const uint8_t *id = ((const erasure *)context)->player;
    store_status status = store_find(db, "DELETE FROM players WHERE id = $1 RETURNING id",
                                     SQL_WITH(sql_id(id)), "", NULL, NULL);
    if (status != STORE_OK)
        return status;
    return store_outcome(
        store_run(db, "DELETE FROM stats WHERE player = $1", SQL_WITH(sql_id(id))) &&
        store_run(db,
                  "INSERT INTO erasures (player, due_at_ms, pass, after_hand, again_after_hand)"
                  " VALUES ($1, 0, 0, 0, coalesce((SELECT hand FROM hand_players WHERE player = $1"
                  "   ORDER BY hand DESC LIMIT 1 OFFSET $2), 0))",
                  SQL_WITH(sql_id(id), sql_integer(HANDS_SEEN_AGAIN))) &&
        store_add_notice(db, STORE_NOTICE_FORGOTTEN, id) && store_leave_all_clubs(db, id));
}

store_status store_forget_player(store *db, const uint8_t id[STORE_ID_SIZE]) {
    return store_transact(db, forget, &(erasure){.player = id});
}

store_status store_find_erasure(store *db, uint8_t id[STORE_ID_SIZE]) {
    return store_find(db,
                      "SELECT player FROM erasures WHERE due_at_ms <= $1 AND length(player) = 16"
                      " ORDER BY due_at_ms LIMIT 1",
                      SQL_WITH(sql_integer(store_date_ms())), "b", store_read_id, id);
}

/* Summaries and records name a person as {"id":"...","name":"...", and since a quote within a
 * string is escaped, nothing else can look like that. Returns the length of what it appends. */
static size_t append_without_name(erasure *step, store_bytes json) {
    size_t mention_length = strlen(step->mention);
    size_t from = 0;
    while (from + mention_length <= json.length &&
           (json.data[from] != '{' || memcmp(json.data + from, step->mention, mention_length) != 0))
        from++;
    from = from + mention_length <= json.length ? from + mention_length : json.length;
    size_t to = from;
    while (to < json.length && json.data[to] != '"')
        to += json.data[to] == '\\' && to + 1 < json.length ? 2 : 1;
    pz_buffer_append(&step->edited, json.data, from);
    pz_buffer_append(&step->edited, json.data + to, json.length - to);
    return json.length - (to - from);
}

static void edit_hand(void *context, const sql_value *columns) {
    erasure *step = context;
    size_t start = step->edited.length;
    size_t summary_length = append_without_name(step, columns[1].bytes);
    size_t record_length = append_without_name(step, columns[2].bytes);
    step->hands_read++;
    step->after_hand = columns[0].integer;
    if (summary_length == columns[1].bytes.length && record_length == columns[2].bytes.length) {
        step->edited.length = start;
        return;
    }
    step->edits[step->edit_count].hand = columns[0].integer;
    step->edits[step->edit_count].summary_length = summary_length;
    step->edits[step->edit_count++].record_length = record_length;
}

static bool write_edits(store *db, const erasure *step) {
    bool ok = !step->edited.failed || store_fail(db, "out of memory");
    const char *at = step->edited.data;
    for (size_t i = 0; ok && i < step->edit_count; i++) {
        sql_value summary = sql_blob(at, step->edits[i].summary_length);
        sql_value record = sql_blob(at + summary.bytes.length, step->edits[i].record_length);
        at += summary.bytes.length + record.bytes.length;
        ok = store_run(db, "UPDATE hands SET summary = $2, record = $3 WHERE number = $1",
                       SQL_WITH(sql_integer(step->edits[i].hand), summary, record));
    }
    return ok;
}

static bool write_progress(store *db, const erasure *step) {
    sql_value player = sql_id(step->player);
    if (step->hands_read == HANDS_AT_ONCE)
        return store_run(db, "UPDATE erasures SET after_hand = $2 WHERE player = $1",
                         SQL_WITH(player, sql_integer(step->after_hand)));
    db->needs_scrub = true;
    if ((size_t)step->pass < PZ_COUNT(pauses_ms))
        return store_run(db,
                         "UPDATE erasures SET pass = pass + 1, after_hand = again_after_hand,"
                         " due_at_ms = $2 WHERE player = $1",
                         SQL_WITH(player, sql_integer(store_date_ms() + pauses_ms[step->pass])));
    /* A hand that ended after the player was forgotten has counted for them again. */
    return store_run(db, "DELETE FROM stats WHERE player = $1", SQL_WITH(player)) &&
           store_run(db, "DELETE FROM erasures WHERE player = $1", SQL_WITH(player));
}

static void read_progress(void *context, const sql_value *columns) {
    erasure *step = context;
    step->pass = columns[0].integer;
    step->after_hand = columns[1].integer;
}

static store_status take_step(store *db, void *context) {
    erasure *step = context;
    sql_value player = sql_id(step->player);
    store_status status = store_find(
        db, "SELECT pass, after_hand FROM erasures WHERE player = $1 AND due_at_ms <= $2",
        SQL_WITH(player, sql_integer(store_date_ms())), "ii", read_progress, step);
    if (status != STORE_OK)
        return status;
    return store_outcome(
        store_query(db,
                    "SELECT number, summary, record FROM hands WHERE number IN (SELECT hand"
                    "   FROM hand_players WHERE player = $1 AND hand > $2 ORDER BY hand LIMIT $3)"
                    " ORDER BY number",
                    SQL_WITH(player, sql_integer(step->after_hand), sql_integer(HANDS_AT_ONCE)),
                    "ibb", edit_hand, step) &&
        write_edits(db, step) && write_progress(db, step));
}

store_status store_erase_some(store *db, const uint8_t id[STORE_ID_SIZE]) {
    erasure step = {.player = id, .edited.limit = STEP_BYTES_MAX};
    char hex[2 * STORE_ID_SIZE + 1];
    pz_hex_format(hex, id, STORE_ID_SIZE);
    (void)snprintf(step.mention, sizeof step.mention, "{\"id\":\"%s\",\"name\":\"", hex);
    store_status status = store_transact(db, take_step, &step);
    pz_buffer_free(&step.edited);
    return status;
}
