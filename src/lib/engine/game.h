/* The one interface that every game fills in.
 *
 * Rules, states and sights are plain blocks of bytes without pointers into themselves or to the
 * heap, so memcpy copies them. Nothing here does I/O, reads a clock or draws randomness. Seats are
 * table seats throughout; only positions in the deck go by deal index. */
#ifndef LIB_ENGINE_GAME_H
#define LIB_ENGINE_GAME_H

#include "lib/base/error.h"
#include "lib/base/writer.h"

enum {
    PZ_SEATS_MAX = 10,
    PZ_DECK_MAX = 54,
    PZ_MOVE_MAX = 72,   /* bytes of a move that a game writes, with its terminator */
    PZ_MOVES_MAX = 200, /* moves in one hand */
    PZ_RULES_MAX = 128, /* bounds rules_size */
    PZ_HANDS_MAX = 1000 /* in a match; rules are bounded so that its scores stay below 2^53 */
};

/* Viewers who hold no cards. The second is for replays of finished hands. */
enum { PZ_VIEW_WATCHER = -1, PZ_VIEW_ALL_CARDS = -2 };

typedef uint16_t pz_seat_set; /* bit s stands for seat s */

static inline bool pz_seat_in(pz_seat_set set, int seat) {
    return seat >= 0 && ((unsigned)set >> seat & 1U);
}

static inline pz_seat_set pz_seat_bit(int seat) {
    return (pz_seat_set)(1U << seat);
}

/* An array of seat numbers. */
static inline void pz_put_seats(pz_writer *writer, const char *key, pz_seat_set set) {
    pz_put_array(writer, key);
    for (unsigned rest = set; rest != 0; rest &= rest - 1)
        pz_write_int(writer, __builtin_ctz(rest));
    pz_write_end(writer);
}

typedef enum pz_level { PZ_LEVEL_RANDOM, PZ_LEVEL_EASY, PZ_LEVEL_NORMAL, PZ_LEVEL_HARD } pz_level;

const char *pz_level_name(pz_level level);
bool pz_level_parse(const char *name, pz_level *level, pz_error *error);

/* What a hand takes over from earlier ones. */
typedef struct pz_setup {
    int8_t banker;      /* where no bid decides; -1 otherwise, or if the lot is to pick */
    uint8_t passed_out; /* deals in a row that nobody bid for */
} pz_setup;

/* Who is about to be dealt a hand. */
typedef struct pz_seating {
    pz_seat_set dealt_in;
    int host; /* a seat, or -1 */
    /* For each seat of the hand before: where its player is dealt in now, or -1. */
    int8_t moved_to[PZ_SEATS_MAX];
} pz_seating;

/* Where nobody has changed seats, and those not dealt in have left. */
pz_seating pz_seating_unchanged(pz_seat_set dealt_in, int host);

/* Everything that chance decides in one hand. */
typedef struct pz_deal {
    uint8_t seats; /* at the table, empty ones included */
    pz_seat_set dealt_in;
    uint8_t deck[PZ_DECK_MAX];     /* card c is rank c / 4 of A..K and suit c % 4 of DCHS */
    uint8_t lot[PZ_SEATS_MAX + 1]; /* lot[k] is the winner among k candidates, 0 to k - 1 */
} pz_deal;

typedef struct pz_outcome {
    int64_t scores[PZ_SEATS_MAX];
    const char *roles[PZ_SEATS_MAX]; /* for win rates, such as "landlord"; NULL if none */
    bool counts;                     /* toward the match; a deal passed out does not */
} pz_outcome;

/* Options are set from text. The type says how, and which JSON value may stand for it. */
typedef enum pz_option_type {
    PZ_OPTION_WORD,        /* "rob" */
    PZ_OPTION_BOOL,        /* "true" */
    PZ_OPTION_INT,         /* "3" */
    PZ_OPTION_INT_OR_NONE, /* "64" or "none", which is null in JSON */
    PZ_OPTION_INT_LIST,    /* "1,2,5" */
    PZ_OPTION_INT_MAP,     /* "niu9=3,niuniu=5" */
} pz_option_type;

typedef struct pz_option {
    const char *key;
    pz_option_type type;
    /* Leaves the rules unchanged on failure. Options may be set in any order. */
    bool (*set)(void *rules, const char *text, pz_error *error);
} pz_option;

/* For an option's `set`. Their errors name `key`, and leave the result alone. */
bool pz_option_flag(const char *key, const char *text, bool *flag, pz_error *error);
bool pz_option_count(const char *key, const char *text, int32_t max, int32_t *count,
                     pz_error *error);

typedef void pz_move_visitor(void *context, const char *move);

typedef struct pz_move {
    uint8_t seat;
    char text[PZ_MOVE_MAX];
} pz_move;

typedef struct pz_game_type {
    const char *name;
    int deck_size;
    int min_seats, max_seats;
    int default_seats, default_hands, default_turn_seconds;
    size_t rules_size, state_size, sight_size;
    /* Optional: what most moves begin with, which a table then need not keep for each. */
    const char *move_openings[2];
    size_t move_bytes_max; /* the most that strlen(pz_move_rest(move)) + 2 adds up to in one hand */

    const pz_option *options; /* ends with a NULL key */
    void (*default_rules)(void *rules);
    /* One object with every option, keys sorted at every level. Each value can be set again. */
    void (*write_rules)(const void *rules, pz_writer *writer);

    /* `previous` is the finished hand before this one, or NULL at the start of a match. */
    pz_setup (*next_setup)(const void *rules, const void *previous, pz_seating seating);
    /* The state keeps its own copy of the rules. Fails if the setup or the seats do not fit. */
    bool (*start)(void *state, const void *rules, const pz_setup *setup, const pz_deal *deal,
                  pz_error *error);

    /* The seats that may move now; none once the hand is over. */
    pz_seat_set (*movers)(const void *state);
    void (*each_legal)(const void *state, int seat, pz_move_visitor *visit, void *context);
    /* Takes any text from anyone. On success `exact` is the move as it is recorded, which applies
     * to the same effect; on failure nothing has changed. */
    bool (*apply)(void *state, int seat, const char *move, char exact[PZ_MOVE_MAX],
                  pz_error *error);
    /* What a mover does when its clock runs out. */
    void (*timeout_move)(const void *state, int seat, char move[PZ_MOVE_MAX]);
    /* Only once the hand is over. */
    void (*outcome)(const void *state, pz_outcome *outcome);
    /* How many of the table's paces people need to take in what just happened, before a bot moves
     * or the next hand is dealt. Depends on nothing secret. */
    int (*paces)(const void *state);

    /* Adds to an open object what `viewer` may know: phase, cards, last, result and the game's own
     * fields. Any seat that was not dealt in is a watcher. */
    void (*write_view)(const void *state, int viewer, pz_writer *writer);

    /* Adds to an open object what the deck gave, from the state at the deal: `dealt`, with each
     * seat's cards or null, and any others under the game's own names. */
    void (*write_deal)(const void *first_state, pz_writer *writer);

    /* Bots and hints work from a sight: what one mover may know, and nothing else. */
    void (*observe)(const void *state, int seat, void *sight);
    void (*choose)(const void *sight, pz_level level, uint64_t seed, char move[PZ_MOVE_MAX]);
    void (*each_hint)(const void *sight, pz_move_visitor *visit, void *context);
    /* Whether `choose` takes milliseconds at PZ_LEVEL_HARD, and so must stay off an event loop. */
    bool hard_is_slow;

    /* Optional and slow. Adds to an open object the review of a finished hand, given its state at
     * the deal and its moves, which are known to be legal. */
    bool (*write_review)(const void *first_state, const pz_move *moves, size_t count,
                         pz_writer *writer, pz_error *error);
} pz_game_type;

/* A move without its opening, whose number from 1 goes to `opening`; 0 if it has none. */
static inline const char *pz_move_rest(const pz_game_type *game, const char *move, int *opening) {
    for (*opening = PZ_COUNT(game->move_openings); *opening > 0; --*opening) {
        const char *text = game->move_openings[*opening - 1];
        if (text && strncmp(move, text, strlen(text)) == 0)
            return move + strlen(text);
    }
    return move;
}

/* Finds an option by its key; the error lists the keys that exist. */
const pz_option *pz_game_option(const pz_game_type *game, const char *key, pz_error *error);

#endif
