/* An array in PostgreSQL's binary form is five 32-bit numbers (dimensions, whether it has nulls,
 * the elements' type, their count, the first index), then each element's length and bytes. */
#include "store/postgres/postgres.h"

#include <ctype.h>

#define NULL_LENGTH UINT32_MAX

enum { WORD = 4, HEADER_WORDS = 5, COLUMN_LIMIT = 256 << 20 };

static void append_number(pz_buffer *column, size_t size, uint64_t value) {
    char bytes[sizeof value];
    postgres_write_big_endian(bytes, size, value);
    pz_buffer_append(column, bytes, size);
}

static pz_buffer *open_column(postgres_rows *rows, size_t index) {
    pz_buffer *column = &rows->columns[index];
    if (column->length == 0) {
        column->limit = COLUMN_LIMIT;
        pz_buffer_append(column, (char[HEADER_WORDS * WORD]){0}, HEADER_WORDS * WORD);
    }
    return column;
}

/* Of those that fit. postgres_rows_finish refuses the rest. */
static size_t column_count(const postgres_rows *rows) {
    return strnlen(rows->types, SQL_MAX_VALUES);
}

void postgres_rows_add(postgres_rows *rows, const sql_value *values) {
    for (size_t i = 0; i < column_count(rows); i++) {
        pz_buffer *column = open_column(rows, i);
        char room[sizeof(int64_t)];
        store_bytes bytes = postgres_encode(&values[i], room);
        append_number(column, WORD, values[i].type == SQL_NULL ? NULL_LENGTH : bytes.length);
        pz_buffer_append(column, bytes.data, bytes.length);
    }
    rows->count++;
}

static Oid element_type(char letter) {
    switch (tolower((unsigned char)letter)) {
    case 'i':
        return BIGINT_OID;
    case 'r':
        return DOUBLE_OID;
    case 't':
        return TEXT_OID;
    default:
        return BYTEA_OID;
    }
}

bool postgres_rows_finish(postgres_rows *rows, store *db, sql_value *parameters) {
    if (strlen(rows->types) > SQL_MAX_VALUES)
        return store_fail(db, "rows have more than %d columns", SQL_MAX_VALUES);
    for (size_t i = 0; i < column_count(rows); i++) {
        pz_buffer *column = open_column(rows, i);
        if (column->failed)
            return store_fail(db, "out of memory");
        const uint64_t header[HEADER_WORDS] = {1, isupper((unsigned char)rows->types[i]) != 0,
                                               element_type(rows->types[i]), rows->count, 1};
        for (size_t word = 0; word < HEADER_WORDS; word++)
            postgres_write_big_endian(column->data + word * WORD, WORD, header[word]);
        parameters[i] = sql_blob(column->data, column->length);
    }
    return true;
}

void postgres_rows_free(postgres_rows *rows) {
    for (size_t i = 0; i < column_count(rows); i++)
        pz_buffer_free(&rows->columns[i]);
    rows->count = 0;
}
