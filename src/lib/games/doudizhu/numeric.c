#include "lib/games/doudizhu/numeric.h"

#include "lib/games/doudizhu/bot/bot.h"
#include "lib/games/doudizhu/rules/moves.h"

enum { FIRST_PLAY = PZ_DOUDIZHU_FIRST_PLAY, RECENT = 6, ROW = 16, SLOT_BITS = 16 };
enum { FEATURE_WORD = ROW, FEATURE_KIND = FEATURE_WORD + FIRST_PLAY };
enum { FEATURE_KEY = FEATURE_KIND + PZ_DOUDIZHU_ROCKET };

_Static_assert(DDZ_PLAY - DDZ_PASS == FIRST_PLAY, "a word's action is its distance from the pass");
_Static_assert(FEATURE_KEY + 1 == PZ_DOUDIZHU_FEATURES, "the key is the last feature");

typedef struct action_tables {
    ddz_play plays[PZ_DOUDIZHU_ACTIONS]; /* a word has no cards */
    uint16_t slots[1 << SLOT_BITS];      /* the plays' actions, hashed by their cards; 0 if free */
} action_tables;

typedef struct numeric_hand {
    ddz_state state; /* without its history, which is kept below at less cost */
    ddz_ranks played[DDZ_SEATS];
    uint16_t turns[RECENT + DDZ_TURNS_MAX]; /* the action of each, after RECENT passes */
} numeric_hand;

/* Where the cards are, or else the free slot where they belong. */
static uint16_t slot_of(const action_tables *tables, ddz_ranks cards) {
    uint16_t slot = (uint16_t)(cards * UINT64_C(0x9E3779B97F4A7C15) >> (64 - SLOT_BITS));
    while (tables->plays[tables->slots[slot]].cards != cards && tables->slots[slot] != 0)
        slot++;
    return slot;
}

/* The pass if the cards are no play. */
static int32_t action_of(const action_tables *tables, ddz_ranks cards) {
    return tables->slots[slot_of(tables, cards)];
}

static void make_tables(void *block) {
    action_tables *tables = block;
    ddz_play *end = tables->plays + FIRST_PLAY;
    for (int kind = PZ_DOUDIZHU_SINGLE; kind <= PZ_DOUDIZHU_BOMB; kind++)
        end = pz_ddz_list_kind(DDZ_DECK, kind, end);
    pz_doudizhu_classify(DDZ_JOKERS, end);
    /* The common plays come early, and so get the first slot that they try. */
    for (int action = FIRST_PLAY; action < PZ_DOUDIZHU_ACTIONS; action++)
        tables->slots[slot_of(tables, tables->plays[action].cards)] = (uint16_t)action;
}

static int list_legal(const void *tables, const void *hand, int seat, int32_t *actions) {
    const ddz_state *state = hand;
    int32_t *next = actions;
    for (unsigned words = pz_ddz_legal_words(state, seat); words; words &= words - 1)
        *next++ = __builtin_ctz(words) - DDZ_PASS;
    if (state->phase == DDZ_PLAYING) {
        ddz_play plays[DDZ_PLAYS_MAX];
        int count = pz_ddz_list_plays(ddz_ranks_of(state->hands[seat]), &state->to_beat, plays);
        for (int i = 0; i < count; i++)
            *next++ = action_of(tables, plays[i].cards);
    }
    return (int)(next - actions);
}

/* No number shows a suit, so any will do: each round takes the lowest of the ranks still wanted. */
static ddz_cards pick_suits(ddz_cards held, ddz_ranks wanted) {
    ddz_cards kept = held;
    for (int round = 1; round <= PZ_SUITS; round++)
        kept &= kept - ddz_at_least(wanted, round);
    return held ^ kept;
}

static void act(const void *tables, void *block, int seat, int32_t action) {
    numeric_hand *hand = block;
    ddz_state *state = &hand->state;
    if (action < FIRST_PLAY) {
        pz_ddz_say(state, seat, (ddz_word)(DDZ_PASS + action));
        return;
    }
    const ddz_play *play = &((const action_tables *)tables)->plays[action];
    hand->turns[RECENT + state->turns] = (uint16_t)action;
    hand->played[seat] += play->cards;
    pz_ddz_play_unrecorded(state, seat, play, pick_suits(state->hands[seat], play->cards));
}

/* Writes each set of cards as a row. The first loop is one that compilers turn into vectors. */
static inline void write_rows(const ddz_ranks *restrict sets, size_t count, int8_t *restrict rows) {
    const uint8_t *bytes = (const uint8_t *)sets;
    const size_t flip = __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? sizeof *sets - 1 : 0;
    for (size_t at = 0; at < count * sizeof *sets; at++) {
        rows[2 * at] = (int8_t)(bytes[at ^ flip] & 15);
        rows[2 * at + 1] = (int8_t)(bytes[at ^ flip] >> 4);
    }
    for (size_t row = 0; row < count; row++)
        rows[row * ROW + DDZ_RANKS] = (int8_t)ddz_size(sets[row]);
}

static void observe_cards(const action_tables *tables, const numeric_hand *hand, int seat,
                          int8_t *out) {
    const ddz_state *state = &hand->state;
    const ddz_ranks *played = hand->played;
    ddz_ranks own = ddz_ranks_of(state->hands[seat]);
    ddz_ranks sets[PZ_DOUDIZHU_AT_PHASE / ROW];
    sets[PZ_DOUDIZHU_AT_HAND / ROW] = own;
    sets[PZ_DOUDIZHU_AT_UNSEEN / ROW] = DDZ_DECK - own - played[0] - played[1] - played[2];
    for (int place = 0; place < DDZ_SEATS; place++, seat = ddz_next(seat))
        sets[PZ_DOUDIZHU_AT_PLAYED / ROW + place] = played[seat];
    sets[PZ_DOUDIZHU_AT_TO_BEAT / ROW] = state->to_beat.cards;
    sets[PZ_DOUDIZHU_AT_KITTY / ROW] = state->kitty_shown ? ddz_ranks_of(state->kitty) : 0;
    sets[PZ_DOUDIZHU_AT_OPEN_HAND / ROW] =
        state->open ? ddz_ranks_of(state->hands[state->landlord]) : 0;
    const uint16_t *latest = &hand->turns[RECENT + state->turns - 1];
    for (int back = 0; back < RECENT; back++)
        sets[PZ_DOUDIZHU_AT_RECENT / ROW + back] = tables->plays[latest[-back]].cards;
    write_rows(sets, PZ_COUNT(sets), out);
}

static void observe(const void *tables, const void *hand, int seat, int8_t *restrict out) {
    static const int8_t bids[DDZ_PLAY] = {[DDZ_PASS] = -1, [DDZ_BID_1] = 1, [DDZ_BID_2] = 2,
                                          [DDZ_BID_3] = 3, [DDZ_CALL] = 1,  [DDZ_ROB] = 1};
    const ddz_state *state = hand;
    observe_cards(tables, hand, seat, out);
    memset(out + PZ_DOUDIZHU_AT_PHASE, 0, PZ_DOUDIZHU_OBSERVATION - PZ_DOUDIZHU_AT_PHASE);
    out[PZ_DOUDIZHU_AT_PHASE + state->phase] = 1;
    /* A mover has not chosen yet, so none of the secret choices is its own. */
    pz_seat_set known = state->decided & (pz_seat_set)~state->secret;
    for (int place = 0; place < DDZ_SEATS; place++, seat = ddz_next(seat)) {
        int doubled = pz_seat_in(state->doubled, seat) ? 1 : -1;
        out[PZ_DOUDIZHU_AT_LANDLORD + place] = (int8_t)(seat == state->landlord);
        out[PZ_DOUDIZHU_AT_HELD + place] = (int8_t)ddz_size(ddz_ranks_of(state->hands[seat]));
        out[PZ_DOUDIZHU_AT_OWNER + place] = (int8_t)(seat == state->owner);
        out[PZ_DOUDIZHU_AT_BIDS + place] = bids[state->bid_words[seat]];
        out[PZ_DOUDIZHU_AT_TOP_BIDDER + place] = (int8_t)(seat == state->top_bidder);
        out[PZ_DOUDIZHU_AT_DOUBLED + place] = (int8_t)(pz_seat_in(known, seat) ? doubled : 0);
    }
    out[PZ_DOUDIZHU_AT_FACTORS] = (int8_t)(state->bid ? state->bid : 1);
    out[PZ_DOUDIZHU_AT_FACTORS + 1] = (int8_t)state->robs;
    out[PZ_DOUDIZHU_AT_FACTORS + 2] = (int8_t)state->bombs;
    out[PZ_DOUDIZHU_AT_FACTORS + 3] = (int8_t)state->open;
    out[PZ_DOUDIZHU_AT_SHAPE] = (int8_t)state->to_beat.kind;
    out[PZ_DOUDIZHU_AT_SHAPE + 1] = (int8_t)state->to_beat.key;
    out[PZ_DOUDIZHU_AT_SHAPE + 2] = (int8_t)state->to_beat.length;
    out[PZ_DOUDIZHU_AT_PASSED_OUT] = (int8_t)state->passed_out;
}

static int32_t choose(const void *tables, const void *block, int seat, pz_level level,
                      uint64_t seed) {
    const numeric_hand *hand = block;
    const ddz_play *plays = ((const action_tables *)tables)->plays;
    ddz_sight sight;
    pz_ddz_observe(&hand->state, seat, &sight);
    if (sight.phase != DDZ_PLAYING)
        return (int32_t)pz_ddz_choose_saying(&sight, level, seed) - DDZ_PASS;
    for (int turn = 0; turn < sight.turns; turn++)
        sight.history[turn] = plays[hand->turns[RECENT + turn]].cards;
    return action_of(tables, pz_ddz_choose_play(&sight, level, seed).cards);
}

static void write_move(const void *tables, int32_t action, char move[PZ_MOVE_MAX]) {
    if (action < FIRST_PLAY)
        pz_ddz_write_exact(move, (ddz_word)(DDZ_PASS + action), 0);
    else
        pz_ddz_write_play(move, ((const action_tables *)tables)->plays[action].cards);
}

static int32_t read_move(const void *tables, const char *move, pz_error *error) {
    const char *text = pz_ddz_cards_of_move(move);
    if (!text) {
        ddz_word word;
        return pz_ddz_read_word(move, UINT16_MAX, &word, error) ? (int32_t)word - DDZ_PASS : -1;
    }
    ddz_ranks cards;
    if (!pz_doudizhu_parse(text, &cards, error))
        return -1;
    int32_t action = action_of(tables, cards);
    if (action >= FIRST_PLAY)
        return action;
    pz_set_error(error, PZ_ILLEGAL_MOVE, "\"%.60s\" is not a play", move);
    return -1;
}

static void write_features(const void *tables, int32_t action, int8_t *features) {
    if (action < FIRST_PLAY) {
        features[FEATURE_WORD + action] = 1;
        return;
    }
    const ddz_play *play = &((const action_tables *)tables)->plays[action];
    write_rows(&play->cards, 1, features);
    features[FEATURE_KIND + play->kind - PZ_DOUDIZHU_SINGLE] = 1;
    features[FEATURE_KEY] = (int8_t)play->key;
}

const pz_numeric pz_ddz_numeric = {
    .actions = PZ_DOUDIZHU_ACTIONS,
    .observation = PZ_DOUDIZHU_OBSERVATION,
    .features = PZ_DOUDIZHU_FEATURES,
    .legal_max = PZ_GAME_LEGAL_MAX,
    .hand_size = sizeof(numeric_hand),
    .tables_size = sizeof(action_tables),
    .make_tables = make_tables,
    .list_legal = list_legal,
    .act = act,
    .observe = observe,
    .choose = choose,
    .write_move = write_move,
    .read_move = read_move,
    .write_features = write_features,
};
