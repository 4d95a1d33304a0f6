#include "server/http/csv.h"

#include "lib/base/text.h"
#include "server/http/reply.h"

#include <ctype.h>
#include <strings.h>
#include <utf8proc.h>

static bool begins_with_letter_or_picture(const char *text) {
    uint32_t first = 0;
    pz_utf8_decode(text, strlen(text), &first);
    const char *category = utf8proc_category_string((utf8proc_int32_t)first);
    return category[0] == 'L' || strcmp(category, "So") == 0;
}

/* Such as "May 5" and "dec1". */
static bool is_english_date(const char *text) {
    static const char *const months[] = {"january",   "february", "march",    "april",
                                         "may",       "june",     "july",     "august",
                                         "september", "october",  "november", "december"};
    size_t word = strcspn(text, " ,-./0123456789");
    for (size_t i = 0; word >= 3 && i < PZ_COUNT(months); i++)
        if (strncasecmp(text, months[i], word) == 0)
            return strpbrk(text, "0123456789") != NULL;
    return false;
}

/* Such as 五月一日 and 下午3时, which Excel reads as values on a Chinese system. */
static bool is_chinese_date(const char *text) {
    static const char parts[] = "〇一二三四五六七八九十年月日上下午时分秒0123456789: ";
    bool has_unit = strstr(text, "月") || strstr(text, "时") || strstr(text, "午");
    size_t count = 0;
    for (size_t length; has_unit && *text; text += length, count++) {
        length = pz_utf8_decode(text, strlen(text), &(uint32_t){0});
        if (length == 0 || !memmem(parts, sizeof parts - 1, text, length))
            return false;
    }
    return count > 2;
}

static bool looks_like_value(const char *text) {
    return text[0] &&
           (!begins_with_letter_or_picture(text) || strcasecmp(text, "true") == 0 ||
            strcasecmp(text, "false") == 0 || is_english_date(text) || is_chinese_date(text));
}

void csv_write_text(pz_buffer *csv, const char *text) {
    pz_buffer_append_text(csv, looks_like_value(text) ? "\"'" : "\"");
    for (; *text; text++)
        pz_buffer_append(csv, *text == '"' ? "\"\"" : text, *text == '"' ? 2 : 1);
    pz_buffer_append_byte(csv, '"');
}

void csv_reply(http_request *request, const char *title, const char *kind, const pz_buffer *csv) {
    pz_buffer header = {.limit = 1024};
    pz_buffer_printf(&header, "attachment; filename=\"%s.csv\"; filename*=UTF-8''", kind);
    for (; *title; title++) {
        unsigned char byte = strchr("\"*/:<>?\\|", *title) ? '_' : (unsigned char)*title;
        pz_buffer_printf(&header, byte < 0x80 && isalnum(byte) ? "%c" : "%%%02X", byte);
    }
    pz_buffer_printf(&header, "-%s.csv", kind);
    const char *text = pz_buffer_text(&header);
    if (text && !csv->failed)
        http_add_header(request, "Content-Disposition", text);
    pz_buffer_free(&header);
    reply_with(request, 200, "text/csv; charset=utf-8", csv);
}
