/* Telling which play some cards are, and comparing plays. */
#include "lib/games/doudizhu/rules/plays.h"

const char *pz_doudizhu_kind_name(pz_doudizhu_kind kind) {
    return (unsigned)kind < DDZ_KINDS ? ddz_shape_of((int)kind)->name : NULL;
}

char *pz_ddz_write_ranks(char *text, ddz_ranks cards) {
    for (; cards; cards -= ddz_one(ddz_lowest(cards)))
        *text++ = DDZ_RANK_LETTERS[ddz_lowest(cards)];
    return text;
}

char *pz_doudizhu_format(pz_doudizhu_ranks cards, char text[PZ_DOUDIZHU_TEXT_MAX]) {
    *pz_ddz_write_ranks(text, ddz_fits_deck(cards) ? cards : 0) = '\0';
    return text;
}

static bool kickers_fit(const ddz_shape *shape, ddz_ranks body, ddz_ranks kickers) {
    if (shape->kicker_width == 2)
        return kickers == (ddz_at_least(kickers, 2) & ~body) * 2;
    return kickers == ddz_single_kickers(kickers, body) && !ddz_has_rocket(kickers);
}

static bool read_as(ddz_ranks cards, int size, int kind, ddz_play *play) {
    const ddz_shape *shape = ddz_shape_of(kind);
    int cards_per_rank = shape->width + shape->kicker_width * shape->kickers_per_rank;
    if (size < cards_per_rank * shape->min_length || size > cards_per_rank * shape->max_length ||
        size % cards_per_rank != 0)
        return false;
    int length = size / cards_per_rank;
    for (ddz_ranks keys = ddz_bodies(cards, kind, length); keys; keys &= keys - 1) {
        ddz_ranks body = ddz_run(ddz_lowest(keys), length);
        if (kickers_fit(shape, body, cards - body * shape->width)) {
            *play = (ddz_play){cards, (uint8_t)kind, (uint8_t)ddz_lowest(keys), (uint8_t)length};
            return true;
        }
    }
    return false;
}

bool pz_doudizhu_classify(pz_doudizhu_ranks cards, pz_doudizhu_play *play) {
    if (!ddz_fits_deck(cards))
        return false;
    if (cards == DDZ_JOKERS) {
        *play = (ddz_play){cards, PZ_DOUDIZHU_ROCKET, DDZ_SMALL_JOKER, 1};
        return true;
    }
    int size = ddz_size(cards);
    for (int kind = PZ_DOUDIZHU_SINGLE; kind <= PZ_DOUDIZHU_BOMB; kind++)
        if (read_as(cards, size, kind, play))
            return true;
    return false;
}

bool pz_doudizhu_beats(const pz_doudizhu_play *play, const pz_doudizhu_play *other) {
    if (play->kind == other->kind)
        return play->length == other->length && play->key > other->key;
    return other->kind == PZ_DOUDIZHU_PASS || (ddz_is_bomb(play) && play->kind > other->kind);
}

/* The most kickers that `cards` has for a body. */
static int kickers_available(ddz_ranks cards, const ddz_shape *shape, ddz_ranks body) {
    if (shape->kicker_width == 2)
        return ddz_size(ddz_at_least(cards, 2) & ~body);
    ddz_ranks rest = ddz_single_kickers(cards, body);
    return ddz_size(rest) - ddz_has_rocket(rest);
}

bool pz_ddz_can_beat(ddz_ranks pool, int held, const ddz_play *play) {
    if (play->kind == PZ_DOUDIZHU_ROCKET)
        return false;
    if (held >= 2 && ddz_has_rocket(pool))
        return true;
    if (held >= 4 && play->kind != PZ_DOUDIZHU_BOMB && ddz_at_least(pool, 4))
        return true;
    if (held < ddz_size(play->cards))
        return false;
    const ddz_shape *shape = ddz_shape_of(play->kind);
    int needed = shape->kickers_per_rank * play->length;
    ddz_ranks keys = ddz_bodies(pool, play->kind, play->length) & ddz_above(play->key);
    for (; keys; keys &= keys - 1)
        if (needed == 0 ||
            kickers_available(pool, shape, ddz_run(ddz_lowest(keys), play->length)) >= needed)
            return true;
    return false;
}
