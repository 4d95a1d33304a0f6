#include "lib/games/doudizhu/variants/text.h"

#include "lib/games/doudizhu/rules/moves.h"

static const char as_word[] = " as ";
enum { AS_LENGTH = sizeof as_word - 1, PLAY_LENGTH = sizeof "play " - 1 };
enum { SIDE_MAX = 512 }; /* bytes of the cards before `as`, in the longest of notations */

_Static_assert(PLAY_LENGTH + DDV_HAND_MAX * sizeof "3S" <= PZ_MOVE_MAX, "a play of 33 cards fits");
_Static_assert(PLAY_LENGTH + PZ_DOUDIZHU_HAND_MAX * (sizeof "3S" + 1) + AS_LENGTH <= PZ_MOVE_MAX,
               "a play of 20 cards fits with what they count as");

static void append_as(char *end, ddz_ranks cards, ddz_ranks as) {
    if (as != cards)
        end = pz_ddz_write_ranks(stpcpy(end, as_word), as);
    *end = '\0';
}

char *pz_ddv_format(ddz_ranks cards, ddz_ranks as, char text[DDV_TEXT_MAX]) {
    append_as(pz_ddz_write_ranks(text, cards), cards, as);
    return text;
}

void pz_ddv_write_play(char move[PZ_MOVE_MAX], const ddv_play *play) {
    pz_ddz_write_play(move, play->cards);
    append_as(move + strlen(move), play->cards, play->as);
}

void pz_ddv_sort_cards(pz_card *cards, size_t count) {
    for (size_t sorted = 1; sorted < count; sorted++) {
        pz_card card = cards[sorted];
        size_t at = sorted;
        for (; at > 0 && ddz_card_bit(cards[at - 1]) > ddz_card_bit(card); at--)
            cards[at] = cards[at - 1];
        cards[at] = card;
    }
}

void pz_ddv_write_exact(char move[PZ_MOVE_MAX], pz_card *cards, size_t count, ddz_ranks as) {
    ddz_ranks ranks = 0;
    for (size_t i = 0; i < count; i++)
        ranks += ddz_one(pz_card_order(cards[i]));
    pz_ddv_sort_cards(cards, count);
    char *end = stpcpy(move, "play ");
    append_as(end + pz_cards_format(cards, count, end, PZ_MOVE_MAX - PLAY_LENGTH), ranks, as);
}

bool pz_ddv_parse_cards(const ddv_deck *deck, const char *text, ddv_written *written,
                        pz_error *error) {
    if (!pz_card_list_parse_decks(text, ddv_copies(deck), &written->list, error))
        return false;
    written->cards = written->as = pz_ddz_ranks_of_list(&written->list);
    return ddv_contains(deck->cards, written->cards) ||
           pz_fail(error, PZ_BAD_ARGUMENT, "the deck for two seats has no threes and no fours");
}

/* The last " as " that has something before it, or NULL. */
static const char *find_as(const char *text) {
    const char *last = NULL;
    for (text += strspn(text, " "); (text = strstr(text, as_word)); text++)
        last = text;
    return last;
}

static bool is_ranks_alone(const pz_card_list *list) {
    uint64_t suited = list->exact & ((UINT64_C(1) << PZ_SMALL_JOKER) - 1);
    return !suited && list->count > 0;
}

bool pz_ddv_parse_play(const ddv_deck *deck, const char *text, ddv_written *written,
                       pz_error *error) {
    enum { DECKS_OF_LONGEST_BOMB = 3 };
    const char *as = find_as(text);
    pz_card_list counted;
    if (as && !pz_card_list_parse_decks(as + AS_LENGTH, DECKS_OF_LONGEST_BOMB, &counted, error))
        return false;
    if (!as || !is_ranks_alone(&counted))
        return pz_ddv_parse_cards(deck, text, written, error);
    char cards[SIDE_MAX] = "";
    if (as - text >= SIDE_MAX)
        return pz_fail(error, PZ_BAD_ARGUMENT, "too long for a play");
    memcpy(cards, text, (size_t)(as - text));
    if (!pz_ddv_parse_cards(deck, cards, written, error))
        return false;
    written->as = pz_ddz_ranks_of_list(&counted);
    return true;
}

static const char *why_not_as(const ddv_deck *deck, const ddv_written *written) {
    if (!ddv_wild_cards(deck, written->cards))
        return "none of them is wild";
    if (!ddv_plain_cards(deck, written->cards))
        return "wild cards alone count as themselves";
    if (ddv_size(written->as) != ddv_size(written->cards))
        return "the number of cards differs";
    if (!ddv_contains(written->as, ddv_plain_cards(deck, written->cards)))
        return "only a wild card counts as another rank";
    return "no wild card counts as a joker";
}

/* Where the cards were left to count as themselves, an example shows what was missing. */
static void add_example(const ddv_deck *deck, const ddv_written *written, const ddv_play *to_beat,
                        pz_error *error) {
    ddv_play readings[DDV_READINGS_MAX];
    int count = written->as == written->cards ? pz_ddv_readings(deck, written->cards, readings) : 0;
    for (int i = 0; i < count && error; i++) {
        if (!pz_ddv_beats(&readings[i], to_beat))
            continue;
        char text[DDV_TEXT_MAX];
        pz_error cause = *error;
        pz_set_error(error, cause.status, "%s; say what the cards count as, such as \"%s\"",
                     cause.message, pz_ddv_format(readings[i].cards, readings[i].as, text));
        return;
    }
}

bool pz_ddv_check_play(const ddv_deck *deck, const ddv_written *written, const ddv_play *to_beat,
                       ddv_play *play, pz_error *error) {
    char ours[DDV_TEXT_MAX];
    char theirs[DDV_TEXT_MAX];
    if (!written->cards)
        return pz_fail(error, PZ_ILLEGAL_MOVE, "a play needs cards");
    if (!pz_ddv_may_count_as(deck, written->cards, written->as))
        return pz_fail(error, PZ_ILLEGAL_MOVE, "%s cannot count as %s: %s",
                       pz_ddv_format(written->cards, written->cards, ours),
                       pz_ddv_format(written->as, written->as, theirs), why_not_as(deck, written));
    pz_ddv_format(written->cards, written->as, ours);
    if (!pz_ddv_classify(deck, written->cards, written->as, play))
        pz_set_error(error, PZ_ILLEGAL_MOVE, "%s is not a play", ours);
    else if (!pz_ddv_beats(play, to_beat))
        pz_set_error(error, PZ_ILLEGAL_MOVE, "%s does not beat %s", ours,
                     pz_ddv_format(to_beat->cards, to_beat->as, theirs));
    else
        return true;
    add_example(deck, written, to_beat, error);
    return false;
}
