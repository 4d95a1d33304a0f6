/* How queries hand out their rows. The SQL in this folder is what both databases understand.
 *
 * Lists come in pages. A cursor is 0 for the first; `*next` becomes 0 after the last. */
#ifndef STORE_QUERIES_LISTS_H
#define STORE_QUERIES_LISTS_H

#include "store/backend/types.h"

typedef void store_summary_visitor(void *context, store_bytes summary);

#endif
