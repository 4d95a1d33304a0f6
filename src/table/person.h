/* Who is at a table. A person is their ID; the name and the avatar may change. */
#ifndef TABLE_PERSON_H
#define TABLE_PERSON_H

#include "table/words.h"

#include <stdint.h>
#include <string.h>

enum { TABLE_ID_SIZE = 16 }; /* of players, bots, tables, matches and hands alike */

/* The web client draws them. They are stored as numbers from 1, with 0 for no choice. */
enum { AVATARS = 16 };

/* What a person is in the club whose table this is. The server knows; a table does not store it. */
typedef enum club_rank { CLUB_OUTSIDER, CLUB_MEMBER, CLUB_ADMIN } club_rank;

typedef club_rank rank_finder(void *context, const uint8_t *id);

typedef struct person {
    uint8_t id[TABLE_ID_SIZE];
    char name[WORDS_SIZE(NAME_CHARACTERS)];
    uint8_t avatar;
    bool bot;
    uint8_t rank; /* a club_rank, of a viewer or a caller only */
} person;

/* Earned by showing the password or the invite key, and good until either changes. 0 for none. */
typedef uint64_t table_ticket;

/* Tells one of a player's tokens from another. 0 for none in particular. */
typedef uint64_t token_mark;

/* One connection to the table. A person may have several. */
struct viewer {
    struct viewer *next;
    table_ticket ticket;
    token_mark token;
    person person;
    bool contributes; /* wants a part in the shuffle */
    bool noticed;     /* by a step, such as the one that makes a returning owner host */
    bool greeted;     /* has been sent its first views */
    uint8_t calls_waiting;
};

static inline bool table_same_id(const uint8_t *a, const uint8_t *b) {
    return memcmp(a, b, TABLE_ID_SIZE) == 0;
}

static inline bool table_has_id(const uint8_t *id) {
    static const uint8_t none[TABLE_ID_SIZE];
    return !table_same_id(id, none);
}

/* Takes what a player may change of themselves from `latest`. False if nothing was new. */
static inline bool person_update(person *who, const person *latest) {
    if (who->avatar == latest->avatar && strcmp(who->name, latest->name) == 0)
        return false;
    memcpy(who->name, latest->name, sizeof who->name);
    who->avatar = latest->avatar;
    return true;
}

/* The person's oldest connection, or NULL. */
static inline const struct viewer *viewer_find(const struct viewer *viewers, const uint8_t *id) {
    while (viewers && !table_same_id(viewers->person.id, id))
        viewers = viewers->next;
    return viewers;
}

#endif
