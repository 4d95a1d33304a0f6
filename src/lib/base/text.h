/* Small text helpers that need no locale. */
#ifndef LIB_BASE_TEXT_H
#define LIB_BASE_TEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Decodes one character and returns its length in bytes, or 0 if it is not valid UTF-8. */
size_t pz_utf8_decode(const char *text, size_t length, uint32_t *code_point);
bool pz_utf8_valid(const char *text, size_t length);
/* Valid UTF-8 without NUL, which UTF-16 and GBK are not. */
bool pz_is_text(const char *text, size_t length);
#define PZ_NOT_UTF8 "is not UTF-8 text; save it as UTF-8"

/* Replaces control characters and broken UTF-8 with '?'. */
void pz_text_make_printable(char *text);

/* Copies as many whole characters as fit, and terminates the copy. */
void pz_text_copy(char *to, size_t size, const char *from);

/* Reads a decimal integer in min..max with nothing before or after it. */
bool pz_parse_int(const char *text, int64_t min, int64_t max, int64_t *result);

/* Writes 2 * count lower-case digits and a terminator. */
void pz_hex_format(char *text, const uint8_t *bytes, size_t count);
/* Reads exactly 2 * count digits of either case. */
bool pz_hex_parse(const char *text, uint8_t *bytes, size_t count);

#endif
