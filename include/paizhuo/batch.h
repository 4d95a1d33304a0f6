/* Many hands at once, with numbers for moves and views: for learning and simulation. It plays
 * Niu Niu, and Dou Dizhu at three seats without wild cards, just as <paizhuo/game.h> does.
 *
 *     pz_batch *batch = pz_batch_new("doudizhu", "bidding=random", 0, GAMES, seed, &error);
 *     for (;;) {
 *         pz_batch_observe(batch, observations);
 *         const int32_t *legal = pz_batch_legal(batch), *offsets = pz_batch_offsets(batch);
 *         for (int game = 0; game < GAMES; game++)
 *             actions[game] = legal[offsets[game]];
 *         pz_batch_step(batch, actions, NULL, rewards, done, &error);
 *     }
 *
 * Every game always has one mover, the lowest seat that may move. Arrays have an entry, or a row,
 * for each game. Action IDs and the layouts below never change between releases. */
#ifndef PAIZHUO_BATCH_H
#define PAIZHUO_BATCH_H

#include <paizhuo/game.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { PZ_BATCH_GAMES_MAX = 1 << 20 };

/* Dou Dizhu's actions are 0 to 8 for pass, bid 1, bid 2, bid 3, call, rob, double, redouble and
 * open, and then the 27,471 plays: by pz_doudizhu_kind, then length, then key, and then by their
 * kickers, written from low to high, in dictionary order.
 *
 * Below, "cards" are 16 numbers: how many of each of 3456789TJQKA2BR, and how many in all. "By
 * seat" is 3 numbers: for the mover, the seat after it and the seat before it. */
enum {
    PZ_DOUDIZHU_ACTIONS = 27480,
    PZ_DOUDIZHU_FIRST_PLAY = 9,

    /* Where each part of an observation begins. */
    PZ_DOUDIZHU_AT_HAND = 0,         /* cards */
    PZ_DOUDIZHU_AT_UNSEEN = 16,      /* cards: neither in that hand nor played */
    PZ_DOUDIZHU_AT_PLAYED = 32,      /* cards, by seat: all that it has played */
    PZ_DOUDIZHU_AT_TO_BEAT = 80,     /* cards: none on a lead */
    PZ_DOUDIZHU_AT_KITTY = 96,       /* cards, once shown */
    PZ_DOUDIZHU_AT_OPEN_HAND = 112,  /* cards: what the landlord holds, if it has opened */
    PZ_DOUDIZHU_AT_RECENT = 128,     /* cards of the last six turns, latest first; none in a pass */
    PZ_DOUDIZHU_AT_PHASE = 224,      /* 1 for one of bidding, doubling and playing */
    PZ_DOUDIZHU_AT_LANDLORD = 227,   /* by seat: 1 for the landlord */
    PZ_DOUDIZHU_AT_HELD = 230,       /* by seat: how many cards it holds */
    PZ_DOUDIZHU_AT_OWNER = 233,      /* by seat: 1 if it made the play to beat */
    PZ_DOUDIZHU_AT_BIDS = 236,       /* by seat: its first bid; 1 to call or rob, -1 to pass */
    PZ_DOUDIZHU_AT_TOP_BIDDER = 239, /* by seat: 1 for the latest to bid, call or rob */
    PZ_DOUDIZHU_AT_DOUBLED = 242,    /* by seat: 1 if it doubled, -1 if not, 0 while unknown */
    PZ_DOUDIZHU_AT_FACTORS = 245,    /* the bid or 1, the robs, the bombs, and 1 for an open hand */
    PZ_DOUDIZHU_AT_SHAPE = 249,      /* the kind, key and length of the play to beat */
    PZ_DOUDIZHU_AT_PASSED_OUT = 252, /* deals in a row before this one; zeros follow */
    PZ_DOUDIZHU_OBSERVATION = 256,

    /* An action's features are its cards (16), 1 for one of the actions 0 to 8 (9), 1 for one of
     * the kinds from single to rocket (14), and its key. */
    PZ_DOUDIZHU_FEATURES = 40
};

/* Niu Niu's actions are 0 for pass, 1 to 4 for the bids, 5 for show, and 5 + n for bet n.
 *
 * Below, "cards" are 52 numbers, with 1 at each pz_card. "By seat" is 10 numbers, in playing order
 * from the mover on, with zeros after the last seat. A class is its pz_niuniu_class + 1. */
enum {
    PZ_NIUNIU_ACTIONS = 1006,

    PZ_NIUNIU_AT_HAND = 0,     /* cards: those of its own that the mover may see */
    PZ_NIUNIU_AT_SHOWN = 52,   /* cards: those that others have shown */
    PZ_NIUNIU_AT_PHASE = 104,  /* 1 for one of bidding, betting and showing */
    PZ_NIUNIU_AT_BID = 107,    /* what the banker's bid multiplies the stakes by */
    PZ_NIUNIU_AT_ODDS = 108,   /* where a view has odds: percent to win, and tenths of a point */
    PZ_NIUNIU_AT_SEATED = 110, /* by seat: 1 */
    PZ_NIUNIU_AT_BANKER = 120, /* by seat: 1 for the banker */
    PZ_NIUNIU_AT_BIDS = 130,   /* by seat: its bid, or -1 for a pass */
    PZ_NIUNIU_AT_BETS = 140, /* by seat: which of the table's bets it made, from 1 for the least */
    PZ_NIUNIU_AT_CLASSES = 150, /* by seat: its class, once the mover may see all five cards */
    PZ_NIUNIU_OBSERVATION = 160,

    /* An action's features are 1 for pass, 1 for show, the bid, the bet / 100 and the bet % 100. */
    PZ_NIUNIU_FEATURES = 5
};

typedef struct pz_batch pz_batch;

typedef struct pz_batch_sizes {
    int32_t games, seats;
    int32_t actions;     /* IDs run from 0 to this - 1 */
    int32_t observation; /* numbers in one */
    int32_t features;    /* numbers for one action */
} pz_batch_sizes;

/* `name`, `options` and `seats` are those of pz_game_new. The games are dealt as by pz_batch_reset.
 */
PZ_API pz_batch *pz_batch_new(const char *name, const char *options, int seats, size_t games,
                              uint64_t seed, pz_error *error);
/* Takes NULL too. */
PZ_API void pz_batch_free(pz_batch *batch);
PZ_API pz_batch_sizes pz_batch_sizes_of(const pz_batch *batch);

/* Starts every game afresh. Game i's deals depend on the seed and on i alone. */
PZ_API void pz_batch_reset(pz_batch *batch, uint64_t seed);
/* The same with a seed for each game, which gets the hand that a new pz_game deals from it. Equal
 * seeds give equal deals, now and after each hand. */
PZ_API void pz_batch_deal(pz_batch *batch, const uint64_t *seeds);
/* What pz_game_deal needs to deal the hand that each game is in. */
PZ_API void pz_batch_seeds(const pz_batch *batch, uint64_t *seeds);

/* These three arrays belong to the batch, and hold until its next step or deal. Game i's legal
 * actions are legal[offsets[i]] to legal[offsets[i + 1] - 1], in the order of pz_game_legal. */
PZ_API const int32_t *pz_batch_movers(const pz_batch *batch);
PZ_API const int32_t *pz_batch_legal(const pz_batch *batch);
PZ_API const int32_t *pz_batch_offsets(const pz_batch *batch);

/* Writes games x observation numbers: what each mover may know, and nothing else. */
PZ_API void pz_batch_observe(const pz_batch *batch, int8_t *observations);

/* Makes a move in each game; if `only` is not NULL, just in those where it is not 0. Where that
 * ends a hand, `done` gets 1, the game's row of `rewards` (games x seats) gets the scores, and the
 * next hand is dealt; elsewhere both get zeros. A deal that is passed out ends with scores of 0.
 * Fails with PZ_ILLEGAL_MOVE, naming the first such game and changing nothing at all. */
PZ_API bool pz_batch_step(pz_batch *batch, const int32_t *actions, const uint8_t *only,
                          int64_t *rewards, uint8_t *done, pz_error *error);

/* Writes the action of a bot at `level`, as in pz_game_advise, for each game. If `only` is not
 * NULL, the actions where it is 0 are left alone. Its luck comes from `seed`, the hand's seed and
 * the number of moves made, so one seed serves a whole run and a game's place does not matter. */
PZ_API bool pz_batch_advise(const pz_batch *batch, const char *level, uint64_t seed,
                            const uint8_t *only, int32_t *actions, pz_error *error);

/* An action as a move, such as "play 33344". Fails if there is no such ID. */
PZ_API bool pz_batch_action_text(const pz_batch *batch, int32_t action, char move[PZ_GAME_MOVE_MAX],
                                 pz_error *error);
/* The other way, with cards in any notation; -1 if no hand could have that move. */
PZ_API int32_t pz_batch_action_id(const pz_batch *batch, const char *move, pz_error *error);
/* Writes actions x features numbers. */
PZ_API void pz_batch_action_features(const pz_batch *batch, int8_t *features);

#ifdef __cplusplus
}
#endif

#endif
