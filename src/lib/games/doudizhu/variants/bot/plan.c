#include "lib/games/doudizhu/variants/bot/plan.h"

enum {
    CHAIN_COST = 11,
    WILD_WORTH = 19,
    ROCKET_WORTH = 34,
    BOMB_WORTH = 24,
    COMMON_BOMB_WORTH = 18, /* four cards of two decks */
    EXTRA_CARD_WORTH = 8    /* each card of a bomb after the fourth */
};

/* One digit a rank, from the big joker down to the three: the cost is twice the digit, less 12. */
#define SINGLE_COSTS UINT64_C(0x0248ABCDDEEFFFF)
#define PAIR_COSTS UINT64_C(0x001579ABCDDEEEE)
#define TRIO_COSTS UINT64_C(0x00036789ABBCCDD)
#define BELOW_ACE UINT64_C(0x11111111111)

static int cost_of(ddz_ranks mask, uint64_t digits) {
    return 2 * ddv_size(mask * 15 & digits) - 12 * ddz_size(mask);
}

static int bombs_worth(const ddv_deck *deck, ddz_ranks loose) {
    ddz_ranks bombs = ddz_at_least(loose, DDV_BOMB_MIN);
    if (ddv_copies(deck) == 1)
        return BOMB_WORTH * ddz_size(bombs);
    return COMMON_BOMB_WORTH * ddz_size(bombs) +
           EXTRA_CARD_WORTH * ddv_size((loose & bombs * 15) - bombs * DDV_BOMB_MIN);
}

/* What is left of the loose cards once each trio has taken a low kicker along. */
static ddz_ranks without_kickers(const ddv_deck *deck, const ddv_plan *plan, ddz_ranks loose) {
    int trios = ddz_size(ddz_exactly(loose, 3));
    for (int i = 0; i < plan->chain_count; i++)
        trios += plan->chains[i].width == 3 ? plan->chains[i].length : 0;
    ddz_ranks kickers = ddv_kicker_ranks(deck, loose) & BELOW_ACE;
    for (; trios > 0 && kickers; trios--, kickers &= kickers - 1)
        loose &= ~(ddz_one(ddz_lowest(kickers)) * 15);
    return loose;
}

/* Low singles first, then low pairs. */
static ddz_ranks let_off_cards(ddz_ranks loose, int let_off) {
    ddz_ranks cards = 0;
    for (int width = 1; width <= 2 && let_off >= width; width++) {
        ddz_ranks mask = ddz_exactly(loose, width) & DDZ_CHAIN_RANKS;
        for (; mask && let_off >= width; mask &= mask - 1, let_off -= width)
            cards += ddz_one(ddz_lowest(mask)) * (unsigned)width;
    }
    return cards;
}

static int plan_cost(const ddv_deck *deck, const ddv_plan *plan, int let_off) {
    ddz_ranks loose = ddv_without_rocket(deck, plan->loose);
    int worth = (loose == plan->loose ? 0 : ROCKET_WORTH) + bombs_worth(deck, loose) +
                WILD_WORTH * plan->wild;
    loose = without_kickers(deck, plan, loose - let_off_cards(loose, let_off));
    return CHAIN_COST * plan->chain_count + cost_of(ddz_exactly(loose, 1), SINGLE_COSTS) +
           cost_of(ddz_exactly(loose, 2), PAIR_COSTS) + cost_of(ddz_exactly(loose, 3), TRIO_COSTS) -
           worth;
}

typedef struct planning {
    const ddv_deck *deck;
    int let_off;
    ddv_plan best;
} planning;

static void add_chains(planning *work, const ddv_plan *plan, int first_key);

/* Goes on from the plan with that chain taken out, if that makes it cheaper. */
static void try_chain(planning *work, const ddv_plan *plan, ddv_chain chain, ddz_ranks gap) {
    ddv_plan next = *plan;
    next.loose -= ddv_chain_cards(chain) - gap;
    if (gap)
        next.wild--;
    next.chains[next.chain_count++] = chain;
    next.cost = plan_cost(work->deck, &next, work->let_off);
    if (next.cost < work->best.cost)
        work->best = next;
    if (next.cost < plan->cost)
        add_chains(work, &next, chain.key);
}

/* A chain may have one gap for a wild card: a second one is worth more in a bomb. */
static void add_chains(planning *work, const ddv_plan *plan, int first_key) {
    static const uint8_t shortest[] = {0, 5, 3, 2};
    for (uint8_t width = 1; width <= 3; width++) {
        ddz_ranks whole = ddz_at_least(plan->loose, width);
        ddz_ranks usable = plan->wild ? ddz_at_least(plan->loose, width - 1) : whole;
        ddz_ranks keys = ddz_chain_starts(usable, shortest[width]) & -ddz_one(first_key);
        for (; keys; keys &= keys - 1) {
            ddv_chain chain = {width, (uint8_t)ddz_lowest(keys), shortest[width]};
            for (; chain.key + chain.length <= DDZ_ACE + 1; chain.length++) {
                ddz_ranks gaps = ddz_run(chain.key, chain.length) & ~whole;
                if (gaps & ~usable || gaps & (gaps - 1))
                    break;
                try_chain(work, plan, chain, gaps);
            }
        }
    }
}

ddv_plan pz_ddv_plan(const ddv_deck *deck, ddz_ranks plain, int wild, int let_off) {
    ddv_plan unchained = {.loose = plain, .wild = (uint8_t)wild};
    unchained.cost = plan_cost(deck, &unchained, let_off);
    planning work = {deck, let_off, unchained};
    add_chains(&work, &unchained, 0);
    work.best.loose -= let_off_cards(work.best.loose, let_off);
    return work.best;
}

int pz_ddv_plain_plays(const ddv_deck *deck, const ddv_plan *plan) {
    ddz_ranks loose = without_kickers(deck, plan, ddv_without_rocket(deck, plan->loose));
    return plan->chain_count + ddz_size(ddz_at_least(loose, 1) ^ ddz_at_least(loose, DDV_BOMB_MIN));
}
