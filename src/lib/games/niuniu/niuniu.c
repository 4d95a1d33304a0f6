/* The course of a hand: bids, bets and showing. In each phase every mover acts once, in any order.
 */
#include "lib/games/niuniu/niuniu.h"

#include "lib/games/niuniu/odds.h"
#include "lib/games/niuniu/state.h"

#include <math.h>
#include <stdio.h>

enum { SEATS_MIN = 2, PACES_DEAL = 2, PACES_LOT = 3, PACES_MOVE = 1, PACES_RESULT = 4 };

nn_choices pz_nn_choices(const nn_rules *rules, nn_phase phase) {
    nn_choices choices = {0};
    if (phase == NN_BIDDING) {
        int highest = rules->banker_mode == NN_OPEN_BID ? NN_BID_MAX : 1;
        for (int bid = 0; bid <= highest; bid++)
            choices.amounts[choices.count++] = bid;
    } else if (phase == NN_BETTING) {
        for (int i = 0; i < rules->bet_count; i++)
            choices.amounts[choices.count++] = rules->bets[i];
    } else {
        choices.count = 1;
    }
    return choices;
}

/* Not snprintf, which would cost more than the rest of a move. */
void pz_nn_format_move(nn_phase phase, int amount, char move[PZ_MOVE_MAX]) {
    if (amount == 0) {
        memcpy(move, phase == NN_BIDDING ? "pass" : "show", sizeof "pass");
        return;
    }
    memcpy(move, phase == NN_BIDDING ? "bid " : "bet ", sizeof "bid ");
    size_t end = strlen("bid ");
    for (int rest = amount; rest > 0; rest /= 10)
        end++;
    move[end] = '\0';
    for (int rest = amount; rest > 0; rest /= 10)
        move[--end] = (char)('0' + rest % 10);
}

nn_short_odds pz_nn_short_odds(const nn_rules *rules, const pz_card start[NN_START]) {
    pz_niuniu_odds odds = pz_nn_odds(&rules->scoring, start);
    return (nn_short_odds){(int32_t)lround(odds.win * 1e6), (int32_t)lround(odds.points * 1e6)};
}

static void begin_phase(nn_state *state, nn_phase phase) {
    state->phase = (uint8_t)phase;
    state->movers = phase == NN_OVER ? 0 : state->dealt_in;
    if (phase == NN_BETTING)
        state->movers &= (pz_seat_set)~pz_seat_bit(state->banker);
}

static bool check_deal(const pz_deal *deal, pz_error *error) {
    int players = __builtin_popcount(deal->dealt_in);
    if (deal->seats > PZ_SEATS_MAX || players < SEATS_MIN || deal->dealt_in >> deal->seats != 0)
        return pz_fail(error, PZ_BAD_ARGUMENT, "Niu Niu needs %d to %d players, each in a seat",
                       SEATS_MIN, PZ_SEATS_MAX);
    for (int candidates = 2; candidates <= players; candidates++)
        if (deal->lot[candidates] >= candidates)
            return pz_fail(error, PZ_BAD_ARGUMENT, "the lot among %d is out of range", candidates);
    return pz_nn_check_cards(deal->deck, (size_t)players * NN_HAND, error);
}

static void deal_cards(nn_state *state, const pz_deal *deal) {
    const pz_card *next = deal->deck;
    for (int i = 0; i < state->seat_count; i++) {
        if (!pz_seat_in(state->dealt_in, i))
            continue;
        nn_seat *seat = &state->seats[i];
        seat->bid = NN_NOT_YET;
        memcpy(seat->cards, next, NN_HAND);
        next += NN_HAND;
        if (state->rules.banker_mode == NN_OPEN_BID && state->rules.show_odds)
            seat->odds = pz_nn_short_odds(&state->rules, seat->cards);
    }
}

static bool start(void *block, const void *rules, const pz_setup *setup, const pz_deal *deal,
                  pz_error *error) {
    if (!check_deal(deal, error) || !pz_nn_check_setup(rules, setup, deal->dealt_in, error))
        return false;
    nn_state *state = block;
    memset(state, 0, sizeof *state);
    memcpy(&state->rules, rules, sizeof state->rules);
    memcpy(state->lot, deal->lot, sizeof state->lot);
    state->seat_count = deal->seats;
    state->dealt_in = deal->dealt_in;
    state->banker = (int8_t)setup->numbers[NN_SETUP_BANKER];
    state->bid = 1;
    state->last_seat = NN_NOBODY;
    deal_cards(state, deal);

    nn_banker_mode mode = state->rules.banker_mode;
    if (mode == NN_NIUNIU_BANKS && state->banker == NN_NOBODY)
        pz_nn_pick_banker(state, state->dealt_in);
    if (mode == NN_NO_BANKER)
        begin_phase(state, NN_SHOWING);
    else
        begin_phase(state, state->banker == NN_NOBODY ? NN_BIDDING : NN_BETTING);
    state->paces = state->candidates ? PACES_LOT : PACES_DEAL;
    return true;
}

static pz_seat_set movers(const void *state) {
    return ((const nn_state *)state)->movers;
}

static void each_legal(const void *block, int seat, pz_move_visitor *visit, void *context) {
    const nn_state *state = block;
    if (seat >= state->seat_count || !pz_seat_in(state->movers, seat))
        return;
    nn_choices choices = pz_nn_choices(&state->rules, state->phase);
    for (int i = 0; i < choices.count; i++) {
        char move[PZ_MOVE_MAX];
        pz_nn_format_move(state->phase, choices.amounts[i], move);
        visit(context, move);
    }
}

static void end_bidding(nn_state *state) {
    int highest = 0;
    pz_seat_set bidders = 0;
    for (int seat = 0; seat < state->seat_count; seat++) {
        if (!pz_seat_in(state->dealt_in, seat) || state->seats[seat].bid < highest)
            continue;
        if (state->seats[seat].bid > highest)
            bidders = 0;
        highest = (uint8_t)state->seats[seat].bid;
        bidders |= pz_seat_bit(seat);
    }
    state->bid = (uint8_t)(highest > 0 ? highest : 1);
    pz_nn_pick_banker(state, bidders);
}

void pz_nn_make_move(nn_state *state, int seat, int amount) {
    if (state->phase == NN_BIDDING)
        state->seats[seat].bid = (int8_t)amount;
    else if (state->phase == NN_BETTING)
        state->seats[seat].bet = (uint16_t)amount;
    state->last_seat = (int8_t)seat;
    state->last_phase = state->phase;
    state->movers &= (pz_seat_set)~pz_seat_bit(seat);
    state->paces = PACES_MOVE;
    if (state->movers != 0)
        return;
    if (state->phase == NN_BIDDING) {
        end_bidding(state);
        state->paces = state->candidates ? PACES_LOT : PACES_MOVE;
    } else if (state->phase == NN_SHOWING) { /* the hands open one by one before the result */
        state->paces = (uint8_t)(PACES_RESULT + __builtin_popcount(state->dealt_in));
    }
    begin_phase(state, state->phase + 1U);
}

static bool refuse_move(const nn_state *state, const nn_choices *choices, const char *move,
                        pz_error *error) {
    char legal[NN_BET_CHOICES_MAX * sizeof ", bet 1000"] = "";
    for (int i = 0; i < choices->count; i++) {
        char text[PZ_MOVE_MAX];
        pz_nn_format_move(state->phase, choices->amounts[i], text);
        size_t used = strlen(legal);
        (void)snprintf(legal + used, sizeof legal - used, "%s%.8s", i > 0 ? ", " : "", text);
    }
    return pz_fail(error, PZ_ILLEGAL_MOVE, "\"%.40s\" is not a move now; legal: %s", move, legal);
}

static bool apply(void *block, int seat, const char *move, char exact[PZ_MOVE_MAX],
                  pz_error *error) {
    nn_state *state = block;
    if (state->phase == NN_OVER)
        return pz_fail(error, PZ_NOT_YOUR_TURN, "the hand is over");
    if (seat >= state->seat_count || !pz_seat_in(state->movers, seat))
        return pz_fail(error, PZ_NOT_YOUR_TURN, "seat %d has no move to make now", seat);
    nn_choices choices = pz_nn_choices(&state->rules, state->phase);
    for (int i = 0; i < choices.count; i++) {
        char text[PZ_MOVE_MAX];
        pz_nn_format_move(state->phase, choices.amounts[i], text);
        if (strcmp(text, move) == 0) {
            memcpy(exact, text, strlen(text) + 1);
            pz_nn_make_move(state, seat, choices.amounts[i]);
            return true;
        }
    }
    return refuse_move(state, &choices, move, error);
}

/* The lowest choice is the pass, the lowest bet or the show. */
static void timeout_move(const void *block, int seat, char move[PZ_MOVE_MAX]) {
    (void)seat;
    const nn_state *state = block;
    pz_nn_format_move(state->phase, pz_nn_choices(&state->rules, state->phase).amounts[0], move);
}

static int paces(const void *state) {
    return ((const nn_state *)state)->paces;
}

const pz_engine pz_niuniu = {
    .deck_cards = (UINT64_C(1) << NN_DECK) - 1,
    .deck_copies = 1,
    .state_size = sizeof(nn_state),
    .sight_size = sizeof(nn_sight),
    .move_bytes_max = PZ_SEATS_MAX * (sizeof "bid 4" + sizeof "bet 1000" + sizeof "show" + 3),
    .next_setup = pz_nn_next_setup,
    .start = start,
    .movers = movers,
    .each_legal = each_legal,
    .apply = apply,
    .timeout_move = timeout_move,
    .outcome = pz_nn_outcome,
    .paces = paces,
    .write_view = pz_nn_write_view,
    .write_deal = pz_nn_write_deal,
    .observe = pz_nn_observe,
    .choose = pz_nn_choose,
    .each_hint = pz_nn_each_hint,
    .best_level = PZ_LEVEL_NORMAL,
    .numeric = &pz_nn_numeric,
};

static const pz_form forms[] = {
    {"niuniu", &pz_niuniu_game, &pz_niuniu, .min_seats = SEATS_MIN, .max_seats = PZ_SEATS_MAX},
    {0},
};

const pz_game_type pz_niuniu_game = {
    .name = "niuniu",
    .forms = forms,
    .min_seats = SEATS_MIN,
    .max_seats = PZ_SEATS_MAX,
    .default_seats = 6,
    .default_hands = 10,
    .default_turn_seconds = 15,
    .rules_size = sizeof(nn_rules),
    .options = pz_nn_options,
    .default_rules = pz_nn_default_rules,
    .write_rules = pz_nn_write_rules,
    .setup_fields = {[NN_SETUP_BANKER] = {"banker", .is_seat = true},
                     [NN_SETUP_PASSED_OUT] = {.key = "passedOut"}},
};
