/* Nothing that a viewer gets depends on what it may not know: each hand is played beside a twin in
 * which all that is different. support/reveals.c says what that is. */
#include "lib/games/doudizhu/variants/sight.h"
#include "support/reveals.h"
#include "support/variants.h"

static const struct form {
    int seats;
    const char *options;
} two = {2, ""}, four = {4, ""}, wild = {3, "wild=one"}, wild2 = {3, "wild=two"};

static variant_hand real, twin;

/* Asked about each place of the deck in turn, it takes the card out of `now->own`. So of two equal
 * cards, the one that was played is the kitty's, which gives away least. */
static bool is_unknown(const pz_deal *deal, int at, reveals *now, int viewer) {
    int each = deal->seats == 4 ? 25 : 17;
    int seat = at / each;
    if (seat >= deal->seats)
        return deal->seats == 2 && at >= 2 * each + 3 ? !now->aside : !now->kitty;
    card_set copies = now->own[seat] & card_set_add(card_set_of(deal->deck[at]), deal->deck[at]);
    now->own[seat] ^= copies & -copies;
    return copies && seat != viewer && !now->shown[seat];
}

static void change_unknown_cards(pz_deal *deal, int size, reveals now, int viewer, pz_rng *rng) {
    int places[PZ_DECK_MAX];
    uint32_t count = 0;
    for (int at = 0; at < size; at++) {
        if (!is_unknown(&real.deal, at, &now, viewer))
            continue;
        places[count++] = at;
        int other = places[pz_rng_below(rng, count)];
        uint8_t card = deal->deck[at];
        deal->deck[at] = deal->deck[other];
        deal->deck[other] = card;
    }
}

static void make_twin(int viewer, pz_rng *rng) {
    hand_story story = {&real.rules, real.setup, &real.deal, real.moves, real.count};
    reveals now = doudizhu_reveals(&story, real.count);
    twin.engine = real.engine;
    twin.rules = real.rules;
    twin.setup = real.setup;
    twin.deal = real.deal;
    change_unknown_cards(&twin.deal, pz_deck_size(real.engine), now, viewer, rng);
    for (size_t i = strlen(now.wild); i < real.rules.wild; i++)
        while (twin.deal.drawn[i] == real.deal.drawn[i] || twin.deal.drawn[i] == real.deal.drawn[0])
            twin.deal.drawn[i] = (uint8_t)pz_rng_below(rng, DDZ_TWO + 1);
    start_again(&twin);
    for (size_t i = 0; i < real.count; i++) {
        const char *text = real.moves[i].text;
        if (i >= now.secret_from && real.moves[i].seat != viewer)
            text = strcmp(text, "pass") == 0 ? "double" : "pass";
        move_in(&twin, real.moves[i].seat, text);
    }
}

static void append_move(void *out, const char *move) {
    pz_buffer_printf(out, "%s;", move);
}

static void append_answers(pz_buffer *out, const pz_engine *engine, const ddv_state *state,
                           int viewer) {
    const char *probes[] = {"pass",    "rob",    "redouble",  "play 5S",       "play 22",
                            "play 56", "play R", "play KH 5", "play 67 as 77", "play 9TJ as JJJ"};
    for (size_t i = 0; i < PZ_COUNT(probes); i++) {
        ddv_state copy = *state;
        char move[PZ_MOVE_MAX];
        pz_error error;
        append_move(out,
                    engine->apply(&copy, viewer, probes[i], move, &error) ? move : error.message);
        if (strncmp(probes[i], "play ", 5) == 0)
            engine->each_reading(state, viewer, probes[i] + 5, append_move, out, NULL);
    }
}

/* All that the game gives to one viewer, or to its bot, which works from the sight alone. */
static void append_everything(pz_buffer *out, const pz_engine *engine, const ddv_state *state,
                              int viewer) {
    append_variant_view(out, engine, state, viewer);
    pz_buffer_printf(out, "%d %d", engine->movers(state), engine->paces(state));
    append_answers(out, engine, state, viewer);
    engine->each_legal(state, viewer, append_move, out);
    if (!pz_seat_in(engine->movers(state), viewer))
        return;
    char move[PZ_MOVE_MAX];
    engine->timeout_move(state, viewer, move);
    append_move(out, move);
    ddv_sight sight;
    engine->observe(state, viewer, &sight);
    pz_buffer_append(out, &sight, sizeof sight);
}

static bool twin_looks_the_same(const pz_engine *engine, int viewer, pz_rng *rng) {
    make_twin(viewer, rng);
    pz_buffer first = {.limit = 1 << 17};
    pz_buffer second = {.limit = 1 << 17};
    append_everything(&first, engine, &real.state, viewer);
    append_everything(&second, engine, &twin.state, viewer);
    assert_false(first.failed);
    bool same = first.length == second.length && memcmp(first.data, second.data, first.length) == 0;
    pz_buffer_free(&first);
    pz_buffer_free(&second);
    return same;
}

/* Plays under every house rule, with the functions that `plant` has in place of the form's own. */
static bool leaks(const struct form *form, pz_engine plant) {
    pz_rng rng = {5};
    for (int number = 0; number < 2 * HOUSE_RULES; number++) {
        char options[HOUSE_RULES_TEXT];
        name_house_rules(number, form->options, options);
        deal_at_random(&real, form->seats, options, &rng);
        pz_engine engine = *real.engine;
        engine.write_view = plant.write_view ? plant.write_view : engine.write_view;
        engine.each_legal = plant.each_legal ? plant.each_legal : engine.each_legal;
        engine.observe = plant.observe ? plant.observe : engine.observe;
        for (;; move_at_random(&real, &rng)) {
            bool over = !engine.movers(&real.state);
            bool looks = over || real.state.turns < 2 || pz_rng_below(&rng, 12) == 0;
            for (int viewer = PZ_VIEW_WATCHER; looks && viewer < form->seats; viewer++)
                if (!twin_looks_the_same(&engine, viewer, &rng))
                    return true;
            if (over)
                break;
        }
    }
    return false;
}

static void no_form_leaks(void **unused) {
    (void)unused;
    assert_false(leaks(&two, (pz_engine){0}));
    assert_false(leaks(&four, (pz_engine){0}));
    assert_false(leaks(&wild, (pz_engine){0}));
    assert_false(leaks(&wild2, (pz_engine){0}));
}

static int last_wild_rank(const ddv_state *state) {
    return state->deal.wild[state->form.wild_ranks - 1];
}

static void view_with_wild_count(const void *state, int viewer, pz_writer *writer) {
    const ddv_state *hand = state;
    real.engine->write_view(state, viewer, writer);
    if (viewer >= 0) /* as sorting the wild cards to one end would tell */
        pz_put_int(writer, "wilds", ddz_count_of(hand->hands[viewer], last_wild_rank(hand)));
}

static void legal_with_wild_rank(const void *state, int seat, pz_move_visitor *visit,
                                 void *context) {
    real.engine->each_legal(state, seat, visit, context);
    if (last_wild_rank(state) == DDZ_TWO)
        visit(context, "pass");
}

static void sight_with_wild_rank(const void *state, int seat, void *sight) {
    real.engine->observe(state, seat, sight);
    ((ddv_sight *)sight)->deck.wild |= ddz_one(last_wild_rank(state));
}

/* As a counter would tell that left out the cards set aside. */
static void view_with_aces_in_play(const void *state, int viewer, pz_writer *writer) {
    const ddv_state *hand = state;
    real.engine->write_view(state, viewer, writer);
    if (hand->kitty_shown)
        pz_put_int(writer, "aces", ddz_count_of(hand->hands[0] + hand->hands[1], DDZ_ACE));
}

static void sight_without_aside(const void *state, int seat, void *sight) {
    real.engine->observe(state, seat, sight);
    ((ddv_sight *)sight)->unseen -=
        ddz_one(pz_card_order(((const ddv_state *)state)->deal.deck[45]));
}

static void sight_with_kitty(const void *state, int seat, void *sight) {
    const ddv_state *hand = state;
    real.engine->observe(state, seat, sight);
    if (hand->landlord != DDZ_NOBODY) /* too early only with competitive doubling */
        ((ddv_sight *)sight)->kitty = hand->kitty;
}

static void view_with_doubles(const void *state, int viewer, pz_writer *writer) {
    real.engine->write_view(state, viewer, writer);
    pz_put_int(writer, "doubled", ((const ddv_state *)state)->doubled);
}

static void planted_leaks_are_found(void **unused) {
    (void)unused;
    for (int i = 0; i < 2; i++) {
        const struct form *form = i ? &wild2 : &wild;
        assert_true(leaks(form, (pz_engine){.write_view = view_with_wild_count}));
        assert_true(leaks(form, (pz_engine){.each_legal = legal_with_wild_rank}));
        assert_true(leaks(form, (pz_engine){.observe = sight_with_wild_rank}));
    }
    assert_true(leaks(&two, (pz_engine){.write_view = view_with_aces_in_play}));
    assert_true(leaks(&two, (pz_engine){.observe = sight_without_aside}));
    assert_true(leaks(&four, (pz_engine){.observe = sight_with_kitty}));
    assert_true(leaks(&four, (pz_engine){.write_view = view_with_doubles}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_form_leaks),
        cmocka_unit_test(planted_leaks_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
