/* Advice for a situation that comes from outside, and so may be impossible. */
#include "lib/games/doudizhu/bot/bot.h"

static const char *role_name(int role) {
    static const char *const names[] = {"the landlord", "the first farmer", "the second farmer"};
    return names[role];
}

static bool check_turn(const ddz_board *board, ddz_ranks cards, ddz_play *move, size_t number,
                       pz_error *error) {
    char text[PZ_DOUDIZHU_TEXT_MAX];
    char other[PZ_DOUDIZHU_TEXT_MAX];
    const char *who = role_name(board->turn);
    pz_doudizhu_format(cards, text);
    *move = (ddz_play){0};
    if (!cards)
        return board->to_beat.cards ||
               pz_fail(error, PZ_BAD_ARGUMENT, "turn %zu: %s leads, and may not pass", number, who);
    if (!pz_doudizhu_classify(cards, move))
        return pz_fail(error, PZ_BAD_ARGUMENT, "turn %zu: %s is not a play", number,
                       *text ? text : "that");
    if (!pz_doudizhu_beats(move, &board->to_beat))
        return pz_fail(error, PZ_BAD_ARGUMENT, "turn %zu: %s does not beat %s", number, text,
                       pz_doudizhu_format(board->to_beat.cards, other));
    if (!ddz_contains(ddz_unseen(board, 0), cards))
        return pz_fail(error, PZ_BAD_ARGUMENT, "turn %zu: the deck has no %s left", number, text);
    if (ddz_size(cards) > board->held[board->turn])
        return pz_fail(error, PZ_BAD_ARGUMENT, "turn %zu: %s has too few cards left for %s", number,
                       who, text);
    if (ddz_size(cards) == board->held[board->turn])
        return pz_fail(error, PZ_BAD_ARGUMENT, "turn %zu: %s goes out, so the hand is over", number,
                       who);
    return true;
}

static bool check_holdings(const ddz_board *board, ddz_ranks hand, pz_error *error) {
    char text[PZ_DOUDIZHU_TEXT_MAX];
    ddz_ranks excess = ddz_without(hand, ddz_unseen(board, 0));
    if (excess)
        return pz_fail(error, PZ_BAD_ARGUMENT, "the hand has %s more than the plays leave",
                       pz_doudizhu_format(excess, text));
    if (ddz_size(hand) != board->held[board->turn])
        return pz_fail(error, PZ_BAD_ARGUMENT, "%s is to play and must hold %d cards, not %d",
                       role_name(board->turn), board->held[board->turn], ddz_size(hand));
    ddz_ranks kept = ddz_kitty_left(board);
    ddz_ranks possible = board->turn == DDZ_LANDLORD ? hand : ddz_unseen(board, hand);
    if (!ddz_contains(possible, kept) || ddz_size(kept) > board->held[DDZ_LANDLORD])
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "the landlord took %s, but has not played and cannot hold all of them",
                       pz_doudizhu_format(board->kitty, text));
    return true;
}

bool pz_doudizhu_advise(const pz_doudizhu_situation *situation, const char *level, uint64_t seed,
                        pz_doudizhu_play *advice, pz_error *error) {
    pz_level strength = PZ_LEVEL_NORMAL;
    if (!pz_level_parse(level, &strength, error))
        return false;
    if (!ddz_fits_deck(situation->hand))
        return pz_fail(error, PZ_BAD_ARGUMENT, "the hand has more cards of a rank than a deck has");
    if (!ddz_fits_deck(situation->kitty) || ddz_size(situation->kitty) != DDZ_KITTY)
        return pz_fail(error, PZ_BAD_ARGUMENT, "the landlord's cards must be three of one deck");

    ddz_sight sight = {.hand = situation->hand, .kitty = situation->kitty, .phase = DDZ_PLAYING};
    ddz_board board = pz_ddz_board_start(situation->kitty);
    /* A history that passes these checks is too short to fill the sight. */
    for (size_t turn = 0; turn < situation->turns; turn++) {
        ddz_play move;
        if (!check_turn(&board, situation->history[turn], &move, turn + 1, error))
            return false;
        pz_ddz_board_move(&board, &move);
        sight.history[sight.turns++] = move.cards;
    }
    if (!check_holdings(&board, situation->hand, error))
        return false;
    *advice = pz_ddz_choose_play(&sight, strength, seed);
    return true;
}
