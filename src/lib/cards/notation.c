/* Reads cards in every notation of <paizhuo/cards.h>.
 *
 * Separators cut the text into words, and a word holds one card or several. No letter is both a
 * rank and a suit, so a word can be read from the left without going back. */
#include "lib/base/error.h"
#include "lib/base/text.h"
#include "lib/cards/cards.h"

enum { DIAMONDS, CLUBS, HEARTS, SPADES };
enum { NONE = -1, ORDER_TEN = 7, ORDER_SMALL_JOKER = 13, ORDER_BIG_JOKER = 14 };
enum { NOT_UTF8 = 0xFFFD, QUOTE_MAX = 48 };

typedef struct spelling {
    uint_least32_t text[6];
    int meaning;
} spelling;

static const spelling suit_spellings[] = {
    {U"S", SPADES},      {U"H", HEARTS},      {U"C", CLUBS},     {U"D", DIAMONDS},
    {U"♠", SPADES},      {U"♥", HEARTS},      {U"♣", CLUBS},     {U"♦", DIAMONDS},
    {U"♤", SPADES},      {U"♡", HEARTS},      {U"♧", CLUBS},     {U"♢", DIAMONDS},
    {U"黑桃", SPADES},   {U"红桃", HEARTS},   {U"红心", HEARTS}, {U"紅桃", HEARTS},
    {U"紅心", HEARTS},   {U"梅花", CLUBS},    {U"草花", CLUBS},  {U"方块", DIAMONDS},
    {U"方片", DIAMONDS}, {U"方塊", DIAMONDS},
};

/* "BG-99" comes before the "B" that it starts with. */
static const spelling joker_spellings[] = {
    {U"SG-88", ORDER_SMALL_JOKER}, {U"BG-99", ORDER_BIG_JOKER},  {U"B", ORDER_SMALL_JOKER},
    {U"R", ORDER_BIG_JOKER},       {U"小王", ORDER_SMALL_JOKER}, {U"大王", ORDER_BIG_JOKER},
};

typedef struct cursor {
    const char *at, *end;
} cursor;

/* Emoji keyboards add a variation selector to a suit sign; pasting brings the others along. */
static bool is_invisible(uint32_t c) {
    return c == 0xFE0E || c == 0xFE0F || c == 0xFEFF || c == 0x200B;
}

static bool is_separator(uint32_t c) {
    return c == ' ' || c == ',' || c == ';' || (c >= '\t' && c <= '\r') || c == U'、' ||
           c == 0xA0 || c == 0x3000;
}

/* Takes one character, as upper-case ASCII where it has such a form; 0 at the end. */
static uint32_t take_char(cursor *from) {
    while (from->at < from->end) {
        uint32_t c = NOT_UTF8;
        size_t size = pz_utf8_decode(from->at, (size_t)(from->end - from->at), &c);
        from->at += size > 0 ? size : 1;
        if (c >= U'！' && c <= U'～')
            c = c - U'！' + '!';
        if (!is_invisible(c))
            return c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
    }
    return 0;
}

static uint32_t peek_char(cursor from) {
    return take_char(&from);
}

static bool take_text(cursor *from, const uint_least32_t *text) {
    cursor ahead = *from;
    for (; *text; text++)
        if (take_char(&ahead) != *text)
            return false;
    *from = ahead;
    return true;
}

static int take_spelling(cursor *from, const spelling *spellings, size_t count) {
    uint32_t first = peek_char(*from);
    for (size_t i = 0; i < count; i++)
        if (spellings[i].text[0] == first && take_text(from, spellings[i].text))
            return spellings[i].meaning;
    return NONE;
}

static int take_suit(cursor *from) {
    return take_spelling(from, suit_spellings, PZ_COUNT(suit_spellings));
}

/* One of 3456789TJQKA2, or 10. Returns its order. */
static int take_rank(cursor *from) {
    if (take_text(from, U"10"))
        return ORDER_TEN;
    uint32_t c = take_char(from);
    for (int order = 0; order < ORDER_SMALL_JOKER; order++)
        if (c == (unsigned char)PZ_ORDER_LETTERS[order])
            return order;
    return NONE;
}

static bool at_digit(cursor from) {
    uint32_t c = peek_char(from);
    return c >= '0' && c <= '9';
}

/* Takes at most three digits, which is already too many for a card. */
static int take_number(cursor *from) {
    int number = 0;
    for (int digits = 0; digits < 3 && at_digit(*from); digits++)
        number = number * 10 + (int)(take_char(from) - '0');
    return number;
}

/* After a suit, a rank may also be a number. Returns its order. */
static int take_rank_after_suit(cursor *from) {
    if (take_text(from, U"-")) {
        int number = take_number(from);
        return number >= 3 && number <= 15 ? number - 3 : NONE;
    }
    if (!at_digit(*from))
        return take_rank(from);
    int number = take_number(from);
    return number >= 1 && number <= 13 ? (number + 10) % 13 : NONE;
}

typedef struct written_card {
    int order; /* NONE if it is no card */
    int suit;  /* NONE for a bare rank or a joker */
} written_card;

static written_card take_card(cursor *from) {
    int order = take_spelling(from, joker_spellings, PZ_COUNT(joker_spellings));
    if (order != NONE)
        return (written_card){order, NONE};
    int suit = take_suit(from);
    if (suit != NONE)
        return (written_card){take_rank_after_suit(from), suit};
    order = take_rank(from);
    return (written_card){order, take_suit(from)};
}

/* The length to print of what somebody wrote: not too much, and only whole characters. */
static int quoted_length(cursor text) {
    if (text.end - text.at <= QUOTE_MAX)
        return (int)(text.end - text.at);
    int length = QUOTE_MAX;
    while (length > 0 && ((unsigned char)text.at[length] & 0xC0) == 0x80)
        length--;
    return length;
}

static bool fail_unknown(cursor word, cursor rest, pz_error *error) {
    if (!pz_utf8_valid(word.at, (size_t)(word.end - word.at)))
        return pz_fail(error, PZ_BAD_ARGUMENT, "unknown card \"%.*s\": the text is not UTF-8",
                       quoted_length(word), word.at);
    if (rest.at == word.at)
        return pz_fail(error, PZ_BAD_ARGUMENT, "unknown card \"%.*s\"", quoted_length(word),
                       word.at);
    return pz_fail(error, PZ_BAD_ARGUMENT, "unknown card \"%.*s\" in \"%.*s\"", quoted_length(rest),
                   rest.at, quoted_length(word), word.at);
}

static bool fail_repeated(pz_card card, cursor text, pz_error *error) {
    const char *name = pz_card_name(card);
    int length = quoted_length(text);
    if ((size_t)length == strlen(name) && memcmp(name, text.at, (size_t)length) == 0)
        return pz_fail(error, PZ_BAD_ARGUMENT, "repeated card %s", name);
    return pz_fail(error, PZ_BAD_ARGUMENT, "repeated card %s, written \"%.*s\"", name, length,
                   text.at);
}

static int times_named(const pz_card_list *list, pz_card card) {
    int times = 0;
    for (size_t i = 0; i < list->count && list->exact >> card & 1; i++)
        times += list->items[i].card == card;
    return times;
}

static bool fail_one_too_many(int order, int decks, pz_error *error) {
    char rank = PZ_ORDER_LETTERS[order];
    if (decks == 1)
        return pz_fail(error, PZ_BAD_ARGUMENT, "a fifth %c: the deck has only four", rank);
    return pz_fail(error, PZ_BAD_ARGUMENT, "more than %d cards of rank %c", decks * PZ_SUITS, rank);
}

static bool add_card(pz_card_list *list, int decks, written_card written, cursor text,
                     pz_error *error) {
    pz_card card = PZ_NO_CARD;
    if (written.suit != NONE || written.order >= ORDER_SMALL_JOKER) {
        card = pz_card_of_order(written.order, written.suit);
        if (times_named(list, card) == decks)
            return decks == 1 ? fail_repeated(card, text, error)
                              : pz_fail(error, PZ_BAD_ARGUMENT, "%s is there more than %d times",
                                        pz_card_name(card), decks);
        list->exact |= UINT64_C(1) << card;
    }
    if (list->by_order[written.order]++ == decks * PZ_SUITS)
        return fail_one_too_many(written.order, decks, error);
    if (list->count == PZ_COUNT(list->items))
        return pz_fail(error, PZ_BAD_ARGUMENT, "more cards than any hand has");
    list->items[list->count].order = (uint8_t)written.order;
    list->items[list->count++].card = card;
    return true;
}

static bool read_word(cursor word, int decks, pz_card_list *list, pz_error *error) {
    bool has_bare = false;
    bool has_suited = false;
    for (cursor rest = word; peek_char(rest) != 0;) {
        cursor start = rest;
        written_card written = take_card(&rest);
        if (written.order == NONE)
            return fail_unknown(word, start, error);
        has_suited |= written.suit != NONE;
        has_bare |= written.suit == NONE && written.order < ORDER_SMALL_JOKER;
        /* "33S" or "3S4" is more likely a slip than two cards. */
        if (has_suited && has_bare)
            return fail_unknown(word, word, error);
        if (!add_card(list, decks, written, (cursor){start.at, rest.at}, error))
            return false;
    }
    return true;
}

/* Takes a word, which may be empty, and the separator after it. */
static cursor take_word(cursor *from) {
    cursor word = {from->at, from->at};
    for (uint32_t c = take_char(from); c != 0 && !is_separator(c); c = take_char(from))
        word.end = from->at;
    return word;
}

bool pz_card_list_parse_decks(const char *text, int decks, pz_card_list *list, pz_error *error) {
    *list = (pz_card_list){0};
    for (cursor rest = {text, text + strlen(text)}; rest.at < rest.end;)
        if (!read_word(take_word(&rest), decks, list, error))
            return false;
    return true;
}

bool pz_card_list_parse(const char *text, pz_card_list *list, pz_error *error) {
    return pz_card_list_parse_decks(text, 1, list, error);
}

bool pz_cards_parse(const char *text, pz_card *cards, size_t capacity, size_t *count,
                    pz_error *error) {
    pz_card_list list;
    if (!pz_card_list_parse(text, &list, error))
        return false;
    for (size_t i = 0; i < list.count; i++) {
        char rank = PZ_ORDER_LETTERS[list.items[i].order];
        if (list.items[i].card == PZ_NO_CARD)
            return pz_fail(error, PZ_BAD_ARGUMENT, "the card %c needs a suit, as in %cS", rank,
                           rank);
    }
    if (list.count > capacity)
        return pz_fail(error, PZ_BAD_ARGUMENT, "too many cards: %zu, where at most %zu belong",
                       list.count, capacity);
    for (size_t i = 0; i < list.count; i++)
        cards[i] = list.items[i].card;
    *count = list.count;
    return true;
}
