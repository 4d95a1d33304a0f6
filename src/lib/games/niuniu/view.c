/* What each viewer may know. Bids, bets and shown hands are public; the rest is the seat's own. */
#include "lib/games/niuniu/state.h"

static const char *const phase_names[] = {"bidding", "betting", "showing", "over"};

size_t pz_nn_visible_cards(const nn_state *state, int viewer) {
    if (viewer >= state->seat_count || !pz_seat_in(state->dealt_in, viewer))
        return 0;
    if (state->phase >= NN_SHOWING)
        return NN_HAND;
    return state->rules.banker_mode == NN_OPEN_BID ? NN_START : 0;
}

bool pz_nn_has_shown(const nn_state *state, int seat) {
    return state->phase >= NN_SHOWING && !pz_seat_in(state->movers, seat);
}

static void put_hand(pz_writer *writer, const char *key, const nn_state *state, int seat,
                     bool visible) {
    if (!visible) {
        pz_put_null(writer, key);
        return;
    }
    pz_niuniu_hand hand = pz_nn_rank(&state->rules.scoring, state->seats[seat].cards);
    pz_put_object(writer, key);
    pz_put_cards(writer, "cards", hand.cards, NN_HAND);
    pz_put_string(writer, "class", pz_niuniu_class_name(hand.hand_class));
    pz_put_int(writer, "multiplier", hand.multiplier);
    pz_write_end(writer);
}

static void put_last(pz_writer *writer, const nn_state *state) {
    if (state->last_seat == NN_NOBODY) {
        pz_put_null(writer, "last");
        return;
    }
    const nn_seat *seat = &state->seats[state->last_seat];
    const int amounts[] = {[NN_BIDDING] = seat->bid, [NN_BETTING] = seat->bet, [NN_SHOWING] = 0};
    char move[PZ_MOVE_MAX];
    pz_nn_format_move(state->last_phase, amounts[state->last_phase], move);
    pz_put_object(writer, "last");
    pz_put_int(writer, "seat", state->last_seat);
    pz_put_string(writer, "move", move);
    pz_write_end(writer);
}

static void put_result(pz_writer *writer, const nn_state *state) {
    if (state->phase != NN_OVER) {
        pz_put_null(writer, "result");
        return;
    }
    pz_outcome outcome;
    pz_nn_outcome(state, &outcome);
    pz_put_object(writer, "result");
    pz_put_array(writer, "scores");
    for (int seat = 0; seat < state->seat_count; seat++)
        pz_write_int(writer, outcome.scores[seat]);
    pz_write_end(writer);
    pz_write_end(writer);
}

static void put_seats(pz_writer *writer, const nn_state *state, int viewer) {
    pz_put_array(writer, "seats");
    for (int i = 0; i < state->seat_count; i++) {
        if (!pz_seat_in(state->dealt_in, i)) {
            pz_write_null(writer);
            continue;
        }
        const nn_seat *seat = &state->seats[i];
        pz_write_object(writer);
        pz_put_int_or_null(writer, "bid", seat->bid);
        pz_put_int_or_null(writer, "bet", seat->bet > 0 ? seat->bet : NN_NOT_YET);
        put_hand(writer, "shown", state, i,
                 viewer == PZ_VIEW_ALL_CARDS || pz_nn_has_shown(state, i));
        pz_write_end(writer);
    }
    pz_write_end(writer);
}

static void put_odds(pz_writer *writer, const nn_short_odds *odds) {
    if (!odds) {
        pz_put_null(writer, "odds");
        return;
    }
    pz_put_object(writer, "odds");
    pz_put_real(writer, "win", odds->win / 1e6);
    pz_put_real(writer, "points", odds->points / 1e6);
    pz_write_end(writer);
}

void pz_nn_write_view(const void *block, int viewer, pz_writer *writer) {
    const nn_state *state = block;
    size_t visible = pz_nn_visible_cards(state, viewer);
    const nn_seat *own = visible > 0 ? &state->seats[viewer] : NULL;
    pz_put_string(writer, "phase", phase_names[state->phase]);
    pz_put_cards(writer, "cards", own ? own->cards : NULL, visible);
    put_last(writer, state);
    put_result(writer, state);
    pz_put_int_or_null(writer, "banker", state->banker);
    pz_put_int(writer, "bid", state->bid);
    pz_put_seats(writer, "candidates", state->candidates);
    put_seats(writer, state, viewer);
    put_hand(writer, "best", state, viewer, visible == NN_HAND);
    put_odds(writer, visible == NN_START && state->rules.show_odds ? &own->odds : NULL);
}

void pz_nn_write_deal(const void *block, pz_writer *writer) {
    const nn_state *state = block;
    pz_put_array(writer, "dealt");
    for (int seat = 0; seat < state->seat_count; seat++) {
        if (pz_seat_in(state->dealt_in, seat))
            pz_write_cards(writer, state->seats[seat].cards, NN_HAND);
        else
            pz_write_null(writer);
    }
    pz_write_end(writer);
}

void pz_nn_observe(const void *block, int seat, void *into) {
    const nn_state *state = block;
    nn_sight *sight = into;
    memset(sight, 0, sizeof *sight);
    memcpy(&sight->rules, &state->rules, sizeof sight->rules);
    sight->phase = state->phase;
    if (state->banker != NN_NOBODY && state->seats[state->banker].bid > 0)
        sight->banker_bid = (uint8_t)state->seats[state->banker].bid;
    if (pz_nn_visible_cards(state, seat) != NN_START)
        return;
    sight->has_start = true;
    memcpy(sight->start, state->seats[seat].cards, NN_START);
    sight->has_odds = state->rules.show_odds;
    sight->odds = state->seats[seat].odds;
}
