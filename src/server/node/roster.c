#include "server/node/roster.h"

#include <stdatomic.h>
#include <stdlib.h>

enum { LINES_BYTES_MAX = 1 << 20 };

#define DELETED INT64_MAX /* the last version of all */

struct line {
    uint8_t player[STORE_ID_SIZE];
    uint8_t rank;
};

struct roster {
    atomic_int holders;
    uint8_t club[STORE_ID_SIZE];
    int64_t version;
    pz_buffer lines;
};

static void add_line(void *lines, const store_member *member) {
    struct line line = {.rank = member->role >= STORE_CLUB_ADMIN ? CLUB_ADMIN : CLUB_MEMBER};
    memcpy(line.player, member->id, sizeof line.player);
    pz_buffer_append(lines, &line, sizeof line);
}

struct roster *roster_read(store *db, const uint8_t *club) {
    struct roster *roster = malloc(sizeof *roster);
    if (!roster)
        return NULL;
    *roster = (struct roster){.holders = 1, .lines.limit = LINES_BYTES_MAX};
    memcpy(roster->club, club, sizeof roster->club);
    store_status status = store_read_roster(db, club, add_line, &roster->lines, &roster->version);
    if (status == STORE_NOT_FOUND)
        roster->version = DELETED;
    if (status != STORE_FAILED && !roster->lines.failed)
        return roster;
    roster_release(roster);
    return NULL;
}

struct roster *roster_share(struct roster *roster) {
    roster->holders++;
    return roster;
}

void roster_release(struct roster *roster) {
    if (!roster || --roster->holders > 0)
        return;
    pz_buffer_free(&roster->lines);
    free(roster);
}

const uint8_t *roster_club(const struct roster *roster) {
    return roster->club;
}

club_rank roster_rank(const struct roster *roster, const uint8_t *player) {
    const struct line *lines = (const struct line *)roster->lines.data;
    for (size_t i = 0; i < roster->lines.length / sizeof *lines; i++)
        if (table_same_id(lines[i].player, player))
            return lines[i].rank;
    return CLUB_OUTSIDER;
}

static club_rank find_rank(void *held, const uint8_t *player) {
    return roster_rank(*(struct roster **)held, player);
}

void roster_show(struct roster *roster, struct runner *runner, struct roster **held) {
    const uint8_t *club = table_club(runner_table(runner));
    struct roster *old = *held;
    if (!club || !table_same_id(club, roster->club) || (old && old->version >= roster->version))
        return;
    *held = roster_share(roster);
    if (roster->version == DELETED)
        runner_close(runner, "this table's club has been deleted");
    else
        runner_hear_ranks(runner, find_rank, held);
    roster_release(old);
}
