#include "lib/cards/cards.h"

#define IN_EACH_SUIT(rank) rank "D", rank "C", rank "H", rank "S"

static const char names[PZ_CARD_COUNT][3] = {
    IN_EACH_SUIT("A"),
    IN_EACH_SUIT("2"),
    IN_EACH_SUIT("3"),
    IN_EACH_SUIT("4"),
    IN_EACH_SUIT("5"),
    IN_EACH_SUIT("6"),
    IN_EACH_SUIT("7"),
    IN_EACH_SUIT("8"),
    IN_EACH_SUIT("9"),
    IN_EACH_SUIT("T"),
    IN_EACH_SUIT("J"),
    IN_EACH_SUIT("Q"),
    IN_EACH_SUIT("K"),
    "B",
    "R",
};

const char *pz_card_name(pz_card card) {
    return card < PZ_CARD_COUNT ? names[card] : NULL;
}

/* Counts the character even where it does not fit. */
static void put_char(char *text, size_t size, size_t *length, char c) {
    if (*length + 1 < size)
        text[*length] = c;
    ++*length;
}

size_t pz_cards_format(const pz_card *cards, size_t count, char *text, size_t size) {
    size_t length = 0;
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            put_char(text, size, &length, ' ');
        for (const char *c = cards[i] < PZ_CARD_COUNT ? names[cards[i]] : "?"; *c; c++)
            put_char(text, size, &length, *c);
    }
    if (size > 0)
        text[length < size ? length : size - 1] = '\0';
    return length;
}

static size_t name_length(pz_card card) {
    return card < PZ_SMALL_JOKER ? 2 : 1;
}

/* A view has dozens of cards, so in JSON a list of them is written as one piece. */
static void write_cards_as_json(pz_writer *writer, const pz_card *cards, size_t count) {
    char text[1 + PZ_CARD_COUNT * sizeof "\"3S\""];
    text[0] = '[';
    char *at = text + 1;
    for (size_t i = 0; i < count; i++) {
        *at++ = '"';
        memcpy(at, names[cards[i]], 2);
        at += name_length(cards[i]);
        *at++ = '"';
        *at++ = ',';
    }
    at[-1] = ']';
    pz_write_encoded(writer, text, (size_t)(at - text));
}

void pz_write_cards(pz_writer *writer, const pz_card *cards, size_t count) {
    if (writer->format == PZ_JSON && count > 0 && count <= PZ_CARD_COUNT) {
        write_cards_as_json(writer, cards, count);
        return;
    }
    pz_write_array(writer);
    for (size_t i = 0; i < count; i++)
        pz_write_string_n(writer, names[cards[i]], name_length(cards[i]));
    pz_write_end(writer);
}
