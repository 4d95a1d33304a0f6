/* <paizhuo/batch.h>: many hands of any game whose engine can be played in numbers. */
#include "lib/base/text.h"
#include "lib/engine/numeric.h"
#include "lib/engine/seeded_chance.h"
#include "lib/games/public_game.h"

#include <stdlib.h>

enum { NO_HOST = -1, BLOCK = 8 };

typedef struct progress {
    uint64_t seed; /* of the deal */
    uint64_t moves;
} progress;

struct pz_batch {
    const pz_form *form;
    const pz_engine *engine;
    const pz_numeric *numeric;
    size_t games, seats;
    size_t stride; /* from one hand to the next */
    void *tables;
    char *hands;
    progress *progress;
    int32_t *movers, *offsets;
    int32_t *legal; /* has room for the most, but only pages that are used cost memory */
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
};

static void *hand_of(const pz_batch *batch, size_t game) {
    return batch->hands + game * batch->stride;
}

/* `follows` is whether the game's hand is a finished one that the new one follows on from. */
static void deal_hand(pz_batch *batch, size_t game, uint64_t seed, bool follows) {
    const pz_engine *engine = batch->engine;
    char *hand = hand_of(batch, game);
    pz_deal deal = {.seats = (uint8_t)batch->seats,
                    .dealt_in = (pz_seat_set)((1U << batch->seats) - 1)};
    pz_deck_list(engine, deal.deck);
    pz_seeded_chance seeded = pz_chance_from(seed);
    pz_deal_draw(&deal, batch->form, batch->rules, 0, &seeded.chance);
    pz_setup setup = engine->next_setup(batch->rules, follows ? hand : NULL,
                                        pz_seating_unchanged(deal.dealt_in, NO_HOST));
    engine->start(hand, batch->rules, &setup, &deal, NULL); /* its own setup always fits */
    memset(hand + engine->state_size, 0, batch->stride - engine->state_size);
    batch->progress[game] = (progress){.seed = seed};
    batch->movers[game] = __builtin_ctz(engine->movers(hand));
}

/* A game's list begins where the one before ends, so games must be listed in order. */
static void list_legal(pz_batch *batch, size_t game) {
    int32_t first = batch->offsets[game];
    batch->offsets[game + 1] =
        first + batch->numeric->list_legal(batch->tables, hand_of(batch, game), batch->movers[game],
                                           batch->legal + first);
}

void pz_batch_reset(pz_batch *batch, uint64_t seed) {
    pz_rng rng = {seed};
    for (size_t game = 0; game < batch->games; game++) {
        deal_hand(batch, game, pz_rng_next(&rng), false);
        list_legal(batch, game);
    }
}

void pz_batch_deal(pz_batch *batch, const uint64_t *seeds) {
    for (size_t game = 0; game < batch->games; game++) {
        deal_hand(batch, game, seeds[game], false);
        list_legal(batch, game);
    }
}

static bool allocate_arrays(pz_batch *batch) {
    const pz_numeric *numeric = batch->numeric;
    batch->tables = numeric->make_tables ? calloc(1, numeric->tables_size) : NULL;
    batch->hands = calloc(batch->games, batch->stride);
    batch->progress = calloc(batch->games, sizeof *batch->progress);
    batch->movers = calloc(batch->games, sizeof *batch->movers);
    batch->offsets = calloc(batch->games + 1, sizeof *batch->offsets);
    batch->legal = calloc(batch->games * numeric->legal_max + BLOCK, sizeof *batch->legal);
    return (batch->tables || !numeric->make_tables) && batch->hands && batch->progress &&
           batch->movers && batch->offsets && batch->legal;
}

static bool configure(pz_batch *batch, const char *name, const char *options, int seats,
                      size_t games, pz_error *error) {
    const pz_form *form = pz_game_read_rules(name, options, &seats, batch->rules, error);
    if (!form)
        return false;
    if (!form->engine->numeric)
        return pz_fail(error, PZ_BAD_ARGUMENT,
                       "%s has no numbered actions, and is played only as a single game", form->id);
    if (games < 1 || games > PZ_BATCH_GAMES_MAX)
        return pz_fail(error, PZ_BAD_ARGUMENT, "a batch has 1 to %d games, not %zu",
                       PZ_BATCH_GAMES_MAX, games);
    batch->form = form;
    batch->engine = form->engine;
    batch->numeric = form->engine->numeric;
    batch->games = games;
    batch->seats = (size_t)seats;
    batch->stride = batch->numeric->hand_size;
    return allocate_arrays(batch) || pz_fail(error, PZ_NO_MEMORY, "out of memory");
}

pz_batch *pz_batch_new(const char *name, const char *options, int seats, size_t games,
                       uint64_t seed, pz_error *error) {
    pz_batch *batch = calloc(1, sizeof *batch);
    if (!batch) {
        pz_set_error(error, PZ_NO_MEMORY, "out of memory");
        return NULL;
    }
    if (!configure(batch, name, options, seats, games, error)) {
        pz_batch_free(batch);
        return NULL;
    }
    if (batch->numeric->make_tables)
        batch->numeric->make_tables(batch->tables);
    pz_batch_reset(batch, seed);
    return batch;
}

void pz_batch_free(pz_batch *batch) {
    if (!batch)
        return;
    free(batch->tables);
    free(batch->hands);
    free(batch->progress);
    free(batch->movers);
    free(batch->offsets);
    free(batch->legal);
    free(batch);
}

pz_batch_sizes pz_batch_sizes_of(const pz_batch *batch) {
    const pz_numeric *numeric = batch->numeric;
    return (pz_batch_sizes){(int32_t)batch->games, (int32_t)batch->seats, numeric->actions,
                            numeric->observation, numeric->features};
}

void pz_batch_seeds(const pz_batch *batch, uint64_t *seeds) {
    for (size_t game = 0; game < batch->games; game++)
        seeds[game] = batch->progress[game].seed;
}

const int32_t *pz_batch_movers(const pz_batch *batch) {
    return batch->movers;
}

const int32_t *pz_batch_legal(const pz_batch *batch) {
    return batch->legal;
}

const int32_t *pz_batch_offsets(const pz_batch *batch) {
    return batch->offsets;
}

void pz_batch_observe(const pz_batch *batch, int8_t *observations) {
    const pz_numeric *numeric = batch->numeric;
    for (size_t game = 0; game < batch->games; game++, observations += numeric->observation)
        numeric->observe(batch->tables, hand_of(batch, game), batch->movers[game], observations);
}

/* Looks at a whole block at once, since a loop that stops at the action is hard to predict. */
static bool is_legal(const pz_batch *batch, size_t game, int32_t action) {
    const pz_four_actions places = {0, 1, 2, 3};
    const int32_t *block = batch->legal + batch->offsets[game];
    int32_t left = batch->offsets[game + 1] - batch->offsets[game];
    pz_four_actions found = {0};
    do {
        pz_four_actions low;
        pz_four_actions high;
        memcpy(&low, block, sizeof low);
        memcpy(&high, block + BLOCK / 2, sizeof high);
        found |=
            ((low == action) & (places < left)) | ((high == action) & (places + BLOCK / 2 < left));
        block += BLOCK;
        left -= BLOCK;
    } while (left > 0);
    uint64_t halves[2];
    memcpy(halves, &found, sizeof halves);
    return halves[0] | halves[1];
}

static bool refuse(const pz_batch *batch, size_t game, int32_t action, pz_error *error) {
    char move[PZ_GAME_MOVE_MAX];
    pz_error cause;
    if (!pz_batch_action_text(batch, action, move, &cause))
        return pz_fail(error, PZ_ILLEGAL_MOVE, "game %zu: %s", game, cause.message);
    return pz_fail(error, PZ_ILLEGAL_MOVE, "game %zu: action %d (%s) is not legal for seat %d now",
                   game, action, move, batch->movers[game]);
}

/* Returns whether that ended the hand. */
static bool act(pz_batch *batch, size_t game, int32_t action, int64_t *rewards) {
    void *hand = hand_of(batch, game);
    batch->numeric->act(batch->tables, hand, batch->movers[game], action);
    pz_seat_set movers = batch->engine->movers(hand);
    if (movers) {
        batch->movers[game] = __builtin_ctz(movers);
        batch->progress[game].moves++;
        return false;
    }
    pz_outcome outcome;
    batch->engine->outcome(hand, &outcome);
    memcpy(rewards, outcome.scores, batch->seats * sizeof *rewards);
    /* Inverted, so that the next seed is none of the numbers that made this deal. */
    deal_hand(batch, game, pz_rng_next(&(pz_rng){~batch->progress[game].seed}), true);
    return true;
}

bool pz_batch_step(pz_batch *batch, const int32_t *actions, const uint8_t *only, int64_t *rewards,
                   uint8_t *done, pz_error *error) {
    for (size_t game = 0; game < batch->games; game++)
        if ((!only || only[game]) && !is_legal(batch, game, actions[game]))
            return refuse(batch, game, actions[game], error);
    memset(rewards, 0, batch->games * batch->seats * sizeof *rewards);
    for (size_t game = 0; game < batch->games; game++, rewards += batch->seats) {
        done[game] = (!only || only[game]) && act(batch, game, actions[game], rewards);
        list_legal(batch, game);
    }
    return true;
}

static int32_t choose(const pz_batch *batch, size_t game, pz_level level, uint64_t salt) {
    const progress *at = &batch->progress[game];
    pz_rng luck = {salt + at->seed + at->moves * UINT64_C(0xD1342543DE82EF95)};
    if (level != PZ_LEVEL_RANDOM)
        return batch->numeric->choose(batch->tables, hand_of(batch, game), batch->movers[game],
                                      level, pz_rng_next(&luck));
    const int32_t *offset = &batch->offsets[game];
    return (batch->legal + offset[0])[pz_rng_below(&luck, (uint32_t)(offset[1] - offset[0]))];
}

bool pz_batch_advise(const pz_batch *batch, const char *level, uint64_t seed, const uint8_t *only,
                     int32_t *actions, pz_error *error) {
    pz_level parsed;
    if (!pz_level_parse(level, &parsed, error))
        return false;
    uint64_t salt = pz_rng_next(&(pz_rng){seed});
    for (size_t game = 0; game < batch->games; game++)
        if (!only || only[game])
            actions[game] = choose(batch, game, pz_real_level(batch->engine, parsed), salt);
    return true;
}

bool pz_batch_action_text(const pz_batch *batch, int32_t action, char move[PZ_GAME_MOVE_MAX],
                          pz_error *error) {
    if (action < 0 || action >= batch->numeric->actions)
        return pz_fail(error, PZ_BAD_ARGUMENT, "there is no action %d: %s has 0 to %d", action,
                       batch->form->game->name, batch->numeric->actions - 1);
    char text[PZ_MOVE_MAX];
    batch->numeric->write_move(batch->tables, action, text);
    pz_text_copy(move, PZ_GAME_MOVE_MAX, text);
    return true;
}

int32_t pz_batch_action_id(const pz_batch *batch, const char *move, pz_error *error) {
    return batch->numeric->read_move(batch->tables, move, error);
}

void pz_batch_action_features(const pz_batch *batch, int8_t *features) {
    const pz_numeric *numeric = batch->numeric;
    memset(features, 0, (size_t)numeric->actions * (size_t)numeric->features);
    for (int32_t action = 0; action < numeric->actions; action++, features += numeric->features)
        numeric->write_features(batch->tables, action, features);
}
