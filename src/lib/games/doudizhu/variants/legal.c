/* Listing legal plays. It goes through the readings, of which there are a few hundred, and not
 * through what each wild card might stand for, so that eight of them cost no more than one. */
#include "lib/games/doudizhu/variants/plays.h"

typedef struct listing {
    const ddv_deck *deck;
    const ddv_play *to_beat;
    ddz_ranks plain, wild; /* the two parts of the hand */
    ddv_play *out;
} listing;

static int least(int a, int b) {
    return a < b ? a : b;
}

/* The cards that kickers for a body, given as a mask, may be taken from. */
static ddz_ranks kicker_pool(const listing *list, const ddz_shape *shape, ddz_ranks body) {
    if (shape->kicker_width == 2)
        return (ddz_at_least(list->plain, 2) & ~body) * 2;
    return shape->kicker_width ? ddz_single_kickers(list->plain, body) : 0;
}

/* Every way to add `needed` kickers of `width` cards from `pool` to `play`. */
static void add_with_kickers(listing *list, ddv_play play, ddz_ranks pool, int width, int needed) {
    if (needed == 0) {
        play.as = play.cards;
        *list->out++ = play;
        return;
    }
    for (; pool; pool &= ~(ddz_one(ddz_lowest(pool)) * 15)) {
        ddz_ranks kicker = ddz_one(ddz_lowest(pool)) * (unsigned)width;
        ddv_play longer = play;
        longer.cards += kicker;
        if (width == 2 || !ddz_has_rocket(longer.cards))
            add_with_kickers(list, longer, pool - kicker, width, needed - 1);
    }
}

/* The rank of `pool` that the hand will miss least: a low one that it has few of. */
static int cheapest_rank(const listing *list, ddz_ranks pool) {
    int best = 0;
    int best_cost = INT32_MAX;
    for (int rank = 0; rank < DDZ_RANKS; rank++) {
        int cost = ddz_count_of(list->plain, rank) + (rank >= DDZ_TWO ? 2 : 0);
        if (ddz_count_of(pool, rank) > 0 && cost < best_cost) {
            best = rank;
            best_cost = cost;
        }
    }
    return best;
}

/* As many plain cards as can be among `needed` kickers. */
static ddz_ranks plain_kickers(const listing *list, const ddz_shape *shape, ddz_ranks body,
                               int needed) {
    ddz_ranks pool = kicker_pool(list, shape, body);
    if (shape->kicker_width == 1 && ddz_has_rocket(pool))
        pool -= ddz_one(DDZ_BIG_JOKER);
    /* Once the pairs run out, a wild card can pair up a lone one. */
    ddz_ranks halves =
        shape->kicker_width == 2 ? ddz_exactly(list->plain, 1) & ~body & ~DDZ_JOKERS : 0;
    ddz_ranks kickers = 0;
    for (; needed > 0 && (pool || halves); needed--) {
        ddz_ranks *from = pool ? &pool : &halves;
        ddz_ranks kicker = ddz_one(cheapest_rank(list, *from)) * (pool ? shape->kicker_width : 1);
        *from -= kicker;
        kickers += kicker;
    }
    return kickers;
}

/* Up to `count` of the hand's wild cards, first those that `wanted` has anyway. */
static ddz_ranks take_wild(const listing *list, int count, ddz_ranks wanted) {
    ddz_ranks taken = 0;
    for (ddz_ranks left = list->wild; count > 0 && left; count--) {
        ddz_ranks themselves = ddz_at_least(ddz_without(wanted, taken), 1) & ddz_at_least(left, 1);
        ddz_ranks card = ddz_one(ddz_lowest(themselves ? themselves : left));
        taken += card;
        left -= card;
    }
    return taken;
}

static void add_with_fewest_wild(listing *list, const ddz_shape *shape, ddv_play play) {
    ddz_ranks body = ddz_run(play.key, play.length);
    int kickers = shape->kickers_per_rank * play.length;
    int size = ddv_size(play.cards) + kickers * shape->kicker_width;
    ddz_ranks plain = play.cards - ddz_without(play.cards, list->plain) +
                      plain_kickers(list, shape, body, kickers);
    ddz_ranks cards = plain + take_wild(list, size - ddv_size(plain), play.cards);
    if (ddv_size(cards) == size && (plain || play.kind <= PZ_DOUDIZHU_TRIO))
        list->out += pz_ddv_fit(list->deck, cards, play.kind, play.key, play.length, list->out);
}

static void add_reading(listing *list, const ddz_shape *shape, int kind, int key, int length) {
    ddz_ranks body = ddz_run(key, length);
    ddv_play play = {body * shape->width, 0, (uint8_t)kind, (uint8_t)key, (uint8_t)length};
    const ddv_play *before = list->out;
    if (ddv_contains(list->plain, play.cards))
        add_with_kickers(list, play, kicker_pool(list, shape, body), shape->kicker_width,
                         shape->kickers_per_rank * length);
    if (list->out == before && list->wild)
        add_with_fewest_wild(list, shape, play);
}

static void add_keys(listing *list, const ddz_shape *shape, int kind, int length, int first_key) {
    for (int key = first_key; key + length <= (length == 1 ? DDZ_RANKS : DDZ_ACE + 1); key++)
        add_reading(list, shape, kind, key, length);
}

static void add_leads(listing *list) {
    for (int kind = PZ_DOUDIZHU_SINGLE; kind < PZ_DOUDIZHU_BOMB; kind++) {
        ddz_shape shape = pz_ddv_shape(list->deck, kind);
        for (int length = shape.min_length; length <= shape.max_length; length++)
            add_keys(list, &shape, kind, length, 0);
    }
}

static void add_bomb(listing *list, ddv_play bomb) {
    if (pz_ddv_beats(&bomb, list->to_beat))
        *list->out++ = bomb;
}

static void add_bombs_of_length(listing *list, uint8_t length) {
    int wild = ddv_size(list->wild);
    for (uint8_t key = 0; key <= DDZ_TWO && length <= ddv_soft_bomb_max(list->deck); key++) {
        int plain = least(ddz_count_of(list->plain, key), length - 1);
        if (plain == 0 || plain + wild < length)
            continue;
        ddz_ranks cards = ddz_one(key) * (unsigned)plain + take_wild(list, length - plain, 0);
        add_bomb(list, (ddv_play){cards, ddz_one(key) * length, DDV_SOFT_BOMB, key, length});
    }
    for (int key = 0; key <= DDZ_TWO; key++) {
        ddz_ranks cards = ddz_one(key) * length;
        if (ddz_count_of(list->plain, key) >= length)
            add_bomb(list, (ddv_play){cards, cards, PZ_DOUDIZHU_BOMB, (uint8_t)key, length});
    }
    if (wild >= length) {
        ddz_ranks cards = take_wild(list, length, 0);
        add_bomb(list, (ddv_play){cards, cards, DDV_WILD_BOMB, 0, length});
    }
}

int pz_ddv_list_plays(const ddv_deck *deck, ddz_ranks hand, const ddv_play *to_beat,
                      ddv_play plays[DDV_PLAYS_MAX]) {
    listing list = {deck, to_beat, ddv_plain_cards(deck, hand), ddv_wild_cards(deck, hand), plays};
    if (!to_beat->cards)
        add_leads(&list);
    else if (!ddv_is_bomb(to_beat))
        add_keys(&list, ddz_shape_of(to_beat->kind), to_beat->kind, to_beat->length,
                 to_beat->key + 1);
    int longest = DDV_BOMB_MIN * ddv_copies(deck) + ddv_size(list.wild);
    for (int length = DDV_BOMB_MIN; length <= longest; length++)
        add_bombs_of_length(&list, (uint8_t)length);
    ddz_ranks rocket = ddv_rocket(deck);
    if ((hand & DDZ_JOKERS * 15) == rocket)
        add_bomb(&list, (ddv_play){rocket, rocket, PZ_DOUDIZHU_ROCKET, DDZ_SMALL_JOKER, 1});
    return (int)(list.out - plays);
}
