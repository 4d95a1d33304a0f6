/* What one mover may know, which is all that a bot or a hint works from. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_SIGHT_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_SIGHT_H

#include "lib/games/doudizhu/variants/state.h"

/* Seats are counted from the viewer's: 0 is its own, and 1 the next to play. */
typedef struct ddv_sight {
    ddv_deck deck; /* with the wild ranks that have been shown */
    ddz_ranks hand;
    ddz_ranks unseen;    /* the others' hands, the kitty until it is taken, and what is set aside */
    ddz_ranks kitty;     /* once shown */
    ddz_ranks open_hand; /* what the landlord holds, if it has opened */
    ddz_ranks played[DDV_SEATS_MAX];
    ddv_play to_beat; /* a pass on a lead */
    ddv_laid log[DDV_DECK_MAX];
    uint16_t turns; /* plays and passes; they go round from the landlord, so the log tells both */
    uint8_t plays;  /* in the log */

    uint8_t seats;
    uint8_t wild_ranks; /* how many the form has, shown or not */
    bool light;         /* the shuffle */
    uint8_t counts[DDV_SEATS_MAX];
    uint8_t let_off; /* the farmer wins on having no more cards than this */
    int8_t landlord; /* DDZ_NOBODY during the bidding */
    int8_t owner;    /* of the play to beat; DDZ_NOBODY on a lead */

    uint8_t phase;
    ddz_word_set words;               /* those that the seat may say */
    uint8_t bidding, doubling;        /* the options */
    uint8_t bid_words[DDV_SEATS_MAX]; /* each seat's first word in the bidding, if any */
    uint8_t bid, robs;
    uint8_t passed_out; /* deals in a row before this one */
    uint8_t doubled;    /* the seats that are known to have doubled */
    bool at_cap;        /* another bomb would not raise the multiplier */
} ddv_sight;

void pz_ddv_observe(const void *state, int seat, void *sight);

#endif
