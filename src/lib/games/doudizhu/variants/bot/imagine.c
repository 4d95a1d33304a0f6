#include "lib/games/doudizhu/variants/bot/imagine.h"

#include "lib/games/doudizhu/bot/scatter.h"

ddz_ranks pz_ddv_kitty_left(const ddv_sight *sight) {
    ddz_ranks left = 0;
    for (int rank = 0; rank < DDZ_RANKS; rank++) {
        int kept =
            ddz_count_of(sight->kitty, rank) - ddz_count_of(sight->played[sight->landlord], rank);
        left += ddz_one(rank) * (unsigned)(kept > 0 ? kept : 0);
    }
    return left;
}

/* The cards that another seat, as landlord, is known to hold. */
static ddz_ranks known_cards(const ddv_sight *sight) {
    if (sight->landlord == 0)
        return 0;
    return sight->open_hand ? sight->open_hand : pz_ddv_kitty_left(sight);
}

/* Deals to the other seats of `world`, and leaves the rest in `pile`. */
static void deal_others(const ddv_sight *sight, pz_rng *rng, ddv_world *world, ddz_pile *pile) {
    ddz_ranks known = known_cards(sight);
    pz_ddz_scatter(pile, sight->unseen - known, sight->light, rng);
    for (int seat = 1; seat < sight->seats; seat++) {
        int let_off = ddv_let_off_of(&world->sides, seat);
        ddz_ranks hand = seat == sight->landlord ? known : 0;
        hand += ddz_take(pile, world->sides.needs[seat] + let_off - ddv_size(hand));
        world->plans[seat] = ddv_plan_hand(&world->deck, hand, let_off);
    }
}

/* Whether another seat let an opponent's single or pair go that it could have beaten for nothing.
 */
static bool belies_a_pass(const ddv_sight *sight, const ddv_world *world) {
    for (int i = 0; i < sight->plays; i++) {
        const ddv_laid *laid = &sight->log[i];
        if (laid->kind > PZ_DOUDIZHU_PAIR)
            continue;
        int passes = (i + 1 < sight->plays ? laid[1].turn : sight->turns) - laid->turn - 1;
        for (int seat = laid->seat; passes > 0; passes--) {
            seat = ddv_after(&world->sides, seat);
            ddz_ranks beaters = ddz_exactly(world->plans[seat].loose, ddv_size(laid->cards)) &
                                ddz_above(laid->key) & ~DDZ_JOKERS;
            if (seat != 0 && beaters && ddv_are_opponents(&world->sides, seat, laid->seat))
                return true;
        }
    }
    return false;
}

void pz_ddv_imagine(const ddv_sight *sight, pz_rng *rng, ddv_world *world) {
    ddz_pile pile;
    world->deck = sight->deck;
    world->sides = ddv_sides_of(sight);
    /* People do hold back, so a deal that belies a pass is only made less likely. */
    int tries = sight->seats == 2 ? 6 : 3;
    do
        deal_others(sight, rng, world, &pile);
    while (--tries > 0 && belies_a_pass(sight, world));
}

static bool wins_from_the_start(const ddv_sight *sight, pz_rng *rng) {
    ddv_world world = {.deck = sight->deck, .sides = ddv_sides_of(sight)};
    while (ddz_size(world.deck.wild) < sight->wild_ranks)
        world.deck.wild |= ddz_one((int)pz_rng_below(rng, DDZ_TWO + 1));
    ddv_form form = {.seats = sight->seats};
    int kitty = sight->kitty ? 0 : ddv_aside_at(form) - ddv_kitty_at(form);
    world.sides.needs[sight->landlord] += kitty;
    world.mover = world.owner = world.sides.landlord;

    ddz_pile pile;
    deal_others(sight, rng, &world, &pile);
    ddz_ranks hand = sight->hand + ddz_take(&pile, sight->landlord == 0 ? kitty : 0);
    world.plans[0] = ddv_plan_hand(&world.deck, hand, ddv_let_off_of(&world.sides, 0));
    return pz_ddv_roll_out(world);
}

float pz_ddv_opening_chance(const ddv_sight *sight, int deals, pz_rng *rng) {
    ddv_sight supposed = *sight;
    if (sight->landlord == DDZ_NOBODY) {
        supposed.landlord = 0;
        if (sight->seats == 2 && ddz_word_in(sight->words, DDZ_ROB))
            supposed.let_off++;
    }
    int wins = 0;
    for (int i = 0; i < deals; i++)
        wins += wins_from_the_start(&supposed, rng);
    /* Real landlords do this much better than those of the rollouts. */
    const float edge = 0.06F;
    return (float)wins / (float)deals + (supposed.landlord == 0 ? edge : -edge);
}
