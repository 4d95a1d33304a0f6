/* The shape of both networks: a sum of the rows that are switched on, a small hidden layer for each
 * role, and one output. Rows are integers, which halves the memory that an evaluation touches. */
#ifndef LIB_GAMES_DOUDIZHU_BOT_NETWORK_H
#define LIB_GAMES_DOUDIZHU_BOT_NETWORK_H

#include "lib/games/doudizhu/rules/state.h"

enum { DDZ_WIDTH = 256, DDZ_HIDDEN = 32, DDZ_ROW_SCALE = 1024, DDZ_ACTIVE_MAX = 160 };

typedef struct ddz_row {
    _Alignas(32) int16_t units[DDZ_WIDTH]; /* in steps of 1 / DDZ_ROW_SCALE */
} ddz_row;

typedef struct ddz_head {
    _Alignas(32) float hidden[DDZ_WIDTH][DDZ_HIDDEN];
    float bias[DDZ_HIDDEN];
    float output[DDZ_HIDDEN];
} ddz_head;

/* The numbers of the rows that are switched on. One may stand more than once. */
typedef struct ddz_inputs {
    int count;
    uint16_t rows[DDZ_ACTIVE_MAX];
} ddz_inputs;

/* The values inside one evaluation, which the trainer needs. */
typedef struct ddz_layers {
    ddz_row sum;
    float hidden[DDZ_HIDDEN]; /* before they are cut off at 0 */
} ddz_layers;

/* One way to do the arithmetic. */
typedef struct ddz_kernels {
    /* `sum` becomes `start`, or zeros if that is NULL, plus the rows in `inputs`. */
    void (*add_rows)(ddz_row *sum, const ddz_row *start, const ddz_row *rows,
                     const ddz_inputs *inputs);
    /* From layers->sum, fills in the rest and returns the output. */
    float (*finish)(const ddz_head *head, ddz_layers *layers);
} ddz_kernels;

extern const ddz_kernels pz_ddz_portable_kernels;
/* The fastest that this processor runs. */
const ddz_kernels *pz_ddz_kernels(void);

#endif
