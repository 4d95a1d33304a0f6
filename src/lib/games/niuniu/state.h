/* One hand of Niu Niu, shared by the files that fill in pz_niuniu. */
#ifndef LIB_GAMES_NIUNIU_STATE_H
#define LIB_GAMES_NIUNIU_STATE_H

#include "lib/engine/numeric.h"
#include "lib/games/niuniu/options.h"

enum { NN_NOBODY = -1, NN_NOT_YET = -1 };

/* The numbers of a pz_setup: the banker where no bid decides, or else NN_NOBODY. No deal is passed
 * out, but records and snapshots have a place for that. */
enum { NN_SETUP_BANKER, NN_SETUP_PASSED_OUT };

typedef enum nn_phase { NN_BIDDING, NN_BETTING, NN_SHOWING, NN_OVER } nn_phase;

/* Odds in millionths, which is all that a view shows of them. */
typedef struct nn_short_odds {
    int32_t win, points;
} nn_short_odds;

typedef struct nn_seat {
    nn_short_odds odds; /* worked out at the deal if views will show them */
    uint16_t bet;       /* 0 until it is made */
    int8_t bid;         /* 0 for a pass, or NN_NOT_YET */
    pz_card cards[NN_HAND];
} nn_seat;

typedef struct nn_state {
    nn_rules rules;
    nn_seat seats[PZ_SEATS_MAX];
    pz_seat_set dealt_in, movers;
    pz_seat_set candidates; /* in the lot for the banker; none if there was no lot */
    uint8_t seat_count;
    uint8_t lot[PZ_SEATS_MAX + 1];
    uint8_t phase;
    int8_t banker;
    uint8_t bid;
    int8_t last_seat;
    uint8_t last_phase; /* in which that seat moved, which tells its move */
    uint8_t paces;
} nn_state;

/* What a seat knows when it has to move. */
typedef struct nn_sight {
    nn_rules rules;
    nn_short_odds odds;
    bool has_odds, has_start;
    pz_card start[NN_START];
    uint8_t phase;
    uint8_t banker_bid; /* as the banker made it: 0 if it passed or nobody bids */
} nn_sight;

/* A move is a phase and an amount: the bid, the bet, or 0 for a pass or a show. */
typedef struct nn_choices {
    int count;
    int amounts[NN_BET_CHOICES_MAX]; /* from low to high */
} nn_choices;

nn_choices pz_nn_choices(const nn_rules *rules, nn_phase phase);
void pz_nn_format_move(nn_phase phase, int amount, char move[PZ_MOVE_MAX]);
/* Takes only a legal move. */
void pz_nn_make_move(nn_state *state, int seat, int amount);

nn_short_odds pz_nn_short_odds(const nn_rules *rules, const pz_card start[NN_START]);

/* banker.c */
pz_setup pz_nn_next_setup(const void *rules, const void *previous, pz_seating seating);
bool pz_nn_check_setup(const nn_rules *rules, const pz_setup *setup, pz_seat_set dealt_in,
                       pz_error *error);
/* Makes one of `candidates` the banker, by lot if there are several. */
void pz_nn_pick_banker(nn_state *state, pz_seat_set candidates);

/* settle.c */
int pz_nn_best_seat(const nn_state *state);
pz_niuniu_strength pz_nn_seat_strength(const nn_state *state, int seat);
void pz_nn_outcome(const void *block, pz_outcome *outcome);

/* view.c */
/* How many of its own cards the viewer sees. */
size_t pz_nn_visible_cards(const nn_state *state, int viewer);
bool pz_nn_has_shown(const nn_state *state, int seat);
void pz_nn_write_view(const void *block, int viewer, pz_writer *writer);
void pz_nn_write_deal(const void *block, pz_writer *writer);
void pz_nn_observe(const void *block, int seat, void *into);

/* bot.c */
int pz_nn_choose_amount(const nn_sight *sight, pz_level level, uint64_t seed);
void pz_nn_choose(const void *block, pz_level level, uint64_t seed, char move[PZ_MOVE_MAX]);
void pz_nn_each_hint(const void *block, pz_move_visitor *visit, void *context);

/* numeric.c */
extern const pz_numeric pz_nn_numeric;

#endif
