/* Every level plays at random. */
#include "lib/games/doudizhu/variants/bot/bot.h"

#include "lib/base/rng.h"
#include "lib/base/text.h"
#include "lib/games/doudizhu/rules/moves.h"
#include "lib/games/doudizhu/variants/text.h"

void pz_ddv_each_hint(const void *sight, pz_move_visitor *visit, void *context) {
    const ddv_sight *seen = sight;
    ddv_play plays[DDV_PLAYS_MAX];
    int count = seen->phase == DDZ_PLAYING
                    ? pz_ddv_list_plays(&seen->deck, seen->hand, &seen->to_beat, plays)
                    : 0;
    for (int i = 0; i < count; i++) {
        char move[PZ_MOVE_MAX];
        pz_ddv_write_play(move, &plays[i]);
        visit(context, move);
    }
    for (unsigned words = seen->words; words; words &= words - 1)
        visit(context, pz_ddz_word_text((ddz_word)__builtin_ctz(words)));
}

typedef struct lottery {
    pz_rng rng;
    uint32_t seen;
    char winner[PZ_MOVE_MAX];
} lottery;

static void enter(void *context, const char *move) {
    lottery *draw = context;
    if (pz_rng_below(&draw->rng, ++draw->seen) == 0)
        pz_text_copy(draw->winner, PZ_MOVE_MAX, move);
}

void pz_ddv_choose(const void *sight, pz_level level, uint64_t seed, char move[PZ_MOVE_MAX]) {
    (void)level;
    lottery draw = {.rng = {seed}};
    pz_ddv_each_hint(sight, enter, &draw);
    pz_text_copy(move, PZ_MOVE_MAX, draw.winner);
}
