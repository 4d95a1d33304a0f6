/* The ledger of a match that began under format 1, from the store's rows. */
#ifndef SERVER_HUB_OLD_LEDGER_H
#define SERVER_HUB_OLD_LEDGER_H

#include "store/store.h"
#include "table/table.h"

/* Gives a table just recovered from format 1 its match's ledger, and leaves any other alone. It may
 * be called while the store visits the table. */
bool old_ledger_recover(store *db, struct table *table, pz_error *error);

#endif
