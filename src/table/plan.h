/* What a host chooses for a table, when it is made and with Configure. */
#ifndef TABLE_PLAN_H
#define TABLE_PLAN_H

#include "record/rules.h"
#include "table/person.h"

enum { TURN_SECONDS_MIN = 5, TURN_SECONDS_MAX = 300 };

typedef struct table_plan {
    char name[WORDS_SIZE(NAME_CHARACTERS)];
    uint8_t named_after[TABLE_ID_SIZE]; /* the person whose name it follows, or zeros */
    uint8_t club[TABLE_ID_SIZE];        /* or zeros */
    int seats, hands, turn_seconds;
    bool unlisted, quick;
} table_plan;

typedef struct table_order {
    const pz_form *form; /* NULL until one is chosen */
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    table_plan plan;
} table_order;

#define ORDER_KEYS "game", "name", "seats", "hands", "turnSeconds", "private", "rules"

/* Changes what the object's ORDER_KEYS name. Another game brings its defaults, with seats for
 * `people` if its usual form can have as many. */
bool order_read(table_order *order, const value *choices, int people, refusal *why);

#endif
