/* What the operator's commands read and do, beyond players.h, keys.h and forgetting.h. */
#ifndef STORE_QUERIES_OPERATOR_H
#define STORE_QUERIES_OPERATOR_H

#include "store/backend/types.h"

/* How the server was last started. */
typedef struct store_site {
    char url[STORE_URL_MAX]; /* that players open */
    bool guessed;            /* since nobody set it */
    bool invited;            /* new players need an invite */
} store_site;

store_status store_note_site(store *db, const store_site *site);
store_status store_find_site(store *db, store_site *site);

/* With a notice, on which the table's node deletes it. `id` is then the table's. */
store_status store_ask_to_close(store *db, uint32_t code, uint8_t id[STORE_ID_SIZE]);
store_status store_find_table_by_id(store *db, const uint8_t id[STORE_ID_SIZE]);

/* A walk through a long list, in steps so short that none holds up a server or runs out of time.
 * Starts zeroed. Rows are valid during the visit. */
typedef struct store_walk {
    bool done;
    int64_t after, last;
    uint8_t after_id[STORE_ID_SIZE];
} store_walk;

typedef struct store_player_row {
    const uint8_t *id;
    const char *name;
    int64_t hands, played_at_ms; /* 0 with no hand stored */
    bool banned;
} store_player_row;

typedef struct store_club_row {
    const uint8_t *id, *owner; /* the owner may be NULL */
    const char *name;
    int64_t members;
} store_club_row;

typedef struct store_hand_row {
    const uint8_t *id, *match_id;
    int64_t finished_at_ms;
    store_bytes record;
} store_hand_row;

store_status store_walk_players(store *db, store_walk *walk,
                                void (*visit)(void *context, const store_player_row *row),
                                void *context);
store_status store_walk_clubs(store *db, store_walk *walk,
                              void (*visit)(void *context, const store_club_row *row),
                              void *context);
store_status store_walk_tables(store *db, store_walk *walk,
                               void (*visit)(void *context, store_bytes summary), void *context);
/* Those stored before the walk began, oldest first. `club` may be NULL. */
store_status store_walk_hands(store *db, store_walk *walk, const uint8_t *club, int64_t from_ms,
                              void (*visit)(void *context, const store_hand_row *row),
                              void *context);

#endif
