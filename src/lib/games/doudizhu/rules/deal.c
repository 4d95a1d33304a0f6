#include "lib/games/doudizhu/rules/deal.h"

#include "lib/cards/cards.h"

enum { WILD_CANDIDATES = 13 }; /* every rank but the jokers */

bool pz_ddz_check_setup(const ddz_rules *rules, const pz_setup *setup, pz_error *error) {
    int passed_out = setup->numbers[DDZ_SETUP_PASSED_OUT];
    if (setup->numbers[DDZ_SETUP_BANKER] != -1)
        return pz_fail(error, PZ_BAD_ARGUMENT, "doudizhu has no banker");
    if (passed_out > DDZ_PASSED_OUT_MAX)
        return pz_fail(error, PZ_BAD_ARGUMENT, "at most %d deals in a row are passed out, not %d",
                       DDZ_PASSED_OUT_MAX, passed_out);
    if (passed_out > 0 && rules->bidding == DDZ_BIDDING_RANDOM)
        return pz_fail(error, PZ_BAD_ARGUMENT, "no deal is passed out where nobody bids");
    return true;
}

/* Ranks stay in the order in which they first appear, and so do the cards of each. */
static void gather_ranks(const uint8_t *cards, int count, uint8_t *gathered) {
    bool done[PZ_ORDERS] = {false};
    for (int first = 0; first < count; first++) {
        int rank = pz_card_order(cards[first]);
        for (int at = first; at < count && !done[rank]; at++)
            if (pz_card_order(cards[at]) == rank)
                *gathered++ = cards[at];
        done[rank] = true;
    }
}

static void shuffle_lightly(pz_chance *chance, uint8_t *cards, int count) {
    uint8_t lumps[PZ_DECK_MAX] = {0};
    gather_ranks(cards, count, lumps);
    chance->open(chance, "light");
    for (int swaps = count / 4; swaps > 0; swaps--) {
        unsigned one = chance->below(chance, (unsigned)count);
        unsigned other = chance->below(chance, (unsigned)count);
        uint8_t card = lumps[one];
        lumps[one] = lumps[other];
        lumps[other] = card;
    }
    int cut = (int)chance->below(chance, (unsigned)count);
    for (int at = 0; at < count; at++)
        cards[at] = lumps[(cut + at) % count];
}

void pz_ddz_finish_deal(const void *rules, pz_chance *chance, uint8_t *cards, int count,
                        uint8_t drawn[PZ_DRAWN_MAX]) {
    const ddz_rules *house = rules;
    if (house->wild >= DDZ_WILD_ONE) {
        chance->open(chance, "wild");
        drawn[0] = (uint8_t)chance->below(chance, WILD_CANDIDATES);
    }
    if (house->wild == DDZ_WILD_TWO) {
        unsigned among_rest = chance->below(chance, WILD_CANDIDATES - 1);
        drawn[1] = (uint8_t)(among_rest + (among_rest >= drawn[0]));
    }
    if (house->shuffle == DDZ_SHUFFLE_LIGHT && count > 0)
        shuffle_lightly(chance, cards, count);
}
