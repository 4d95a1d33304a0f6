/* Who may see which cards after some moves of a hand. It is worked out from docs/rules.md, the deck
 * and the moves, and never asks a game's state, so that it can judge what a game shows. */
#ifndef SUPPORT_REVEALS_H
#define SUPPORT_REVEALS_H

#include "lib/engine/game.h"

/* Bit c stands for card c, and bit 64 + c for a second copy of it. */
typedef unsigned __int128 card_set;

static inline card_set card_set_of(int card) {
    return (card_set)1 << card;
}

/* With one more copy of the card. */
static inline card_set card_set_add(card_set cards, int card) {
    return cards | card_set_of(cards & card_set_of(card) ? 64 + card : card);
}

typedef struct hand_story {
    const void *rules;
    pz_setup setup;
    const pz_deal *deal;
    const pz_move *moves; /* as recorded */
    size_t move_count;
} hand_story;

typedef struct reveals {
    card_set own[PZ_SEATS_MAX];   /* what a seat holds and may look at */
    card_set shown[PZ_SEATS_MAX]; /* what it holds face up */
    card_set kitty;               /* none while it lies face down */
    card_set aside;               /* likewise */
    card_set played;
    char wild[PZ_DRAWN_MAX + 1]; /* the wild ranks that are shown, such as "6K" */
    size_t secret_from;          /* the moves from here on are known only to those who made them */
} reveals;

/* After the first `count` moves. Niu Niu needs the story of the whole hand. */
reveals doudizhu_reveals(const hand_story *story, size_t count);
reveals niuniu_reveals(const hand_story *story, size_t count);

#endif
