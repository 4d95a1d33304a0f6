#include "table/words.h"

#include "lib/base/text.h"

#include <string.h>
#include <utf8proc.h>

static utf8proc_category_t category(uint32_t c) {
    return utf8proc_category((utf8proc_int32_t)c);
}

static bool is_space(uint32_t c) {
    return category(c) == UTF8PROC_CATEGORY_ZS;
}

/* Controls, line breaks, and the marks that turn the direction of what follows. */
static bool disturbs(uint32_t c) {
    return category(c) == UTF8PROC_CATEGORY_CC || (c >= 0x2028 && c <= 0x202E) ||
           (c >= 0x2066 && c <= 0x2069);
}

static bool shows(uint32_t c) {
    /* The Hangul fillers and the empty Braille cell count as letters, and draw nothing. */
    bool filler = c == 0x115F || c == 0x1160 || c == 0x3164 || c == 0xFFA0 || c == 0x2800;
    return !filler && !is_space(c) && category(c) != UTF8PROC_CATEGORY_CF &&
           category(c) != UTF8PROC_CATEGORY_MN;
}

bool words_clean(const char *what, const char *text, int max_characters, char *clean,
                 refusal *why) {
    size_t length = strlen(text);
    size_t start = 0;
    size_t end = 0;
    int since_start = 0;
    int characters = 0;
    bool visible = false;
    for (size_t at = 0; at < length;) {
        uint32_t c = 0;
        size_t size = pz_utf8_decode(text + at, length - at, &c);
        if (size == 0 || disturbs(c))
            return refuse(why, BAD_ARGUMENT, "%s may not hold control characters", what);
        at += size;
        visible |= shows(c);
        if (is_space(c) && since_start == 0) {
            start = at;
            continue;
        }
        since_start++;
        if (!is_space(c)) {
            end = at;
            characters = since_start;
        }
    }
    if (!visible || characters > max_characters)
        return refuse(why, BAD_ARGUMENT, "%s needs 1 to %d characters, and not only blank ones",
                      what, max_characters);
    memmove(clean, text + start, end - start);
    clean[end - start] = '\0';
    return true;
}

bool words_check_password(const char *password, refusal *why) {
    int characters = 0;
    for (const char *at = password; *at; at++)
        characters += ((unsigned char)*at & 0xC0) != 0x80;
    if (characters > PASSWORD_CHARACTERS)
        return refuse(why, BAD_ARGUMENT, "a password has at most %d characters",
                      PASSWORD_CHARACTERS);
    return true;
}
