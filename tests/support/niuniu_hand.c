#include "support/niuniu_hand.h"

#include "lib/base/text.h"
#include "record/rules.h"

#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

static void replace_all(char *text, char from, char to) {
    for (char *at = strchr(text, from); at; at = strchr(at, from))
        *at = to;
}

nn_rules niuniu_rules(const char *json) {
    char text[RULES_TEXT_MAX];
    (void)snprintf(text, sizeof text, "niuniu %s", json);
    replace_all(text, '\'', '"');
    const pz_game_type *game;
    nn_rules rules;
    pz_error error;
    if (!rules_text_read(text, &game, &rules, &error))
        fail_msg("%s: %s", json, error.message);
    return rules;
}

pz_deal niuniu_random_deal(pz_rng *rng, int seats, pz_seat_set dealt_in) {
    pz_deal deal = {.seats = (uint8_t)seats, .dealt_in = dealt_in};
    for (uint32_t card = 0; card < NN_DECK; card++) {
        uint32_t other = pz_rng_below(rng, card + 1);
        deal.deck[card] = deal.deck[other];
        deal.deck[other] = (uint8_t)card;
    }
    for (uint32_t candidates = 1; candidates <= PZ_SEATS_MAX; candidates++)
        deal.lot[candidates] = (uint8_t)pz_rng_below(rng, candidates);
    return deal;
}

nn_state niuniu_start(const nn_rules *rules, const pz_deal *deal) {
    pz_setup setup = pz_niuniu.next_setup(rules, NULL, pz_seating_unchanged(deal->dealt_in, -1));
    nn_state state;
    pz_error error;
    if (!pz_niuniu.start(&state, rules, &setup, deal, &error))
        fail_msg("%s", error.message);
    return state;
}

void niuniu_move(nn_state *state, int seat, const char *move) {
    char exact[PZ_MOVE_MAX];
    pz_error error;
    if (!pz_niuniu.apply(state, seat, move, exact, &error))
        fail_msg("%s", error.message);
    assert_string_equal(exact, move);
}

view_text niuniu_view(const nn_state *state, int viewer) {
    pz_buffer out = {.limit = VIEW_TEXT_MAX - 1};
    pz_writer writer;
    pz_writer_init(&writer, &out, PZ_JSON);
    pz_write_object(&writer);
    pz_niuniu.write_view(state, viewer, &writer);
    pz_write_end(&writer);
    assert_non_null(pz_buffer_text(&out));
    view_text view;
    pz_text_copy(view.text, sizeof view.text, out.data);
    replace_all(view.text, '"', '\'');
    pz_buffer_free(&out);
    return view;
}

void append_move(void *list, const char *move) {
    char *text = ((view_text *)list)->text;
    size_t used = strlen(text);
    (void)snprintf(text + used, VIEW_TEXT_MAX - used, "%s,", move);
}
