/* The kinds of play, and the unchecked fast paths behind <paizhuo/doudizhu.h>. */
#ifndef LIB_GAMES_DOUDIZHU_RULES_PLAYS_H
#define LIB_GAMES_DOUDIZHU_RULES_PLAYS_H

#include "lib/games/doudizhu/rules/ranks.h"

typedef pz_doudizhu_play ddz_play;

enum { DDZ_KINDS = PZ_DOUDIZHU_ROCKET + 1, DDZ_PLAYS_MAX = PZ_DOUDIZHU_PLAYS_MAX };

/* A play is a body of `width` cards of each of some ranks in a row, and its kickers. */
typedef struct ddz_shape {
    const char *name;
    uint8_t width, min_length, max_length;
    uint8_t kicker_width, kickers_per_rank;
} ddz_shape;

static inline const ddz_shape *ddz_shape_of(int kind) {
    static const ddz_shape shapes[DDZ_KINDS] = {
        [PZ_DOUDIZHU_PASS] = {"pass", 0, 0, 0, 0, 0},
        [PZ_DOUDIZHU_SINGLE] = {"single", 1, 1, 1, 0, 0},
        [PZ_DOUDIZHU_PAIR] = {"pair", 2, 1, 1, 0, 0},
        [PZ_DOUDIZHU_TRIO] = {"trio", 3, 1, 1, 0, 0},
        [PZ_DOUDIZHU_TRIO_SINGLE] = {"trio_single", 3, 1, 1, 1, 1},
        [PZ_DOUDIZHU_TRIO_PAIR] = {"trio_pair", 3, 1, 1, 2, 1},
        [PZ_DOUDIZHU_STRAIGHT] = {"straight", 1, 5, 12, 0, 0},
        [PZ_DOUDIZHU_PAIR_STRAIGHT] = {"pair_straight", 2, 3, 10, 0, 0},
        [PZ_DOUDIZHU_PLANE] = {"plane", 3, 2, 6, 0, 0},
        [PZ_DOUDIZHU_PLANE_SINGLES] = {"plane_singles", 3, 2, 5, 1, 1},
        [PZ_DOUDIZHU_PLANE_PAIRS] = {"plane_pairs", 3, 2, 4, 2, 1},
        [PZ_DOUDIZHU_FOUR_SINGLES] = {"four_singles", 4, 1, 1, 1, 2},
        [PZ_DOUDIZHU_FOUR_PAIRS] = {"four_pairs", 4, 1, 1, 2, 2},
        [PZ_DOUDIZHU_BOMB] = {"bomb", 4, 1, 1, 0, 0},
        [PZ_DOUDIZHU_ROCKET] = {"rocket", 0, 1, 1, 0, 0},
    };
    return &shapes[kind];
}

/* A bomb or the rocket: it beats the other kinds and doubles the multiplier. */
static inline bool ddz_is_bomb(const ddz_play *play) {
    return play->kind >= PZ_DOUDIZHU_BOMB;
}

/* The plays in `hand` that beat `to_beat`; every play if that is a pass. Low plays come before high
 * ones of their kind, and bombs last. They always fit if the hand has at most 20 cards. */
int pz_ddz_list_plays(ddz_ranks hand, const ddz_play *to_beat, ddz_play plays[DDZ_PLAYS_MAX]);

/* The same, followed by a pass where that is legal. */
static inline int ddz_list_moves(ddz_ranks hand, const ddz_play *to_beat,
                                 ddz_play moves[DDZ_PLAYS_MAX]) {
    int count = pz_ddz_list_plays(hand, to_beat, moves);
    if (to_beat->cards)
        moves[count++] = (ddz_play){0};
    return count;
}

/* The plays of one kind, not the rocket, in cards of any number. Returns their end. The actions of
 * <paizhuo/batch.h> are numbered in this order, so it must not change. */
ddz_play *pz_ddz_list_kind(ddz_ranks cards, int kind, ddz_play *plays);

/* The mask of the keys at which `cards`, of any size, has a body of that kind and length. */
static inline ddz_ranks ddz_bodies(ddz_ranks cards, int kind, int length) {
    ddz_ranks mask = ddz_at_least(cards, ddz_shape_of(kind)->width);
    return length == 1 ? mask : ddz_chain_starts(mask, length);
}

/* The cards that single kickers for a body, given as a mask, may be taken from. Four equal ones
 * would be a bomb, and three beside a plane a longer plane. */
static inline ddz_ranks ddz_single_kickers(ddz_ranks cards, ddz_ranks body) {
    ddz_ranks rest = cards & ~(body * 15);
    ddz_ranks neighbours = (body << 4 | body >> 4) & DDZ_CHAIN_RANKS;
    return rest - ddz_at_least(rest, 4) - (ddz_at_least(rest, 3) & neighbours);
}

/* Whether some `held` cards out of `pool`, which may be of any size, beat `play`. */
bool pz_ddz_can_beat(ddz_ranks pool, int held, const ddz_play *play);

/* Writes the ranks without a terminator and returns the end. */
char *pz_ddz_write_ranks(char *text, ddz_ranks cards);

#endif
