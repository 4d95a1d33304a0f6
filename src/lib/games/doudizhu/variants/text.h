/* Plays as text, such as "6667 as 7777". */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_TEXT_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_TEXT_H

#include "lib/cards/cards.h"
#include "lib/engine/game.h"
#include "lib/games/doudizhu/variants/plays.h"

enum { DDV_TEXT_MAX = 2 * PZ_CARD_COUNT + sizeof " as " };

/* A play as somebody wrote it. */
typedef struct ddv_written {
    pz_card_list list;
    ddz_ranks cards; /* those of the list */
    ddz_ranks as;    /* the same, where no `as` was written */
} ddv_written;

/* Reads cards of the deck, which may be none, in any notation. */
bool pz_ddv_parse_cards(const ddv_deck *deck, const char *text, ddv_written *written,
                        pz_error *error);
/* The same with an optional `as`. That word is the ace of spades too, so it parts the two sides
 * only in lower case, after some cards, and before ranks without suits. */
bool pz_ddv_parse_play(const ddv_deck *deck, const char *text, ddv_written *written,
                       pz_error *error);
/* Fails, saying why, unless what was written is a play that beats `to_beat`. */
bool pz_ddv_check_play(const ddv_deck *deck, const ddv_written *written, const ddv_play *to_beat,
                       ddv_play *play, pz_error *error);

/* Up to 54 cards: "3334", or "6667 as 7777" where the two differ. Returns `text`. */
char *pz_ddv_format(ddz_ranks cards, ddz_ranks as, char text[DDV_TEXT_MAX]);

/* "play 6667 as 7777", or "pass". */
void pz_ddv_write_play(char move[PZ_MOVE_MAX], const ddv_play *play);
/* As it is recorded: "play 6C 6H 6S 7D as 7777". Sorts the cards. */
void pz_ddv_write_exact(char move[PZ_MOVE_MAX], pz_card *cards, size_t count, ddz_ranks as);

/* From low to high. */
void pz_ddv_sort_cards(pz_card *cards, size_t count);

#endif
