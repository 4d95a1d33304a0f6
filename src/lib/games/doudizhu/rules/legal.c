/* Listing legal plays. Each step is a few operations on masks, and no play is tried and rejected.
 */
#include "lib/base/error.h"
#include "lib/games/doudizhu/rules/plays.h"

/* The kind is a constant at most call sites, which lets the compiler fold its shape away. */
#define SPECIALISED static inline __attribute__((always_inline))

/* Every way to add `needed` single kickers from `pool` to `play`. */
static ddz_play *add_single_kickers(ddz_play *out, ddz_play play, ddz_ranks pool, int needed) {
    while (pool) {
        ddz_ranks card = ddz_one(ddz_lowest(pool));
        ddz_play longer = play;
        longer.cards += card;
        if (needed == 1)
            *out++ = longer;
        else if (!(card & DDZ_JOKERS)) /* only the other joker could follow, and may not */
            out = add_single_kickers(out, longer, pool - card, needed - 1);
        pool &= ~(card * 15);
    }
    return out;
}

static ddz_play *add_pair_kickers(ddz_play *out, ddz_play play, ddz_ranks pairs, int needed) {
    for (; pairs; pairs &= pairs - 1) {
        ddz_play longer = play;
        longer.cards += (pairs & -pairs) * 2;
        if (needed == 1)
            *out++ = longer;
        else
            out = add_pair_kickers(out, longer, pairs & (pairs - 1), needed - 1);
    }
    return out;
}

/* The plays of one kind and length whose bodies start at `keys`. */
SPECIALISED ddz_play *add_plays(ddz_play *out, ddz_ranks hand, int kind, int length,
                                ddz_ranks keys) {
    const ddz_shape *shape = ddz_shape_of(kind);
    int needed = shape->kickers_per_rank * length;
    for (; keys; keys &= keys - 1) {
        int key = ddz_lowest(keys);
        ddz_ranks body = ddz_run(key, length);
        ddz_play play = {body * shape->width, (uint8_t)kind, (uint8_t)key, (uint8_t)length};
        if (needed == 0)
            *out++ = play;
        else if (shape->kicker_width == 2)
            out = add_pair_kickers(out, play, ddz_at_least(hand, 2) & ~body, needed);
        else
            out = add_single_kickers(out, play, ddz_single_kickers(hand, body), needed);
    }
    return out;
}

/* The plays of one kind, in every length. */
SPECIALISED ddz_play *add_kind(ddz_play *out, ddz_ranks hand, int kind) {
    const ddz_shape *shape = ddz_shape_of(kind);
    ddz_ranks keys = ddz_bodies(hand, kind, shape->min_length);
    for (int length = shape->min_length; keys && length <= shape->max_length; length++) {
        out = add_plays(out, hand, kind, length, keys);
        keys &= keys >> 4;
    }
    return out;
}

ddz_play *pz_ddz_list_kind(ddz_ranks cards, int kind, ddz_play *plays) {
    return add_kind(plays, cards, kind);
}

static ddz_play *add_leads(ddz_play *out, ddz_ranks hand) {
    out = add_kind(out, hand, PZ_DOUDIZHU_SINGLE);
    out = add_kind(out, hand, PZ_DOUDIZHU_PAIR);
    out = add_kind(out, hand, PZ_DOUDIZHU_STRAIGHT);
    out = add_kind(out, hand, PZ_DOUDIZHU_PAIR_STRAIGHT);
    if (!ddz_at_least(hand, 3))
        return out;
    out = add_kind(out, hand, PZ_DOUDIZHU_TRIO);
    out = add_kind(out, hand, PZ_DOUDIZHU_TRIO_SINGLE);
    out = add_kind(out, hand, PZ_DOUDIZHU_TRIO_PAIR);
    out = add_kind(out, hand, PZ_DOUDIZHU_PLANE);
    out = add_kind(out, hand, PZ_DOUDIZHU_PLANE_SINGLES);
    out = add_kind(out, hand, PZ_DOUDIZHU_PLANE_PAIRS);
    out = add_kind(out, hand, PZ_DOUDIZHU_FOUR_SINGLES);
    return add_kind(out, hand, PZ_DOUDIZHU_FOUR_PAIRS);
}

static ddz_play *add_higher(ddz_play *out, ddz_ranks hand, const ddz_play *to_beat) {
    ddz_ranks keys = ddz_bodies(hand, to_beat->kind, to_beat->length) & ddz_above(to_beat->key);
    return add_plays(out, hand, to_beat->kind, to_beat->length, keys);
}

int pz_ddz_list_plays(ddz_ranks hand, const ddz_play *to_beat, ddz_play plays[DDZ_PLAYS_MAX]) {
    if (to_beat->kind == PZ_DOUDIZHU_ROCKET)
        return 0;
    ddz_play *out = to_beat->cards ? add_higher(plays, hand, to_beat) : add_leads(plays, hand);
    if (to_beat->kind != PZ_DOUDIZHU_BOMB)
        out = add_kind(out, hand, PZ_DOUDIZHU_BOMB);
    if (ddz_has_rocket(hand))
        *out++ = (ddz_play){DDZ_JOKERS, PZ_DOUDIZHU_ROCKET, DDZ_SMALL_JOKER, 1};
    return (int)(out - plays);
}

/* Enough to keep the generator in bounds, and far cheaper than classifying the cards again. */
static bool is_well_formed(const ddz_play *play) {
    if (play->kind >= DDZ_KINDS)
        return false;
    const ddz_shape *shape = ddz_shape_of(play->kind);
    return (play->length >= shape->min_length) & (play->length <= shape->max_length) &
           (play->key < DDZ_RANKS) & ((play->cards == 0) == (play->kind == PZ_DOUDIZHU_PASS));
}

int pz_doudizhu_legal(pz_doudizhu_ranks hand, const pz_doudizhu_play *to_beat,
                      pz_doudizhu_play plays[PZ_DOUDIZHU_PLAYS_MAX], pz_error *error) {
    static const ddz_play lead = {0};
    if (!ddz_fits_deck(hand))
        pz_set_error(error, PZ_BAD_ARGUMENT, "the hand has more cards of a rank than a deck has");
    else if (ddz_size(hand) > PZ_DOUDIZHU_HAND_MAX)
        pz_set_error(error, PZ_BAD_ARGUMENT, "a hand has at most 20 cards, not %d", ddz_size(hand));
    else if (to_beat && !is_well_formed(to_beat))
        pz_set_error(error, PZ_BAD_ARGUMENT, "the play to beat is no play");
    else
        return pz_ddz_list_plays(hand, to_beat ? to_beat : &lead, plays);
    return -1;
}
