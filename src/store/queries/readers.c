#include "store/queries/readers.h"

#include "lib/base/text.h"
#include "store/queries/players.h"

store_status store_find(store *db, const char *sql, sql_values parameters, const char *columns,
                        sql_row_visitor *visit, void *context) {
    if (!store_query(db, sql, parameters, columns, visit, context))
        return STORE_FAILED;
    return db->rows > 0 ? STORE_OK : STORE_NOT_FOUND;
}

void store_read_id(void *id, const sql_value *columns) {
    memcpy(id, columns[0].bytes.data, STORE_ID_SIZE);
}

void store_read_player(void *context, const sql_value *columns) {
    store_player *player = context;
    memcpy(player->id, columns[0].bytes.data, STORE_ID_SIZE);
    pz_text_copy(player->name, sizeof player->name, columns[1].bytes.data);
    player->banned = columns[2].integer;
    player->avatar = (uint8_t)columns[3].integer;
}

void store_read_summary(void *context, const sql_value *columns) {
    const summary_reader *reader = context;
    reader->visit(reader->context, columns[0].bytes);
}

void store_read_page_row(void *context, const sql_value *columns) {
    page_reader *page = context;
    if (page->room == 0) {
        *page->next = columns[0].integer;
        return;
    }
    page->room--;
    page->visit(page->context, columns + 1);
}

sql_value store_page_start(int64_t cursor) {
    return sql_integer(cursor > 0 ? cursor : INT64_MAX);
}
