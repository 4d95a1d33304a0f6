/* Setting up hands of any form of Dou Dizhu from short texts, and playing them as a table does. */
#ifndef SUPPORT_VARIANTS_H
#define SUPPORT_VARIANTS_H

#include "lib/games/doudizhu/variants/state.h"
#include "support/doudizhu.h"

typedef struct variant_hand {
    const pz_engine *engine;
    ddz_rules rules;
    pz_setup setup;
    pz_deal deal;
    ddv_state state;
    pz_move moves[PZ_MOVES_MAX]; /* as recorded */
    size_t count, bytes;         /* of those moves */
} variant_hand;

typedef struct variant_moves {
    int count;
    char moves[DDV_PLAYS_MAX][PZ_MOVE_MAX];
} variant_moves;

/* A pz_move_visitor that adds to a variant_moves. */
void collect_variant_move(void *list, const char *move);

/* Options are as for rules_of. Three seats without wild cards get the variants' code too. */
void deal_at_random(variant_hand *hand, int seats, const char *options, pz_rng *rng);
/* Seat 0 is first to bid. `parts` has the ranks of each seat and then the kitty's, with `/` between
 * them, and they are filled up with the lowest cards left. `wild` has ranks too. */
void deal_as_written(variant_hand *hand, int seats, const char *options, const char *parts,
                     const char *wild);
/* From the hand's rules, setup and deal. */
void start_again(variant_hand *hand);

int lowest_mover(const variant_hand *hand);
/* Fails unless the move is legal, and the hand stays within its engine's bounds. */
void move_in(variant_hand *hand, int seat, const char *move);
/* Such as "call, pass, play 33", each for the lowest seat that may move. */
void moves_in(variant_hand *hand, const char *moves);
/* Any mover makes a legal move. The landlord opens half the time that it may. */
void move_at_random(variant_hand *hand, pz_rng *rng);

/* Appends the view as JSON. */
void append_variant_view(pz_buffer *out, const pz_engine *engine, const void *state, int viewer);
/* Fails unless the view, with ' for ", has `expected` in it. */
void assert_shows(const variant_hand *hand, int viewer, const char *expected);

/* Every way to bid, to double and to allow an open hand, by number. */
enum { HOUSE_RULES = 3 * 3 * 2, HOUSE_RULES_TEXT = 160 };
void name_house_rules(int number, const char *more, char options[HOUSE_RULES_TEXT]);

#endif
