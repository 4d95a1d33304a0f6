/* Notices: how a change in the store reaches every node, from another node or another process.
 *
 * A notice is written with its change, within store_transact. Those transactions run one at a time,
 * so notices are numbered in the order of their commits, and a reader that has seen one number has
 * seen all below it. A notice says only what it is about; the details are read as they are now. */
#ifndef STORE_QUERIES_NOTICES_H
#define STORE_QUERIES_NOTICES_H

#include "store/backend/types.h"

/* Stored as numbers. A node passes over a kind that it does not know. */
typedef enum store_notice_kind {
    STORE_NOTICE_RENAMED = 1,      /* the subject is a player, with a new name or avatar */
    STORE_NOTICE_FORGOTTEN = 2,    /* the same */
    STORE_NOTICE_CLUB_CHANGED = 3, /* a club: a member went or has another role, or it is gone */
    STORE_NOTICE_ACCESS = 4,       /* a player's ban or token has changed */
    STORE_NOTICE_CLOSE = 5,        /* the subject is a table, which the operator closes */
} store_notice_kind;

typedef struct store_notice {
    int64_t number, kind, made_at_ms;
    uint8_t subject[STORE_ID_SIZE];
    const char *name; /* of the player who is the subject; empty if there is none */
    uint8_t avatar;
    bool banned;
    store_bytes token_hash;
    uint32_t code; /* of the live table that is the subject, or 0 */
} store_notice;

typedef void store_notice_visitor(void *context, const store_notice *notice);

/* Fails outside store_transact. */
bool store_add_notice(store *db, store_notice_kind kind, const uint8_t subject[STORE_ID_SIZE]);
/* Oldest first. */
store_status store_list_notices(store *db, int64_t after, size_t limit, store_notice_visitor *visit,
                                void *context);
/* Deletes those that meet both bounds, but never the latest, from which the next has its number. */
store_status store_trim_notices(store *db, int64_t up_to, int64_t made_before_ms);

#endif
