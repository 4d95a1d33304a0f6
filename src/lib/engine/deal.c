/* From chance to a deal. Records and the library's seeds depend on the order of every draw. */
#include "lib/base/rng.h"
#include "lib/engine/game.h"

void pz_deck_list(const pz_engine *engine, uint8_t deck[PZ_DECK_MAX]) {
    for (int copy = 0; copy < engine->deck_copies; copy++)
        for (uint64_t rest = engine->deck_cards; rest != 0; rest &= rest - 1)
            *deck++ = (uint8_t)__builtin_ctzll(rest);
}

void pz_deal_draw(pz_deal *deal, const pz_form *form, const void *rules, int kept,
                  pz_chance *chance) {
    /* A hand draws one lot, so each count of candidates reads the stream from its start. */
    for (unsigned candidates = 1; candidates <= PZ_SEATS_MAX; candidates++) {
        chance->open(chance, "first");
        deal->lot[candidates] = (uint8_t)chance->below(chance, candidates);
    }
    int size = pz_deck_size(form->engine);
    chance->open(chance, "deck");
    for (int i = kept; i + 1 < size; i++) {
        int other = i + (int)chance->below(chance, (unsigned)(size - i));
        uint8_t card = deal->deck[i];
        deal->deck[i] = deal->deck[other];
        deal->deck[other] = card;
    }
    if (form->game->draw)
        form->game->draw(rules, chance, deal->deck + kept, size - kept, deal->drawn);
}

/* One generator serves every stream in turn. */
typedef struct seeded_chance {
    pz_chance chance;
    pz_rng rng;
} seeded_chance;

static void go_on(pz_chance *chance, const char *stream) {
    (void)chance, (void)stream;
}

static unsigned seeded_below(pz_chance *chance, unsigned bound) {
    return pz_rng_below(&((seeded_chance *)chance)->rng, bound);
}

void pz_deal_from_seed(pz_deal *deal, const pz_form *form, const void *rules, int kept,
                       uint64_t seed) {
    seeded_chance seeded = {{go_on, seeded_below}, {seed}};
    pz_deal_draw(deal, form, rules, kept, &seeded.chance);
}
