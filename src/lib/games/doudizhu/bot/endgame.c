#include "lib/games/doudizhu/bot/endgame.h"

static bool landlord_prevails(ddz_memo *memo, const ddz_world *world, ddz_play *moves) {
    if (ddz_is_over(&world->board))
        return world->board.owner == DDZ_LANDLORD;
    bool wanted = world->board.turn == DDZ_LANDLORD;
    bool answer = false;
    uint64_t hash = ddz_board_hash(&world->board);
    if (ddz_memo_find(memo, hash, &answer))
        return answer;
    if (!ddz_memo_step(memo, moves))
        return wanted;
    int count = ddz_world_moves(world, moves);
    for (int i = 0; i < count; i++)
        if (moves[i].cards == world->hands[world->board.turn])
            return wanted;
    bool leads = !world->board.to_beat.cards;
    for (int i = 0; i < count && memo->steps_left >= 0; i++) {
        ddz_world next = *world;
        ddz_world_move(&next, &moves[leads ? count - 1 - i : i]); /* long leads, low answers */
        if (landlord_prevails(memo, &next, moves + count) == wanted)
            return ddz_memo_keep(memo, hash, wanted);
    }
    return ddz_memo_keep(memo, hash, !wanted);
}

bool pz_ddz_solve(ddz_memo *memo, const ddz_world *world, bool *landlord_wins) {
    *landlord_wins = landlord_prevails(memo, world, memo->moves);
    return memo->steps_left >= 0;
}
