/* A game's options as they travel in JSON, and as the text that a deal commits to. */
#ifndef RECORD_RULES_H
#define RECORD_RULES_H

#include "lib/engine/game.h"
#include "json/reader.h"

enum { RULES_TEXT_MAX = 1024 };

/* Sets the defaults, then each member of `options`, which may be NULL. */
bool rules_read(const pz_game_type *game, const value *options, void *rules, pz_error *error);
/* The same from the rules as they are. A failure may leave them half changed. */
bool rules_change(const pz_game_type *game, const value *options, void *rules, pz_error *error);

/* Appends the game's name, a space, and every option as compact JSON with sorted keys. */
void rules_text_write(const pz_game_type *game, const void *rules, pz_buffer *out);
bool rules_text_read(const char *text, const pz_game_type **game, void *rules, pz_error *error);

#endif
