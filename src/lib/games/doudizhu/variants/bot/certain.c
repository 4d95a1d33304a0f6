#include "lib/games/doudizhu/variants/bot/certain.h"

#include "lib/games/doudizhu/variants/bot/plan.h"
#include "lib/games/doudizhu/variants/bot/sides.h"

enum {
    HANDS_MAX = 48,   /* that one search looks at */
    BRANCHES_MAX = 64 /* plays tried from each */
};

typedef struct search {
    const ddv_deck *deck;
    int let_off;
    ddz_ranks pool;     /* the cards that an opponent might hold */
    int held;           /* the most that one does */
    ddv_play best_bomb; /* that one might hold; a pass if none */
    ddz_ranks tried[HANDS_MAX];
    int tried_count;
    ddv_play plays[DDV_PLAYS_MAX]; /* shared by all depths, to spare the stack */
} search;

static void find_best_bomb(search *work) {
    const ddv_play below_all = {.cards = 1, .kind = DDV_SOFT_BOMB};
    int count = pz_ddv_list_plays(work->deck, work->pool, &below_all, work->plays);
    work->best_bomb = (ddv_play){0};
    for (int i = 0; i < count; i++)
        if (ddv_size(work->plays[i].cards) <= work->held)
            work->best_bomb = work->plays[i];
}

/* Kickers are taken for granted. */
static bool may_be_beaten(const search *work, const ddv_play *play) {
    if (work->best_bomb.cards && pz_ddv_beats(&work->best_bomb, play))
        return true;
    if (ddv_is_bomb(play) || ddv_size(play->cards) > work->held)
        return false;
    int width = ddz_shape_of(play->kind)->width;
    int wild = ddv_size(ddv_wild_cards(work->deck, work->pool));
    ddz_ranks plain = ddv_plain_cards(work->deck, work->pool);
    int end = play->length == 1 ? DDZ_RANKS : DDZ_ACE + 1;
    for (int key = play->key + 1; key + play->length <= end; key++) {
        /* Wild cards alone count as themselves, and never as jokers. */
        bool is_alone = play->kind <= PZ_DOUDIZHU_TRIO && !ddz_count_of(plain, key);
        int missing = 0;
        for (int rank = key; rank < key + play->length; rank++) {
            int lack = width - ddz_count_of(is_alone ? work->pool : plain, rank);
            missing += lack > 0 ? lack : 0;
        }
        if (missing <= (is_alone || key > DDZ_TWO ? 0 : wild))
            return true;
    }
    return false;
}

static bool is_new(search *work, ddz_ranks hand) {
    for (int i = 0; i < work->tried_count; i++)
        if (work->tried[i] == hand)
            return false;
    if (work->tried_count == HANDS_MAX)
        return false;
    work->tried[work->tried_count++] = hand;
    return true;
}

/* Tries first the plays that leave the fewest others. */
static bool wins_on_lead(search *work, ddz_ranks hand) {
    if (!is_new(work, hand))
        return false;
    ddz_ranks rests[BRANCHES_MAX];
    int plays_left[BRANCHES_MAX];
    int branches = 0;
    for (int i = pz_ddv_list_plays(work->deck, hand, &(ddv_play){0}, work->plays); i-- > 0;) {
        ddz_ranks rest = hand - work->plays[i].cards;
        if (ddv_size(rest) <= work->let_off)
            return true;
        if (branches == BRANCHES_MAX || may_be_beaten(work, &work->plays[i]))
            continue;
        ddv_plan plan = ddv_plan_hand(work->deck, rest, work->let_off);
        int left = pz_ddv_plain_plays(work->deck, &plan);
        int at = branches++;
        for (; at > 0 && plays_left[at - 1] > left; at--) {
            rests[at] = rests[at - 1];
            plays_left[at] = plays_left[at - 1];
        }
        rests[at] = rest;
        plays_left[at] = left;
    }
    for (int i = 0; i < branches; i++)
        if (wins_on_lead(work, rests[i]))
            return true;
    return false;
}

int pz_ddv_certain_win(const ddv_sight *sight, const ddv_play *moves, int count) {
    ddv_sides sides = ddv_sides_of(sight);
    search work;
    work.deck = &sight->deck;
    work.let_off = ddv_let_off_of(&sides, 0);
    work.pool = sight->open_hand && sight->landlord != 0 ? sight->open_hand : sight->unseen;
    work.held = work.tried_count = 0;
    for (int seat = 1; seat < sight->seats; seat++)
        if (ddv_are_opponents(&sides, 0, seat) && sight->counts[seat] > work.held)
            work.held = sight->counts[seat];
    find_best_bomb(&work);
    for (int i = 0; i < count; i++)
        if (moves[i].cards && !may_be_beaten(&work, &moves[i]) &&
            wins_on_lead(&work, sight->hand - moves[i].cards))
            return i;
    return -1;
}
