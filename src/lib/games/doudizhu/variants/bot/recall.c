#include "lib/games/doudizhu/variants/bot/recall.h"

#include "lib/games/doudizhu/variants/bot/imagine.h"
#include "lib/games/doudizhu/variants/text.h"

#include <strings.h>

enum { TURN_TEXT_MAX = 256 };

static const char *past_spaces(const char *text) {
    return text + strspn(text, " ");
}

/* A turn is one word, or three where wild cards count `as` others. */
static const char *end_of_turn(const ddv_deck *deck, const char *turn) {
    const char *end = turn + strcspn(turn, " ");
    const char *next = past_spaces(end);
    if (!deck->wild || strncmp(next, "as ", strlen("as ")) != 0)
        return end;
    next = past_spaces(next + strlen("as"));
    return next + strcspn(next, " ");
}

static int count_turns(const ddv_deck *deck, const char *text) {
    int turns = 0;
    for (text = past_spaces(text); *text; text = past_spaces(end_of_turn(deck, text)))
        turns++;
    return turns;
}

static const char *role_name(const ddv_sight *sight, int seat) {
    return seat == sight->landlord ? "the landlord" : "a farmer";
}

static bool recall_play(ddv_sight *sight, int seat, const char *text, pz_error *error) {
    ddv_written written;
    ddv_play play;
    char cards[DDV_TEXT_MAX];
    if (!pz_ddv_parse_play(&sight->deck, text, &written, error) ||
        !pz_ddv_check_play(&sight->deck, &written, &sight->to_beat, &play, error))
        return false;
    pz_ddv_format(play.cards, play.cards, cards);
    int left = sight->counts[seat] - ddv_size(play.cards);
    if (!ddv_contains(sight->unseen, play.cards))
        return pz_fail(error, PZ_BAD_ARGUMENT, "the deck has no %s left", cards);
    if (left < 0)
        return pz_fail(error, PZ_BAD_ARGUMENT, "%s has too few cards left for %s",
                       role_name(sight, seat), cards);
    if (left <= (seat == sight->landlord ? 0 : sight->let_off))
        return pz_fail(error, PZ_BAD_ARGUMENT, "%s goes out, so the hand is over",
                       role_name(sight, seat));
    sight->log[sight->plays++] =
        (ddv_laid){play.cards, sight->turns, (uint8_t)seat, play.kind, play.key, play.length, 0};
    sight->counts[seat] = (uint8_t)left;
    sight->played[seat] += play.cards;
    sight->unseen -= play.cards;
    sight->to_beat = play;
    sight->owner = (int8_t)seat;
    return true;
}

static bool recall_turn(ddv_sight *sight, const char *text, size_t length, pz_error *error) {
    char turn[TURN_TEXT_MAX] = "";
    if (length >= sizeof turn)
        return pz_fail(error, PZ_BAD_ARGUMENT, "too long for a play");
    memcpy(turn, text, length);
    int seat = (sight->landlord + sight->turns) % sight->seats;
    bool passes = strcasecmp(turn, "pass") == 0;
    if (passes && !sight->to_beat.cards)
        return pz_fail(error, PZ_BAD_ARGUMENT, "%s leads, and may not pass",
                       role_name(sight, seat));
    if (!passes && !recall_play(sight, seat, turn, error))
        return false;
    sight->turns++;
    if (sight->owner == (seat + 1) % sight->seats) {
        sight->owner = DDZ_NOBODY;
        sight->to_beat = (ddv_play){0};
    }
    return true;
}

static bool recall_hand(ddv_sight *sight, ddz_ranks hand, pz_error *error) {
    char text[DDV_TEXT_MAX];
    if (ddv_size(hand) != sight->counts[0])
        return pz_fail(error, PZ_BAD_ARGUMENT, "%s is to play and must hold %d cards, not %d",
                       role_name(sight, 0), sight->counts[0], ddv_size(hand));
    if (!ddv_contains(sight->unseen, hand))
        return pz_fail(error, PZ_BAD_ARGUMENT, "the hand has more of a rank than the plays leave");
    sight->hand = hand;
    sight->unseen -= hand;
    ddz_ranks kept = pz_ddv_kitty_left(sight);
    if (!ddv_contains(sight->landlord == 0 ? hand : sight->unseen, kept) ||
        ddv_size(kept) > sight->counts[sight->landlord])
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "the landlord took %s, but has not played and cannot hold all of them",
                       pz_ddv_format(sight->kitty, sight->kitty, text));
    return true;
}

bool pz_ddv_recall(const ddv_situation *situation, ddv_sight *sight, pz_error *error) {
    int seats = situation->seats;
    ddv_form form = {.seats = (uint8_t)seats};
    ddv_deck deck = ddv_deck_for(seats, situation->wild);
    ddv_written hand;
    ddv_written kitty;
    if (!pz_ddv_parse_cards(&deck, situation->hand, &hand, error) ||
        !pz_ddv_parse_cards(&deck, situation->kitty, &kitty, error))
        return false;
    int kitty_size = ddv_aside_at(form) - ddv_kitty_at(form);
    if (ddv_size(kitty.cards) != kitty_size)
        return pz_fail(error, PZ_BAD_ARGUMENT, "the landlord's cards must be %d, not %d",
                       kitty_size, ddv_size(kitty.cards));

    int landlord = (seats - count_turns(&deck, situation->turns) % seats) % seats;
    *sight = (ddv_sight){.deck = deck,
                         .unseen = deck.cards,
                         .kitty = kitty.cards,
                         .seats = form.seats,
                         .wild_ranks = (uint8_t)ddz_size(deck.wild),
                         .let_off = (uint8_t)situation->let_off,
                         .landlord = (int8_t)landlord,
                         .owner = DDZ_NOBODY,
                         .phase = DDZ_PLAYING};
    for (int seat = 0; seat < seats; seat++)
        sight->counts[seat] = (uint8_t)(ddv_dealt(form) + (seat == landlord ? kitty_size : 0));
    for (const char *turn = past_spaces(situation->turns); *turn;) {
        const char *end = end_of_turn(&deck, turn);
        pz_error cause;
        if (!recall_turn(sight, turn, (size_t)(end - turn), &cause))
            return pz_fail(error, PZ_BAD_ARGUMENT, "turn %d: %s", sight->turns + 1, cause.message);
        turn = past_spaces(end);
    }
    return recall_hand(sight, hand.cards, error);
}
