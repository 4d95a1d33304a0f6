/* Finished hands, and each player's totals. */
#ifndef STORE_QUERIES_HISTORY_H
#define STORE_QUERIES_HISTORY_H

#include "store/queries/lists.h"

/* Visits the record. */
store_status store_find_hand(store *db, const uint8_t id[STORE_ID_SIZE],
                             store_summary_visitor *visit, void *context);

typedef void store_avatar_visitor(void *context, const uint8_t *id, uint8_t avatar);

/* The present avatars of those who were dealt the hand, and have chosen one. */
store_status store_list_hand_avatars(store *db, const uint8_t id[STORE_ID_SIZE],
                                     store_avatar_visitor *visit, void *context);

typedef struct store_history_row {
    store_bytes summary;
    const uint8_t *match_id;
    int seat;
    const char *role;
} store_history_row;

typedef void store_history_visitor(void *context, const store_history_row *row);

/* Newest first. */
store_status store_list_history(store *db, const uint8_t player_id[STORE_ID_SIZE], int64_t cursor,
                                size_t limit, store_history_visitor *visit, void *context,
                                int64_t *next);

typedef struct store_stats {
    const char *game, *role;
    int64_t hands, wins; /* a win is a score above zero */
    int64_t points;      /* held within +-(2^53 - 1) */
} store_stats;

typedef void store_stats_visitor(void *context, const store_stats *stats);

store_status store_list_stats(store *db, const uint8_t player_id[STORE_ID_SIZE],
                              store_stats_visitor *visit, void *context);

#endif
