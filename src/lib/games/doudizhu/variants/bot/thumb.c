#include "lib/games/doudizhu/variants/bot/thumb.h"

#include "lib/games/doudizhu/variants/bot/plan.h"
#include "lib/games/doudizhu/variants/bot/sides.h"

enum {
    TEMPO = 13,    /* a lead kept or lost */
    ANSWER = 19,   /* what it is worth to beat an opponent */
    PRESSING = 38, /* one who is nearly out */
    URGENT = 45,   /* and one who may go out with the next play */
    NEVER = -200,  /* what only a certain win excuses */
    LONG_PLAY = 8  /* what it is worth to lead five cards or more */
};

/* What the rules look at in one play. */
typedef struct outlook {
    int gain;       /* how much cheaper the hand's plan gets; negative if the play breaks it */
    int plays_left; /* bombs aside */
    int bombs_left;
    int size;
    bool can_follow; /* some play beats the last in its own kind */
} outlook;

static int score_lead(const ddv_sides *sides, const ddv_play *play, outlook after) {
    if (ddv_is_bomb(play))
        return after.plays_left <= 1 ? after.gain / 2 + TEMPO : after.gain - URGENT;
    if (after.size == 1 && ddv_can_feed(sides, 0))
        return 2 * URGENT - 4 * play->key;
    if (ddv_must_block(sides, 0, 0, after.size))
        return after.gain / 4 + (after.size == 1 ? 3 * play->key - URGENT : play->key - TEMPO);
    if (play->kind >= PZ_DOUDIZHU_FOUR_SINGLES && after.plays_left > 1)
        return after.gain - 2 * TEMPO; /* it throws a bomb away */
    if (after.plays_left == 1 && play->key >= DDZ_TWO)
        return after.gain + 2 * TEMPO;
    return after.gain + (after.size >= 5 ? LONG_PLAY : after.size) - play->key / 2;
}

static int score_over_partner(const ddv_sight *sight, const ddv_sides *sides, const ddv_play *play,
                              outlook after) {
    if (ddv_is_bomb(play))
        return NEVER;
    if (after.size == 1 && ddv_must_block(sides, 0, sight->owner, 1) &&
        sight->to_beat.key < DDZ_TWO)
        return 3 * (play->key - sight->to_beat.key);
    bool is_cheap = play->kind <= PZ_DOUDIZHU_TRIO_PAIR && play->key < DDZ_TWO &&
                    sight->to_beat.key < DDZ_KING && !ddv_wild_cards(&sight->deck, play->cards);
    if (!is_cheap)
        return NEVER + after.gain;
    return after.gain - (sides->needs[sight->owner] <= 2 || after.size > 2 ? 2 * TEMPO : 7);
}

static int score_over_opponent(const ddv_sight *sight, const ddv_sides *sides, const ddv_play *play,
                               outlook after) {
    int needs = sides->needs[sight->owner];
    int tempo = needs <= 2 ? URGENT : needs <= DDV_NEARLY_OUT ? PRESSING : ANSWER;
    if (after.plays_left <= 1 + (ddv_is_bomb(play) ? after.bombs_left : 0))
        tempo += 2 * TEMPO;
    bool is_overkill = after.can_follow && sight->to_beat.key < DDZ_ACE && needs > DDV_NEARLY_OUT;
    if (ddv_is_bomb(play) && is_overkill && after.plays_left > 1)
        return after.gain - TEMPO;
    if (ddv_is_bomb(play))
        return after.gain + tempo - TEMPO / 2 - play->key / 4;
    if (after.size == 1 && (needs == 1 || ddv_must_block(sides, 0, sight->owner, 1)))
        return URGENT + after.gain / 4 + 2 * play->key;
    return after.gain + tempo + (after.size > 2 ? after.size : 0) - play->key / 4;
}

void pz_ddv_thumb_scores(const ddv_sight *sight, const ddv_play *moves, int count, int *scores) {
    const ddv_deck *deck = &sight->deck;
    ddv_sides sides = ddv_sides_of(sight);
    int let_off = ddv_let_off_of(&sides, 0);
    int cost = ddv_plan_hand(deck, sight->hand, let_off).cost;
    for (int i = 0; i < count; i++) {
        const ddv_play *play = &moves[i];
        int size = ddv_size(play->cards);
        if (size == 0 || size >= sides.needs[0]) {
            scores[i] = size ? DDV_GOES_OUT + pz_ddv_doublings(deck, play) : 0;
            continue;
        }
        ddv_plan rest = ddv_plan_hand(deck, sight->hand - play->cards, let_off);
        outlook after = {cost - rest.cost, pz_ddv_plain_plays(deck, &rest),
                         ddv_bombs_in(deck, &rest), size, !ddv_is_bomb(&moves[0])};
        if (!sight->to_beat.cards)
            scores[i] = score_lead(&sides, play, after);
        else if (ddv_are_opponents(&sides, 0, sight->owner))
            scores[i] = score_over_opponent(sight, &sides, play, after);
        else
            scores[i] = score_over_partner(sight, &sides, play, after);
    }
}
