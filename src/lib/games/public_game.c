/* <paizhuo/game.h>: any game of the list behind one checked, opaque object. */
#include "lib/games/public_game.h"

#include "lib/base/text.h"
#include "lib/engine/seeded_chance.h"
#include "lib/games/list.h"

#include <paizhuo/game.h>
#include <stdlib.h>

_Static_assert((int)PZ_GAME_EXACT_MOVE_MAX >= (int)PZ_MOVE_MAX, "it bounds what games write");
_Static_assert((int)PZ_GAME_WATCHER == (int)PZ_VIEW_WATCHER, "viewers are passed on as they are");
_Static_assert((int)PZ_GAME_ALL_CARDS == (int)PZ_VIEW_ALL_CARDS, "and so is this one");

enum { OPTION_TEXT_MAX = 512, NO_HOST = -1 };

struct pz_game {
    const pz_form *form;
    const pz_engine *engine;
    int seats;
    bool dealt;
    int seq;
    pz_setup setup; /* of the latest hand */
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    _Alignas(max_align_t) char state[];
};

static void *allocate(size_t size, pz_error *error) {
    void *block = calloc(1, size);
    if (!block)
        pz_set_error(error, PZ_NO_MEMORY, "out of memory");
    return block;
}

static bool set_option(const pz_game_type *type, void *rules, const char *pair, size_t length,
                       pz_error *error) {
    char key[OPTION_TEXT_MAX];
    if (length >= sizeof key || !memchr(pair, '=', length))
        return pz_fail(error, PZ_BAD_ARGUMENT, "an option is written key=value, not \"%.*s\"",
                       length < 40 ? (int)length : 40, pair);
    memcpy(key, pair, length);
    key[length] = '\0';
    size_t key_length = strcspn(key, "=");
    key[key_length] = '\0';
    const pz_option *option = pz_game_option(type, key, error);
    return option && option->set(rules, key + key_length + 1, error);
}

static bool set_options(const pz_game_type *type, void *rules, const char *text, pz_error *error) {
    static const char spaces[] = " \t\r\n";
    type->default_rules(rules);
    for (text += strspn(text, spaces); *text; text += strspn(text, spaces)) {
        size_t length = strcspn(text, spaces);
        if (!set_option(type, rules, text, length, error))
            return false;
        text += length;
    }
    return true;
}

static pz_seat_set all_seats(const pz_game *game) {
    return (pz_seat_set)((1U << game->seats) - 1);
}

const pz_form *pz_game_read_rules(const char *name, const char *options, int *seats, void *rules,
                                  pz_error *error) {
    const pz_game_type *type = pz_games_find(name, error);
    if (!type || !set_options(type, rules, options ? options : "", error))
        return NULL;
    *seats = *seats != 0 ? *seats : type->default_seats;
    return pz_form_of(type, rules, *seats, error);
}

pz_game *pz_game_new(const char *name, const char *options, int seats, pz_error *error) {
    _Alignas(max_align_t) char rules[PZ_RULES_MAX] = {0};
    const pz_form *form = pz_game_read_rules(name, options, &seats, rules, error);
    pz_game *game = form ? allocate(sizeof *game + form->engine->state_size, error) : NULL;
    if (!game)
        return NULL;
    game->form = form;
    game->engine = form->engine;
    game->seats = seats;
    memcpy(game->rules, rules, sizeof rules);
    game->setup =
        game->engine->next_setup(game->rules, NULL, pz_seating_unchanged(all_seats(game), NO_HOST));
    return game;
}

pz_game *pz_game_copy(const pz_game *game, pz_error *error) {
    size_t size = sizeof *game + game->engine->state_size;
    pz_game *copy = allocate(size, error);
    return copy ? memcpy(copy, game, size) : NULL;
}

void pz_game_free(pz_game *game) {
    free(game);
}

int pz_game_seats(const pz_game *game) {
    return game->seats;
}

const char *pz_game_form(const pz_game *game) {
    return game->form->id;
}

static pz_seat_set movers(const pz_game *game) {
    return game->dealt ? game->engine->movers(game->state) : 0;
}

static bool is_over(const pz_game *game) {
    return game->dealt && movers(game) == 0;
}

/* Puts the given cards first, and the others after them in order. */
static bool lay_out_deck(const pz_form *form, const pz_card *cards, size_t count, pz_card *deck,
                         pz_error *error) {
    const pz_engine *engine = form->engine;
    uint8_t given[PZ_CARD_COUNT] = {0};
    for (size_t i = 0; i < count; i++) {
        if (cards[i] >= PZ_CARD_COUNT)
            return pz_fail(error, PZ_BAD_ARGUMENT, "%d is not the number of a card", cards[i]);
        if (!(engine->deck_cards >> cards[i] & 1))
            return pz_fail(error, PZ_BAD_ARGUMENT, "the deck of %s has no %s", form->id,
                           pz_card_name(cards[i]));
        if (++given[cards[i]] > engine->deck_copies)
            return pz_fail(error, PZ_BAD_ARGUMENT, "repeated card %s", pz_card_name(cards[i]));
        *deck++ = cards[i];
    }
    pz_card whole[PZ_DECK_MAX];
    pz_deck_list(engine, whole);
    for (int at = 0, size = pz_deck_size(engine); at < size; at++) {
        if (given[whole[at]] > 0)
            given[whole[at]]--;
        else
            *deck++ = whole[at];
    }
    return true;
}

bool pz_game_deal_cards(pz_game *game, const pz_card *cards, size_t count, uint64_t seed,
                        pz_error *error) {
    const pz_engine *engine = game->engine;
    pz_deal deal = {.seats = (uint8_t)game->seats, .dealt_in = all_seats(game)};
    if (!lay_out_deck(game->form, cards, count, deal.deck, error))
        return false;
    pz_seeded_chance seeded = pz_chance_from(seed);
    pz_deal_draw(&deal, game->form, game->rules, (int)count, &seeded.chance);
    if (is_over(game))
        game->setup = engine->next_setup(game->rules, game->state,
                                         pz_seating_unchanged(deal.dealt_in, NO_HOST));
    game->seq = 0;
    game->dealt = engine->start(game->state, game->rules, &game->setup, &deal, error);
    return game->dealt;
}

bool pz_game_deal(pz_game *game, uint64_t seed, pz_error *error) {
    return pz_game_deal_cards(game, NULL, 0, seed, error);
}

int pz_game_mover(const pz_game *game) {
    pz_seat_set seats = movers(game);
    return seats != 0 ? __builtin_ctz(seats) : -1;
}

static bool check_mover(const pz_game *game, int seat, pz_error *error) {
    if (seat >= 0 && seat < game->seats && pz_seat_in(movers(game), seat))
        return true;
    if (movers(game) == 0)
        return pz_fail(error, PZ_NOT_YOUR_TURN,
                       game->dealt ? "the hand is over" : "no hand has been dealt");
    return pz_fail(error, PZ_NOT_YOUR_TURN, "seat %d has no move to make now", seat);
}

typedef struct move_list {
    char *moves;
    size_t move_size, capacity, count;
} move_list;

static void add_move(void *context, const char *move) {
    move_list *list = context;
    if (list->count < list->capacity)
        pz_text_copy(list->moves + list->count * list->move_size, list->move_size, move);
    list->count++;
}

size_t pz_game_legal(const pz_game *game, int seat, char moves[][PZ_GAME_MOVE_MAX],
                     size_t capacity) {
    move_list list = {(char *)moves, PZ_GAME_MOVE_MAX, capacity, 0};
    if (check_mover(game, seat, NULL))
        game->engine->each_legal(game->state, seat, add_move, &list);
    return list.count;
}

size_t pz_game_readings(const pz_game *game, int seat, const char *cards,
                        char moves[][PZ_GAME_EXACT_MOVE_MAX], size_t capacity) {
    move_list list = {(char *)moves, PZ_GAME_EXACT_MOVE_MAX, capacity, 0};
    if (game->engine->each_reading && check_mover(game, seat, NULL))
        game->engine->each_reading(game->state, seat, cards, add_move, &list, NULL);
    return list.count;
}

bool pz_game_play(pz_game *game, int seat, const char *move, pz_error *error) {
    char exact[PZ_MOVE_MAX];
    if (!check_mover(game, seat, error) ||
        !game->engine->apply(game->state, seat, move, exact, error))
        return false;
    game->seq++;
    return true;
}

bool pz_game_advise(const pz_game *game, int seat, const char *level, uint64_t seed,
                    char move[PZ_GAME_MOVE_MAX], pz_error *error) {
    pz_level parsed;
    if (!pz_level_parse(level, &parsed, error) || !check_mover(game, seat, error))
        return false;
    void *sight = allocate(game->engine->sight_size, error);
    if (!sight)
        return false;
    game->engine->observe(game->state, seat, sight);
    char chosen[PZ_MOVE_MAX];
    game->engine->choose(sight, pz_real_level(game->engine, parsed), seed, chosen);
    pz_text_copy(move, PZ_GAME_MOVE_MAX, chosen);
    free(sight);
    return true;
}

int64_t pz_game_score(const pz_game *game, int seat) {
    if (!is_over(game) || seat < 0 || seat >= game->seats)
        return 0;
    pz_outcome outcome;
    game->engine->outcome(game->state, &outcome);
    return outcome.scores[seat];
}

/* Copies the text out and frees it. */
static bool hand_over(pz_buffer *text, char *json, size_t size, pz_error *error) {
    bool ok = true;
    if (!pz_buffer_text(text))
        ok = pz_fail(error, PZ_NO_MEMORY, "out of memory");
    else if (text->length >= size)
        ok = pz_fail(error, PZ_BAD_ARGUMENT, "the JSON needs %zu bytes, but there is room for %zu",
                     text->length + 1, size);
    else
        memcpy(json, text->data, text->length + 1);
    pz_buffer_free(text);
    return ok;
}

bool pz_game_view(const pz_game *game, int viewer, char *json, size_t size, pz_error *error) {
    if (!game->dealt)
        return pz_fail(error, PZ_BAD_ARGUMENT, "no hand has been dealt");
    if (viewer < PZ_GAME_ALL_CARDS || viewer >= game->seats)
        return pz_fail(error, PZ_BAD_ARGUMENT, "there is no seat %d", viewer);
    pz_buffer text = {.limit = PZ_GAME_JSON_MAX - 1};
    pz_writer writer;
    pz_writer_init(&writer, &text, PZ_JSON);
    pz_write_object(&writer);
    pz_put_int(&writer, "seq", game->seq);
    pz_put_seats(&writer, "movers", movers(game));
    game->engine->write_view(game->state, viewer, &writer);
    pz_write_end(&writer);
    return hand_over(&text, json, size, error);
}

bool pz_game_rules(const pz_game *game, char *json, size_t size, pz_error *error) {
    pz_buffer text = {.limit = PZ_GAME_JSON_MAX - 1};
    pz_writer writer;
    pz_writer_init(&writer, &text, PZ_JSON);
    game->form->game->write_rules(game->rules, &writer);
    return hand_over(&text, json, size, error);
}
