/* A club's matches, and which of them count in its standings. */
#ifndef STORE_QUERIES_CLUB_MATCHES_H
#define STORE_QUERIES_CLUB_MATCHES_H

#include "store/backend/types.h"

enum { STORE_GAME_MAX = 64 };

typedef struct store_club_match {
    int64_t cursor; /* of the page that begins with it */
    uint8_t id[STORE_ID_SIZE];
    char game[STORE_GAME_MAX];
    int64_t first_at_ms, last_at_ms; /* when its first and its latest deal ended */
    bool counted;
} store_club_match;

/* Newest first, from `cursor` or with 0 from the newest. Only those with a finished hand. */
store_status store_list_club_matches(store *db, const uint8_t club[STORE_ID_SIZE], int64_t cursor,
                                     store_club_match *matches, size_t room, size_t *count);

/* Leaves a match out, with the hands that it has yet to play, or puts it back. To be called within
 * store_transact. STORE_NOT_FOUND unless the match is the club's. */
store_status store_count_club_match(store *db, const uint8_t club[STORE_ID_SIZE],
                                    const uint8_t match[STORE_ID_SIZE], bool counted);

/* Part of store_tidy: deletes a little of what deleted clubs have left. Their matches become
 * ordinary ones. */
store_status store_sweep_club_ledgers(store *db);

#endif
