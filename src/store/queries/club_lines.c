#include "store/queries/club_lines.h"

#include "lib/base/text.h"
#include "store/queries/readers.h"

#include <stdlib.h>

enum { PLAYERS_MAX = 50000 };

typedef struct known_player {
    uint8_t id[STORE_ID_SIZE];
    size_t line;
} known_player;

static store_club_line *line_at(const club_lines *book, size_t index) {
    return (store_club_line *)(void *)book->lines.data + index;
}

/* Someone new is given `line`. */
static known_player *enrol(club_lines *book, store_bytes id, size_t line) {
    if (id.length != STORE_ID_SIZE || !pz_buffer_reserve(&book->players, sizeof(known_player)))
        return NULL;
    known_player *all = (known_player *)(void *)book->players.data;
    size_t count = book->players.length / sizeof *all;
    size_t low = 0;
    for (size_t high = count; low < high;) {
        size_t middle = (low + high) / 2;
        int order = memcmp(all[middle].id, id.data, STORE_ID_SIZE);
        if (order == 0)
            return &all[middle];
        if (order < 0)
            low = middle + 1;
        else
            high = middle;
    }
    memmove(&all[low + 1], &all[low], (count - low) * sizeof *all);
    memcpy(all[low].id, id.data, STORE_ID_SIZE);
    all[low].line = line;
    book->players.length += sizeof *all;
    return &all[low];
}

store_club_line *club_lines_find(club_lines *book, store_bytes player) {
    size_t count = book->lines.length / sizeof(store_club_line);
    const known_player *known = enrol(book, player, count);
    if (known && known->line == count) {
        store_club_line line = {0};
        memcpy(line.id, known->id, STORE_ID_SIZE);
        pz_buffer_append(&book->lines, &line, sizeof line);
    }
    return known && !book->lines.failed ? line_at(book, known->line) : NULL;
}

static void read_member(void *context, const sql_value *columns) {
    club_lines *book = context;
    store_club_line *line = club_lines_find(book, columns[1].bytes);
    if (line) {
        pz_text_copy(line->name, sizeof line->name, columns[2].bytes.data);
        line->avatar = (uint8_t)columns[3].integer;
        enrol(book, columns[0].bytes, (size_t)(line - line_at(book, 0)));
    }
}

bool club_lines_read(club_lines *book, store *db, const uint8_t club[STORE_ID_SIZE]) {
    *book = (club_lines){.lines.limit = PLAYERS_MAX * sizeof(store_club_line),
                         .players.limit = PLAYERS_MAX * sizeof(known_player)};
    return store_query(db,
                       "SELECT player, line, name, avatar"
                       " FROM club_members LEFT JOIN players ON id = line WHERE club = $1",
                       SQL_WITH(sql_id(club)), "bbTI", read_member, book);
}

static int better_first(const void *left, const void *right) {
    const store_club_line *a = left;
    const store_club_line *b = right;
    if (a->points != b->points)
        return a->points > b->points ? -1 : 1;
    if (a->wins != b->wins)
        return a->wins > b->wins ? -1 : 1;
    return memcmp(a->id, b->id, STORE_ID_SIZE);
}

bool club_lines_rank(club_lines *book, store *db, store_club_standings *standings) {
    if (book->lines.failed || book->players.failed)
        return store_fail(db, "no room for a club's standings");
    size_t count = 0;
    for (size_t i = 0; i < book->lines.length / sizeof(store_club_line); i++)
        if (line_at(book, i)->hands > 0)
            *line_at(book, count++) = *line_at(book, i);
    if (count > 0) {
        standings->lines = line_at(book, 0);
        standings->line_count = count;
        qsort(standings->lines, count, sizeof *standings->lines, better_first);
        book->lines = (pz_buffer){0};
    }
    return true;
}

void club_lines_free(club_lines *book) {
    pz_buffer_free(&book->lines);
    pz_buffer_free(&book->players);
}
