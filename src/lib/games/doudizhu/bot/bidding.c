#include "lib/games/doudizhu/bot/bidding.h"

#include "lib/games/doudizhu/bot/easy.h"
#include "lib/games/doudizhu/bot/model.h"

#include <math.h>

enum { NORMAL_DEALS = 40, HARD_DEALS = 600 };

/* The chance to win at which each word pays. Those that raise the stake ask for more, since the
 * others choose to stay in when they are strong. */
static const float worthwhile[] = {
    [DDZ_BID_1] = 0.48F, [DDZ_BID_2] = 0.56F,  [DDZ_BID_3] = 0.64F,   [DDZ_CALL] = 0.48F,
    [DDZ_ROB] = 0.56F,   [DDZ_DOUBLE] = 0.58F, [DDZ_REDOUBLE] = 0.68F};

float pz_ddz_bid_likelihood(ddz_word word, ddz_ranks dealt) {
    const float whim = 0.1F; /* people bid on anything, and pass on anything */
    if (word == DDZ_NO_MOVE)
        return 1;
    float margin = pz_ddz_easy_chance(dealt) - worthwhile[word == DDZ_PASS ? DDZ_ROB : word];
    float bids = whim + (1 - 2 * whim) / (1 + expf(-12 * margin));
    return word == DDZ_PASS ? 1 - bids : bids;
}

/* The seat's chance to win in its role, or as landlord while there is none: the judge's, over deals
 * that fit what the seat has seen and heard. */
static float estimate_chance(const ddz_sight *sight, int deals, pz_rng *rng) {
    int landlord = sight->landlord == DDZ_NOBODY ? 0 : sight->landlord;
    ddz_ranks own = sight->hand - (landlord == 0 ? sight->kitty : 0);
    ddz_ranks unseen = DDZ_DECK - own - sight->kitty;
    float wins = 0;
    float total = 0;
    for (int i = 0; i < deals; i++) {
        ddz_ranks dealt[DDZ_SEATS] = {own, pz_ddz_draw(unseen, DDZ_DEALT, rng)};
        ddz_ranks rest = unseen - dealt[1];
        ddz_ranks kitty = sight->kitty ? sight->kitty : pz_ddz_draw(rest, DDZ_KITTY, rng);
        dealt[2] = DDZ_DECK - own - dealt[1] - kitty;
        ddz_world world = {
            pz_ddz_board_start(kitty),
            {dealt[landlord] + kitty, dealt[ddz_next(landlord)], dealt[ddz_previous(landlord)]}};
        float weight = pz_ddz_bid_likelihood(sight->bid_words[1], dealt[1]) *
                       pz_ddz_bid_likelihood(sight->bid_words[2], dealt[2]);
        wins += weight * pz_ddz_judge(&pz_ddz_model, world);
        total += weight;
    }
    return landlord == 0 ? wins / total : 1 - wins / total;
}

static ddz_word random_word(ddz_word_set words, pz_rng *rng) {
    for (uint32_t skip = pz_rng_below(rng, (uint32_t)__builtin_popcount(words)); skip > 0; skip--)
        words &= (ddz_word_set)(words - 1);
    return (ddz_word)__builtin_ctz(words);
}

ddz_word pz_ddz_choose_word(const ddz_sight *sight, pz_level level, pz_rng *rng) {
    if (level == PZ_LEVEL_RANDOM)
        return random_word(sight->words, rng);
    int deals = level == PZ_LEVEL_HARD ? HARD_DEALS : NORMAL_DEALS;
    float chance = level == PZ_LEVEL_EASY ? pz_ddz_easy_chance(sight->hand)
                                          : estimate_chance(sight, deals, rng);
    for (ddz_word word = DDZ_REDOUBLE; word > DDZ_PASS; word--)
        if (ddz_word_in(sight->words, (int)word) && chance > worthwhile[word])
            return word;
    return DDZ_PASS;
}
