#include "lib/games/doudizhu/variants/bot/rollout.h"

enum { QUEEN = DDZ_KING - 1 };

static ddv_plan *own_plan(ddv_world *world) {
    return &world->plans[world->mover];
}

/* The loose cards that are in no bomb. */
static ddz_ranks spare_cards(ddv_world *world) {
    ddz_ranks loose = ddv_without_rocket(&world->deck, own_plan(world)->loose);
    return loose & ~(ddz_at_least(loose, DDV_BOMB_MIN) * 15);
}

static bool lay(ddv_world *world, int kind, int key, int length, int size) {
    world->to_beat = (ddv_play){0, 0, (uint8_t)kind, (uint8_t)key, (uint8_t)length};
    world->owner = world->mover;
    world->sides.needs[world->mover] -= size;
    return true;
}

/* Takes `count` loose cards of a rank, with wild cards for those that it lacks. */
static void take(ddv_plan *plan, int rank, int count) {
    int held = ddz_count_of(plan->loose, rank);
    int plain = held < count ? held : count;
    plan->loose -= ddz_one(rank) * (unsigned)plain;
    plan->wild -= (uint8_t)(count - plain);
}

/* The lowest `count` kickers of that width, or 0 if there are too few. */
static ddz_ranks find_kickers(ddz_ranks spare, int width, int count) {
    ddz_ranks kickers = 0;
    for (; count > 0; count--) {
        ddz_ranks mask = ddz_exactly(spare - kickers, width) & DDZ_CHAIN_RANKS;
        if (!mask)
            mask = ddz_at_least(spare - kickers, width);
        if (!mask)
            return 0;
        kickers += ddz_one(ddz_lowest(mask)) * (unsigned)width;
    }
    return kickers;
}

/* Leads trios that have been taken from the plan, with the kickers that are best to be rid of. */
static bool lead_trios(ddv_world *world, int key, int length) {
    ddz_ranks spare = spare_cards(world);
    ddz_ranks ranks = ddv_kicker_ranks(&world->deck, spare);
    if (ddz_size(ranks) > length)
        ranks &= DDZ_CHAIN_RANKS;
    int width = ranks ? ddz_count_of(spare, ddz_lowest(ranks)) : 0;
    ddz_ranks kickers = width ? find_kickers(spare & ranks * 15, width, length) : 0;
    own_plan(world)->loose -= kickers;
    int kind = (length == 1 ? PZ_DOUDIZHU_TRIO : PZ_DOUDIZHU_PLANE) + (kickers ? width : 0);
    return lay(world, kind, key, length, 3 * length + ddz_size(kickers));
}

static bool lead_rank(ddv_world *world, int rank, int count) {
    take(own_plan(world), rank, count);
    if (count == 3)
        return lead_trios(world, rank, 1);
    return lay(world, count == 1 ? PZ_DOUDIZHU_SINGLE : PZ_DOUDIZHU_PAIR, rank, 1, count);
}

static bool lead_chain(ddv_world *world) {
    ddv_plan *plan = own_plan(world);
    ddv_chain chain = plan->chains[0];
    plan->chains[0] = plan->chains[--plan->chain_count];
    if (chain.width == 3)
        return lead_trios(world, chain.key, chain.length);
    return lay(world, chain.width == 1 ? PZ_DOUDIZHU_STRAIGHT : PZ_DOUDIZHU_PAIR_STRAIGHT,
               chain.key, chain.length, chain.width * chain.length);
}

static bool try_bomb(ddv_world *world, int kind, int key, int size) {
    ddv_play bomb = {0, 0, (uint8_t)kind, (uint8_t)key, (uint8_t)size};
    if (!pz_ddv_beats(&bomb, &world->to_beat))
        return false;
    if (kind == PZ_DOUDIZHU_ROCKET)
        own_plan(world)->loose -= ddv_rocket(&world->deck);
    else if (kind == DDV_WILD_BOMB)
        own_plan(world)->wild = 0;
    else
        take(own_plan(world), key, size);
    return lay(world, kind, key, size, size);
}

/* The bomb that takes the fewest wild cards, and then the weakest. */
static bool play_bomb(ddv_world *world) {
    const ddv_plan *plan = own_plan(world);
    ddz_ranks bombs = ddz_at_least(plan->loose, DDV_BOMB_MIN);
    for (int size = DDV_BOMB_MIN; bombs && size <= 2 * DDV_BOMB_MIN; size++)
        for (ddz_ranks keys = bombs; keys; keys &= keys - 1)
            if (ddz_count_of(plan->loose, ddz_lowest(keys)) == size &&
                try_bomb(world, PZ_DOUDIZHU_BOMB, ddz_lowest(keys), size))
                return true;
    for (int wild = 1; wild <= plan->wild; wild++) {
        for (ddz_ranks keys = ddz_at_least(plan->loose, 1) & ~DDZ_JOKERS; keys; keys &= keys - 1) {
            int size = ddz_count_of(plan->loose, ddz_lowest(keys)) + wild;
            if (size >= DDV_BOMB_MIN && size <= ddv_soft_bomb_max(&world->deck) &&
                try_bomb(world, DDV_SOFT_BOMB, ddz_lowest(keys), size))
                return true;
        }
    }
    if (plan->wild >= DDV_BOMB_MIN && try_bomb(world, DDV_WILD_BOMB, 0, plan->wild))
        return true;
    return ddv_without_rocket(&world->deck, plan->loose) != plan->loose &&
           try_bomb(world, PZ_DOUDIZHU_ROCKET, DDZ_SMALL_JOKER, ddz_size(ddv_rocket(&world->deck)));
}

static bool lead(ddv_world *world) {
    const ddv_plan *plan = own_plan(world);
    ddz_ranks spare = spare_cards(world);
    int plays = pz_ddv_plain_plays(&world->deck, plan);
    world->to_beat = (ddv_play){0};
    if (plays <= 1 && play_bomb(world))
        return true;
    if (plays > 1 && spare && ddv_can_feed(&world->sides, world->mover))
        return lead_rank(world, ddz_lowest(spare), 1);
    if (plan->chain_count)
        return lead_chain(world);
    if (!spare) /* only wild cards are left */
        return lay(world, PZ_DOUDIZHU_SINGLE, 0, 1, DDV_HAND_MAX);

    ddz_ranks choices = ddz_at_least(spare, 1);
    ddz_ranks trios = ddz_exactly(spare, 3) & (plays <= 2 ? DDZ_EVERY_RANK : ddz_run(0, QUEEN));
    int threat = ddv_threat(&world->sides, world->mover);
    ddz_ranks safe = threat <= 2 ? choices & ~ddz_exactly(spare, threat) : choices;
    int rank = ddz_lowest(trios ? trios : safe ? safe : choices);
    if ((!safe && threat == 1) || (plays == 2 && !trios && ddz_highest(spare) >= DDZ_TWO))
        rank = ddz_highest(spare);
    int count = ddz_count_of(spare, rank);
    if (plays == 1 && rank <= DDZ_TWO && count + plan->wild <= 3)
        count += plan->wild;
    return lead_rank(world, rank, count);
}

static ddz_ranks all_cards(const ddv_plan *plan) {
    ddz_ranks cards = plan->loose;
    for (int i = 0; i < plan->chain_count; i++)
        cards += ddv_chain_cards(plan->chains[i]);
    return cards;
}

/* Answers in kind at that key. A play that breaks a chain calls for a new plan. */
static bool follow_at(ddv_world *world, int key) {
    ddv_plan *plan = own_plan(world);
    const ddv_play *last = &world->to_beat;
    const ddz_shape *shape = ddz_shape_of(last->kind);
    ddz_ranks ranks = ddz_run(key, last->length);
    ddz_ranks cards = ranks * shape->width;
    if (shape->kicker_width) {
        ddz_ranks kickers = find_kickers(spare_cards(world) & ~(ranks * 15), shape->kicker_width,
                                         shape->kickers_per_rank * last->length);
        if (!kickers)
            return false;
        cards += kickers;
    }
    if (ddv_contains(plan->loose, cards)) {
        plan->loose -= cards;
    } else {
        ddz_ranks held = all_cards(plan);
        int wild = last->length == 1 && ddz_count_of(held, key) < shape->width;
        held += wild ? ranks : 0;
        *plan = pz_ddv_plan(&world->deck, held - cards, plan->wild - wild, 0);
    }
    return lay(world, last->kind, key, last->length, ddv_size(cards));
}

static bool follow_chain(ddv_world *world, int width) {
    ddz_ranks held = all_cards(own_plan(world));
    ddz_ranks mask = ddz_at_least(held, width) & ~ddz_at_least(own_plan(world)->loose, 4);
    ddz_ranks keys = ddz_chain_starts(mask, world->to_beat.length) & ddz_above(world->to_beat.key);
    return keys && follow_at(world, ddz_lowest(keys));
}

static bool follow_opponent(ddv_world *world, int width, bool urgent) {
    const ddv_plan *plan = own_plan(world);
    ddz_ranks spare = spare_cards(world);
    ddz_ranks above = ddz_above(world->to_beat.key);
    ddz_ranks keys = ddz_exactly(spare, width) & above;
    if (!keys)
        keys = ddz_at_least(spare, width) & above & ddz_above(urgent ? 0 : DDZ_KING);
    if (!keys && urgent)
        keys = ddz_at_least(all_cards(plan) - (plan->loose - spare), width) & above;
    if (!keys && plan->wild && width > 1)
        keys = ddz_exactly(spare, width - 1) & above & ~DDZ_JOKERS & ddz_above(urgent ? 0 : QUEEN);
    bool blocks = width == 1 && ddv_threat(&world->sides, world->mover) == 1;
    return keys && follow_at(world, blocks ? ddz_highest(keys) : ddz_lowest(keys));
}

static bool follow_partner(ddv_world *world, int width, int plays) {
    const ddv_play *last = &world->to_beat;
    ddz_ranks spare = spare_cards(world);
    ddz_ranks above = ddz_above(last->key);
    ddz_ranks keys = ddz_exactly(spare, width) & above;
    if (keys && plays == 1)
        return follow_at(world, ddz_lowest(keys));
    if (width == 1 && last->key < DDZ_TWO && (spare & above * 15) &&
        ddv_must_block(&world->sides, world->mover, world->owner, 1))
        return follow_at(world, ddz_highest(spare));
    keys &= ddz_run(0, DDZ_KING + 1);
    return keys && width <= 2 && world->sides.needs[world->owner] > 2 &&
           follow_at(world, ddz_lowest(keys));
}

static bool answer(ddv_world *world) {
    const ddv_plan *plan = own_plan(world);
    const ddv_play *last = &world->to_beat;
    int width = ddv_is_bomb(last) ? DDV_BOMB_MIN : ddz_shape_of(last->kind)->width;
    int plays = pz_ddv_plain_plays(&world->deck, plan);
    if (!ddv_are_opponents(&world->sides, world->mover, world->owner))
        return (plays == 0 && play_bomb(world)) ||
               (width <= 3 && last->length == 1 && follow_partner(world, width, plays));
    int needs = world->sides.needs[world->owner];
    bool urgent = needs <= DDV_NEARLY_OUT;
    if (width <= 3 &&
        (last->length > 1 ? follow_chain(world, width) : follow_opponent(world, width, urgent)))
        return true;
    int bombs = ddv_bombs_in(&world->deck, plan);
    return bombs > 0 && (needs <= DDV_NEARLY_OUT || plays <= bombs + 1) && play_bomb(world);
}

bool pz_ddv_roll_out(ddv_world world) {
    for (;; world.mover = ddv_after(&world.sides, world.mover)) {
        bool played = world.mover == world.owner ? lead(&world) : answer(&world);
        if (played && world.sides.needs[world.mover] <= 0)
            return !ddv_are_opponents(&world.sides, 0, world.mover);
    }
}
