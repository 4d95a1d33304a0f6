/* Telling which plays some cards can be, and comparing plays. */
#include "lib/games/doudizhu/variants/plays.h"

enum { CHAIN_MAX = DDZ_ACE + 1, COUNTING_BOMB_MIN = 6 };

const char *pz_ddv_kind_name(int kind) {
    if (kind < DDZ_KINDS)
        return ddz_shape_of(kind)->name;
    return kind == DDV_SOFT_BOMB ? "soft_bomb" : "wild_bomb";
}

static int cards_per_rank(const ddz_shape *shape) {
    return shape->width + shape->kicker_width * shape->kickers_per_rank;
}

ddz_shape pz_ddv_shape(const ddv_deck *deck, int kind) {
    ddz_shape shape = *ddz_shape_of(kind);
    if (ddv_copies(deck) == 1)
        return shape;
    if (shape.kicker_width == 1 || shape.width == 4) {
        shape.max_length = 0;
    } else if (shape.max_length > 1) {
        int most = DDV_HAND_MAX / cards_per_rank(&shape);
        shape.max_length = (uint8_t)(most < CHAIN_MAX ? most : CHAIN_MAX);
    }
    return shape;
}

static bool kickers_fit(const ddz_shape *shape, ddz_ranks body, ddz_ranks kickers) {
    if (kickers & body * 15)
        return false;
    if (shape->kicker_width == 2)
        return kickers == ddz_at_least(kickers, 2) * 2;
    return kickers == ddz_single_kickers(kickers, body) && !ddz_has_rocket(kickers);
}

/* Adds one kicker for wild cards to stand for: of a rank in `own` if one fits, or else the lowest.
 * There are always ranks enough. */
static ddz_ranks add_wild_kicker(const ddz_shape *shape, ddz_ranks body, ddz_ranks kickers,
                                 ddz_ranks own) {
    ddz_ranks choice = 0;
    for (int rank = 0; rank <= DDZ_TWO; rank++) {
        ddz_ranks more = kickers + ddz_one(rank) * shape->kicker_width;
        if (!kickers_fit(shape, body, more))
            continue;
        if (ddz_count_of(own, rank) >= ddz_count_of(more, rank))
            return more;
        if (!choice)
            choice = more;
    }
    return choice;
}

bool pz_ddv_fit(const ddv_deck *deck, ddz_ranks cards, int kind, int key, int length,
                ddv_play *play) {
    const ddz_shape *shape = ddz_shape_of(kind);
    ddz_ranks body = ddz_run(key, length);
    ddz_ranks plain = ddv_plain_cards(deck, cards);
    ddz_ranks kickers = plain & ~(body * 15);
    if (shape->kicker_width == 2)
        kickers += ddz_exactly(kickers, 1);
    int wanted = shape->kicker_width * shape->kickers_per_rank * length;
    if (ddv_size(kickers) > wanted || !kickers_fit(shape, body, kickers))
        return false;
    while (ddv_size(kickers) < wanted)
        kickers = add_wild_kicker(shape, body, kickers, cards - plain);
    *play = (ddv_play){cards, body * shape->width + kickers, (uint8_t)kind, (uint8_t)key,
                       (uint8_t)length};
    return pz_ddv_may_count_as(deck, cards, play->as);
}

bool pz_ddv_may_count_as(const ddv_deck *deck, ddz_ranks cards, ddz_ranks as) {
    ddz_ranks plain = ddv_plain_cards(deck, cards);
    if (!plain)
        return as == cards;
    return ddv_size(as) == ddv_size(cards) && ddv_contains(as, plain) &&
           !((as - plain) & DDZ_JOKERS * 15);
}

static bool is_one_rank(ddz_ranks cards) {
    return ddz_lowest(cards) == ddz_highest(cards);
}

static bool read_as_bomb(const ddv_deck *deck, ddz_ranks cards, ddv_play *play) {
    ddz_ranks plain = ddv_plain_cards(deck, cards);
    uint8_t size = (uint8_t)ddv_size(cards);
    if (cards == ddv_rocket(deck)) {
        *play = (ddv_play){cards, cards, PZ_DOUDIZHU_ROCKET, DDZ_SMALL_JOKER, 1};
        return true;
    }
    if (size < DDV_BOMB_MIN)
        return false;
    if (!plain) {
        *play = (ddv_play){cards, cards, DDV_WILD_BOMB, 0, size};
        return true;
    }
    int key = ddz_lowest(plain);
    bool is_soft = plain != cards;
    if (!is_one_rank(plain) || key > DDZ_TWO || (is_soft && size > ddv_soft_bomb_max(deck)))
        return false;
    *play = (ddv_play){cards, ddz_one(key) * size, is_soft ? DDV_SOFT_BOMB : PZ_DOUDIZHU_BOMB,
                       (uint8_t)key, size};
    return true;
}

static ddv_play *read_as_kind(ddv_play *out, const ddv_deck *deck, ddz_ranks cards, int kind) {
    ddz_shape shape = pz_ddv_shape(deck, kind);
    int size = ddv_size(cards);
    int length = size / cards_per_rank(&shape);
    if (size % cards_per_rank(&shape) || length < shape.min_length || length > shape.max_length)
        return out;
    for (int key = 0; key + length <= (length == 1 ? DDZ_RANKS : CHAIN_MAX); key++)
        out += pz_ddv_fit(deck, cards, kind, key, length, out);
    return out;
}

int pz_ddv_readings(const ddv_deck *deck, ddz_ranks cards, ddv_play readings[DDV_READINGS_MAX]) {
    ddv_play *out = readings;
    int last_kind = ddv_plain_cards(deck, cards) ? PZ_DOUDIZHU_FOUR_PAIRS : PZ_DOUDIZHU_TRIO;
    for (int kind = PZ_DOUDIZHU_SINGLE; kind <= last_kind; kind++)
        out = read_as_kind(out, deck, cards, kind);
    out += read_as_bomb(deck, cards, out);
    return (int)(out - readings);
}

bool pz_ddv_classify(const ddv_deck *deck, ddz_ranks cards, ddz_ranks as, ddv_play *play) {
    if (!pz_ddv_may_count_as(deck, cards, as))
        return false;
    if (read_as_bomb(deck, cards, play) && play->as == as)
        return true;
    ddv_play readings[DDV_READINGS_MAX];
    if (!ddv_contains(deck->cards, as) ||
        pz_ddv_readings(&(ddv_deck){deck->cards, 0}, as, readings) == 0)
        return false;
    *play = readings[0]; /* without wild cards there is no other */
    play->cards = cards;
    return true;
}

/* 0 for what is no bomb. */
static int bomb_strength(const ddv_play *play) {
    if (!ddv_is_bomb(play))
        return 0;
    if (play->kind == PZ_DOUDIZHU_ROCKET)
        return INT32_MAX;
    int hardness = play->kind == DDV_SOFT_BOMB ? 0 : play->kind == PZ_DOUDIZHU_BOMB ? 1 : 2;
    return (play->length * 3 + hardness) * DDZ_RANKS + play->key;
}

bool pz_ddv_beats(const ddv_play *play, const ddv_play *other) {
    if (ddv_is_bomb(play) || ddv_is_bomb(other))
        return bomb_strength(play) > bomb_strength(other);
    if (play->kind == other->kind)
        return play->length == other->length && play->key > other->key;
    return other->kind == PZ_DOUDIZHU_PASS;
}

int pz_ddv_doublings(const ddv_deck *deck, const ddv_play *play) {
    if (!ddv_is_bomb(play))
        return 0;
    if (deck->wild)
        return play->kind == DDV_SOFT_BOMB ? 1 : 2;
    return ddv_copies(deck) == 1 || play->kind == PZ_DOUDIZHU_ROCKET ||
           play->length >= COUNTING_BOMB_MIN;
}
