/* The moves of the hand in play. Every table holds room for the longest hand there can be, so each
 * is kept short: a byte with the seat and the number of the game's opening that the move begins
 * with (0 for none), then the rest of its text, and a NUL. This is never stored. */
#include "table/move_log.h"

#include <stdlib.h>

enum { SEAT_BITS = 4 };

_Static_assert(PZ_SEATS_MAX <= 1 << SEAT_BITS, "a seat must fit its bits");

void move_log_add(struct table *table, int seat, const char *move) {
    table_hand *hand = &table->hand;
    int opening = 0;
    const char *rest = pz_move_rest(table->engine, move, &opening);
    size_t size = strlen(rest) + 1;
    if (hand->log_length + 1 + size > table->engine->move_bytes_max || hand->seq == PZ_MOVES_MAX)
        abort(); /* the game has broken the bounds that it gave */
    hand->log[hand->log_length] = (char)(opening << SEAT_BITS | seat);
    memcpy(hand->log + hand->log_length + 1, rest, size);
    hand->log_length += 1 + size;
}

bool move_log_next(const struct table *table, size_t *at, int *seat, char move[PZ_MOVE_MAX]) {
    if (*at == table->hand.log_length)
        return false;
    const char *entry = table->hand.log + *at;
    int opening = entry[0] >> SEAT_BITS;
    size_t size = strlen(entry + 1) + 1;
    *seat = entry[0] & ((1 << SEAT_BITS) - 1);
    memcpy(opening ? stpcpy(move, table->engine->move_openings[opening - 1]) : move, entry + 1,
           size);
    *at += 1 + size;
    return true;
}
