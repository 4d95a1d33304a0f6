/* Reads lines of text in constant memory, with LF, CRLF or CR at the ends. */
#ifndef CLI_LINES_H
#define CLI_LINES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { LINE_BYTES_MAX = 4096 };

/* Starts as `{.fd = FD}`. */
typedef struct line_reader {
    int fd;
    int read_errno; /* not 0 if the input ended in an error */

    /* The latest line, without its ending. */
    char text[LINE_BYTES_MAX + 1];
    size_t length;
    uint64_t number;
    bool too_long; /* `text` has only its start */

    bool after_cr, ended;
    size_t at, filled;
    unsigned char input[1 << 16];
} line_reader;

/* False at the end. Flushes standard output before it waits, so that a program on the other side
 * of two pipes gets each answer before it has to send the next question. */
bool line_reader_next(line_reader *reader);

#endif
