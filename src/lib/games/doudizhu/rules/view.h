/* What one seat may know: as a view for a client, and as a sight for a bot. */
#ifndef LIB_GAMES_DOUDIZHU_RULES_VIEW_H
#define LIB_GAMES_DOUDIZHU_RULES_VIEW_H

#include "lib/games/doudizhu/rules/state.h"

/* Seats are counted from the viewer's: 0 is its own, and 1 the next to play. */
typedef struct ddz_sight {
    ddz_ranks hand;
    ddz_ranks kitty;                  /* once shown */
    ddz_ranks open_hand;              /* what the landlord holds, if it has opened */
    ddz_ranks history[DDZ_TURNS_MAX]; /* from the landlord's lead on; 0 is a pass */
    uint8_t turns;
    uint8_t phase;
    ddz_word_set words;           /* those that the seat may say */
    uint8_t bid_words[DDZ_SEATS]; /* each seat's first word in the bidding, if any */
    int8_t landlord;
    bool light;  /* the shuffle */
    bool at_cap; /* another bomb would not raise the multiplier */
} ddz_sight;

void pz_ddz_write_view(const void *state, int viewer, pz_writer *writer);
void pz_ddz_write_deal(const void *state, pz_writer *writer);
void pz_ddz_observe(const void *state, int seat, void *sight);

#endif
