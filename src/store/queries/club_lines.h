/* Gathers scores by player into the lines of a club's standings, for club_standings.c. */
#ifndef STORE_QUERIES_CLUB_LINES_H
#define STORE_QUERIES_CLUB_LINES_H

#include "lib/base/buffer.h"
#include "store/queries/club_standings.h"

typedef struct club_lines {
    pz_buffer lines;   /* of store_club_line */
    pz_buffer players; /* in order of ID, each with the index of their line */
} club_lines;

/* Begins with an empty line for each member, past or present. It is to be freed in any case. */
bool club_lines_read(club_lines *book, store *db, const uint8_t club[STORE_ID_SIZE]);
/* Where the player's scores go. Valid until the next call; NULL without memory. */
store_club_line *club_lines_find(club_lines *book, store_bytes player);
/* Hands over those that have a hand, best first. */
bool club_lines_rank(club_lines *book, store *db, store_club_standings *standings);
void club_lines_free(club_lines *book);

#endif
