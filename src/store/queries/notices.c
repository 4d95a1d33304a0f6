#include "store/queries/notices.h"

#include "store/backend/clock.h"
#include "store/queries/readers.h"

bool store_add_notice(store *db, store_notice_kind kind, const uint8_t subject[STORE_ID_SIZE]) {
    if (db->transaction == NO_TRANSACTION)
        return store_fail(db, "a notice was written outside a transaction");
    return store_run(db,
                     "INSERT INTO notices (number, kind, subject, made_at_ms)"
                     " VALUES ((SELECT coalesce(max(number), 0) + 1 FROM notices), $1, $2, $3)",
                     SQL_WITH(sql_integer(kind), sql_id(subject), sql_integer(store_date_ms())));
}

typedef struct notice_reader {
    store_notice_visitor *visit;
    void *context;
} notice_reader;

static void read_notice(void *context, const sql_value *columns) {
    const notice_reader *reader = context;
    store_notice notice = {.number = columns[0].integer,
                           .kind = columns[1].integer,
                           .made_at_ms = columns[2].integer,
                           .name = columns[4].bytes.data,
                           .banned = columns[5].integer,
                           .token_hash = columns[6].bytes,
                           .code = (uint32_t)columns[7].integer,
                           .avatar = (uint8_t)columns[8].integer};
    memcpy(notice.subject, columns[3].bytes.data, STORE_ID_SIZE);
    reader->visit(reader->context, &notice);
}

store_status store_list_notices(store *db, int64_t after, size_t limit, store_notice_visitor *visit,
                                void *context) {
    return store_outcome(
        store_query(db,
                    "SELECT number, kind, made_at_ms, subject, name, banned, token_hash,"
                    " (SELECT code FROM live_tables WHERE id = subject LIMIT 1), avatar"
                    " FROM notices LEFT JOIN players ON id = subject"
                    " WHERE number > $1 AND length(subject) = 16 ORDER BY number LIMIT $2",
                    SQL_WITH(sql_integer(after), sql_integer((int64_t)limit)), "iiibTIBII",
                    read_notice, &(notice_reader){visit, context}));
}

store_status store_trim_notices(store *db, int64_t up_to, int64_t made_before_ms) {
    return store_outcome(store_run(db,
                                   "DELETE FROM notices WHERE number <= $1 AND made_at_ms < $2"
                                   " AND number < (SELECT max(number) FROM notices)",
                                   SQL_WITH(sql_integer(up_to), sql_integer(made_before_ms))));
}
