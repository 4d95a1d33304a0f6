/* The latest hand's cards and moves, without clocks: what play and recovery have in common. */
#ifndef TABLE_HAND_H
#define TABLE_HAND_H

#include "table/state.h"

/* The public side of the latest hand's deal. Lists go by deal index. */
typedef struct hand_proof {
    fair_context context;
    fair_hash server_commit, lock, seeds[PZ_SEATS_MAX], commits[PZ_SEATS_MAX];
} hand_proof;

fair_context hand_fair_context(const struct table *table, uint32_t number, pz_seat_set dealt_in);
void hand_prove(const struct table *table, hand_proof *proof);
/* Shuffles and deals the hand that the table's `hand` and `parts` describe. */
bool hand_deal_cards(struct table *table, pz_error *error);
/* Puts a move to the game and logs it, and nothing else. `exact` receives it as recorded. */
bool hand_replay_move(struct table *table, int seat, const char *move, pz_error *error);
/* The same, with what it means for the seat: its timeouts, and its last accepted call. */
bool hand_apply_move(struct table *table, int seat, const char *move, move_cause cause,
                     uint64_t request_hash, pz_error *error);

#endif
