#include "lib/games/doudizhu/variants/bot/sparring.h"

#include "lib/engine/seeded_chance.h"
#include "lib/games/doudizhu/rules/deal.h"

ddv_deal pz_ddv_seeded_deal(ddv_form form, uint64_t seed) {
    pz_seeded_chance seeded = pz_chance_from(seed);
    ddv_deck deck = ddv_deck_for(form.seats, 0);
    int size = PZ_CARD_COUNT * ddv_copies(&deck);
    uint8_t order[DDV_DECK_MAX];
    pz_rng_shuffle(&seeded.rng, order, size);
    ddv_deal deal = {0};
    int count = 0;
    for (int i = 0; i < size; i++) {
        pz_card card = order[i] % PZ_CARD_COUNT;
        if (ddz_count_of(deck.cards, pz_card_order(card)) > 0)
            deal.deck[count++] = card;
    }
    ddz_rules rules = {.shuffle = form.light, .wild = form.wild_ranks};
    pz_ddz_finish_deal(&rules, &seeded.chance, deal.deck, count, deal.wild);
    return deal;
}

static void play_any_suits(ddv_state *state, int seat, const ddv_play *play) {
    uint8_t places[DDV_HAND_MAX];
    ddz_ranks wanted = play->cards;
    for (int at = 0, count = 0; wanted; at++) {
        int rank = pz_card_order(state->deal.deck[at]);
        if (state->places[at] == seat && ddz_count_of(wanted, rank) > 0) {
            places[count++] = (uint8_t)at;
            wanted -= ddz_one(rank);
        }
    }
    pz_ddv_play(state, seat, play, places);
}

void pz_ddv_move_as_bot(ddv_state *state, pz_level level, uint64_t seed) {
    int seat = __builtin_ctz(state->movers);
    ddv_sight sight;
    pz_ddv_observe(state, seat, &sight);
    if (state->phase != DDZ_PLAYING) {
        pz_ddv_say(state, seat, pz_ddv_choose_word(&sight, level, seed));
        return;
    }
    ddv_play play = pz_ddv_choose_play(&sight, level, seed);
    if (play.cards)
        play_any_suits(state, seat, &play);
    else
        pz_ddv_say(state, seat, DDZ_PASS);
}

int64_t pz_ddv_spar(ddv_form form, const ddv_deal *deal, pz_level landlord, pz_level farmers,
                    pz_rng *rng) {
    const ddz_rules rules = {.base = 1, .bidding = DDZ_BIDDING_RANDOM};
    ddv_state state;
    pz_ddv_start(&state, &rules, form, 0, deal);
    while (state.movers)
        pz_ddv_move_as_bot(&state, pz_seat_in(state.movers, 0) ? landlord : farmers,
                           pz_rng_next(rng));
    pz_outcome outcome;
    pz_ddv_settle(&state, &outcome);
    return outcome.scores[0];
}
