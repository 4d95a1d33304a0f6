#include "support/reveals.h"

#include "lib/games/doudizhu/rules/deal.h"
#include "lib/games/niuniu/options.h"

#include <paizhuo/cards.h>
#include <stdlib.h>

static card_set with_dealt(card_set cards, const hand_story *story, int first, int count) {
    for (int at = first; at < first + count; at++)
        cards = card_set_add(cards, story->deal->deck[at]);
    return cards;
}

static card_set dealt(const hand_story *story, int first, int count) {
    return with_dealt(0, story, first, count);
}

static bool says(const hand_story *story, size_t at, const char *word) {
    return strcmp(story->moves[at].text, word) == 0;
}

/* Moves the cards that a move plays, whatever they count as, from `held` to `played`. */
static void lay_down(const pz_move *move, card_set *held, card_set *played) {
    char text[PZ_MOVE_MAX];
    char *rest = NULL;
    memcpy(text, move->text, sizeof text);
    if (strcmp(strtok_r(text, " ", &rest), "play") != 0)
        return;
    for (char *name; (name = strtok_r(NULL, " ", &rest)) && strcmp(name, "as") != 0;) {
        pz_card card;
        if (!pz_cards_parse(name, &card, 1, &(size_t){0}, NULL) || !(*held & card_set_of(card)))
            abort();
        *held ^= card_set_of(*held & card_set_of(64 + card) ? 64 + card : card);
        *played = card_set_add(*played, card);
    }
}

static int size_of(card_set cards) {
    return __builtin_popcountll((uint64_t)cards) + __builtin_popcountll((uint64_t)(cards >> 64));
}

typedef struct auction {
    size_t length; /* in moves, which is more than have been made while it goes on */
    int landlord;  /* whoever would be if it ended here, or -1 */
    int robs;
} auction;

static auction follow_bidding(const hand_story *story, size_t count) {
    const ddz_rules *rules = story->rules;
    size_t seats = story->deal->seats;
    auction bids = {.length = rules->bidding == DDZ_BIDDING_RANDOM ? 0 : seats, .landlord = -1};
    if (bids.length == 0 || story->setup.numbers[DDZ_SETUP_PASSED_OUT] >= 2)
        bids.landlord = story->deal->lot[seats];
    for (size_t at = 0; at < bids.length && at < count; at++) {
        if (!says(story, at, "pass"))
            bids.landlord = story->moves[at].seat;
        if (says(story, at, "rob")) {
            bids.robs++;
            /* Two rob in turn, up to four times; among more, the caller has one last word. */
            bids.length = seats > 2 ? seats + 1 : at + 1 + (bids.robs < 4);
        }
        if (says(story, at, "bid 3"))
            bids.length = at + 1;
    }
    return bids;
}

reveals doudizhu_reveals(const hand_story *story, size_t count) {
    const ddz_rules *rules = story->rules;
    int seats = story->deal->seats;
    int each = seats == 4 ? 25 : 17;
    int kitty = seats == 4 ? 8 : 3;
    auction bids = follow_bidding(story, count);
    int landlord = count >= bids.length ? bids.landlord : -1;

    bool competitive = rules->doubling == DDZ_DOUBLING_COMPETITIVE;
    size_t choices = rules->doubling == DDZ_DOUBLING_OFF ? 0 : (size_t)(seats - competitive);
    size_t chosen = bids.length + choices;
    reveals now = {.secret_from = count >= bids.length && count < chosen ? bids.length : count};

    bool landlord_answers = false;
    for (size_t at = bids.length; competitive && at < chosen && at < count; at++)
        landlord_answers |= says(story, at, "double");
    if (landlord >= 0 && (!competitive || count >= chosen + landlord_answers))
        now.kitty = dealt(story, seats * each, kitty);

    for (int i = 0; i < rules->wild - (landlord < 0); i++)
        now.wild[i] = "3456789TJQKA2"[story->deal->drawn[i]];

    for (int seat = 0; seat < seats; seat++)
        now.own[seat] = with_dealt(seat == landlord ? now.kitty : 0, story, each * seat, each);
    bool open = false;
    for (size_t at = 0; at < count; at++) {
        open |= says(story, at, "open");
        lay_down(&story->moves[at], &now.own[story->moves[at].seat], &now.played);
    }
    bool over = landlord < 0 && count >= bids.length;
    for (int seat = 0; seat < seats; seat++)
        over |= size_of(now.own[seat]) <= (seats == 2 && seat != landlord ? bids.robs : 0);
    for (int seat = 0; seat < seats; seat++)
        if (over || (open && seat == landlord))
            now.shown[seat] = now.own[seat];
    if (over && seats == 2)
        now.aside = dealt(story, seats * each + kitty, 9);
    return now;
}

reveals niuniu_reveals(const hand_story *story, size_t count) {
    const nn_rules *rules = story->rules;
    size_t stakes = 0; /* the bids and bets, which come before any show */
    while (stakes < story->move_count && !says(story, stakes, "show"))
        stakes++;
    int visible = count >= stakes ? 5 : rules->banker_mode == NN_OPEN_BID ? 4 : 0;

    reveals now = {.secret_from = count};
    for (int seat = 0, index = 0; seat < story->deal->seats; seat++)
        if (pz_seat_in(story->deal->dealt_in, seat))
            now.own[seat] = dealt(story, 5 * index++, visible);
    for (size_t at = stakes; at < count; at++)
        now.shown[story->moves[at].seat] = now.own[story->moves[at].seat];
    return now;
}
