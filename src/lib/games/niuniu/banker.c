/* Who banks, where no bid decides it, and the lot. */
#include "lib/games/niuniu/state.h"

static int first_dealt_in_from(pz_seat_set dealt_in, int seat) {
    for (int step = 0; step < PZ_SEATS_MAX; step++)
        if (pz_seat_in(dealt_in, (seat + step) % PZ_SEATS_MAX))
            return (seat + step) % PZ_SEATS_MAX;
    return NN_NOBODY;
}

/* The bank goes with the person. Whoever has left cannot have it: then the old banker stays, or
 * else the lot picks. */
static int banker_by_niuniu(const nn_state *previous, const int8_t *moved_to) {
    int best = pz_nn_best_seat(previous);
    if (nn_class_of(pz_nn_seat_strength(previous, best)) >= PZ_NIUNIU_NIUNIU && moved_to[best] >= 0)
        return moved_to[best];
    return moved_to[previous->banker] >= 0 ? moved_to[previous->banker] : NN_NOBODY;
}

pz_setup pz_nn_next_setup(const void *rules, const void *previous, pz_seating seating) {
    pz_seat_set dealt_in = seating.dealt_in;
    const nn_state *before = previous;
    nn_banker_mode mode = ((const nn_rules *)rules)->banker_mode;
    int banker = NN_NOBODY;
    if (mode == NN_ROTATE && before)
        banker = first_dealt_in_from(dealt_in, before->banker + 1);
    else if (mode == NN_ROTATE || mode == NN_FIXED)
        banker =
            pz_seat_in(dealt_in, seating.host) ? seating.host : first_dealt_in_from(dealt_in, 0);
    else if (mode == NN_NIUNIU_BANKS && before)
        banker = banker_by_niuniu(before, seating.moved_to);
    return (pz_setup){{[NN_SETUP_BANKER] = (int16_t)banker}};
}

bool pz_nn_check_setup(const nn_rules *rules, const pz_setup *setup, pz_seat_set dealt_in,
                       pz_error *error) {
    bool needs_banker = rules->banker_mode == NN_FIXED || rules->banker_mode == NN_ROTATE;
    int banker = setup->numbers[NN_SETUP_BANKER];
    if (setup->numbers[NN_SETUP_PASSED_OUT] != 0)
        return pz_fail(error, PZ_BAD_ARGUMENT, "no deal of Niu Niu is passed out");
    if (banker == NN_NOBODY)
        return !needs_banker ||
               pz_fail(error, PZ_BAD_ARGUMENT, "these rules need a banker before the deal");
    if (!needs_banker && rules->banker_mode != NN_NIUNIU_BANKS)
        return pz_fail(error, PZ_BAD_ARGUMENT, "these rules have no banker before the deal");
    if (banker >= PZ_SEATS_MAX || !pz_seat_in(dealt_in, banker))
        return pz_fail(error, PZ_BAD_ARGUMENT, "the banker, seat %d, is not dealt in", banker);
    return true;
}

void pz_nn_pick_banker(nn_state *state, pz_seat_set candidates) {
    int count = __builtin_popcount(candidates);
    unsigned rest = candidates;
    if (count > 1) {
        state->candidates = candidates;
        for (int skipped = 0; skipped < state->lot[count]; skipped++)
            rest &= rest - 1;
    }
    state->banker = (int8_t)__builtin_ctz(rest);
}
