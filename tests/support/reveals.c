#include "support/reveals.h"

#include "lib/games/doudizhu/rules/deal.h"
#include "lib/games/niuniu/options.h"

#include <paizhuo/cards.h>
#include <stdlib.h>

static card_set dealt(const hand_story *story, int first, int count) {
    card_set cards = 0;
    for (int at = first; at < first + count; at++)
        cards |= card_set_of(story->deal->deck[at]);
    return cards;
}

static bool says(const hand_story *story, size_t at, const char *word) {
    return strcmp(story->moves[at].text, word) == 0;
}

static card_set cards_played(const pz_move *move) {
    pz_card list[PZ_CARD_COUNT];
    size_t count = 0;
    if (strncmp(move->text, "play ", 5) == 0 &&
        !pz_cards_parse(move->text + 5, list, PZ_CARD_COUNT, &count, NULL))
        abort();
    card_set cards = 0;
    while (count > 0)
        cards |= card_set_of(list[--count]);
    return cards;
}

/* How many moves the bidding takes, which is more than `count` while it goes on. `landlord` is
 * whoever would be if it ended here, or -1. */
static size_t bidding_length(const hand_story *story, size_t count, int *landlord) {
    const ddz_rules *rules = story->rules;
    size_t length = rules->bidding == DDZ_BIDDING_RANDOM ? 0 : 3;
    *landlord =
        length == 0 || story->setup.numbers[DDZ_SETUP_PASSED_OUT] >= 2 ? story->deal->lot[3] : -1;
    for (size_t at = 0; at < length && at < count; at++) {
        if (!says(story, at, "pass"))
            *landlord = story->moves[at].seat;
        if (says(story, at, "rob"))
            length = 4;
        if (says(story, at, "bid 3"))
            length = at + 1;
    }
    return length;
}

reveals doudizhu_reveals(const hand_story *story, size_t count) {
    const ddz_rules *rules = story->rules;
    int landlord;
    size_t bids = bidding_length(story, count, &landlord);
    bool competitive = rules->doubling == DDZ_DOUBLING_COMPETITIVE;
    size_t choices = competitive ? 2 : rules->doubling == DDZ_DOUBLING_TOGETHER ? 3 : 0;
    reveals now = {.secret_from = count >= bids && count < bids + choices ? bids : count};

    size_t before_kitty = competitive ? bids + choices : bids;
    if (competitive && count >= before_kitty &&
        (says(story, bids, "double") || says(story, bids + 1, "double")))
        before_kitty++; /* the landlord answers */
    if (landlord >= 0 && count >= before_kitty)
        now.kitty = dealt(story, 51, 3);

    bool open = false;
    for (size_t at = 0; at < count; at++) {
        open |= says(story, at, "open");
        now.played |= cards_played(&story->moves[at]);
    }
    bool over = landlord < 0 && count >= bids;
    for (int seat = 0; seat < 3; seat++) {
        card_set received = dealt(story, 17 * seat, 17) | (seat == landlord ? now.kitty : 0);
        now.own[seat] = received & ~now.played;
        over |= !now.own[seat];
    }
    for (int seat = 0; seat < 3; seat++)
        if (over || (open && seat == landlord))
            now.shown[seat] = now.own[seat];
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
