/* Who won a hand, and how much.
 *
 * With two doubles and an open hand, a farmer's multiplier is at most
 *   2^16 at two seats:    four robs, and nine bombs, as no more fit in 17 and 20 cards;
 *   2^21 at four seats:   four robs, and thirteen bombs with the rocket or with a spring;
 *   2^32 with wild cards: three robs, and thirteen bombs that make x4.
 * So only a wild table with a base above 488 can come to DDZ_STAKE_MAX. */
#include "lib/games/doudizhu/variants/state.h"

bool pz_ddv_landlord_won(const ddv_state *state) {
    return state->landlord != DDZ_NOBODY && !state->hands[state->landlord];
}

bool pz_ddv_is_spring(const ddv_state *state) {
    if (state->phase != DDZ_OVER || state->landlord == DDZ_NOBODY)
        return false;
    int by_landlord = 0;
    for (int i = 0; i < state->plays; i++)
        by_landlord += state->log[i].seat == (uint8_t)state->landlord;
    return by_landlord == (pz_ddv_landlord_won(state) ? state->plays : 1);
}

static int64_t within_cap(const ddv_state *state, int64_t multiplier) {
    int64_t most = ddz_multiplier_max(&state->rules);
    return multiplier < most ? multiplier : most;
}

int64_t pz_ddv_multiplier(const ddv_state *state) {
    int doublings = state->robs + state->bombs + state->open + pz_ddv_is_spring(state);
    return within_cap(state, (int64_t)(state->bid ? state->bid : 1) << doublings);
}

int64_t pz_ddv_farmer_multiplier(const ddv_state *state, int farmer) {
    int doubles = ddz_doubles_against(&state->rules, state->doubled, state->landlord, farmer);
    return within_cap(state, pz_ddv_multiplier(state) << doubles);
}

void pz_ddv_settle(const ddv_state *state, pz_outcome *outcome) {
    *outcome = (pz_outcome){.counts = state->landlord != DDZ_NOBODY};
    int64_t stake = pz_ddv_landlord_won(state) ? state->rules.base : -state->rules.base;
    for (int seat = 0; seat < state->form.seats && outcome->counts; seat++) {
        outcome->roles[seat] = seat == state->landlord ? "landlord" : "farmer";
        if (seat != state->landlord) {
            outcome->scores[seat] = -stake * pz_ddv_farmer_multiplier(state, seat);
            outcome->scores[state->landlord] -= outcome->scores[seat];
        }
    }
}
