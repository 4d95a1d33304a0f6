/* The INI file. inih parses it, from lines that have been tidied here first. */
#include "lib/base/text.h"
#include "server/config/config.h"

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

/* The length of the blank that `text` starts with: editors and web pages leave several kinds. */
static size_t blank_length(const char *text) {
    static const char *const blanks[] = {" ", "\t", "\xC2\xA0", "\xE3\x80\x80", "\xEF\xBB\xBF"};
    for (size_t i = 0; i < PZ_COUNT(blanks); i++)
        if (strncmp(text, blanks[i], strlen(blanks[i])) == 0)
            return strlen(blanks[i]);
    return 0;
}

/* Without its indentation, which inih would take to continue the value above, and without a comment
 * that starts with '#' after a blank, which inih would take as part of the value. */
static char *next_line(char *line, int size, void *context) {
    struct reading *reading = context;
    if (!*reading->at || reading->failed_line)
        return NULL;
    reading->line++;
    const char *at = reading->at;
    const char *end = at + strcspn(at, "\r\n");
    reading->at = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');

    int length = 0;
    while (at < end) {
        size_t blank = blank_length(at);
        if ((*at == '#' || *at == ';') && (length == 0 || line[length - 1] == ' '))
            break;
        if (length >= size - 3) {
            reading->failed_line = reading->line;
            pz_set_error(&reading->cause, PZ_BAD_ARGUMENT,
                         "the line is longer than %d bytes; give this setting as a variable",
                         size - 3);
            return NULL;
        }
        if (!blank || length > 0)
            line[length++] = (char)(blank ? ' ' : *at);
        at += blank ? blank : 1;
    }
    memcpy(line + length, "\n", 2);
    return line;
}

static int take_setting(void *context, const char *section, const char *name, const char *given) {
    struct reading *reading = context;
    char key[128];
    char text[CONFIG_TEXT_MAX];
    (void)snprintf(key, sizeof key, "%s%s%s", section, section[0] ? "." : "", name);
    pz_text_copy(text, sizeof text, given ? given : "");
    size_t length = strlen(text);
    bool quoted = length >= 2 && strchr("\"'", text[0]) && text[length - 1] == text[0];
    if (quoted)
        text[length - 1] = '\0';
    if (config_set(reading->config, key, text + quoted, &reading->cause))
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
        trouble = "it is not UTF-8 text; if it is UTF-16 (\"Unicode\"), save it as UTF-8";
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
