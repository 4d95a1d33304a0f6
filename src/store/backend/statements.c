#include "store/backend/statements.h"

#include <stdlib.h>

static prepared_statement *all_statements(const store *db, size_t *count) {
    *count = db->statements.length / sizeof(prepared_statement);
    return (prepared_statement *)(void *)db->statements.data;
}

static bool matches(const prepared_statement *known, const sql_request *request) {
    if (known->address != request->sql || known->parameter_count != request->parameters.count)
        return false;
    for (size_t i = 0; i < known->parameter_count; i++)
        if (known->parameter_types[i] != request->parameters.values[i].type)
            return false;
    return strcmp(known->sql, request->sql) == 0;
}

prepared_statement *statements_find(store *db, const sql_request *request) {
    size_t count;
    prepared_statement *all = all_statements(db, &count);
    for (size_t i = 0; i < count; i++)
        if (matches(&all[i], request))
            return &all[i];

    db->statements.limit = STATEMENTS_MAX * sizeof *all;
    db->statements.failed = false;
    prepared_statement *added = (void *)pz_buffer_reserve(&db->statements, sizeof *all);
    char *sql = added ? strdup(request->sql) : NULL;
    if (!sql) {
        pz_set_error(&db->failure, PZ_NO_MEMORY, "no room for more than %zu prepared statements",
                     count);
        return NULL;
    }
    *added = (prepared_statement){.address = request->sql,
                                  .sql = sql,
                                  .parameter_count = request->parameters.count,
                                  .number = count};
    for (size_t i = 0; i < added->parameter_count; i++)
        added->parameter_types[i] = (uint8_t)request->parameters.values[i].type;
    db->statements.length += sizeof *added;
    return added;
}

void statements_clear(store *db, void (*release)(void *handle)) {
    size_t count;
    prepared_statement *all = all_statements(db, &count);
    for (size_t i = 0; i < count; i++) {
        if (release)
            release(all[i].handle);
        free(all[i].sql);
    }
    pz_buffer_free(&db->statements);
}
