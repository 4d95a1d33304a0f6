#include "server/hub/old_ledger.h"

#include "lib/base/text.h"
#include "table/stored.h"

typedef struct ledger_reader {
    ledger book;
    bool failed;
} ledger_reader;

static void read_line(void *context, const store_standing *standing) {
    ledger_reader *reader = context;
    person who = {.avatar = standing->avatar, .bot = standing->bot};
    memcpy(who.id, standing->id, sizeof who.id);
    pz_text_copy(who.name, sizeof who.name, standing->name);
    ledger_line *line = ledger_open(&reader->book, &who);
    if (line)
        *line = (ledger_line){who, (int)standing->hands, standing->score};
    /* A ledger that is full is too long to be adopted. */
    reader->failed |= !line && reader->book.count < LEDGER_MAX;
}

bool old_ledger_recover(store *db, struct table *table, pz_error *error) {
    const uint8_t *match_id = stored_match_without_ledger(table);
    if (!match_id)
        return true;
    ledger_reader reader = {0};
    int64_t hands = 0;
    if (store_list_standings(db, match_id, LEDGER_MAX, read_line, &reader, &hands) != STORE_OK ||
        reader.failed) {
        ledger_clear(&reader.book);
        return pz_fail(error, PZ_BAD_ARGUMENT, "%s",
                       reader.failed ? "out of memory" : store_failure(db));
    }
    stored_adopt_ledger(table, reader.book, (int)hands);
    return true;
}
