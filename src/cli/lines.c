#include "cli/lines.h"

#include <errno.h>
#include <stdio.h>
#include <unistd.h>

enum { END = -1 };

static int take_byte(line_reader *reader) {
    while (reader->at == reader->filled && !reader->ended) {
        if (fflush(stdout) != 0) /* nobody would get the answers */
            return END;
        ssize_t count = read(reader->fd, reader->input, sizeof reader->input);
        if (count < 0 && errno == EINTR)
            continue;
        reader->read_errno = count < 0 ? errno : 0;
        reader->ended = count <= 0;
        reader->at = 0;
        reader->filled = count > 0 ? (size_t)count : 0;
    }
    return reader->at < reader->filled ? reader->input[reader->at++] : END;
}

static void add_byte(line_reader *reader, int byte) {
    if (reader->length < LINE_BYTES_MAX)
        reader->text[reader->length++] = (char)byte;
    else
        reader->too_long = true;
}

bool line_reader_next(line_reader *reader) {
    reader->length = 0;
    reader->too_long = false;
    int byte = take_byte(reader);
    if (byte == '\n' && reader->after_cr)
        byte = take_byte(reader);
    if (byte == END)
        return false;
    for (; byte != END && byte != '\n' && byte != '\r'; byte = take_byte(reader))
        add_byte(reader, byte);
    reader->after_cr = byte == '\r';
    reader->text[reader->length] = '\0';
    reader->number++;
    return true;
}
