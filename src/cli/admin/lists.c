/* The lists: one tab-separated line for each player, table or club. */
#include "cli/admin/admin.h"
#include "lib/base/text.h"
#include "table/fields.h"
#include "table/words.h"

#include <inttypes.h>
#include <strings.h>
#include <time.h>

/* Whatever is stored, a name can neither break its line nor steer the terminal. */
static void add_name(pz_buffer *lines, const char *stored) {
    char name[STORE_NAME_MAX];
    pz_text_copy(name, sizeof name, stored);
    pz_text_make_printable(name);
    pz_buffer_printf(lines, "\t%s", name);
}

typedef struct hex_id {
    char text[2 * STORE_ID_SIZE + 1];
} hex_id;

static hex_id format_id(const uint8_t *id) {
    hex_id hex = {"-"};
    if (id)
        pz_hex_format(hex.text, id, STORE_ID_SIZE);
    return hex;
}

typedef struct player_list {
    const char *wanted;
    pz_buffer lines;
} player_list;

static void add_player(void *context, const store_player_row *player) {
    player_list *list = context;
    hex_id id = format_id(player->id);
    if (!strcasestr(player->name, list->wanted) && strcasecmp(id.text, list->wanted) != 0)
        return;
    char day[16] = "-";
    time_t played_at = (time_t)(player->played_at_ms / 1000);
    struct tm local;
    if (played_at > 0 && localtime_r(&played_at, &local))
        (void)strftime(day, sizeof day, "%F", &local);
    pz_buffer_append_text(&list->lines, id.text);
    add_name(&list->lines, player->name);
    pz_buffer_printf(&list->lines, "\t%" PRId64 "\t%s\t%s\n", player->hands, day,
                     player->banned ? "banned" : "-");
}

static int list_players(admin_run *run) {
    player_list list = {run->operand ? run->operand : "", {.limit = ADMIN_STEP_BYTES_MAX}};
    char spelled[WORDS_SIZE(NAME_CHARACTERS)];
    refusal why;
    if (words_clean_name(list.wanted, spelled, &why)) /* as names are kept */
        list.wanted = spelled;
    store_walk walk = {0};
    int status = CLI_PROCEED;
    while (status == CLI_PROCEED)
        status = admin_end_step(run, store_walk_players(run->db, &walk, add_player, &list), &walk,
                                &list.lines);
    return status;
}

int admin_players(int argc, char **argv) {
    const cli_usage usage = {
        .name = "paizhuo admin players",
        .operands = "[TEXT]",
        .about = "Lists the players, or those with TEXT in their name or as their ID: ID, name,\n"
                 "hands played, the day of the latest, and `banned` or `-`."};
    return admin_execute(usage, list_players, NULL, argc, argv);
}

static const char *text_in(const value *summary, const char *key) {
    const value *item = value_get(summary, key);
    return value_is(item, VALUE_STRING) ? item->string : "-";
}

static int64_t count_in(const value *summary, const char *key) {
    const value *item = value_get(summary, key);
    return value_is(item, VALUE_INT) ? item->integer : 0;
}

static void add_table(void *context, store_bytes json) {
    pz_buffer *lines = context;
    value *summary = value_read_json(json.data, json.length, NULL);
    pz_buffer_append_text(lines, text_in(summary, "code"));
    add_name(lines, text_in(summary, "name"));
    pz_buffer_printf(lines, "\t%s\t%s\t%" PRId64 "\t%" PRId64 "\t%s\n",
                     text_in(summary, value_get(summary, "form") ? "form" : "game"),
                     text_in(summary, "state"), count_in(summary, "people"),
                     count_in(summary, "seats"), text_in(summary, "club"));
    value_free(summary);
}

static int list_tables(admin_run *run) {
    pz_buffer lines = {.limit = ADMIN_STEP_BYTES_MAX};
    store_walk walk = {0};
    int status = CLI_PROCEED;
    while (status == CLI_PROCEED)
        status = admin_end_step(run, store_walk_tables(run->db, &walk, add_table, &lines), &walk,
                                &lines);
    return status;
}

int admin_tables(int argc, char **argv) {
    const cli_usage usage = {
        .name = "paizhuo admin tables",
        .about = "Lists the open tables, private ones too: code, name, form, state, people\n"
                 "seated, seats, and the club's ID or `-`."};
    return admin_execute(usage, list_tables, NULL, argc, argv);
}

static void add_club(void *lines, const store_club_row *club) {
    pz_buffer_append_text(lines, format_id(club->id).text);
    add_name(lines, club->name);
    pz_buffer_printf(lines, "\t%" PRId64 "\t%s\n", club->members, format_id(club->owner).text);
}

static int list_clubs(admin_run *run) {
    pz_buffer lines = {.limit = ADMIN_STEP_BYTES_MAX};
    store_walk walk = {0};
    int status = CLI_PROCEED;
    while (status == CLI_PROCEED)
        status =
            admin_end_step(run, store_walk_clubs(run->db, &walk, add_club, &lines), &walk, &lines);
    return status;
}

int admin_clubs(int argc, char **argv) {
    const cli_usage usage = {.name = "paizhuo admin clubs",
                             .about = "Lists the clubs: ID, name, members, and the owner's ID."};
    return admin_execute(usage, list_clubs, NULL, argc, argv);
}
