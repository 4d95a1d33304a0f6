/* Fields of a stored format, written or read by the same code so that the two cannot drift apart.
 *
 * A number is zigzag-encoded, then seven bits a byte with the low bits first and the top bit
 * meaning "more". Text is its length and its UTF-8. */
#ifndef TABLE_CODEC_H
#define TABLE_CODEC_H

#include "lib/base/buffer.h"

#include <stdint.h>

struct codec {
    pz_buffer *out;       /* when writing; otherwise NULL */
    const char *at, *end; /* when reading */
    int format;
    bool damaged; /* once set, fields read as their minimum */
};

/* Writes `value` and returns it, or reads one in min..max. */
int64_t codec_number(struct codec *codec, int64_t value, int64_t min, int64_t max);
void codec_int(struct codec *codec, int *field, int min, int max);
void codec_flag(struct codec *codec, bool *field);
void codec_bytes(struct codec *codec, void *field, size_t count);
void codec_text(struct codec *codec, char *field, size_t size);

#endif
