#include "table/ledger.h"

#include <stdlib.h>

ledger_line *ledger_find(const ledger *book, const uint8_t *id) {
    for (int i = 0; i < book->count; i++)
        if (table_same_id(book->lines[i].person.id, id))
            return &book->lines[i];
    return NULL;
}

ledger_line *ledger_open(ledger *book, const person *who) {
    ledger_line *line = ledger_find(book, who->id);
    if (line || book->count == LEDGER_MAX)
        return line;
    ledger_line *lines = realloc(book->lines, (size_t)(book->count + 1) * sizeof *lines);
    if (!lines)
        return NULL;
    book->lines = lines;
    lines[book->count] = (ledger_line){.person = *who};
    return &lines[book->count++];
}

void ledger_rank(ledger *book) {
    for (int i = 1; i < book->count; i++) {
        ledger_line line = book->lines[i];
        int place = i;
        for (; place > 0 && book->lines[place - 1].score < line.score; place--)
            book->lines[place] = book->lines[place - 1];
        book->lines[place] = line;
    }
}

void ledger_clear(ledger *book) {
    free(book->lines);
    *book = (ledger){0};
}
