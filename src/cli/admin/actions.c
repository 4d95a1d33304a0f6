/* The commands that change something. */
#include "cli/admin/admin.h"
#include "fair/deal.h"
#include "lib/base/text.h"
#include "server/http/request.h"
#include "server/node/system.h"
#include "store/backend/clock.h"

#include <unistd.h>

enum { KEY_BYTES = 16, PATIENCE_US = 5000000, POLL_US = 50000, ERASURE_PAUSE_US = 2000 };

static store_key draw_key(void) {
    store_key key = {.length = KEY_BYTES};
    system_draw(NULL, key.bytes, key.length);
    memcpy(key.hash, fair_sha256(key.bytes, key.length).bytes, sizeof key.hash);
    return key;
}

/* Two players may share a name, so only an ID will do. */
static bool read_player(const admin_run *run, uint8_t id[STORE_ID_SIZE]) {
    if (pz_hex_parse(run->operand, id, STORE_ID_SIZE))
        return true;
    cli_wrong_usage(
        run->name,
        "\"%.100s\" is not a player's ID of 32 hex digits; `paizhuo admin players NAME` "
        "finds it",
        run->operand);
    return false;
}

static int outcome_for_player(const admin_run *run, store_status status) {
    if (status == STORE_NOT_FOUND)
        return cli_fail("no player has the ID %s", run->operand);
    return status == STORE_OK ? CLI_OK : admin_store_failed(run);
}

static int invite(admin_run *run) {
    store_key key = draw_key();
    if (store_add_invite(run->db, &key) != STORE_OK)
        return admin_store_failed(run);
    admin_print_link(run, "#/?invite=", &key);
    store_site site;
    if (store_find_site(run->db, &site) == STORE_OK && !site.invited)
        cli_note("the server lets anyone in; to close it, start it with server.players = invited");
    return CLI_OK;
}

int admin_invite(int argc, char **argv) {
    const cli_usage usage = {.name = "paizhuo admin invite",
                             .about =
                                 "Prints a link that lets one new player into a server that has\n"
                                 "server.players = invited. It works once, within seven days."};
    return admin_execute(usage, invite, NULL, argc, argv);
}

static int relink(admin_run *run) {
    uint8_t id[STORE_ID_SIZE];
    if (!read_player(run, id))
        return CLI_WRONG_USAGE;
    store_key key = draw_key();
    uint8_t no_token[STORE_HASH_SIZE];
    system_draw(NULL, no_token, sizeof no_token);
    store_status status = store_add_relink(run->db, &key, id, no_token);
    if (status == STORE_OK)
        admin_print_link(run, "#/relink/", &key);
    return outcome_for_player(run, status);
}

int admin_relink(int argc, char **argv) {
    const cli_usage usage = {
        .name = "paizhuo admin relink",
        .operands = "PLAYER",
        .about = "Ends the token and the connections of the player with that ID, and prints a\n"
                 "link that gives them a new token. It works once, within seven days."};
    return admin_execute(usage, relink, NULL, argc, argv);
}

static int set_ban(admin_run *run) {
    uint8_t id[STORE_ID_SIZE];
    if (!read_player(run, id))
        return CLI_WRONG_USAGE;
    return outcome_for_player(run, store_ban_player(run->db, id, *(bool *)run->options));
}

int admin_ban(int argc, char **argv) {
    const cli_usage usage = {
        .name = "paizhuo admin ban",
        .operands = "PLAYER",
        .about = "Refuses the token of the player with that ID, closes their connections and\n"
                 "frees their seats. Their history and clubs stay, for `unban`."};
    return admin_execute(usage, set_ban, &(bool){true}, argc, argv);
}

int admin_unban(int argc, char **argv) {
    const cli_usage usage = {.name = "paizhuo admin unban",
                             .operands = "PLAYER",
                             .about =
                                 "Lets the player with that ID back, with the token they had."};
    return admin_execute(usage, set_ban, &(bool){false}, argc, argv);
}

static int close_table(admin_run *run) {
    uint32_t code = parse_table_code(run->operand);
    if (!code)
        return cli_wrong_usage(run->name, "\"%.40s\" is not a table's code of six digits",
                               run->operand);
    uint8_t id[STORE_ID_SIZE];
    store_status status = store_ask_to_close(run->db, code, id);
    if (status == STORE_NOT_FOUND)
        return cli_fail("no open table has the code %s", run->operand);
    for (int waited_us = 0; status == STORE_OK && waited_us < PATIENCE_US; waited_us += POLL_US) {
        usleep(POLL_US);
        status = store_find_table_by_id(run->db, id);
    }
    if (status == STORE_OK)
        cli_note("no server is running table %s just now; it closes as soon as one does",
                 run->operand);
    return status == STORE_FAILED ? admin_store_failed(run) : CLI_OK;
}

int admin_close(int argc, char **argv) {
    const cli_usage usage = {
        .name = "paizhuo admin close",
        .operands = "CODE",
        .about = "Ends that table, and tells its people. A hand in play is dropped; finished\n"
                 "hands and their scores stand."};
    return admin_execute(usage, close_table, NULL, argc, argv);
}

/* A server's moves wait for each step, so it is left twice the time between them. */
static store_status erase_from_hands(store *db, const uint8_t id[STORE_ID_SIZE]) {
    for (;;) {
        int64_t began_us = store_monotonic_us();
        store_status status = store_erase_some(db, id);
        if (status != STORE_OK)
            return status;
        usleep((useconds_t)(2 * (store_monotonic_us() - began_us) + ERASURE_PAUSE_US));
    }
}

static int forget(admin_run *run) {
    uint8_t id[STORE_ID_SIZE];
    if (!read_player(run, id))
        return CLI_WRONG_USAGE;
    store_status status = store_forget_player(run->db, id);
    if (status != STORE_OK)
        return outcome_for_player(run, status);
    if (erase_from_hands(run->db, id) == STORE_FAILED)
        return cli_fail("the player is forgotten, but erasing their name is left to the server: %s",
                        store_failure(run->db));
    for (int waited_us = 0; !store_scrub(run->db); waited_us += POLL_US) {
        if (waited_us >= PATIENCE_US) {
            cli_note("a backup is in the way; the server wipes the name from its files after it");
            break;
        }
        usleep(POLL_US);
    }
    return CLI_OK;
}

int admin_forget(int argc, char **argv) {
    const cli_usage usage = {
        .name = "paizhuo admin forget",
        .operands = "PLAYER",
        .about = "Erases the name and the token of the player with that ID, for good. Others keep\n"
                 "their hands, which still verify. Open tables erase the name as soon as a server\n"
                 "runs them."};
    return admin_execute(usage, forget, NULL, argc, argv);
}
