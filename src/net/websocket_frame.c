#include "net/websocket_frame.h"

#include "lib/base/text.h"

#include <string.h>

enum {
    FIN_BIT = 0x80,
    RESERVED_BITS = 0x70,
    OPCODE_BITS = 0x0F,
    MASK_BIT = 0x80,
    LENGTH_BITS = 0x7F,
    LENGTH_IN_2_BYTES = 126,
    LENGTH_IN_8_BYTES = 127,
    MASK_BYTES = 4,
};

typedef struct frame_header {
    unsigned opcode;
    bool fin;
    uint64_t length;
    size_t size; /* with the mask, which ends it */
} frame_header;

static ws_result fail(ws_piece *piece, ws_close_code code) {
    piece->failure = code;
    return WS_FAILED;
}

static bool is_allowed(const ws_decoder *decoder, const frame_header *header) {
    switch (header->opcode) {
    case WS_CONTINUATION:
        return decoder->message != 0;
    case WS_TEXT:
    case WS_BINARY:
        return decoder->message == 0;
    case WS_CLOSE:
    case WS_PING:
    case WS_PONG:
        return header->fin && header->length <= WS_MAX_CONTROL_BYTES;
    default:
        return false;
    }
}

static ws_result read_header(const ws_decoder *decoder, const uint8_t *bytes, size_t length,
                             frame_header *header, ws_piece *piece) {
    if (length < 2)
        return WS_NEEDS_MORE;
    header->opcode = bytes[0] & OPCODE_BITS;
    header->fin = bytes[0] & FIN_BIT;
    header->length = bytes[1] & LENGTH_BITS;
    if ((bytes[0] & RESERVED_BITS) || !(bytes[1] & MASK_BIT) || !is_allowed(decoder, header))
        return fail(piece, WS_PROTOCOL_ERROR);

    size_t length_bytes = 0;
    if (header->length >= LENGTH_IN_2_BYTES) {
        length_bytes = header->length == LENGTH_IN_2_BYTES ? 2 : 8;
        header->length = 0;
    }
    header->size = 2 + length_bytes + MASK_BYTES;
    if (length < header->size)
        return WS_NEEDS_MORE;
    for (size_t i = 0; i < length_bytes; i++)
        header->length = header->length << 8 | bytes[2 + i];
    return header->length > UINT32_MAX ? fail(piece, WS_TOO_BIG) : WS_PIECE;
}

/* Leaves the mask turned for the bytes that follow. */
static void unmask(uint8_t *bytes, size_t length, uint8_t mask[MASK_BYTES]) {
    uint8_t key[MASK_BYTES];
    memcpy(key, mask, sizeof key);
    size_t done = 0;
    for (; length - done >= MASK_BYTES; done += MASK_BYTES) /* compiles to one word at a time */
        for (size_t i = 0; i < MASK_BYTES; i++)
            bytes[done + i] ^= key[i];
    for (; done < length; done++)
        bytes[done] ^= key[done % MASK_BYTES];
    for (size_t i = 0; i < MASK_BYTES; i++)
        mask[i] = key[(length + i) % MASK_BYTES];
}

/* The well-formed sequences of the Unicode Standard's table 3-7. */
static bool begin_character(ws_utf8_state *state, uint8_t lead) {
    if (lead < 0xC2 || lead > 0xF4)
        return false;
    *state = (ws_utf8_state){(uint8_t)(1 + (lead >= 0xE0) + (lead >= 0xF0)), 0x80, 0xBF};
    if (lead == 0xE0)
        state->low = 0xA0;
    else if (lead == 0xF0)
        state->low = 0x90;
    else if (lead == 0xED)
        state->high = 0x9F;
    else if (lead == 0xF4)
        state->high = 0x8F;
    return true;
}

static bool is_ascii(const uint8_t *bytes, size_t length) {
    uint8_t all = 0;
    for (size_t i = 0; i < length; i++)
        all |= bytes[i];
    return all < 0x80;
}

/* Unlike pz_utf8_valid, this can stop and go on in the middle of a character. */
static bool continue_utf8(ws_utf8_state *state, const uint8_t *bytes, size_t length) {
    if (state->missing == 0 && is_ascii(bytes, length))
        return true;
    for (size_t i = 0; i < length; i++) {
        uint8_t byte = bytes[i];
        if (state->missing > 0) {
            if (byte < state->low || byte > state->high)
                return false;
            *state = (ws_utf8_state){(uint8_t)(state->missing - 1), 0x80, 0xBF};
        } else if (byte >= 0x80 && !begin_character(state, byte)) {
            return false;
        }
    }
    return true;
}

static ws_result check_close(ws_piece *piece) {
    if (piece->length == 0)
        return WS_PIECE;
    if (piece->length == 1)
        return fail(piece, WS_PROTOCOL_ERROR);
    unsigned code = (unsigned)(uint8_t)piece->bytes[0] << 8 | (uint8_t)piece->bytes[1];
    bool may_be_sent = (code >= 1000 && code <= 1003) || (code >= 1007 && code <= 1014) ||
                       (code >= 3000 && code <= 4999);
    if (!may_be_sent)
        return fail(piece, WS_PROTOCOL_ERROR);
    if (!pz_utf8_valid(piece->bytes + 2, piece->length - 2))
        return fail(piece, WS_INVALID_TEXT);
    return WS_PIECE;
}

static ws_result read_control(const frame_header *header, uint8_t *bytes, size_t length,
                              ws_piece *piece) {
    if (length - header->size < header->length)
        return WS_NEEDS_MORE;
    uint8_t *payload = bytes + header->size;
    unmask(payload, header->length, payload - MASK_BYTES);
    *piece = (ws_piece){.opcode = (ws_opcode)header->opcode,
                        .bytes = (const char *)payload,
                        .length = header->length,
                        .used = header->size + header->length};
    return piece->opcode == WS_CLOSE ? check_close(piece) : WS_PIECE;
}

static ws_result read_data(ws_decoder *decoder, uint8_t *bytes, size_t length, size_t header_size,
                           ws_piece *piece) {
    uint8_t *payload = bytes + header_size;
    size_t count = length - header_size;
    if (count > decoder->frame_left)
        count = decoder->frame_left;
    unmask(payload, count, decoder->mask);
    decoder->frame_left -= (uint32_t)count;
    *piece = (ws_piece){.opcode = (ws_opcode)decoder->message,
                        .bytes = (const char *)payload,
                        .length = count,
                        .ends_message = decoder->last_frame && decoder->frame_left == 0,
                        .used = header_size + count};
    if (piece->opcode == WS_TEXT && (!continue_utf8(&decoder->utf8, payload, count) ||
                                     (piece->ends_message && decoder->utf8.missing > 0)))
        return fail(piece, WS_INVALID_TEXT);
    if (piece->ends_message)
        decoder->message = 0;
    return WS_PIECE;
}

ws_result ws_decode(ws_decoder *decoder, char *bytes, size_t length, ws_piece *piece) {
    uint8_t *input = (uint8_t *)bytes;
    if (length > 0 && decoder->frame_left > 0)
        return read_data(decoder, input, length, 0, piece);

    frame_header header = {0};
    ws_result result = read_header(decoder, input, length, &header, piece);
    if (result != WS_PIECE)
        return result;
    if (header.opcode >= WS_CLOSE)
        return read_control(&header, input, length, piece);
    if (header.opcode != WS_CONTINUATION)
        decoder->message = (uint8_t)header.opcode;
    decoder->last_frame = header.fin;
    decoder->frame_left = (uint32_t)header.length;
    memcpy(decoder->mask, input + header.size - MASK_BYTES, MASK_BYTES);
    return read_data(decoder, input, length, header.size, piece);
}

size_t ws_encode_header(uint8_t header[WS_MAX_HEADER_BYTES], ws_opcode opcode, size_t length) {
    header[0] = (uint8_t)(FIN_BIT | (unsigned)opcode);
    if (length < LENGTH_IN_2_BYTES) {
        header[1] = (uint8_t)length;
        return 2;
    }
    size_t length_bytes = length <= UINT16_MAX ? 2 : 8;
    header[1] = length_bytes == 2 ? LENGTH_IN_2_BYTES : LENGTH_IN_8_BYTES;
    for (size_t i = 0; i < length_bytes; i++)
        header[2 + i] = (uint8_t)((uint64_t)length >> (8 * (length_bytes - 1 - i)));
    return 2 + length_bytes;
}
