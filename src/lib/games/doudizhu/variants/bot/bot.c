#include "lib/games/doudizhu/variants/bot/bot.h"

#include "lib/games/doudizhu/bot/bidding.h"
#include "lib/games/doudizhu/rules/moves.h"
#include "lib/games/doudizhu/variants/bot/certain.h"
#include "lib/games/doudizhu/variants/bot/imagine.h"
#include "lib/games/doudizhu/variants/bot/thumb.h"
#include "lib/games/doudizhu/variants/text.h"

/* Effort is counted in work and never in time, so that the sight decides the move. */
enum {
    CANDIDATES_MAX = 7,
    ROUNDS = 4,
    HOPELESS = 60, /* moves that score this much below the best are not played out */
    EASY_BID_DEALS = 12,
    NORMAL_BID_DEALS = 80
};

/* For one round. With fewer seats, a deal costs less to imagine and to play out. */
static const int deals_by_seats[] = {[2] = 36, [3] = 18, [4] = 12};

/* The chance to win that one point of a rule of thumb outweighs. */
static const float thumb_weight = 0.006F;
/* What a doubling costs a side that is sure to lose. */
static const float doubling_risk = 0.25F;

typedef struct ranking {
    ddv_play *moves;
    int scores[DDV_PLAYS_MAX];
    int count;
} ranking;

typedef struct candidate {
    int place; /* in the ranking */
    ddv_plan rest;
    int wins;
    float value;
} candidate;

static void move_up(ranking *list, int from, int to) {
    ddv_play move = list->moves[from];
    int score = list->scores[from];
    size_t between = (size_t)(from - to);
    memmove(&list->moves[to + 1], &list->moves[to], between * sizeof move);
    memmove(&list->scores[to + 1], &list->scores[to], between * sizeof score);
    list->moves[to] = move;
    list->scores[to] = score;
}

static void sort_by_score(ranking *list) {
    for (int from = 1; from < list->count; from++) {
        int to = from;
        while (to > 0 && list->scores[to - 1] < list->scores[from])
            to--;
        move_up(list, from, to);
    }
}

/* Whether the move is a real alternative, and no poorer way to do what a better one does. */
static bool adds_variety(const ddv_sight *sight, const ranking *list, int place) {
    const ddv_play *move = &list->moves[place];
    int alike = 0;
    for (int i = 0; i < place; i++) {
        const ddv_play *better = &list->moves[i];
        bool same_kind = better->kind == move->kind && better->length == move->length;
        if (better->cards == move->cards || (same_kind && better->key == move->key))
            return false;
        alike += same_kind;
    }
    return alike < (sight->to_beat.cards && !ddv_is_bomb(move) ? 4 : 2);
}

static int shortlist(const ddv_sight *sight, const ranking *list, candidate *candidates) {
    ddv_sides sides = ddv_sides_of(sight);
    int count = 0;
    for (int i = 0; i < list->count && count < CANDIDATES_MAX; i++) {
        if (list->scores[i] < list->scores[0] - HOPELESS || !adds_variety(sight, list, i))
            continue;
        ddz_ranks rest = sight->hand - list->moves[i].cards;
        candidates[count++] =
            (candidate){i, ddv_plan_hand(&sight->deck, rest, ddv_let_off_of(&sides, 0)), 0, 0};
    }
    return count;
}

static bool wins_after(const ddv_sight *sight, ddv_world world, const ddv_play *move,
                       const ddv_plan *rest) {
    world.plans[0] = *rest;
    world.sides.needs[0] -= ddv_size(move->cards);
    world.to_beat = move->cards ? *move : sight->to_beat;
    world.owner = move->cards ? 0 : sight->owner;
    world.mover = 1;
    return pz_ddv_roll_out(world);
}

static float value_of(const ddv_sight *sight, const ranking *list, const candidate *one,
                      int deals) {
    float chance = (float)one->wins / (float)deals;
    float value = chance + thumb_weight * (float)list->scores[one->place];
    if (chance < 0.5F && !sight->at_cap && pz_ddv_doublings(&sight->deck, &list->moves[one->place]))
        value -= doubling_risk * (1 - 2 * chance);
    return value;
}

/* Plays the candidates out on the same deals, and after each round drops those that lag. Returns
 * the place of the best. */
static int play_out(const ddv_sight *sight, const ranking *list) {
    candidate candidates[CANDIDATES_MAX];
    int count = shortlist(sight, list, candidates);
    candidate best = {0};
    int deals_a_round = deals_by_seats[sight->seats];
    pz_rng rng = {sight->hand + sight->turns};
    for (int round = 1; round <= ROUNDS && count > 1; round++) {
        for (int deal = 0; deal < deals_a_round; deal++) {
            ddv_world world = {0};
            pz_ddv_imagine(sight, &rng, &world);
            for (candidate *one = candidates; one < candidates + count; one++)
                one->wins += wins_after(sight, world, &list->moves[one->place], &one->rest);
        }
        for (int i = 0; i < count; i++) {
            candidates[i].value = value_of(sight, list, &candidates[i], round * deals_a_round);
            if (i == 0 || candidates[i].value > best.value)
                best = candidates[i];
        }
        int kept = 0;
        for (int i = 0; i < count; i++)
            if (candidates[i].value > best.value - 0.26F / (float)round)
                candidates[kept++] = candidates[i];
        count = kept;
    }
    return best.place;
}

int pz_ddv_rank_moves(const ddv_sight *sight, pz_level level, ddv_play moves[DDV_PLAYS_MAX]) {
    ranking list;
    list.moves = moves;
    list.count = ddv_list_moves(&sight->deck, sight->hand, &sight->to_beat, moves);
    if (list.count == 1 || level == PZ_LEVEL_RANDOM)
        return list.count;
    pz_ddv_thumb_scores(sight, moves, list.count, list.scores);
    sort_by_score(&list);
    if (level != PZ_LEVEL_EASY && list.scores[0] < DDV_GOES_OUT) {
        int certain = pz_ddv_certain_win(sight, moves, list.count);
        move_up(&list, certain >= 0 ? certain : play_out(sight, &list), 0);
    }
    return list.count;
}

ddv_play pz_ddv_choose_play(const ddv_sight *sight, pz_level level, uint64_t seed) {
    ddv_play moves[DDV_PLAYS_MAX];
    int count = pz_ddv_rank_moves(sight, level, moves);
    return moves[level == PZ_LEVEL_RANDOM ? pz_rng_below(&(pz_rng){seed}, (uint32_t)count) : 0];
}

/* The imagined deals take no account of the bids, so each opponent who wanted to be landlord takes
 * something off, and each who did not adds a little. */
static float heed_bids(const ddv_sight *sight) {
    float bidder = sight->light ? 0.12F : 0.08F;
    float change = 0;
    for (int seat = 1; seat < sight->seats; seat++) {
        bool is_partner = sight->landlord > 0 && seat != sight->landlord;
        float strength = sight->bid_words[seat] == DDZ_PASS ? -0.03F : bidder;
        if (sight->bid_words[seat] != DDZ_NO_MOVE)
            change += is_partner ? strength : -strength;
    }
    return change;
}

ddz_word pz_ddv_choose_word(const ddv_sight *sight, pz_level level, uint64_t seed) {
    if (level == PZ_LEVEL_RANDOM)
        return pz_ddz_random_word(sight->words, &(pz_rng){seed});
    float chance = level == PZ_LEVEL_EASY
                       ? pz_ddv_opening_chance(sight, EASY_BID_DEALS, &(pz_rng){seed})
                       : pz_ddv_opening_chance(sight, NORMAL_BID_DEALS, &(pz_rng){sight->hand});
    return pz_ddz_word_for(sight->words, chance + heed_bids(sight));
}

void pz_ddv_choose(const void *sight, pz_level level, uint64_t seed, char move[PZ_MOVE_MAX]) {
    const ddv_sight *seen = sight;
    if (seen->phase == DDZ_PLAYING) {
        ddv_play play = pz_ddv_choose_play(seen, level, seed);
        pz_ddv_write_play(move, &play);
    } else {
        pz_ddz_write_exact(move, pz_ddv_choose_word(seen, level, seed), 0);
    }
}

void pz_ddv_each_hint(const void *sight, pz_move_visitor *visit, void *context) {
    const ddv_sight *seen = sight;
    ddz_word offered = DDZ_PASS;
    if (seen->phase == DDZ_PLAYING) {
        ddv_play moves[DDV_PLAYS_MAX];
        int count = pz_ddv_rank_moves(seen, PZ_LEVEL_NORMAL, moves);
        for (int i = 0; i < count; i++) {
            char move[PZ_MOVE_MAX];
            pz_ddv_write_play(move, &moves[i]);
            visit(context, move);
        }
    } else {
        offered = pz_ddv_choose_word(seen, PZ_LEVEL_NORMAL, 0);
        visit(context, pz_ddz_word_text(offered));
    }
    pz_ddz_each_other_word(seen->words, offered, visit, context);
}
