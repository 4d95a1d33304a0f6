/* Decodes any bytes as frames, all at once and a few at a time. Both must give the same messages
 * and the same verdict, and text that is accepted must be valid by another check. */
#include "lib/base/buffer.h"
#include "lib/base/text.h"
#include "net/websocket_frame.h"

#include <assert.h>
#include <stdlib.h>

typedef struct transcript {
    ws_decoder decoder;
    pz_buffer message, log;
    ws_close_code failure;
} transcript;

static void note(transcript *seen, const ws_piece *piece) {
    pz_buffer *message = &seen->message;
    if (piece->opcode >= WS_CLOSE) {
        assert(piece->length <= WS_MAX_CONTROL_BYTES);
        pz_buffer_append_byte(&seen->log, piece->opcode);
        pz_buffer_append(&seen->log, piece->bytes, piece->length);
        return;
    }
    pz_buffer_append(message, piece->bytes, piece->length);
    if (piece->ends_message) {
        assert(piece->opcode == WS_BINARY || pz_utf8_valid(message->data, message->length));
        pz_buffer_append_byte(&seen->log, piece->opcode);
        pz_buffer_append(&seen->log, message->data, message->length);
        pz_buffer_clear(message);
    }
}

/* From a copy of the exact size, so that a read beyond it is seen. */
static size_t offer(transcript *seen, const uint8_t *data, size_t size) {
    char *bytes = memcpy(malloc(size), data, size);
    size_t used = 0;
    ws_piece piece;
    ws_result result;
    while ((result = ws_decode(&seen->decoder, bytes + used, size - used, &piece)) == WS_PIECE) {
        assert(piece.used > 0 && piece.used <= size - used);
        used += piece.used;
        note(seen, &piece);
    }
    if (result == WS_FAILED)
        seen->failure = piece.failure;
    else
        assert(size - used < 6 + WS_MAX_CONTROL_BYTES);
    free(bytes);
    return used;
}

static transcript decode(const uint8_t *data, size_t size, size_t step) {
    transcript seen = {.message.limit = 1 << 24, .log.limit = 1 << 24};
    for (size_t used = 0, arrived = 0; arrived < size && !seen.failure;) {
        arrived = arrived + step < size ? arrived + step : size;
        used += offer(&seen, data + used, arrived - used);
    }
    pz_buffer_append_byte(&seen.log, 0);
    pz_buffer_free(&seen.message);
    return seen;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    transcript whole = decode(data, size, size);
    transcript cut = decode(data, size, 1 + size % 7);
    assert(whole.failure == cut.failure && whole.log.length == cut.log.length);
    assert(memcmp(whole.log.data, cut.log.data, cut.log.length) == 0);
    pz_buffer_free(&whole.log);
    pz_buffer_free(&cut.log);
    return 0;
}
