/* Whole hands of either game, from the deal to the scores, under the rules that the server uses.
 *
 *     pz_game *game = pz_game_new("doudizhu", "bidding=points", 0, &error);
 *     pz_game_deal(game, seed, &error);
 *     for (int seat; (seat = pz_game_mover(game)) >= 0;) {
 *         char move[PZ_GAME_MOVE_MAX];
 *         pz_game_advise(game, seat, "normal", seed++, move, &error);
 *         pz_game_play(game, seat, move, &error);
 *     }
 *     int64_t points = pz_game_score(game, 0);
 *
 * Seats count from 0 in playing order. Moves are text:
 *
 *   doudizhu   pass  bid 1..3  call  rob  double  redouble  open  play 33344  play 3S 3H
 *              play 6667 as 7777 (with wild cards)
 *   niuniu     pass  bid 1..4  bet 2  show */
#ifndef PAIZHUO_GAME_H
#define PAIZHUO_GAME_H

#include <paizhuo/cards.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PZ_GAME_MOVE_MAX = 72,        /* bytes of any legal or advised move, with its terminator */
    PZ_GAME_EXACT_MOVE_MAX = 112, /* the same for a move that names suits, in any form */
    PZ_GAME_LEGAL_MAX =
        648, /* more than a seat has legal moves, but at four seats or with wild cards */
    PZ_GAME_ANY_LEGAL_MAX = 4096, /* the same in any form */
    PZ_GAME_JSON_MAX = 8192       /* bytes of any view or rules, with the terminator */
};

/* A game's rules and seats, and its latest hand. */
typedef struct pz_game pz_game;

/* `name` is "doudizhu" or "niuniu". `seats` is 2 to 4 for Dou Dizhu and 2 to 10 for Niu Niu, or 0
 * for the usual number. `options`, which may be NULL, has key=value pairs with spaces between them;
 * the first value below is the default, and docs/rules.md explains them.
 *
 *   doudizhu   bidding=rob|points|random   doubling=off|together|competitive   base=1
 *              openHand=false|true   cap=none|64   counter=true|false
 *              shuffle=full|light   wild=off|one|two (at three seats only)
 *   niuniu     banker=open_bid|blind_bid|fixed|rotate|niuniu|none   ranking=classic|plain|full
 *              base=1   bets=1,2,5,10   odds=true|false
 *
 * In Niu Niu, multipliers=niu9=2,niuniu=3 overrides what the ranking pays for those classes.
 * With open_bid, odds=false makes a deal many times faster, since it need not count the odds. */
PZ_API pz_game *pz_game_new(const char *name, const char *options, int seats, pz_error *error);
/* A copy that goes its own way, for search or undo. It has the hidden cards too. */
PZ_API pz_game *pz_game_copy(const pz_game *game, pz_error *error);
/* Takes NULL too. */
PZ_API void pz_game_free(pz_game *game);

PZ_API int pz_game_seats(const pz_game *game);
/* The ID of the form that the options and seats come to, such as "doudizhu-4-light". */
PZ_API const char *pz_game_form(const pz_game *game);

/* Deals a hand. It follows on from the last one that was finished, which may decide who banks; an
 * unfinished hand is dropped. The seed decides the deck and any lot, the same in every version. Its
 * 64 bits suit simulation, but not play among people who might work it out: for them, shuffle a
 * deck yourself. */
PZ_API bool pz_game_deal(pz_game *game, uint64_t seed, pz_error *error);
/* The same, with the first `count` cards of the deck given; the seed decides the rest. Seat s takes
 * the s-th block of 17 cards (25 at four seats, 5 in Niu Niu), and the landlord those that come
 * next. Fails, changing nothing, if a card is given more often than this game's deck has it. */
PZ_API bool pz_game_deal_cards(pz_game *game, const pz_card *cards, size_t count, uint64_t seed,
                               pz_error *error);

/* The lowest seat that may move; -1 once the hand is over, and before the first deal. */
PZ_API int pz_game_mover(const pz_game *game);

/* Returns how many moves the seat has now, and writes the first `capacity` of them; `moves` may be
 * NULL if that is 0. In some phases several seats have moves, and may make them in any order. */
PZ_API size_t pz_game_legal(const pz_game *game, int seat, char moves[][PZ_GAME_MOVE_MAX],
                            size_t capacity);

/* The same for the legal moves that are made of exactly `cards`, such as "6667" or "3S 3H": one for
 * each reading, weakest first. Only wild cards give more than one. */
PZ_API size_t pz_game_readings(const pz_game *game, int seat, const char *cards,
                               char moves[][PZ_GAME_EXACT_MOVE_MAX], size_t capacity);

/* Takes any text. Fails with PZ_NOT_YOUR_TURN or PZ_ILLEGAL_MOVE, changing nothing. */
PZ_API bool pz_game_play(pz_game *game, int seat, const char *move, pz_error *error);

/* The move that a bot would make, knowing only what that seat may know. `level` is "random",
 * "easy", "normal" or "hard"; a form without a hard bot gives its best. Later versions may advise
 * better. */
PZ_API bool pz_game_advise(const pz_game *game, int seat, const char *level, uint64_t seed,
                           char move[PZ_GAME_MOVE_MAX], pz_error *error);

/* What the seat won or lost in this hand; 0 until the hand is over. */
PZ_API int64_t pz_game_score(const pz_game *game, int seat);

/* Viewers other than seats. */
enum { PZ_GAME_WATCHER = -1, PZ_GAME_ALL_CARDS = -2 };

/* Writes what `viewer` may know as a JSON object: the server's Game view (docs/api.md) without id,
 * number, msLeft and prompt. Fails before the first deal, or if `size` bytes are too few. */
PZ_API bool pz_game_view(const pz_game *game, int viewer, char *json, size_t size, pz_error *error);
/* Writes every option, defaults included, as a JSON object. */
PZ_API bool pz_game_rules(const pz_game *game, char *json, size_t size, pz_error *error);

#ifdef __cplusplus
}
#endif

#endif
