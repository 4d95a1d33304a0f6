/* Niu Niu in numbers. <paizhuo/batch.h> has the IDs and the layouts. It needs no tables. */
#include "lib/base/text.h"
#include "lib/games/niuniu/state.h"

/* A bid is its own action, and a bet comes that far after the show. */
enum { PASS = 0, SHOW = NN_BID_MAX + 1 };
enum { FEATURE_PASS, FEATURE_SHOW, FEATURE_BID, FEATURE_BET_HUNDREDS, FEATURE_BET_REST };

_Static_assert(SHOW + NN_BET_MAX + 1 == PZ_NIUNIU_ACTIONS, "every bet has an action");

static int32_t action_of(nn_phase phase, int amount) {
    return phase == NN_BIDDING ? amount : SHOW + amount;
}

static int amount_of(int32_t action) {
    return action < SHOW ? action : action - SHOW;
}

static int list_legal(const void *tables, const void *hand, int seat, int32_t *actions) {
    (void)tables, (void)seat;
    const nn_state *state = hand;
    nn_choices choices = pz_nn_choices(&state->rules, state->phase);
    for (int i = 0; i < choices.count; i++)
        actions[i] = action_of(state->phase, choices.amounts[i]);
    return choices.count;
}

static void act(const void *tables, void *hand, int seat, int32_t action) {
    (void)tables;
    pz_nn_make_move(hand, seat, amount_of(action));
}

static void observe_cards(const nn_seat *seat, size_t count, int8_t *cards) {
    for (size_t i = 0; i < count; i++)
        cards[seat->cards[i]] = 1;
}

/* From millionths, to the nearest `unit` that a byte can hold. */
static int8_t in_units(int32_t millionths, int32_t unit) {
    int32_t units = (millionths + (millionths < 0 ? -unit : unit) / 2) / unit;
    return (int8_t)(units > INT8_MAX ? INT8_MAX : units < -INT8_MAX ? -INT8_MAX : units);
}

static void observe_seat(const nn_state *state, int seat, int place, int8_t *out) {
    const nn_seat *player = &state->seats[seat];
    out[PZ_NIUNIU_AT_SEATED + place] = 1;
    out[PZ_NIUNIU_AT_BANKER + place] = (int8_t)(seat == state->banker);
    if (player->bid != NN_NOT_YET)
        out[PZ_NIUNIU_AT_BIDS + place] = (int8_t)(player->bid > 0 ? player->bid : -1);
    for (int i = 0; i < state->rules.bet_count; i++)
        if (player->bet == state->rules.bets[i])
            out[PZ_NIUNIU_AT_BETS + place] = (int8_t)(i + 1);
    bool shown = pz_nn_has_shown(state, seat);
    if (shown)
        observe_cards(player, NN_HAND, out + PZ_NIUNIU_AT_SHOWN);
    if (shown || (place == 0 && pz_nn_visible_cards(state, seat) == NN_HAND))
        out[PZ_NIUNIU_AT_CLASSES + place] =
            (int8_t)(nn_class_of(pz_nn_seat_strength(state, seat)) + 1);
}

static void observe(const void *tables, const void *hand, int seat, int8_t *out) {
    (void)tables;
    const nn_state *state = hand;
    const nn_seat *own = &state->seats[seat];
    size_t visible = pz_nn_visible_cards(state, seat);
    memset(out, 0, PZ_NIUNIU_OBSERVATION);
    observe_cards(own, visible, out + PZ_NIUNIU_AT_HAND);
    out[PZ_NIUNIU_AT_PHASE + state->phase] = 1;
    out[PZ_NIUNIU_AT_BID] = (int8_t)state->bid;
    if (visible == NN_START && state->rules.show_odds) {
        out[PZ_NIUNIU_AT_ODDS] = in_units(own->odds.win, 10000);
        out[PZ_NIUNIU_AT_ODDS + 1] = in_units(own->odds.points, 100000);
    }
    for (int place = 0; place < state->seat_count; place++) {
        observe_seat(state, seat, place, out);
        seat = seat + 1 < state->seat_count ? seat + 1 : 0;
    }
}

static int32_t choose(const void *tables, const void *hand, int seat, pz_level level,
                      uint64_t seed) {
    (void)tables;
    nn_sight sight;
    pz_nn_observe(hand, seat, &sight);
    return action_of(sight.phase, pz_nn_choose_amount(&sight, level, seed));
}

static void write_move(const void *tables, int32_t action, char move[PZ_MOVE_MAX]) {
    (void)tables;
    pz_nn_format_move(action < SHOW ? NN_BIDDING : NN_BETTING, amount_of(action), move);
}

static int32_t read_move(const void *tables, const char *move, pz_error *error) {
    const char *space = strchr(move, ' ');
    int64_t amount = 0;
    if (!space || pz_parse_int(space + 1, 1, NN_BET_MAX, &amount)) {
        for (nn_phase phase = NN_BIDDING; phase <= NN_BETTING; phase++) {
            char text[PZ_MOVE_MAX];
            write_move(tables, action_of(phase, (int)amount), text);
            if (strcmp(text, move) == 0)
                return action_of(phase, (int)amount);
        }
    }
    pz_set_error(error, PZ_ILLEGAL_MOVE,
                 "unknown move \"%.40s\": there are pass, bid 1 to %d, bet 1 to %d and show", move,
                 NN_BID_MAX, NN_BET_MAX);
    return -1;
}

static void write_features(const void *tables, int32_t action, int8_t *features) {
    (void)tables;
    int bet = action > SHOW ? amount_of(action) : 0;
    features[FEATURE_PASS] = (int8_t)(action == PASS);
    features[FEATURE_SHOW] = (int8_t)(action == SHOW);
    features[FEATURE_BID] = (int8_t)(action < SHOW ? action : 0);
    features[FEATURE_BET_HUNDREDS] = (int8_t)(bet / 100);
    features[FEATURE_BET_REST] = (int8_t)(bet % 100);
}

const pz_numeric pz_nn_numeric = {
    .actions = PZ_NIUNIU_ACTIONS,
    .observation = PZ_NIUNIU_OBSERVATION,
    .features = PZ_NIUNIU_FEATURES,
    .legal_max = NN_BET_CHOICES_MAX,
    .hand_size = sizeof(nn_state),
    .list_legal = list_legal,
    .act = act,
    .observe = observe,
    .choose = choose,
    .write_move = write_move,
    .read_move = read_move,
    .write_features = write_features,
};
