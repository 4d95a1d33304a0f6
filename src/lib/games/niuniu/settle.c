#include "lib/games/niuniu/state.h"

pz_niuniu_strength pz_nn_seat_strength(const nn_state *state, int seat) {
    return pz_nn_strength(state->rules.scoring.ranking, state->seats[seat].cards);
}

int pz_nn_best_seat(const nn_state *state) {
    int best = 0;
    int best_strength = -1;
    for (int seat = 0; seat < state->seat_count; seat++) {
        int strength = pz_seat_in(state->dealt_in, seat) ? pz_nn_seat_strength(state, seat) : -1;
        if (strength > best_strength) {
            best = seat;
            best_strength = strength;
        }
    }
    return best;
}

/* Each seat settles with one other: the banker or, without one, the best hand, at a bet of 1. */
void pz_nn_outcome(const void *block, pz_outcome *outcome) {
    const nn_state *state = block;
    bool has_banker = state->banker != NN_NOBODY;
    int opponent = has_banker ? state->banker : pz_nn_best_seat(state);
    pz_niuniu_strength to_beat = pz_nn_seat_strength(state, opponent);
    *outcome = (pz_outcome){.counts = true};
    for (int seat = 0; seat < state->seat_count; seat++) {
        if (!pz_seat_in(state->dealt_in, seat))
            continue;
        outcome->roles[seat] = seat == state->banker ? "banker" : "player";
        if (seat == opponent)
            continue;
        pz_niuniu_strength strength = pz_nn_seat_strength(state, seat);
        bool wins = strength > to_beat;
        int64_t points =
            (int64_t)state->rules.base * state->bid * (has_banker ? state->seats[seat].bet : 1) *
            pz_nn_multiplier(&state->rules.scoring, nn_class_of(wins ? strength : to_beat));
        outcome->scores[seat] = wins ? points : -points;
        outcome->scores[opponent] -= outcome->scores[seat];
    }
}
