#include "lib/games/niuniu/ranking.h"

void pz_nn_sort_cards(pz_card *cards, size_t count) {
    for (size_t i = 1; i < count; i++) {
        pz_card card = cards[i];
        size_t at = i;
        for (; at > 0 && cards[at - 1] > card; at--)
            cards[at] = cards[at - 1];
        cards[at] = card;
    }
}

bool pz_nn_check_cards(const pz_card *cards, size_t count, pz_error *error) {
    uint64_t seen = 0;
    for (size_t i = 0; i < count; i++) {
        if (cards[i] >= PZ_CARD_COUNT)
            return pz_fail(error, PZ_BAD_ARGUMENT, "%d is not the number of a card", cards[i]);
        if (cards[i] >= NN_DECK)
            return pz_fail(error, PZ_BAD_ARGUMENT, "the card %s is a joker, and Niu Niu has none",
                           pz_card_name(cards[i]));
        if (seen >> cards[i] & 1)
            return pz_fail(error, PZ_BAD_ARGUMENT, "repeated card %s", pz_card_name(cards[i]));
        seen |= UINT64_C(1) << cards[i];
    }
    return true;
}

pz_niuniu_strength pz_nn_strength(nn_ranking ranking, const pz_card cards[NN_HAND]) {
    pz_card sorted[NN_HAND];
    memcpy(sorted, cards, sizeof sorted);
    pz_nn_sort_cards(sorted, NN_HAND);
    int ranks[NN_HAND];
    bool one_suit = true;
    for (int i = 0; i < NN_HAND; i++) {
        ranks[i] = sorted[i] / PZ_SUITS;
        one_suit &= sorted[i] % PZ_SUITS == sorted[0] % PZ_SUITS;
    }
    nn_verdict verdict = nn_judge(ranking, ranks, one_suit);
    pz_card top_card = sorted[verdict.top == NN_HIGH_ACE ? 0 : NN_HAND - 1];
    int tie_break = verdict.top * PZ_SUITS + (verdict.by_set ? 0 : top_card % PZ_SUITS);
    return (pz_niuniu_strength)((int)verdict.hand_class << NN_CLASS_SHIFT | tie_break);
}

/* Each row has a choice of three cards, then the other two. */
static const uint8_t splits[][NN_HAND] = {
    {0, 1, 2, 3, 4}, {0, 1, 3, 2, 4}, {0, 1, 4, 2, 3}, {0, 2, 3, 1, 4}, {0, 2, 4, 1, 3},
    {0, 3, 4, 1, 2}, {1, 2, 3, 0, 4}, {1, 2, 4, 0, 3}, {1, 3, 4, 0, 2}, {2, 3, 4, 0, 1},
};

/* The order as given if there is no niu. */
static const uint8_t *find_split(const pz_card cards[NN_HAND]) {
    for (size_t i = 0; i < PZ_COUNT(splits); i++) {
        unsigned total = 0;
        for (int k = 0; k < 3; k++)
            total += nn_points(cards[splits[i][k]] / PZ_SUITS);
        if (total % 10 == 0)
            return splits[i];
    }
    return splits[0];
}

pz_niuniu_hand pz_nn_rank(const nn_scoring *scoring, const pz_card cards[NN_HAND]) {
    pz_niuniu_hand hand = {.strength = pz_nn_strength(scoring->ranking, cards)};
    hand.hand_class = nn_class_of(hand.strength);
    hand.multiplier = pz_nn_multiplier(scoring, hand.hand_class);
    const uint8_t *split = find_split(cards);
    for (int i = 0; i < NN_HAND; i++)
        hand.cards[i] = cards[split[i]];
    return hand;
}
