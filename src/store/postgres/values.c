/* Values in PostgreSQL's binary form. */
#include "store/postgres/postgres.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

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

store_bytes postgres_encode(const sql_value *value, char room[sizeof(int64_t)]) {
    if (value->type != SQL_INTEGER && value->type != SQL_REAL)
        return value->bytes;
    /* `integer` shares its bits with `real`. */
    postgres_write_big_endian(room, sizeof(int64_t), (uint64_t)value->integer);
    return (store_bytes){room, sizeof(int64_t)};
}

/* A numeric is 16-bit words: how many digits, the power of the first, the sign, the scale, and then
 * the digits in base 10000, without zeros at the end. False if it is no number. */
static bool decode_numeric(store_bytes bytes, sql_value *value) {
    enum { WORD = 2, COUNT = 0, POWER, SIGN, FIRST_DIGIT = 4, NEGATIVE = 0x4000 };
    enum { DIGITS_READ = 12 }; /* far more than a double or an int64_t holds */
    int words[FIRST_DIGIT + DIGITS_READ] = {0};
    for (size_t i = 0; i < PZ_COUNT(words) && (i + 1) * WORD <= bytes.length; i++)
        words[i] = (int16_t)postgres_read_big_endian(bytes.data + i * WORD, WORD);
    if (words[SIGN] != 0 && words[SIGN] != NEGATIVE)
        return false;
    int whole_digits = words[POWER] + 1;
    bool whole = words[COUNT] >= 0 && words[COUNT] <= whole_digits && whole_digits <= DIGITS_READ;
    int digits = whole ? whole_digits : DIGITS_READ;
    char text[4 * DIGITS_READ + 16];
    size_t length = (size_t)snprintf(text, sizeof text, "%c0", words[SIGN] ? '-' : '+');
    for (int i = 0; i < digits; i++)
        length +=
            (size_t)snprintf(text + length, sizeof text - length, "%04d", words[FIRST_DIGIT + i]);
    errno = 0;
    *value = sql_integer(strtoll(text, NULL, 10));
    if (!whole || errno == ERANGE) {
        (void)snprintf(text + length, sizeof text - length, "e%d", 4 * (whole_digits - digits));
        *value = sql_real(strtod(text, NULL));
    }
    return true;
}

bool postgres_decode(Oid type, store_bytes bytes, sql_value *value) {
    union {
        uint64_t bits;
        double real;
    } wide = {bytes.length <= sizeof wide ? postgres_read_big_endian(bytes.data, bytes.length) : 0};
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    switch (type) {
    case BOOL_OID:
    case BIGINT_OID:
        *value = sql_integer((int64_t)wide.bits);
        return true;
    case INTEGER_OID:
        *value = sql_integer((int32_t)wide.bits);
        return true;
    case SMALLINT_OID:
        *value = sql_integer((int16_t)wide.bits);
        return true;
    case FLOAT_OID:
        *value = sql_real(narrow.real);
        return true;
    case DOUBLE_OID:
        *value = sql_real(wide.real);
        return true;
    case NUMERIC_OID:
        return decode_numeric(bytes, value);
    case TEXT_OID:
    case VARCHAR_OID:
    case NAME_OID:
        *value = (sql_value){.type = SQL_TEXT, .bytes = bytes};
        return true;
    case BYTEA_OID:
        *value = sql_bytes(bytes);
        return true;
    default:
        return false;
    }
}
