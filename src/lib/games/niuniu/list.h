/* The lists that options are written as, such as "1,2,5" and "niu9=3, niuniu=5". */
#ifndef LIB_GAMES_NIUNIU_LIST_H
#define LIB_GAMES_NIUNIU_LIST_H

#include "lib/base/text.h"

#include <string.h>

enum { NN_ITEM_MAX = 48 };

/* Takes the text up to `separator` without the spaces around it, and sets `*rest` to what follows,
 * or to NULL after the last item. An item that does not fit comes out as "...". */
static inline void nn_take_item(const char **rest, char separator, char item[NN_ITEM_MAX]) {
    const char *start = *rest + strspn(*rest, " ");
    const char *end = strchr(start, separator);
    *rest = end ? end + 1 : NULL;
    size_t length = end ? (size_t)(end - start) : strlen(start);
    while (length > 0 && start[length - 1] == ' ')
        length--;
    if (length < NN_ITEM_MAX)
        pz_text_copy(item, length + 1, start);
    else
        pz_text_copy(item, NN_ITEM_MAX, "...");
}

#endif
