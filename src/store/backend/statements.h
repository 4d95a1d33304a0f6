/* The statements that a connection has prepared. The list grows to hold all that the program has;
 * its limit only stops SQL that is put together afresh for each call. */
#ifndef STORE_BACKEND_STATEMENTS_H
#define STORE_BACKEND_STATEMENTS_H

#include "store/backend/backend.h"

enum { STATEMENTS_MAX = 4096 };

typedef struct prepared_statement {
    const void *address; /* only compared: it makes the search quick */
    char *sql;
    size_t parameter_count;
    uint8_t parameter_types[SQL_MAX_VALUES]; /* PostgreSQL fixes them as it prepares */
    size_t number;                           /* no other in the list has it */
    bool ready;                              /* the back end's, as is `handle` */
    void *handle;
} prepared_statement;

/* Adds the statement if it is new. Valid until the next call; NULL if the list is full. */
prepared_statement *statements_find(store *db, const sql_request *request);
/* `release` is given each handle, and may be NULL. */
void statements_clear(store *db, void (*release)(void *handle));

#endif
