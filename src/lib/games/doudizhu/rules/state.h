/* One hand of Dou Dizhu: its state, and the steps that change it. */
#ifndef LIB_GAMES_DOUDIZHU_RULES_STATE_H
#define LIB_GAMES_DOUDIZHU_RULES_STATE_H

#include "lib/cards/cards.h"
#include "lib/games/doudizhu/rules/deal.h"
#include "lib/games/doudizhu/rules/plays.h"

enum {
    DDZ_SEATS = 3,
    DDZ_DEALT = 17,
    DDZ_KITTY = 3,
    DDZ_KITTY_AT = DDZ_SEATS * DDZ_DEALT,
    DDZ_NOBODY = -1,
    DDZ_TURNS_MAX = DDZ_SEATS * PZ_CARD_COUNT /* each card played alone, with two passes */
};

/* The paces that people need to take in what happened, and the cards that make a move big. */
enum { DDZ_PACES_MOVE = 1, DDZ_PACES_BIG_MOVE = 2, DDZ_PACES_DEAL = 3, DDZ_PACES_RESULT = 6 };
enum { DDZ_BIG_PLAY_CARDS = 6 };

/* Cards with their suits: bit 4 * rank + suit, so that the bits run from low cards to high. */
typedef uint64_t ddz_cards;

static inline ddz_cards ddz_card_bit(pz_card card) {
    return ddz_one(pz_card_order(card)) << (card < PZ_SMALL_JOKER ? card % PZ_SUITS : 0);
}

static inline ddz_ranks ddz_ranks_of(ddz_cards cards) {
    uint64_t halves = cards - (cards >> 1 & DDZ_EVERY_RANK * 5);
    return (halves & DDZ_EVERY_RANK * 3) + (halves >> 2 & DDZ_EVERY_RANK * 3);
}

typedef enum ddz_phase { DDZ_BIDDING, DDZ_DOUBLING, DDZ_PLAYING, DDZ_OVER } ddz_phase;

/* What a move says. Only a play has cards too. */
typedef enum ddz_word {
    DDZ_NO_MOVE,
    DDZ_PASS,
    DDZ_BID_1,
    DDZ_BID_2,
    DDZ_BID_3,
    DDZ_CALL,
    DDZ_ROB,
    DDZ_DOUBLE,
    DDZ_REDOUBLE,
    DDZ_OPEN,
    DDZ_PLAY
} ddz_word;

typedef uint16_t ddz_word_set; /* bit w stands for word w */

static inline bool ddz_word_in(ddz_word_set set, int word) {
    return (unsigned)set >> word & 1U;
}

/* What a bidder may say, after a call or none, or after the highest `bid` so far. */
static inline ddz_word_set ddz_bidding_words(const ddz_rules *rules, bool called, int bid) {
    unsigned words = 1U << DDZ_PASS;
    if (rules->bidding == DDZ_BIDDING_ROB)
        return (ddz_word_set)(words | 1U << (called ? DDZ_ROB : DDZ_CALL));
    for (int word = DDZ_BID_1 + bid; word <= DDZ_BID_3; word++)
        words |= 1U << word;
    return (ddz_word_set)words;
}

static inline ddz_word_set ddz_doubling_words(const ddz_rules *rules, bool is_landlord) {
    bool answers = rules->doubling == DDZ_DOUBLING_COMPETITIVE && is_landlord;
    return (ddz_word_set)(1U << DDZ_PASS | 1U << (answers ? DDZ_REDOUBLE : DDZ_DOUBLE));
}

/* How many of the doubles of the seats in `doubled` count for one farmer. */
static inline int ddz_doubles_against(const ddz_rules *rules, pz_seat_set doubled, int landlord,
                                      int farmer) {
    bool by_farmer = pz_seat_in(doubled, farmer);
    return by_farmer + (pz_seat_in(doubled, landlord) &&
                        (by_farmer || rules->doubling == DDZ_DOUBLING_TOGETHER));
}

typedef struct ddz_state {
    ddz_rules rules;
    ddz_cards hands[DDZ_SEATS];
    ddz_cards laid[DDZ_SEATS]; /* each seat's latest play */
    ddz_cards kitty;
    ddz_play to_beat;
    pz_card deck[PZ_CARD_COUNT];
    /* By the card's place in `deck`: the turn, from 1, on which it was played, or 0. Turns go round
     * from the landlord, so this is the whole history. */
    uint8_t played_on[PZ_CARD_COUNT];
    uint8_t turns;

    uint8_t phase;
    uint8_t movers;          /* a pz_seat_set */
    uint8_t secret;          /* the seats whose choice to double is not yet shown */
    uint8_t decided;         /* the seats that have made that choice */
    uint8_t doubled;         /* those of them that doubled */
    uint8_t said[DDZ_SEATS]; /* the word in front of each seat */
    int8_t last_seat;
    uint8_t last_word;

    uint8_t passed_out; /* deals before this one */
    int8_t first_bidder, caller, top_bidder;
    uint8_t bids_made, bid, robs;
    uint8_t bid_words[DDZ_SEATS]; /* each seat's first word in the bidding */
    int8_t landlord;
    int8_t owner;           /* of the play to beat */
    uint8_t bombs, rockets; /* a rocket counts as both */
    uint8_t landlord_plays;
    bool kitty_shown, open, farmers_played;
} ddz_state;

static inline int ddz_next(int seat) {
    return seat == DDZ_SEATS - 1 ? 0 : seat + 1;
}

static inline int ddz_previous(int seat) {
    return seat == 0 ? DDZ_SEATS - 1 : seat - 1;
}

void pz_ddz_start(ddz_state *state, const ddz_rules *rules, int passed_out, const pz_deal *deal);

/* The words that `seat` may say now. DDZ_PLAY is not among them. */
ddz_word_set pz_ddz_legal_words(const ddz_state *state, int seat);

/* Both take only legal moves. */
void pz_ddz_say(ddz_state *state, int seat, ddz_word word);
void pz_ddz_play(ddz_state *state, int seat, const ddz_play *play, ddz_cards cards);
/* The same without `played_on`, which costs more than all the rest, for a caller that keeps a
 * history of its own. */
void pz_ddz_play_unrecorded(ddz_state *state, int seat, const ddz_play *play, ddz_cards cards);

bool pz_ddz_landlord_won(const ddz_state *state);
bool pz_ddz_is_spring(const ddz_state *state);
/* Common to both farmers, and for one farmer with the doubles; both within the cap. */
int64_t pz_ddz_multiplier(const ddz_state *state);
int64_t pz_ddz_farmer_multiplier(const ddz_state *state, int farmer);
void pz_ddz_settle(const ddz_state *state, pz_outcome *outcome);

#endif
