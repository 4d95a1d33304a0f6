/* A table as its viewers and the lobby see it. docs/api.md names every field. Each function
 * writes one value. */
#ifndef TABLE_VIEWS_H
#define TABLE_VIEWS_H

#include "table/table.h"

void view_table(const struct table *table, const struct viewer *viewers,
                const struct viewer *viewer, bool paused, pz_writer *writer);
bool table_has_hand(const struct table *table);
/* Only while it has a hand. */
void view_game(const struct table *table, const struct viewer *viewer, int64_t now_ms,
               pz_writer *writer);
/* What `msLeft` in the hand's view would be now; -1 for null. */
int view_ms_left(const struct table *table, int64_t now_ms);
/* `step` is SHOW_COMMIT, SHOW_REVEAL or SHOW_VOID. */
void view_deal(const struct table *table, const struct viewer *viewer, table_change step,
               pz_writer *writer);
/* Only for a seat that may move. */
void view_hints(const struct table *table, int seat, pz_writer *writer);
/* Likewise. Without a writer, it only checks that the cards can be read. */
bool view_readings(const struct table *table, int seat, const char *cards, pz_writer *writer,
                   refusal *why);
void view_summary(const struct table *table, pz_writer *writer);

/* Adds `game` and `form` to an open object, given the form's ID. */
void view_put_form(const char *id, pz_writer *writer);
/* Adds `id` and `name` to an open object. */
void view_put_person(const person *who, pz_writer *writer);
/* Nothing for someone who has chosen none. */
void view_put_avatar(int64_t avatar, pz_writer *writer);
/* By seat, who was dealt the latest hand. */
void view_dealt(const struct table *table, pz_writer *writer);

#endif
