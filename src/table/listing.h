/* What must be known of a table where it does not run: in the lobby, and at other nodes. */
#ifndef TABLE_LISTING_H
#define TABLE_LISTING_H

#include "table/table.h"

/* Points into the table. */
typedef struct table_listing {
    const uint8_t *id, *club; /* the club is zeros for none */
    const uint8_t *invite;    /* NULL where no key lets anyone in */
    const char *form;
    bool listed, joinable;
    bool open; /* to anyone, or any member of its club, who was not removed */
} table_listing;

typedef enum table_tie { TIE_ADMITTED, TIE_OWNS, TIE_SITS, TIE_REMOVED } table_tie;
typedef void tie_visitor(void *context, const uint8_t *id, table_tie tie);

table_listing listing_of(const struct table *table);
/* Visits each person whom the door knows, once. An owner with a seat sits. */
void listing_each_tie(const struct table *table, tie_visitor *visit, void *context);

#endif
