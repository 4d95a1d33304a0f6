#include "lib/games/doudizhu/variants/view.h"

#include "lib/games/doudizhu/variants/moves.h"
#include "lib/games/doudizhu/variants/text.h"

static bool is_secret(const ddv_state *state, int seat, int viewer) {
    return pz_seat_in(state->secret, seat) && seat != viewer && viewer != PZ_VIEW_ALL_CARDS;
}

static void write_sorted(pz_writer *writer, pz_card *cards, size_t count) {
    pz_ddv_sort_cards(cards, count);
    pz_write_cards(writer, cards, count);
}

static void write_hand(pz_writer *writer, const ddv_state *state, int seat) {
    pz_card cards[DDV_HAND_MAX];
    bool is_seat = seat >= 0 && seat < state->form.seats;
    write_sorted(writer, cards, is_seat ? pz_ddv_cards_at(state, seat, cards) : 0);
}

/* A part of the deck as it was dealt. */
static void write_part(pz_writer *writer, const ddv_state *state, int from, int to) {
    pz_card cards[DDV_HAND_MAX];
    memcpy(cards, state->deal.deck + from, (size_t)(to - from));
    write_sorted(writer, cards, (size_t)(to - from));
}

static void put_kitty(pz_writer *writer, const ddv_state *state, bool visible) {
    pz_write_key(writer, "kitty");
    if (visible)
        write_part(writer, state, ddv_kitty_at(state->form), ddv_aside_at(state->form));
    else
        pz_write_null(writer);
}

static void put_aside(pz_writer *writer, const ddv_state *state, bool visible) {
    pz_write_key(writer, "aside");
    if (visible && ddv_aside_at(state->form) < ddv_deck_size(state->form))
        write_part(writer, state, ddv_aside_at(state->form), ddv_deck_size(state->form));
    else
        pz_write_null(writer);
}

static void put_wild(pz_writer *writer, const ddv_state *state, int count) {
    pz_put_array(writer, "wild");
    for (int i = 0; i < count; i++)
        pz_write_string_n(writer, &DDZ_RANK_LETTERS[state->deal.wild[i]], 1);
    pz_write_end(writer);
}

static void put_move(pz_writer *writer, const ddv_state *state, int seat, ddz_word word,
                     int viewer) {
    char move[PZ_MOVE_MAX];
    bool visible = word != DDZ_NO_MOVE && !is_secret(state, seat, viewer);
    if (visible)
        pz_ddv_write_move(move, state, seat, word);
    pz_put_string(writer, "move", visible ? move : NULL);
}

static void put_last(pz_writer *writer, const ddv_state *state, int viewer) {
    if (state->last_seat == DDZ_NOBODY) {
        pz_put_null(writer, "last");
        return;
    }
    pz_put_object(writer, "last");
    pz_put_int(writer, "seat", state->last_seat);
    put_move(writer, state, state->last_seat, state->last_word, viewer);
    pz_write_end(writer);
}

static void put_factors(pz_writer *writer, const ddv_state *state) {
    pz_put_object(writer, "factors");
    pz_put_int(writer, "bid", state->bid ? state->bid : 1);
    pz_put_int(writer, "robs", state->robs);
    pz_put_int(writer, "bombs", state->bombs);
    pz_put_int(writer, "rockets", state->rockets);
    pz_put_bool(writer, "open", state->open);
    pz_put_bool(writer, "spring", pz_ddv_is_spring(state));
    pz_write_end(writer);
}

static void write_seat(pz_writer *writer, const ddv_state *state, int seat, int viewer) {
    pz_write_object(writer);
    pz_put_int(writer, "count", ddv_size(state->hands[seat]));
    pz_write_key(writer, "shown");
    if (state->phase == DDZ_OVER || viewer == PZ_VIEW_ALL_CARDS ||
        (state->open && seat == state->landlord))
        write_hand(writer, state, seat);
    else
        pz_write_null(writer);
    put_move(writer, state, seat, state->said[seat], viewer);
    if (pz_seat_in(state->decided, seat) && !is_secret(state, seat, viewer))
        pz_put_bool(writer, "doubled", pz_seat_in(state->doubled, seat));
    else
        pz_put_null(writer, "doubled");
    pz_write_end(writer);
}

static void put_to_beat(pz_writer *writer, const ddv_state *state) {
    const ddv_play *play = &state->to_beat;
    if (state->owner == DDZ_NOBODY) {
        pz_put_null(writer, "toBeat");
        return;
    }
    char key[] = {DDZ_RANK_LETTERS[play->key], '\0'};
    pz_put_object(writer, "toBeat");
    pz_put_int(writer, "seat", state->owner);
    pz_put_string(writer, "kind", pz_ddv_kind_name(play->kind));
    pz_put_string(writer, "key", play->kind == DDV_WILD_BOMB ? NULL : key);
    pz_put_int(writer, "length", play->length);
    pz_write_end(writer);
}

/* Wild cards are counted under their own rank, and those set aside as if somebody held them. */
static void put_counter(pz_writer *writer, const ddv_state *state, int viewer) {
    if (!state->rules.counter) {
        pz_put_null(writer, "counter");
        return;
    }
    ddz_ranks own = viewer >= 0 && viewer < state->form.seats ? state->hands[viewer] : 0;
    ddz_ranks unseen = pz_ddv_unplayed(state) - own;
    pz_put_array(writer, "counter");
    for (int rank = 0; rank < DDZ_RANKS; rank++)
        pz_write_int(writer, ddz_count_of(unseen, rank));
    pz_write_end(writer);
}

static void put_result(pz_writer *writer, const ddv_state *state) {
    if (state->phase != DDZ_OVER) {
        pz_put_null(writer, "result");
        return;
    }
    pz_outcome outcome;
    pz_ddv_settle(state, &outcome);
    const char *winner = pz_ddv_landlord_won(state) ? "landlord" : "farmers";
    pz_put_object(writer, "result");
    pz_put_array(writer, "scores");
    for (int seat = 0; seat < state->form.seats; seat++)
        pz_write_int(writer, outcome.scores[seat]);
    pz_write_end(writer);
    pz_put_string(writer, "winner", outcome.counts ? winner : NULL);
    pz_put_array(writer, "multipliers");
    for (int seat = 0; seat < state->form.seats; seat++) {
        if (outcome.counts && seat != state->landlord)
            pz_write_int(writer, pz_ddv_farmer_multiplier(state, seat));
        else
            pz_write_null(writer);
    }
    pz_write_end(writer);
    pz_write_end(writer);
}

void pz_ddv_write_deal(const void *state, pz_writer *writer) {
    const ddv_state *hand = state;
    int each = ddv_dealt(hand->form);
    pz_put_array(writer, "dealt");
    for (int seat = 0; seat < hand->form.seats; seat++)
        write_part(writer, hand, seat * each, (seat + 1) * each);
    pz_write_end(writer);
    put_kitty(writer, hand, true);
    put_aside(writer, hand, true);
    put_wild(writer, hand, hand->form.wild_ranks);
}

void pz_ddv_write_view(const void *state, int viewer, pz_writer *writer) {
    static const char *const phases[] = {"bidding", "doubling", "playing", "over"};
    const ddv_state *hand = state;
    pz_put_string(writer, "phase", phases[hand->phase]);
    pz_write_key(writer, "cards");
    write_hand(writer, hand, viewer);
    put_last(writer, hand, viewer);
    pz_put_int_or_null(writer, "landlord", hand->landlord);
    put_kitty(writer, hand, hand->kitty_shown);
    put_wild(writer, hand, ddv_wild_ranks_shown(hand));
    pz_put_int(writer, "letOff", ddv_let_off(hand));
    put_aside(writer, hand, hand->phase == DDZ_OVER);
    pz_put_int(writer, "multiplier", pz_ddv_multiplier(hand));
    put_factors(writer, hand);
    pz_put_array(writer, "seats");
    for (int seat = 0; seat < hand->form.seats; seat++)
        write_seat(writer, hand, seat, viewer);
    pz_write_end(writer);
    put_to_beat(writer, hand);
    put_counter(writer, hand, viewer);
    put_result(writer, hand);
}
