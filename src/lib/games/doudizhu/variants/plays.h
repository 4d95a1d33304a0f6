/* The plays of every form of Dou Dizhu: with one deck or two, and with wild cards or without.
 *
 * Cards are ddz_ranks, as in the classic game, but a rank may be there eight times, or twelve as
 * what a soft bomb counts as. So use ddv_size and ddv_contains, and neither ddz_size, ddz_contains
 * nor ddz_without. ddz_at_least is right for up to eight of a rank. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_PLAYS_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_PLAYS_H

#include "lib/games/doudizhu/rules/plays.h"

enum { DDV_SOFT_BOMB = DDZ_KINDS, DDV_WILD_BOMB, DDV_KINDS }; /* after the pz_doudizhu_kinds */

/* Seven trios and six pairs have the most planes with pairs, 1,616, and no hand has 400 other plays
 * at four seats. Six cards fit the most kinds and keys, 42. */
enum {
    DDV_HAND_MAX = 33,
    DDV_BOMB_MIN = 4,     /* cards */
    DDV_PLAYS_MAX = 2048, /* more than any hand has legal plays */
    DDV_READINGS_MAX = 64 /* more than any cards have readings */
};

/* All that decides what is a play. */
typedef struct ddv_deck {
    ddz_ranks cards; /* every card in the game */
    ddz_ranks wild;  /* the mask of the wild ranks */
} ddv_deck;

/* Some cards in one of their readings. All zeros is a pass. */
typedef struct ddv_play {
    ddz_ranks cards;
    ddz_ranks as; /* what they count as; the same, unless a wild card stands for another rank */
    uint8_t kind;
    uint8_t key;    /* the lowest rank of the body; 0 for a wild bomb, which has none */
    uint8_t length; /* ranks in the body, or cards in a bomb; 1 for the rocket */
} ddv_play;

static inline ddv_deck ddv_deck_for(int seats, ddz_ranks wild) {
    ddz_ranks threes_and_fours = ddz_run(0, 2) * 4;
    return (ddv_deck){seats == 4 ? DDZ_DECK * 2 : DDZ_DECK - (seats == 2 ? threes_and_fours : 0),
                      wild};
}

static inline int ddv_size(ddz_ranks cards) {
    const uint64_t even_ranks = UINT64_C(0x0F0F0F0F0F0F0F0F);
    return ddz_size(cards & even_ranks) + ddz_size(cards & ~even_ranks);
}

static inline bool ddv_contains(ddz_ranks cards, ddz_ranks part) {
    for (; part; part >>= 4, cards >>= 4)
        if ((part & 15) > (cards & 15))
            return false;
    return true;
}

static inline ddz_ranks ddv_wild_cards(const ddv_deck *deck, ddz_ranks cards) {
    return cards & deck->wild * 15;
}

static inline ddz_ranks ddv_plain_cards(const ddv_deck *deck, ddz_ranks cards) {
    return cards & ~(deck->wild * 15);
}

/* How many of each card the game has. */
static inline int ddv_copies(const ddv_deck *deck) {
    return ddz_count_of(deck->cards, DDZ_BIG_JOKER);
}

static inline int ddv_hand_max(const ddv_deck *deck) {
    return ddv_copies(deck) == 2 ? DDV_HAND_MAX : PZ_DOUDIZHU_HAND_MAX;
}

static inline ddz_ranks ddv_rocket(const ddv_deck *deck) {
    return deck->cards & DDZ_JOKERS * 15;
}

/* In cards. Only a second wild rank allows more than four. */
static inline int ddv_soft_bomb_max(const ddv_deck *deck) {
    return ddz_size(deck->wild) == 2 ? 3 * DDV_BOMB_MIN : DDV_BOMB_MIN;
}

/* A bomb of any sort, or the rocket. */
static inline bool ddv_is_bomb(const ddv_play *play) {
    return play->kind >= PZ_DOUDIZHU_BOMB;
}

const char *pz_ddv_kind_name(int kind);

/* The shape of a kind that is no bomb. With a deck that lacks the kind, it has no length. */
ddz_shape pz_ddv_shape(const ddv_deck *deck, int kind);

/* Whether `cards`, beside at least one plain card, can be the play of that kind, key and length,
 * which is no bomb. A wild kicker keeps its own rank where it can. */
bool pz_ddv_fit(const ddv_deck *deck, ddz_ranks cards, int kind, int key, int length,
                ddv_play *play);

/* Every reading of some cards of the deck, weakest first. Returns how many. */
int pz_ddv_readings(const ddv_deck *deck, ddz_ranks cards, ddv_play readings[DDV_READINGS_MAX]);

/* Whether the wild ones among `cards` may stand for what `as` has in their place. */
bool pz_ddv_may_count_as(const ddv_deck *deck, ddz_ranks cards, ddz_ranks as);

/* Whether some cards of the deck are a play when they count as `as`, and which. */
bool pz_ddv_classify(const ddv_deck *deck, ddz_ranks cards, ddz_ranks as, ddv_play *play);

/* Any play beats a pass, and a pass beats nothing. */
bool pz_ddv_beats(const ddv_play *play, const ddv_play *other);

/* How many times the play doubles the multiplier. */
int pz_ddv_doublings(const ddv_deck *deck, const ddv_play *play);

/* The plays in `hand` that beat `to_beat`, or all if that is a pass: every one without a wild card,
 * and for each other reading one with the fewest wild cards, and kickers that are cheap to lose.
 * Low plays come before high ones of their kind and length, and bombs last, weakest first. */
int pz_ddv_list_plays(const ddv_deck *deck, ddz_ranks hand, const ddv_play *to_beat,
                      ddv_play plays[DDV_PLAYS_MAX]);

/* The same, followed by a pass where that is legal. */
static inline int ddv_list_moves(const ddv_deck *deck, ddz_ranks hand, const ddv_play *to_beat,
                                 ddv_play moves[DDV_PLAYS_MAX]) {
    int count = pz_ddv_list_plays(deck, hand, to_beat, moves);
    if (to_beat->cards)
        moves[count++] = (ddv_play){0};
    return count;
}

#endif
