#include "support/variants.h"

#include "lib/base/text.h"
#include "lib/games/doudizhu/variant_engines.h"

#include <stdio.h>

enum { SCRIPT_MAX = 1024 };

void collect_variant_move(void *list, const char *move) {
    variant_moves *moves = list;
    assert_in_range(moves->count, 0, DDV_PLAYS_MAX - 1);
    pz_text_copy(moves->moves[moves->count++], PZ_MOVE_MAX, move);
}

static void prepare(variant_hand *hand, int seats, const char *options) {
    hand->rules = rules_of(options);
    const pz_form *form = pz_form_of(&pz_doudizhu_game, &hand->rules, seats, NULL);
    assert_non_null(form);
    hand->engine = form->engine == &pz_doudizhu ? &pz_doudizhu_wild : form->engine;
    hand->setup = ddz_setup(0);
    hand->deal = (pz_deal){.seats = (uint8_t)seats, .dealt_in = (pz_seat_set)((1 << seats) - 1)};
    pz_deck_list(hand->engine, hand->deal.deck);
}

void start_again(variant_hand *hand) {
    pz_error error;
    hand->count = hand->bytes = 0;
    if (!hand->engine->start(&hand->state, &hand->rules, &hand->setup, &hand->deal, &error))
        fail_msg("%s", error.message);
}

typedef struct seeded_chance {
    pz_chance chance;
    pz_rng *rng;
} seeded_chance;

static void open_any(pz_chance *chance, const char *stream) {
    (void)chance, (void)stream;
}

static unsigned draw_below(pz_chance *chance, unsigned bound) {
    return pz_rng_below(((seeded_chance *)chance)->rng, bound);
}

void deal_at_random(variant_hand *hand, int seats, const char *options, pz_rng *rng) {
    prepare(hand, seats, options);
    seeded_chance seeded = {{open_any, draw_below}, rng};
    pz_deal_draw(&hand->deal, pz_form_of(&pz_doudizhu_game, &hand->rules, seats, NULL),
                 &hand->rules, 0, &seeded.chance);
    start_again(hand);
}

/* The first card left of that rank. */
static pz_card take_of_rank(uint8_t left[PZ_DECK_MAX], int size, int rank) {
    for (int at = 0; at < size; at++) {
        pz_card card = left[at];
        if (card != PZ_NO_CARD && pz_card_order(card) == rank) {
            left[at] = PZ_NO_CARD;
            return card;
        }
    }
    return PZ_NO_CARD;
}

static uint8_t rank_of(char letter) {
    return (uint8_t)(strchr(PZ_ORDER_LETTERS, letter) - PZ_ORDER_LETTERS);
}

void deal_as_written(variant_hand *hand, int seats, const char *options, const char *parts,
                     const char *wild) {
    prepare(hand, seats, options);
    int size = pz_deck_size(hand->engine);
    uint8_t *deck = hand->deal.deck;
    uint8_t left[PZ_DECK_MAX];
    memcpy(left, deck, sizeof left);
    memset(deck, PZ_NO_CARD, (size_t)size);
    for (int at = 0, part = 0; *parts; parts++) {
        if (*parts == '/') {
            at = ++part * (seats == 4 ? 25 : 17);
            continue;
        }
        deck[at] = take_of_rank(left, size, rank_of(*parts));
        assert_int_not_equal(deck[at++], PZ_NO_CARD);
    }
    for (int at = 0; at < size; at++)
        for (int rank = 0; deck[at] == PZ_NO_CARD; rank++)
            deck[at] = take_of_rank(left, size, rank);
    for (int i = 0; wild[i]; i++)
        hand->deal.drawn[i] = rank_of(wild[i]);
    start_again(hand);
}

int lowest_mover(const variant_hand *hand) {
    assert_int_not_equal(hand->engine->movers(&hand->state), 0);
    return __builtin_ctz(hand->engine->movers(&hand->state));
}

void move_in(variant_hand *hand, int seat, const char *move) {
    assert_in_range(hand->count, 0, PZ_MOVES_MAX - 1);
    pz_move *made = &hand->moves[hand->count++];
    pz_error error;
    made->seat = (uint8_t)seat;
    if (!hand->engine->apply(&hand->state, seat, move, made->text, &error))
        fail_msg("seat %d, %s: %s", seat, move, error.message);
    hand->bytes += strlen(pz_move_rest(hand->engine, made->text, &(int){0})) + 2;
    assert_in_range(hand->bytes, 0, hand->engine->move_bytes_max);
}

void moves_in(variant_hand *hand, const char *moves) {
    char text[SCRIPT_MAX];
    pz_text_copy(text, sizeof text, moves);
    for (char *rest = text, *move; (move = strsep(&rest, ","));)
        move_in(hand, lowest_mover(hand), move + (*move == ' '));
}

void move_at_random(variant_hand *hand, pz_rng *rng) {
    static variant_moves legal;
    int seat = (int)pz_rng_below(rng, hand->deal.seats);
    if (!pz_seat_in(hand->engine->movers(&hand->state), seat))
        seat = lowest_mover(hand);
    legal.count = 0;
    hand->engine->each_legal(&hand->state, seat, collect_variant_move, &legal);
    assert_true(legal.count > 0);
    bool opens = strcmp(legal.moves[0], "open") == 0 && pz_rng_below(rng, 2);
    move_in(hand, seat, legal.moves[opens ? 0 : pz_rng_below(rng, (uint32_t)legal.count)]);
}

void append_variant_view(pz_buffer *out, const pz_engine *engine, const void *state, int viewer) {
    pz_writer writer;
    pz_writer_init(&writer, out, PZ_JSON);
    pz_write_object(&writer);
    engine->write_view(state, viewer, &writer);
    pz_write_end(&writer);
    assert_false(out->failed);
}

void assert_shows(const variant_hand *hand, int viewer, const char *expected) {
    pz_buffer view = {.limit = 4096};
    append_variant_view(&view, hand->engine, &hand->state, viewer);
    for (char *quote; (quote = memchr(view.data, '"', view.length));)
        *quote = '\'';
    if (!strstr(pz_buffer_text(&view), expected))
        fail_msg("%s is not in %s", expected, view.data);
    pz_buffer_free(&view);
}

void name_house_rules(int number, const char *more, char options[HOUSE_RULES_TEXT]) {
    const char *bidding[] = {"rob", "points", "random"};
    const char *doubling[] = {"off", "together", "competitive"};
    snprintf(options, HOUSE_RULES_TEXT, "bidding=%s doubling=%s openHand=%s %s",
             bidding[number % 3], doubling[number / 3 % 3], number / 9 % 2 ? "true" : "false",
             more);
}
