#include "lib/games/doudizhu/variants/sight.h"

static int8_t from_viewer(const ddv_state *state, int viewer, int seat) {
    if (seat == DDZ_NOBODY)
        return DDZ_NOBODY;
    return (int8_t)(seat - viewer + (seat < viewer ? state->form.seats : 0));
}

static void observe_seats(const ddv_state *state, int viewer, ddv_sight *seen) {
    for (int seat = 0; seat < state->form.seats; seat++) {
        int8_t offset = from_viewer(state, viewer, seat);
        seen->counts[offset] = (uint8_t)ddv_size(state->hands[seat]);
        seen->bid_words[offset] = state->bid_words[seat];
        if (pz_seat_in(state->doubled, seat) && !pz_seat_in(state->secret, seat))
            seen->doubled |= (uint8_t)pz_seat_bit(offset);
    }
    seen->landlord = from_viewer(state, viewer, state->landlord);
    seen->owner = from_viewer(state, viewer, state->owner);
}

static void observe_plays(const ddv_state *state, int viewer, ddv_sight *seen) {
    for (int i = 0; i < state->plays; i++) {
        ddv_laid *laid = &seen->log[i];
        *laid = state->log[i];
        laid->seat = (uint8_t)from_viewer(state, viewer, laid->seat);
        seen->played[laid->seat] += laid->cards;
    }
    seen->plays = state->plays;
    seen->turns = state->turns;
    /* Field by field, so that equal sights are equal byte for byte. */
    seen->to_beat.cards = state->to_beat.cards;
    seen->to_beat.as = state->to_beat.as;
    seen->to_beat.kind = state->to_beat.kind;
    seen->to_beat.key = state->to_beat.key;
    seen->to_beat.length = state->to_beat.length;
}

void pz_ddv_observe(const void *state, int seat, void *sight) {
    const ddv_state *hand = state;
    ddv_sight *seen = memset(sight, 0, sizeof *seen);
    seen->deck = pz_ddv_shown_deck(hand);
    seen->hand = hand->hands[seat];
    seen->unseen = pz_ddv_unplayed(hand) - seen->hand;
    if (hand->kitty_shown)
        seen->kitty = hand->kitty;
    if (hand->open)
        seen->open_hand = hand->hands[hand->landlord];
    observe_seats(hand, seat, seen);
    observe_plays(hand, seat, seen);

    seen->seats = hand->form.seats;
    seen->wild_ranks = hand->form.wild_ranks;
    seen->light = hand->form.light;
    seen->let_off = (uint8_t)ddv_let_off(hand);
    seen->phase = hand->phase;
    seen->words = pz_ddv_legal_words(hand, seat);
    seen->bidding = hand->rules.bidding;
    seen->doubling = hand->rules.doubling;
    seen->bid = hand->bid;
    seen->robs = hand->robs;
    seen->passed_out = hand->passed_out;
    seen->at_cap = pz_ddv_multiplier(hand) == ddz_multiplier_max(&hand->rules);
}
