/* A match's scores, by person. Every result and total at a table is drawn from it. */
#ifndef TABLE_LEDGER_H
#define TABLE_LEDGER_H

#include "table/person.h"

enum { LEDGER_MAX = 250 };

typedef struct ledger_line {
    person person;
    int hands;
    int64_t score;
} ledger_line;

/* Best first. Starts zeroed. */
typedef struct ledger {
    ledger_line *lines;
    int count;
} ledger;

ledger_line *ledger_find(const ledger *book, const uint8_t *id);
/* The person's line, new if need be. NULL without memory or room. */
ledger_line *ledger_open(ledger *book, const person *who);
/* After scores have changed. Equal lines keep their order. */
void ledger_rank(ledger *book);
void ledger_clear(ledger *book);

#endif
