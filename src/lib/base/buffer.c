#include "lib/base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 128 };

/* The capacity always leaves one byte spare, for a terminator. */
bool pz_buffer_grow(pz_buffer *buffer, size_t extra) {
    if (buffer->failed || extra > buffer->limit - buffer->length) {
        buffer->failed = true;
        return false;
    }
    size_t capacity = buffer->capacity ? buffer->capacity * 2 : FIRST_CAPACITY;
    if (capacity <= buffer->length + extra)
        capacity = buffer->length + extra + 1;
    if (capacity > buffer->limit)
        capacity = buffer->limit + 1;
    char *data = realloc(buffer->data, capacity);
    if (!data) {
        buffer->failed = true;
        return false;
    }
    buffer->data = data;
    buffer->capacity = capacity;
    return true;
}

void pz_buffer_printf(pz_buffer *buffer, const char *format, ...) {
    va_list args;
    va_start(args, format);
    int length = vsnprintf(NULL, 0, format, args);
    va_end(args);
    char *at = length < 0 ? NULL : pz_buffer_reserve(buffer, (size_t)length);
    if (!at) {
        buffer->failed = true;
        return;
    }
    va_start(args, format);
    (void)vsnprintf(at, (size_t)length + 1, format, args);
    va_end(args);
    buffer->length += (size_t)length;
}

const char *pz_buffer_text(pz_buffer *buffer) {
    char *end = pz_buffer_reserve(buffer, 0);
    if (!end || buffer->failed)
        return NULL;
    *end = '\0';
    return buffer->data;
}

void pz_buffer_clear(pz_buffer *buffer) {
    buffer->length = 0;
    buffer->failed = false;
}

void pz_buffer_free(pz_buffer *buffer) {
    free(buffer->data);
    *buffer = (pz_buffer){.limit = buffer->limit};
}
