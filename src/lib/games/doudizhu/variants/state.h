/* One hand of any form of Dou Dizhu: its state, and the steps that change it. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_STATE_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_STATE_H

#include "lib/games/doudizhu/rules/state.h"
#include "lib/games/doudizhu/variants/plays.h"

enum {
    DDV_SEATS_MAX = 4,
    DDV_DECK_MAX = 2 * PZ_CARD_COUNT,
    DDV_WILD_RANKS_MAX = 2,
    DDV_ROBS_MAX = 4
};

typedef struct ddv_form {
    uint8_t seats;
    uint8_t wild_ranks; /* how many */
    bool light;         /* the shuffle */
} ddv_form;

/* The deck is each seat's cards in turn, then the kitty, then what is set aside. */
static inline int ddv_dealt(ddv_form form) {
    return form.seats == 4 ? 25 : DDZ_DEALT;
}

static inline int ddv_kitty_at(ddv_form form) {
    return form.seats * ddv_dealt(form);
}

static inline int ddv_aside_at(ddv_form form) {
    return ddv_kitty_at(form) + (form.seats == 4 ? 8 : DDZ_KITTY);
}

static inline int ddv_deck_size(ddv_form form) {
    return ddv_size(ddv_deck_for(form.seats, 0).cards);
}

/* What chance decides. */
typedef struct ddv_deal {
    pz_card deck[DDV_DECK_MAX];
    uint8_t wild[DDV_WILD_RANKS_MAX]; /* ranks, in the order drawn */
    uint8_t first_bidder;
} ddv_deal;

/* A play that was made. */
typedef struct ddv_laid {
    ddz_ranks cards;
    uint16_t turn; /* from 0, which is the landlord's lead */
    uint8_t seat;
    uint8_t kind, key, length;
    uint16_t unused; /* in place of padding, so that copies are equal byte for byte */
} ddv_laid;

/* Where a card is, if not in the hand of the seat of that number. A played card stays in front of
 * its seat, at DDV_IN_FRONT + seat, until that seat plays again. */
enum { DDV_IN_KITTY = DDV_SEATS_MAX, DDV_ASIDE, DDV_GONE, DDV_IN_FRONT };

typedef struct ddv_state {
    ddz_rules rules;
    ddv_form form;
    ddv_deal deal;
    uint8_t places[DDV_DECK_MAX];   /* of each card of the deal's deck */
    ddz_ranks hands[DDV_SEATS_MAX]; /* the same without suits */
    ddz_ranks kitty;
    ddz_ranks laid_as[DDV_SEATS_MAX]; /* what each seat's latest play counts as */
    ddv_play to_beat;
    ddv_laid log[DDV_DECK_MAX];
    uint16_t turns;
    uint8_t plays;

    uint8_t phase;
    uint8_t movers;              /* a pz_seat_set */
    uint8_t secret;              /* the seats whose choice to double is not yet shown */
    uint8_t decided;             /* the seats that have made that choice */
    uint8_t doubled;             /* those of them that doubled */
    uint8_t said[DDV_SEATS_MAX]; /* the word in front of each seat */
    int8_t last_seat;
    uint8_t last_word;

    uint8_t passed_out; /* deals before this one */
    int8_t caller, top_bidder;
    uint8_t bids_made, bid, robs;
    uint8_t bid_words[DDV_SEATS_MAX]; /* each seat's first word in the bidding */
    int8_t landlord;
    int8_t owner;           /* of the play to beat, which in the end is the play that won */
    uint8_t bombs, rockets; /* the doublings that they made; a rocket's count as both */
    bool kitty_shown, open;
} ddv_state;

static inline int ddv_let_off(const ddv_state *state) {
    return state->form.seats == 2 ? state->robs : 0;
}

/* The last wild rank is secret until the landlord is known. */
static inline int ddv_wild_ranks_shown(const ddv_state *state) {
    int drawn = state->form.wild_ranks;
    return drawn > 0 && state->landlord == DDZ_NOBODY ? drawn - 1 : drawn;
}

ddv_deck pz_ddv_shown_deck(const ddv_state *state);
/* Which cards these are is public; where they are is not. */
ddz_ranks pz_ddv_unplayed(const ddv_state *state);

void pz_ddv_start(ddv_state *state, const ddz_rules *rules, ddv_form form, int passed_out,
                  const ddv_deal *deal);

/* The words that `seat` may say now. DDZ_PLAY is not among them. */
ddz_word_set pz_ddv_legal_words(const ddv_state *state, int seat);

/* Both take only legal moves. `at` says where in the deal's deck each of the play's cards is. */
void pz_ddv_say(ddv_state *state, int seat, ddz_word word);
void pz_ddv_play(ddv_state *state, int seat, const ddv_play *play, const uint8_t *at);

bool pz_ddv_landlord_won(const ddv_state *state);
bool pz_ddv_is_spring(const ddv_state *state);
/* Common to all farmers, and for one farmer with the doubles; both within the cap. */
int64_t pz_ddv_multiplier(const ddv_state *state);
int64_t pz_ddv_farmer_multiplier(const ddv_state *state, int farmer);
void pz_ddv_settle(const ddv_state *state, pz_outcome *outcome);

#endif
