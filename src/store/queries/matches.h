/* A match's ledger and its score sheet. Deals that were passed out count in neither. */
#ifndef STORE_QUERIES_MATCHES_H
#define STORE_QUERIES_MATCHES_H

#include "store/queries/lists.h"

/* Whether `asker`, who may be NULL, was dealt into the match, is a member of its club, or may
 * enter its live table. STORE_NOT_FOUND until a hand of it is over. */
store_status store_may_see_match(store *db, const uint8_t match_id[STORE_ID_SIZE],
                                 const uint8_t *asker, bool *allowed);

typedef struct store_standing {
    const uint8_t *id;
    const char *name; /* a person's present one; empty if there is no such player any more */
    uint8_t avatar;
    bool bot;
    int64_t score, hands;
} store_standing;

typedef void store_standing_visitor(void *context, const store_standing *standing);

/* Best first. `*hands` is how many hands they cover. */
store_status store_list_standings(store *db, const uint8_t match_id[STORE_ID_SIZE], size_t limit,
                                  store_standing_visitor *visit, void *context, int64_t *hands);
/* The summaries of the match's first `hands` hands, oldest first. */
store_status store_list_match(store *db, const uint8_t match_id[STORE_ID_SIZE], int64_t hands,
                              int64_t cursor, size_t limit, store_summary_visitor *visit,
                              void *context, int64_t *next);

#endif
