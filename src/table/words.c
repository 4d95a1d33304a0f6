#include "table/words.h"

#include "lib/base/text.h"

#include <stdlib.h>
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

static const utf8proc_property_t *property(uint32_t c) {
    return utf8proc_get_property((utf8proc_int32_t)c);
}

static bool within(uint32_t c, uint32_t first, uint32_t last) {
    return c >= first && c <= last;
}

static bool is_invisible(uint32_t c) {
    /* Default_Ignorable_Code_Point also has these, for which utf8proc keeps no properties. */
    bool reserved =
        c == 0x180F || c == 0x2065 || within(c, 0xFFF0, 0xFFF8) || within(c, 0xE0000, 0xE0FFF);
    /* Symbols that draw nothing: a Braille cell, an object's place, and a note without a head. */
    bool empty = c == 0x2800 || c == 0xFFFC || c == 0x1D159;
    return property(c)->ignorable || category(c) == UTF8PROC_CATEGORY_CF || reserved || empty;
}

static bool shows(uint32_t c) {
    return !is_invisible(c) && !is_space(c) && category(c) != UTF8PROC_CATEGORY_MN;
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

/* Names */

enum {
    NON_JOINER = 0x200C,
    JOINER = 0x200D,
    KEYCAP = 0x20E3,
    AS_EMOJI = 0xFE0F,
    BLACK_FLAG = 0x1F3F4,
    FIRST_TAG = 0xE0020,
    CANCEL_TAG = 0xE007F,
    VIRAMA_CLASS = 9,
};

/* The range has those that are newer than the library, and the skin tones. */
static bool is_emoji(uint32_t c) {
    return property(c)->boundclass == UTF8PROC_BOUNDCLASS_EXTENDED_PICTOGRAPHIC ||
           within(c, 0x1F300, 0x1FAFF);
}

static bool is_arabic_letter(uint32_t c) {
    return property(c)->bidi_class == UTF8PROC_BIDI_CLASS_AL && category(c) == UTF8PROC_CATEGORY_LO;
}

static bool is_virama(uint32_t c) {
    return property(c)->combining_class == VIRAMA_CLASS;
}

typedef struct surroundings {
    uint32_t base; /* the latest character that shows */
    uint32_t before, after;
} surroundings;

/* Whether an invisible character changes how those around it are drawn. Joiners go much as in
 * RFC 5892, and emoji as in Unicode's UTS #51. */
static bool shapes(uint32_t c, surroundings at) {
    if (c == JOINER && is_emoji(at.base))
        return at.before != JOINER && is_emoji(at.after);
    if (within(c, FIRST_TAG, CANCEL_TAG))
        return at.before == BLACK_FLAG || within(at.before, FIRST_TAG, CANCEL_TAG - 1);
    if (is_invisible(at.before))
        return false;
    if (c == AS_EMOJI)
        return is_emoji(at.before) || at.after == KEYCAP;
    if (c == JOINER)
        return is_arabic_letter(at.base) || is_virama(at.before) || is_virama(at.after);
    if (c == NON_JOINER)
        return (is_arabic_letter(at.base) && is_arabic_letter(at.after)) ||
               (is_virama(at.before) && category(at.after) == UTF8PROC_CATEGORY_LO);
    return within(c, 0x180B, 0x180F) && within(at.before, 0x1820, 0x18AA); /* Mongolian */
}

/* In place. What words_clean will refuse is left for it. */
static void drop_unseen(char *text) {
    size_t length = strlen(text);
    size_t kept = 0;
    surroundings around = {0};
    for (size_t at = 0, size; at < length; at += size) {
        uint32_t c = 0;
        size = pz_utf8_decode(text + at, length - at, &c);
        around.after = 0;
        if (at + size < length)
            pz_utf8_decode(text + at + size, length - at - size, &around.after);
        c = is_space(c) ? ' ' : c;
        if (c == ' ' ? around.before == ' ' : is_invisible(c) && !disturbs(c) && !shapes(c, around))
            continue;
        kept += (size_t)utf8proc_encode_char((utf8proc_int32_t)c, (utf8proc_uint8_t *)text + kept);
        around.before = c;
        around.base = shows(c) || c == ' ' ? c : around.base;
    }
    text[kept] = '\0';
}

bool words_clean_name(const char *text, char *clean, refusal *why) {
    char plain[4 * WORDS_SIZE(NAME_CHARACTERS)];
    size_t length = strlen(text);
    if (length >= sizeof plain || !pz_utf8_valid(text, length))
        return refuse(why, BAD_ARGUMENT, "name needs 1 to %d characters", NAME_CHARACTERS);
    memcpy(plain, text, length + 1);
    drop_unseen(plain);
    char *composed = (char *)utf8proc_NFC((const utf8proc_uint8_t *)plain);
    bool valid = composed ? words_clean("name", composed, NAME_CHARACTERS, clean, why)
                          : refuse(why, UNAVAILABLE, "the server is out of memory");
    free(composed);
    return valid;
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
