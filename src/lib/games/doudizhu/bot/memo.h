/* Working memory for a search of the game tree: bounded, and small enough for any thread's stack.
 */
#ifndef LIB_GAMES_DOUDIZHU_BOT_MEMO_H
#define LIB_GAMES_DOUDIZHU_BOT_MEMO_H

#include "lib/games/doudizhu/bot/board.h"

enum { DDZ_MEMO_SLOTS = 4096, DDZ_MEMO_MOVES = 3 * DDZ_PLAYS_MAX };

typedef struct ddz_memo {
    int steps_left;                 /* below 0, the search has given up and its answers are void */
    uint64_t slots[DDZ_MEMO_SLOTS]; /* a position's hash, with the answer in its lowest bit */
    ddz_play moves[DDZ_MEMO_MOVES]; /* the move lists of the line being searched, end to end */
} ddz_memo;

static inline void ddz_memo_init(ddz_memo *memo, int steps) {
    memo->steps_left = steps;
    memset(memo->slots, 0, sizeof memo->slots);
}

/* Counts a step that will list its moves at `moves`. False if the search must give up. */
static inline bool ddz_memo_step(ddz_memo *memo, const ddz_play *moves) {
    if (moves > memo->moves + DDZ_MEMO_MOVES - DDZ_PLAYS_MAX)
        memo->steps_left = -1;
    return memo->steps_left >= 0 && --memo->steps_left >= 0;
}

static inline uint64_t ddz_mix(uint64_t hash, uint64_t word) {
    return pz_rng_next(&(pz_rng){hash ^ word});
}

/* Of a position with the same deal behind it as all others in the memo. */
static inline uint64_t ddz_board_hash(const ddz_board *board) {
    const ddz_play *play = &board->to_beat;
    int trick =
        board->turn | board->owner << 2 | play->kind << 4 | play->key << 8 | play->length << 12;
    uint64_t hash = ddz_mix(0, (uint64_t)trick);
    for (int role = 0; role < DDZ_SEATS; role++)
        hash = ddz_mix(hash, board->played[role]);
    return hash;
}

static inline bool ddz_memo_find(const ddz_memo *memo, uint64_t hash, bool *answer) {
    uint64_t slot = memo->slots[(hash >> 32) % DDZ_MEMO_SLOTS];
    *answer = slot & 1;
    return (slot | 1) == (hash | 1);
}

static inline bool ddz_memo_keep(ddz_memo *memo, uint64_t hash, bool answer) {
    if (memo->steps_left >= 0)
        memo->slots[(hash >> 32) % DDZ_MEMO_SLOTS] = (hash & ~UINT64_C(1)) | answer;
    return answer;
}

#endif
