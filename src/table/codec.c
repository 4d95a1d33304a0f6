#include "table/codec.h"

#include "lib/base/text.h"

static uint64_t read_unsigned(struct codec *codec) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64 && codec->at < codec->end; shift += 7) {
        unsigned char byte = (unsigned char)*codec->at++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
    codec->damaged = true;
    return 0;
}

int64_t codec_number(struct codec *codec, int64_t value, int64_t min, int64_t max) {
    if (codec->out) {
        uint64_t bits = value < 0 ? ~((uint64_t)value << 1) : (uint64_t)value << 1;
        for (; bits >= 0x80; bits >>= 7)
            pz_buffer_append_byte(codec->out, (unsigned)(bits & 0x7F) | 0x80);
        pz_buffer_append_byte(codec->out, (unsigned)bits);
        return value;
    }
    uint64_t bits = read_unsigned(codec);
    value = (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
    codec->damaged |= value < min || value > max;
    return codec->damaged ? min : value;
}

void codec_int(struct codec *codec, int *field, int min, int max) {
    *field = (int)codec_number(codec, *field, min, max);
}

void codec_flag(struct codec *codec, bool *field) {
    *field = codec_number(codec, *field, 0, 1) != 0;
}

void codec_bytes(struct codec *codec, void *field, size_t count) {
    if (codec->out) {
        pz_buffer_append(codec->out, field, count);
    } else if (codec->damaged || count > (size_t)(codec->end - codec->at)) {
        codec->damaged = true;
        memset(field, 0, count);
    } else {
        memcpy(field, codec->at, count);
        codec->at += count;
    }
}

void codec_text(struct codec *codec, char *field, size_t size) {
    int64_t written = codec->out ? (int64_t)strlen(field) : 0;
    size_t length = (size_t)codec_number(codec, written, 0, (int64_t)size - 1);
    codec_bytes(codec, field, length);
    if (!codec->out) {
        field[length] = '\0';
        codec->damaged |= strlen(field) != length || !pz_utf8_valid(field, length);
    }
}
