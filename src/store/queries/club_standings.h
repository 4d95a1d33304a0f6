/* Who is ahead in a club, and how they got there. */
#ifndef STORE_QUERIES_CLUB_STANDINGS_H
#define STORE_QUERIES_CLUB_STANDINGS_H

#include "store/backend/types.h"

enum { STORE_TIMES_MAX = 60 };

/* Hands count by when they finished. */
typedef struct store_club_range {
    const uint8_t *club;
    const char *game;       /* empty for all */
    int64_t from_ms, to_ms; /* `to_ms` is excluded */
} store_club_range;

/* A person, and those merged into them. */
typedef struct store_club_line {
    uint8_t id[STORE_ID_SIZE];
    char name[STORE_NAME_MAX]; /* their present one; empty if they have been forgotten */
    uint8_t avatar;
    int64_t hands, wins, points;
    int64_t totals[STORE_TIMES_MAX]; /* their points up to and including each time */
} store_club_line;

typedef struct store_club_standings {
    store_club_line *lines; /* best first, each with a hand in the range. The caller frees them */
    size_t line_count;
    int64_t times_ms[STORE_TIMES_MAX]; /* rising; no hand in the range is later than the last */
    size_t time_count;
} store_club_standings;

/* With `charted` the times are spread over the hands; without, there is just one. The answer is
 * that of one moment, whatever is committed meanwhile. */
store_status store_sum_club(store *db, const store_club_range *range, bool charted,
                            store_club_standings *standings);

#endif
