/* An array in PostgreSQL's binary form is five 32-bit numbers (dimensions, whether it has nulls,
 * the elements' type, their count, the first index), then each element's length and bytes. */
#include "store/postgres/postgres.h"

enum { WORD = 4, HEADER_WORDS = 5, COLUMN_LIMIT = 256 << 20 };
enum { BYTEA_OID = 17, BIGINT_OID = 20, TEXT_OID = 25 };

uint64_t postgres_read_big_endian(const char *bytes, size_t count) {
    uint64_t value = 0;
    for (size_t i = 0; i < count; i++)
        value = value << 8 | (unsigned char)bytes[i];
    return value;
}

void postgres_write_big_endian(char *bytes, size_t count, uint64_t value) {
    for (; count > 0; value >>= 8)
        bytes[--count] = (char)(value & 0xFF);
}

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

void postgres_rows_add(postgres_rows *rows, const sql_value *values) {
    for (size_t i = 0; rows->types[i]; i++) {
        pz_buffer *column = open_column(rows, i);
        if (rows->types[i] == 'i') {
            append_number(column, WORD, sizeof(int64_t));
            append_number(column, sizeof(int64_t), (uint64_t)values[i].integer);
        } else {
            append_number(column, WORD, values[i].bytes.length);
            pz_buffer_append(column, values[i].bytes.data, values[i].bytes.length);
        }
    }
    rows->count++;
}

bool postgres_rows_finish(postgres_rows *rows, store *db, sql_value *parameters) {
    for (size_t i = 0; rows->types[i]; i++) {
        pz_buffer *column = open_column(rows, i);
        if (column->failed)
            return store_fail(db, "out of memory");
        char letter = rows->types[i];
        uint64_t type = letter == 'i' ? BIGINT_OID : letter == 't' ? TEXT_OID : BYTEA_OID;
        const uint64_t header[HEADER_WORDS] = {1, 0, type, rows->count, 1};
        for (size_t word = 0; word < HEADER_WORDS; word++)
            postgres_write_big_endian(column->data + word * WORD, WORD, header[word]);
        parameters[i] = sql_blob(column->data, column->length);
    }
    return true;
}

void postgres_rows_free(postgres_rows *rows) {
    for (size_t i = 0; rows->types[i]; i++)
        pz_buffer_free(&rows->columns[i]);
    rows->count = 0;
}
