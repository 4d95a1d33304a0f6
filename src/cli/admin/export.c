/* paizhuo admin export: finished hands as a data set. */
#include "cli/admin/admin.h"
#include "lib/base/text.h"
#include "record/record.h"

#include <time.h>

typedef struct exporter {
    bool has_club;
    uint8_t club[STORE_ID_SIZE];
    int64_t from_ms;

    hand_record record;
    pz_buffer lines;
    bool left_some_out;
} exporter;

static bool take_club(void *target, const char *text, pz_error *error) {
    exporter *export = target;
    export->has_club = pz_hex_parse(text, export->club, sizeof export->club);
    return export->has_club ||
           pz_fail(error, PZ_BAD_ARGUMENT,
                   "\"%.40s\" is not an ID of 32 hex digits; `paizhuo admin clubs` lists them",
                   text);
}

/* mktime takes the 30th of February for a day of March, which shows that there is no such day. */
static bool take_date(void *target, const char *text, pz_error *error) {
    struct tm date = {.tm_isdst = -1};
    const char *rest = strspn(text, "0123456789") == 4 ? strptime(text, "%Y-%m-%d", &date) : NULL;
    int month = date.tm_mon;
    *(int64_t *)target = (int64_t)mktime(&date) * 1000;
    return (rest && !*rest && date.tm_mon == month) ||
           pz_fail(error, PZ_BAD_ARGUMENT, "\"%.40s\" is not a date such as 2026-01-31", text);
}

/* The record goes out as it is stored, with more members before its closing brace. */
static void add_hand(void *context, const store_hand_row *hand) {
    exporter *export = context;
    size_t start = export->lines.length;
    pz_error error;
    bool readable = record_read(hand->record.data, hand->record.length, &export->record, &error);
    if (readable) {
        pz_writer json;
        pz_writer_init(&json, &export->lines, PZ_JSON);
        pz_write_object(&json);
        pz_write_encoded(&json, hand->record.data + 1, hand->record.length - 2);
        pz_put_hex(&json, "matchId", hand->match_id, STORE_ID_SIZE);
        pz_put_int(&json, "finishedAt", hand->finished_at_ms);
        readable = record_put_dealt(&export->record, &json, &error);
        pz_write_end(&json);
        pz_buffer_append_byte(&export->lines, '\n');
    }
    if (readable)
        return;
    char id[2 * STORE_ID_SIZE + 1];
    pz_hex_format(id, hand->id, STORE_ID_SIZE);
    cli_note("hand %s is left out: %s", id, error.message);
    export->lines.length = start;
    export->left_some_out = true;
}

static int export_hands(admin_run *run) {
    exporter *export = run->options;
    const uint8_t *club = export->has_club ? export->club : NULL;
    store_status found = club ? store_find_club(run->db, club, &(store_club){0}) : STORE_OK;
    if (found == STORE_NOT_FOUND)
        return cli_fail("no club has that ID; `paizhuo admin clubs` lists them");
    store_walk walk = {0};
    int status = found == STORE_OK ? CLI_PROCEED : admin_store_failed(run);
    while (status == CLI_PROCEED)
        status = admin_end_step(
            run, store_walk_hands(run->db, &walk, club, export->from_ms, add_hand, export), &walk,
            &export->lines);
    return export->left_some_out ? CLI_FAILED : status;
}

int admin_export(int argc, char **argv) {
    exporter export = {.lines.limit = ADMIN_STEP_BYTES_MAX};
    const cli_flag flags[] = {
        {"--club", "ID", "only the hands of that club", take_club, &export},
        {"--from", "DATE", "only those from that day on, as YYYY-MM-DD in local time", take_date,
         &export.from_ms},
        {0},
    };
    const cli_usage usage = {
        .name = "paizhuo admin export",
        .about = "Prints each finished hand as a line of JSON, oldest first: its record, with\n"
                 "matchId, finishedAt, the cards `dealt` to each seat, and any `kitty`.\n"
                 "`paizhuo verify` takes each line.",
        .flags = flags};
    return admin_execute(usage, export_hands, &export, argc, argv);
}
