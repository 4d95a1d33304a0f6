/* Answers that a spreadsheet opens. */
#ifndef SERVER_HTTP_CSV_H
#define SERVER_HTTP_CSV_H

#include "lib/base/buffer.h"
#include "net/http.h"

/* Without this mark Excel reads a file in the system's own encoding. */
#define CSV_START "\xEF\xBB\xBF"
#define CSV_ROW_END "\r\n"

/* One quoted cell. Text that a spreadsheet might take for a formula, a number, a date or a truth
 * value gets an apostrophe before it. */
void csv_write_text(pz_buffer *csv, const char *text);

/* A download called `TITLE-KIND.csv`. The title may be any text; `kind` is plain ASCII. */
void csv_reply(http_request *request, const char *title, const char *kind, const pz_buffer *csv);

#endif
