#include "lib/base/writer.h"

#include "lib/base/text.h"

#include <assert.h>
#include <math.h>

/* MessagePack's type bytes. */
enum {
    FIXSTR = 0xA0,
    NIL = 0xC0,
    FALSE_VALUE = 0xC2,
    TRUE_VALUE = 0xC3,
    FLOAT64 = 0xCB,
    INT16 = 0xD1,
    INT32 = 0xD2,
    INT64 = 0xD3,
    STR8 = 0xD9,
    STR32 = 0xDB,
    ARRAY16 = 0xDC,
    MAP16 = 0xDE,
};

#define MILLION 1000000

void pz_writer_init(pz_writer *writer, pz_buffer *out, pz_format format) {
    writer->out = out;
    writer->format = format;
    writer->depth = 0;
    writer->after_key = false;
    writer->open[0].count = 0;
}

/* For an element that is then appended piece by piece. The common ones are claimed whole. */
static void begin_element(pz_writer *writer) {
    (void)pz_writer_claim(writer, 0);
}

PZ_INLINE void write_element(pz_writer *writer, const char *bytes, size_t length) {
    char *at = pz_writer_claim(writer, length);
    if (at && length > 0)
        memcpy(at, bytes, length);
}

PZ_INLINE void write_byte(pz_writer *writer, unsigned byte) {
    write_element(writer, (char[]){(char)byte}, 1);
}

static void append_tagged(pz_buffer *out, unsigned tag, uint64_t value, int bytes) {
    pz_buffer_append_byte(out, tag);
    while (bytes-- > 0)
        pz_buffer_append_byte(out, (unsigned)(value >> (8 * bytes)) & 0xFF);
}

static void open_container(pz_writer *writer, bool is_object) {
    if (writer->format == PZ_JSON)
        write_byte(writer, is_object ? '{' : '[');
    else /* the count is not known yet: pz_write_end fills it in */
        write_element(writer, (char[]){(char)(is_object ? MAP16 : ARRAY16), 0, 0}, 3);
    if (writer->depth == PZ_WRITER_DEPTH) {
        writer->out->failed = true;
        return;
    }
    int depth = ++writer->depth;
    writer->open[depth].start = (uint32_t)writer->out->length;
    writer->open[depth].count = 0;
    writer->open[depth].is_object = is_object;
}

void pz_write_object(pz_writer *writer) {
    open_container(writer, true);
}

void pz_write_array(pz_writer *writer) {
    open_container(writer, false);
}

void pz_write_end(pz_writer *writer) {
    pz_buffer *out = writer->out;
    if (writer->depth == 0) {
        out->failed = true;
        return;
    }
    int depth = writer->depth--;
    uint32_t count = writer->open[depth].count;
    if (writer->format == PZ_JSON) {
        pz_buffer_append_byte(out, writer->open[depth].is_object ? '}' : ']');
    } else if (count > UINT16_MAX) {
        out->failed = true;
    } else if (!out->failed) {
        out->data[writer->open[depth].start - 2] = (char)(count >> 8);
        out->data[writer->open[depth].start - 1] = (char)(count & 0xFF);
    }
}

static void append_packed_string(pz_buffer *out, const char *text, size_t length) {
    if (length < 32)
        pz_buffer_append_byte(out, FIXSTR | (unsigned)length);
    else if (length <= UINT8_MAX)
        append_tagged(out, STR8, length, 1);
    else
        append_tagged(out, STR32, length, 4);
    pz_buffer_append(out, text, length);
}

static bool needs_escape(char c) {
    return (unsigned char)c < 0x20 || c == '"' || c == '\\';
}

static void append_json_string(pz_buffer *out, const char *text, size_t length) {
    pz_buffer_append_byte(out, '"');
    size_t plain_from = 0;
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)text[i];
        if (!needs_escape(text[i]))
            continue;
        pz_buffer_append(out, text + plain_from, i - plain_from);
        pz_buffer_printf(out, c < 0x20 ? "\\u%04x" : "\\%c", c);
        plain_from = i + 1;
    }
    pz_buffer_append(out, text + plain_from, length - plain_from);
    pz_buffer_append_byte(out, '"');
}

/* Kept out of line, like write_any_int, so that the common case saves no registers for it. */
__attribute__((noinline)) static void write_any_string(pz_writer *writer, const char *text,
                                                       size_t length) {
    begin_element(writer);
    if (writer->format == PZ_JSON)
        append_json_string(writer->out, text, length);
    else
        append_packed_string(writer->out, text, length);
}

/* For text that needs no escaping. */
PZ_INLINE void write_plain_string(pz_writer *writer, const char *text, size_t length) {
    if (writer->format != PZ_JSON) {
        write_any_string(writer, text, length);
        return;
    }
    char *at = pz_writer_claim(writer, length + 2);
    if (at) {
        at[0] = at[length + 1] = '"';
        memcpy(at + 1, text, length);
    }
}

void pz_write_string_n(pz_writer *writer, const char *text, size_t length) {
    size_t plain = 0;
    while (plain < length && !needs_escape(text[plain]))
        plain++;
    if (plain == length)
        write_plain_string(writer, text, length);
    else
        write_any_string(writer, text, length);
}

void pz_write_null(pz_writer *writer) {
    if (writer->format == PZ_JSON)
        write_element(writer, "null", 4);
    else
        write_byte(writer, NIL);
}

void pz_write_bool(pz_writer *writer, bool value) {
    if (writer->format == PZ_MESSAGEPACK)
        write_byte(writer, value ? TRUE_VALUE : FALSE_VALUE);
    else if (value)
        write_element(writer, "true", 4);
    else
        write_element(writer, "false", 5);
}

static void append_digits(pz_buffer *out, uint64_t value, size_t at_least) {
    char digits[20];
    size_t start = sizeof digits;
    while (value > 0 || sizeof digits - start < at_least) {
        digits[--start] = (char)('0' + value % 10);
        value /= 10;
    }
    pz_buffer_append(out, digits + start, sizeof digits - start);
}

/* Writes the sign, and returns what is left to write. */
static uint64_t append_sign(pz_buffer *out, int64_t value) {
    if (value >= 0)
        return (uint64_t)value;
    pz_buffer_append_byte(out, '-');
    return 0 - (uint64_t)value;
}

__attribute__((noinline)) static void write_any_int(pz_writer *writer, int64_t value) {
    pz_buffer *out = writer->out;
    begin_element(writer);
    if (writer->format == PZ_JSON) {
        append_digits(out, append_sign(out, value), 1);
    } else if (value >= -32 && value <= INT8_MAX) {
        pz_buffer_append_byte(out, (unsigned)value & 0xFF);
    } else if (value >= INT16_MIN && value <= INT16_MAX) {
        append_tagged(out, INT16, (uint64_t)value, 2);
    } else if (value >= INT32_MIN && value <= INT32_MAX) {
        append_tagged(out, INT32, (uint64_t)value, 4);
    } else {
        append_tagged(out, INT64, (uint64_t)value, 8);
    }
}

void pz_write_int(pz_writer *writer, int64_t value) {
    if (value >= 0 && value <= 9)
        write_byte(writer, (writer->format == PZ_JSON ? '0' : 0) + (unsigned)value);
    else
        write_any_int(writer, value);
}

/* Not printf: the program that uses the library may have a locale with a decimal comma. */
void pz_write_real(pz_writer *writer, double value) {
    if (!(fabs(value) < 1e12)) {
        pz_write_null(writer);
        return;
    }
    int64_t millionths = llround(value * MILLION);
    begin_element(writer);
    if (writer->format == PZ_JSON) {
        uint64_t size = append_sign(writer->out, millionths);
        append_digits(writer->out, size / MILLION, 1);
        pz_buffer_append_byte(writer->out, '.');
        append_digits(writer->out, size % MILLION, 6);
    } else {
        double rounded = (double)millionths / MILLION;
        uint64_t bits;
        memcpy(&bits, &rounded, sizeof bits);
        append_tagged(writer->out, FLOAT64, bits, 8);
    }
}

void pz_write_hex(pz_writer *writer, const uint8_t *bytes, size_t count) {
    char text[65];
    assert(2 * count < sizeof text);
    pz_hex_format(text, bytes, count);
    write_plain_string(writer, text, 2 * count);
}

void pz_write_encoded(pz_writer *writer, const char *bytes, size_t length) {
    write_element(writer, bytes, length);
}
