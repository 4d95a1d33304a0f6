/* The INI file. inih parses it. It knows neither quotes nor a # after a value, so those are here.
 */
#include "lib/base/text.h"
#include "server/config/config.h"

#include <ctype.h>
#include <errno.h>
#include <ini.h>
#include <stdlib.h>
#include <string.h>

enum { FILE_BYTES_MAX = 256 * 1024 };

struct reading {
    struct config *config;
    const char *at; /* the rest of the file */
    int line;
    int failed_line; /* the first line that we refused, or 0 */
    pz_error cause;
};

/* Editors, input methods and web pages leave several kinds. */
static const char *skip_blanks(const char *text) {
    static const char *const blanks[] = {" ", "\t", "\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < PZ_COUNT(blanks);) {
        size_t length = strlen(blanks[i]);
        bool found = strncmp(text, blanks[i], length) == 0;
        text += found ? length : 0;
        i = found ? 0 : i + 1;
    }
    return text;
}

/* Whether nothing is left of the line but blanks and a comment. */
static bool is_spent(const char *text) {
    const char *next = skip_blanks(text);
    return !*next || (next > text && strchr("#;", *next));
}

/* inih would join an indented line to the value above, cut a long one in two, and ignore whatever
 * follows a [section]. */
static char *next_line(char *line, int size, void *context) {
    struct reading *reading = context;
    if (!*reading->at || reading->failed_line)
        return NULL;
    reading->line++;
    const char *at = skip_blanks(reading->at);
    const char *end = at + strcspn(at, "\r\n");
    reading->at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    int length = strchr("#;", *at) ? 0 : (int)(end - at);
    (void)snprintf(line, (size_t)size, "%.*s", length, at);
    const char *bracket = line[0] == '[' ? strchr(line, ']') : NULL;
    if (length > size - 3)
        pz_set_error(&reading->cause, PZ_BAD_ARGUMENT,
                     "the line is longer than %d bytes; give this setting as a variable", size - 3);
    else if (bracket && !strchr("#;", *skip_blanks(bracket + 1)))
        pz_set_error(&reading->cause, PZ_BAD_ARGUMENT, "a [section] needs a line of its own");
    else
        return line;
    reading->failed_line = reading->line;
    return NULL;
}

/* `given` points into the line, so the byte before it tells `= #comment` from `=#value`. */
static bool read_value(const char *given, char text[CONFIG_TEXT_MAX], pz_error *error) {
    bool is_comment = given[0] == '#' && isblank((unsigned char)given[-1]);
    const char *start = is_comment || is_spent(given) ? "" : skip_blanks(given);
    if (strncmp(start, "“", strlen("“")) == 0 || strncmp(start, "‘", strlen("‘")) == 0)
        return pz_fail(error, PZ_BAD_ARGUMENT, "the quotes are curly; use straight ones, or none");
    const char *quote = *start == '"' || *start == '\'' ? start++ : NULL;
    const char *end = start;
    while (*end && !(quote ? *end == *quote && is_spent(end + 1) : is_spent(end)))
        end++;
    if (quote && !*end)
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "the value does not end with its quote; if it has a ; after a space, give "
                       "it as a variable");
    (void)snprintf(text, CONFIG_TEXT_MAX, "%.*s", (int)(end - start), start);
    return pz_is_text(text, strlen(text)) ||
           pz_fail(error, PZ_BAD_ARGUMENT, "the file " PZ_NOT_UTF8);
}

static int take_setting(void *context, const char *section, const char *name, const char *given) {
    struct reading *reading = context;
    int length = 0;
    while (*skip_blanks(name + length))
        length++;
    char key[128];
    char text[CONFIG_TEXT_MAX];
    (void)snprintf(key, sizeof key, "%s%s%.*s", section, section[0] ? "." : "", length, name);
    if (read_value(given, text, &reading->cause) &&
        config_set(reading->config, key, text, &reading->cause))
        return 1;
    reading->failed_line = reading->line;
    return 0;
}

static char *read_text(const char *path, pz_error *error) {
    FILE *file = fopen(path, "rb");
    char *text = file ? calloc(1, FILE_BYTES_MAX + 1) : NULL;
    size_t length = text ? fread(text, 1, FILE_BYTES_MAX, file) : 0;
    const char *trouble = NULL;
    if (!text || ferror(file))
        trouble = strerror(errno);
    else if (length == FILE_BYTES_MAX)
        trouble = "it is too large to be a config file";
    else if (strlen(text) != length)
        trouble = "it " PZ_NOT_UTF8;
    if (file)
        (void)fclose(file);
    if (!trouble)
        return text;
    pz_set_error(error, PZ_BAD_ARGUMENT, "cannot read %.120s: %s", path, trouble);
    free(text);
    return NULL;
}

bool config_read_file(struct config *config, const char *path, pz_error *error) {
    char *text = read_text(path, error);
    if (!text)
        return false;
    struct reading reading = {.config = config, .at = text};
    int bad_line = ini_parse_stream(next_line, &reading, take_setting, &reading);
    free(text);
    if (bad_line != 0 && bad_line != reading.failed_line)
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "%.120s, line %d: expected [section], name = value or a # comment", path,
                       bad_line);
    return !reading.failed_line || pz_fail(error, PZ_BAD_ARGUMENT, "%.100s, line %d: %s", path,
                                           reading.failed_line, reading.cause.message);
}
