/* Sets up and looks at hands of Niu Niu through the game interface. Mistakes fail the test. */
#ifndef SUPPORT_NIUNIU_HAND_H
#define SUPPORT_NIUNIU_HAND_H

#include "lib/base/rng.h"
#include "lib/games/niuniu/niuniu.h"
#include "lib/games/niuniu/state.h"

enum { VIEW_TEXT_MAX = 2048 };

typedef struct view_text {
    char text[VIEW_TEXT_MAX];
} view_text;

/* From JSON with ' for ", such as "{'banker':'none'}". */
nn_rules niuniu_rules(const char *json);

/* A shuffled deck and fair lots. */
pz_deal niuniu_random_deal(pz_rng *rng, int seats, pz_seat_set dealt_in);

/* The first hand of a match whose host has no seat. */
nn_state niuniu_start(const nn_rules *rules, const pz_deal *deal);

void niuniu_move(nn_state *state, int seat, const char *move);

/* As JSON with ' for ". */
view_text niuniu_view(const nn_state *state, int viewer);

/* A pz_move_visitor that appends the move and a comma to a view_text. */
void append_move(void *list, const char *move);

#endif
