#include "lib/games/doudizhu/variants/moves.h"

#include "lib/games/doudizhu/rules/moves.h"
#include "lib/games/doudizhu/variants/text.h"

size_t pz_ddv_cards_at(const ddv_state *state, int place, pz_card cards[DDV_HAND_MAX]) {
    size_t count = 0;
    for (int at = 0; at < DDV_DECK_MAX; at++)
        if (state->places[at] == place)
            cards[count++] = state->deal.deck[at];
    return count;
}

void pz_ddv_write_move(char move[PZ_MOVE_MAX], const ddv_state *state, int seat, ddz_word word) {
    pz_card cards[DDV_HAND_MAX];
    if (word == DDZ_PLAY)
        pz_ddv_write_exact(move, cards, pz_ddv_cards_at(state, DDV_IN_FRONT + seat, cards),
                           state->laid_as[seat]);
    else
        pz_ddz_write_exact(move, word, 0);
}

static bool is_to_play(const ddv_state *state, int seat) {
    return state->phase == DDZ_PLAYING && pz_seat_in(state->movers, seat);
}

void pz_ddv_each_legal(const void *state, int seat, pz_move_visitor *visit, void *context) {
    const ddv_state *hand = state;
    for (unsigned words = pz_ddv_legal_words(hand, seat); words; words &= words - 1)
        visit(context, pz_ddz_word_text((ddz_word)__builtin_ctz(words)));
    if (!is_to_play(hand, seat))
        return;
    ddv_deck deck = pz_ddv_shown_deck(hand);
    ddv_play plays[DDV_PLAYS_MAX];
    int count = pz_ddv_list_plays(&deck, hand->hands[seat], &hand->to_beat, plays);
    for (int i = 0; i < count; i++) {
        char move[PZ_MOVE_MAX];
        pz_ddv_write_play(move, &plays[i]);
        visit(context, move);
    }
}

void pz_ddv_timeout_move(const void *state, int seat, char move[PZ_MOVE_MAX]) {
    const ddv_state *hand = state;
    bool leads = hand->phase == DDZ_PLAYING && !hand->to_beat.cards;
    pz_ddz_write_play(move, leads ? ddz_one(ddz_lowest(hand->hands[seat])) : 0);
}

/* Some cards of one seat, by where they are in the deal's deck. */
typedef struct picking {
    uint8_t at[DDV_HAND_MAX];
    size_t count;
    bool taken[DDV_DECK_MAX];
} picking;

/* Takes the card dealt last, so the kitty, which everyone has seen, goes first, and a suit says
 * nothing about the suits kept. `card` may be PZ_NO_CARD for any suit. */
static bool pick_card(const ddv_state *state, int seat, int rank, pz_card card, picking *picked) {
    for (int at = DDV_DECK_MAX - 1; at >= 0; at--) {
        pz_card held = state->deal.deck[at];
        if (state->places[at] != seat || picked->taken[at] || pz_card_order(held) != rank ||
            (card != PZ_NO_CARD && card != held))
            continue;
        picked->taken[at] = true;
        picked->at[picked->count++] = (uint8_t)at;
        return true;
    }
    return false;
}

static bool pick_cards(const ddv_state *state, int seat, const ddv_written *written,
                       picking *picked, pz_error *error) {
    const pz_card_list *list = &written->list;
    *picked = (picking){0};
    uint64_t named = 0;
    for (size_t i = 0; i < list->count; i++) {
        pz_card card = list->items[i].card;
        if (card == PZ_NO_CARD)
            continue;
        if (!pick_card(state, seat, list->items[i].order, card, picked))
            return pz_fail(error, PZ_ILLEGAL_MOVE, "you do not hold %s%s",
                           named >> card & 1 ? "a second " : "", pz_card_name(card));
        named |= UINT64_C(1) << card;
    }
    for (size_t i = 0; i < list->count; i++) {
        int rank = list->items[i].order;
        if (list->items[i].card != PZ_NO_CARD || pick_card(state, seat, rank, PZ_NO_CARD, picked))
            continue;
        char text[DDV_TEXT_MAX];
        ddz_ranks of_that_rank = written->cards & ddz_one(rank) * 15;
        return pz_fail(error, PZ_ILLEGAL_MOVE, "you do not hold %s",
                       pz_ddv_format(of_that_rank, of_that_rank, text));
    }
    return true;
}

bool pz_ddv_each_reading(const void *state, int seat, const char *cards, pz_move_visitor *visit,
                         void *context, pz_error *error) {
    const ddv_state *hand = state;
    ddv_deck deck = pz_ddv_shown_deck(hand);
    ddv_written written;
    picking picked;
    if (!pz_ddv_parse_cards(&deck, cards, &written, error))
        return false;
    if (!is_to_play(hand, seat) || !pick_cards(hand, seat, &written, &picked, NULL))
        return true;
    pz_card list[DDV_HAND_MAX];
    for (size_t i = 0; i < picked.count; i++)
        list[i] = hand->deal.deck[picked.at[i]];
    ddv_play readings[DDV_READINGS_MAX];
    int count = pz_ddv_readings(&deck, written.cards, readings);
    for (int i = 0; i < count; i++) {
        if (!pz_ddv_beats(&readings[i], &hand->to_beat))
            continue;
        char move[PZ_MOVE_MAX];
        pz_ddv_write_exact(move, list, picked.count, readings[i].as);
        visit(context, move);
    }
    return true;
}

static bool apply_play(ddv_state *state, int seat, const char *text, pz_error *error) {
    if (state->phase != DDZ_PLAYING)
        return pz_fail(error, PZ_ILLEGAL_MOVE, "no cards are played before the %s is over",
                       state->phase == DDZ_BIDDING ? "bidding" : "doubling");
    ddv_deck deck = pz_ddv_shown_deck(state);
    ddv_written written;
    pz_error cause;
    if (!pz_ddv_parse_play(&deck, text, &written, &cause))
        return pz_fail(error, PZ_ILLEGAL_MOVE, "%s", cause.message);
    picking picked;
    ddv_play play;
    if (!pick_cards(state, seat, &written, &picked, error) ||
        !pz_ddv_check_play(&deck, &written, &state->to_beat, &play, error))
        return false;
    pz_ddv_play(state, seat, &play, picked.at);
    return true;
}

bool pz_ddv_apply(void *state, int seat, const char *move, char exact[PZ_MOVE_MAX],
                  pz_error *error) {
    ddv_state *hand = state;
    if (seat >= hand->form.seats || !pz_seat_in(hand->movers, seat))
        return pz_fail(error, PZ_NOT_YOUR_TURN, "%s",
                       hand->phase == DDZ_OVER ? "the hand is over" : "it is not your turn");
    const char *cards = pz_ddz_cards_of_move(move);
    ddz_word word = DDZ_PLAY;
    if (cards ? !apply_play(hand, seat, cards, error)
              : !pz_ddz_read_word(move, pz_ddv_legal_words(hand, seat), &word, error))
        return false;
    if (word != DDZ_PLAY)
        pz_ddv_say(hand, seat, word);
    pz_ddv_write_move(exact, hand, seat, word);
    return true;
}
