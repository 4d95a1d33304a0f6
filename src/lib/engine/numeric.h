/* What an engine adds to be played in numbers, through <paizhuo/batch.h>.
 *
 * A `hand` begins with the engine's state, so the engine's own functions take it too. Whatever
 * follows that is zeroed at the deal. `tables` are made once for a batch and then only read. */
#ifndef LIB_ENGINE_NUMERIC_H
#define LIB_ENGINE_NUMERIC_H

#include "lib/engine/game.h"

#include <paizhuo/batch.h>

/* A vector: arithmetic and comparisons work on all four at once. */
typedef int32_t pz_four_actions __attribute__((vector_size(4 * sizeof(int32_t))));

typedef struct pz_numeric {
    int32_t actions, observation, features; /* as in pz_batch_sizes */
    size_t legal_max, hand_size, tables_size;
    /* Optional. Fills in zeroed tables. */
    void (*make_tables)(void *tables);

    /* These four take only a mover, and `act` only a legal action. `list_legal` returns how many,
     * and may write anywhere in the first `legal_max`. */
    int (*list_legal)(const void *tables, const void *hand, int seat, int32_t *actions);
    void (*act)(const void *tables, void *hand, int seat, int32_t action);
    void (*observe)(const void *tables, const void *hand, int seat, int8_t *observation);
    int32_t (*choose)(const void *tables, const void *hand, int seat, pz_level level,
                      uint64_t seed);

    void (*write_move)(const void *tables, int32_t action, char move[PZ_MOVE_MAX]);
    /* Takes any text. Returns -1 if it is no move. */
    int32_t (*read_move)(const void *tables, const char *move, pz_error *error);
    /* Into zeros. */
    void (*write_features)(const void *tables, int32_t action, int8_t *features);
} pz_numeric;

#endif
