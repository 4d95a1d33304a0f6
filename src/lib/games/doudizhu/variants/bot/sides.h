/* Who is with whom, and how near each is to winning. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_BOT_SIDES_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_BOT_SIDES_H

#include "lib/games/doudizhu/variants/sight.h"

/* An opponent who needs this few cards is worth a bomb, and then worth breaking a hand for. */
enum { DDV_NEARLY_OUT = 8, DDV_FEW_CARDS = 4 };

typedef struct ddv_sides {
    int seats, landlord, let_off;
    int needs[DDV_SEATS_MAX]; /* the cards that each must still play to win */
} ddv_sides;

static inline int ddv_let_off_of(const ddv_sides *sides, int seat) {
    return seat == sides->landlord ? 0 : sides->let_off;
}

static inline ddv_sides ddv_sides_of(const ddv_sight *sight) {
    ddv_sides sides = {sight->seats, sight->landlord, sight->let_off, {0}};
    for (int seat = 0; seat < sides.seats; seat++)
        sides.needs[seat] = sight->counts[seat] - ddv_let_off_of(&sides, seat);
    return sides;
}

static inline int ddv_after(const ddv_sides *sides, int seat) {
    return seat + 1 == sides->seats ? 0 : seat + 1;
}

static inline bool ddv_are_opponents(const ddv_sides *sides, int a, int b) {
    return (a == sides->landlord) != (b == sides->landlord);
}

/* The fewest cards with which an opponent of `seat` could win. */
static inline int ddv_threat(const ddv_sides *sides, int seat) {
    int fewest = DDV_HAND_MAX;
    for (int other = 0; other < sides->seats; other++)
        if (ddv_are_opponents(sides, seat, other) && sides->needs[other] < fewest)
            fewest = sides->needs[other];
    return fewest;
}

/* Whether an opponent who is still to answer `owner` could go out on a play of `size` cards. */
static inline bool ddv_must_block(const ddv_sides *sides, int seat, int owner, int size) {
    for (int other = ddv_after(sides, seat); other != owner; other = ddv_after(sides, other))
        if (ddv_are_opponents(sides, seat, other) && size <= 2 && sides->needs[other] == size)
            return true;
    return false;
}

/* Whether a partner with one card left plays before the landlord does. */
static inline bool ddv_can_feed(const ddv_sides *sides, int seat) {
    for (int other = ddv_after(sides, seat); !ddv_are_opponents(sides, seat, other);
         other = ddv_after(sides, other))
        if (sides->needs[other] == 1)
            return true;
    return false;
}

#endif
