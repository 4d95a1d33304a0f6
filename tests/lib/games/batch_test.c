/* The batch against the single game, which speaks text and JSON.
 *
 *   batch_test [HANDS]   plays that many hands of each game, spread over its options */
#include "lib/base/rng.h"
#include "lib/base/text.h"
#include "lib/games/doudizhu/numeric.h"
#include "lib/games/niuniu/niuniu.h"
#include "support/doudizhu.h"

#include <paizhuo/paizhuo.h>
#include <stdio.h>
#include <stdlib.h>

enum { GAMES = 3, VIEWED_HANDS = 64, SEATS = 10, ROW = 16, WIDEST = PZ_DOUDIZHU_OBSERVATION };

static int64_t hands_wanted = 2304;

/* One game of a batch, followed in text. */
typedef struct twin {
    pz_game *game;
    char view[PZ_GAME_JSON_MAX];
    int passed_out;
    /* Kept from the moves of Dou Dizhu. */
    ddz_ranks played[3], turns[162];
    int turn_count, top_bidder;
    int8_t bids[3];
} twin;

typedef void observation_check(const twin *text, int mover, const int8_t *observation);

static pz_batch *new_batch(const char *name, const char *options, int seats, size_t games) {
    pz_error error;
    pz_batch *batch = pz_batch_new(name, options, seats, games, 1, &error);
    if (!batch)
        fail_msg("%s", error.message);
    return batch;
}

/* What follows the next "key": in some JSON. */
static const char *after(const char *json, const char *key) {
    size_t length = strlen(key);
    for (const char *at = json; (at = strstr(at, key)) != NULL; at++)
        if (at[-1] == '"' && at[length] == '"' && at[length + 1] == ':')
            return at + length + 2;
    fail_msg("no %s in %s", key, json);
    return json;
}

/* -1 for null, and 1 and 0 for true and false. */
static int number_at(const char *json, const char *key) {
    const char *value = after(json, key);
    return *value == 'n' ? -1 : *value == 't' ? 1 : (int)strtol(value, NULL, 10);
}

/* Reads ["3S","4H"], or null as no cards. */
static size_t cards_at(const char *json, const char *key, pz_card cards[PZ_CARD_COUNT]) {
    const char *value = after(json, key);
    char text[PZ_CARD_COUNT * 5];
    size_t length = 0;
    for (; *value != ']' && *value != 'n'; value++)
        if (*value != '[' && *value != '"')
            text[length++] = *value;
    text[length] = '\0';
    size_t count;
    assert_true(pz_cards_parse(text, cards, PZ_CARD_COUNT, &count, NULL));
    return count;
}

static ddz_ranks ranks_at(const char *json, const char *key) {
    pz_card cards[PZ_CARD_COUNT];
    ddz_ranks sum = 0;
    for (size_t i = cards_at(json, key, cards); i-- > 0;)
        sum += ddz_one(pz_card_order(cards[i]));
    return sum;
}

static void put_ranks(int8_t *row, ddz_ranks cards) {
    for (int rank = 0; rank < DDZ_RANKS; rank++) {
        row[rank] = (int8_t)ddz_count_of(cards, rank);
        row[DDZ_RANKS] = (int8_t)(row[DDZ_RANKS] + row[rank]);
    }
}

static void expect_doudizhu_seats(const twin *text, int mover, int8_t *expected) {
    const char *entry = after(text->view, "seats");
    const char *to_beat = after(text->view, "toBeat");
    for (int seat = 0; seat < 3; seat++, entry = strchr(entry, '}') + 1) {
        int place = (seat + 3 - mover) % 3;
        int doubled = number_at(entry, "doubled");
        put_ranks(&expected[PZ_DOUDIZHU_AT_PLAYED + place * ROW], text->played[seat]);
        if (ranks_at(entry, "shown"))
            put_ranks(expected + PZ_DOUDIZHU_AT_OPEN_HAND, ranks_at(entry, "shown"));
        expected[PZ_DOUDIZHU_AT_LANDLORD + place] =
            (int8_t)(number_at(text->view, "landlord") == seat);
        expected[PZ_DOUDIZHU_AT_HELD + place] = (int8_t)number_at(entry, "count");
        expected[PZ_DOUDIZHU_AT_OWNER + place] =
            (int8_t)(*to_beat == '{' && number_at(to_beat, "seat") == seat);
        expected[PZ_DOUDIZHU_AT_BIDS + place] = text->bids[seat];
        expected[PZ_DOUDIZHU_AT_TOP_BIDDER + place] = (int8_t)(text->top_bidder == seat);
        expected[PZ_DOUDIZHU_AT_DOUBLED + place] = (int8_t)(doubled < 0 ? 0 : 2 * doubled - 1);
    }
}

/* Every number is worked out again from the mover's view and the public moves alone. */
static void check_doudizhu(const twin *text, int mover, const int8_t *observation) {
    static const char *const factors[] = {"bid", "robs", "bombs", "open"};
    int8_t expected[PZ_DOUDIZHU_OBSERVATION] = {0};
    ddz_ranks own = ranks_at(text->view, "cards");
    put_ranks(expected + PZ_DOUDIZHU_AT_HAND, own);
    put_ranks(expected + PZ_DOUDIZHU_AT_UNSEEN,
              DDZ_DECK - own - text->played[0] - text->played[1] - text->played[2]);
    put_ranks(expected + PZ_DOUDIZHU_AT_KITTY, ranks_at(text->view, "kitty"));
    pz_doudizhu_play to_beat = {0};
    for (int back = 0; back < 6 && back < text->turn_count; back++) {
        ddz_ranks cards = text->turns[text->turn_count - 1 - back];
        put_ranks(&expected[PZ_DOUDIZHU_AT_RECENT + back * ROW], cards);
        if (cards && !to_beat.cards && *after(text->view, "toBeat") == '{')
            assert_true(pz_doudizhu_classify(cards, &to_beat));
    }
    put_ranks(expected + PZ_DOUDIZHU_AT_TO_BEAT, to_beat.cards);
    memcpy(expected + PZ_DOUDIZHU_AT_SHAPE, (uint8_t[]){to_beat.kind, to_beat.key, to_beat.length},
           3);
    for (int phase = 0; phase < 3; phase++)
        expected[PZ_DOUDIZHU_AT_PHASE + phase] =
            (int8_t)(after(text->view, "phase")[1] == "bdp"[phase]);
    for (int i = 0; i < 4; i++)
        expected[PZ_DOUDIZHU_AT_FACTORS + i] = (int8_t)number_at(text->view, factors[i]);
    expected[PZ_DOUDIZHU_AT_PASSED_OUT] = (int8_t)text->passed_out;
    expect_doudizhu_seats(text, mover, expected);
    assert_memory_equal(observation, expected, sizeof expected);
}

static void mark_cards(const char *json, int8_t *marks) {
    pz_card cards[PZ_CARD_COUNT];
    for (size_t i = cards_at(json, "cards", cards); i-- > 0;)
        marks[cards[i]] = 1;
}

static int8_t class_at(const char *json) {
    const char *name = after(json, "class") + 1;
    for (int8_t number = 0;; number++) {
        const char *known = pz_niuniu_class_name((pz_niuniu_class)number);
        if (strncmp(name, known, strlen(known)) == 0 && name[strlen(known)] == '"')
            return (int8_t)(number + 1);
    }
}

static void check_niuniu(const twin *text, int mover, const int8_t *observation) {
    int8_t expected[PZ_NIUNIU_OBSERVATION] = {0};
    const char *view = text->view;
    mark_cards(view, expected + PZ_NIUNIU_AT_HAND);
    for (int phase = 0; phase < 3; phase++)
        expected[PZ_NIUNIU_AT_PHASE + phase] = (int8_t)(after(view, "phase")[2] == "ieh"[phase]);
    expected[PZ_NIUNIU_AT_BID] = (int8_t)number_at(view, "bid");
    if (*after(view, "best") == '{')
        expected[PZ_NIUNIU_AT_CLASSES] = class_at(after(view, "best"));
    for (int i = 0; i < 2 && *after(view, "odds") == '{'; i++) {
        double exact = strtod(after(view, i == 0 ? "win" : "points"), NULL) * (i == 0 ? 100 : 10);
        expected[PZ_NIUNIU_AT_ODDS + i] = observation[PZ_NIUNIU_AT_ODDS + i];
        assert_float_equal(observation[PZ_NIUNIU_AT_ODDS + i], exact, 0.501);
    }
    const char *entry = after(view, "seats");
    for (int seat = 0, seats = pz_game_seats(text->game); seat < seats; seat++) {
        int place = (seat + seats - mover) % seats;
        int bid = number_at(entry, "bid");
        int bet = number_at(entry, "bet");
        expected[PZ_NIUNIU_AT_SEATED + place] = 1;
        expected[PZ_NIUNIU_AT_BANKER + place] = (int8_t)(number_at(view, "banker") == seat);
        expected[PZ_NIUNIU_AT_BIDS + place] = (int8_t)(bid < 0 ? 0 : bid == 0 ? -1 : bid);
        expected[PZ_NIUNIU_AT_BETS + place] = (int8_t)((bet >= 1) + (bet >= 7) + (bet >= 1000));
        entry = after(entry, "shown");
        if (*entry == '{') {
            mark_cards(entry, expected + PZ_NIUNIU_AT_SHOWN);
            expected[PZ_NIUNIU_AT_CLASSES + place] = class_at(entry);
        }
    }
    assert_memory_equal(observation, expected, sizeof expected);
}

static void deal_twin(twin *text, uint64_t seed, int passed_out) {
    *text = (twin){.game = text->game, .top_bidder = -1, .passed_out = passed_out};
    assert_true(pz_game_deal(text->game, seed, NULL));
}

static void note_doudizhu_move(twin *text, int seat, const char *move) {
    char phase = after(text->view, "phase")[1];
    bool passes = strcmp(move, "pass") == 0;
    if (phase == 'p' && strcmp(move, "open") != 0) {
        text->turns[text->turn_count] = passes ? 0 : ranks(move + strlen("play "));
        text->played[seat] += text->turns[text->turn_count++];
    } else if (phase == 'b') {
        if (text->bids[seat] == 0)
            text->bids[seat] = (int8_t)(passes ? -1 : move[0] == 'b' ? move[4] - '0' : 1);
        text->top_bidder = passes ? text->top_bidder : seat;
    }
}

static void check_legal(const pz_batch *batch, int game, const twin *text) {
    static char moves[PZ_GAME_LEGAL_MAX][PZ_GAME_MOVE_MAX];
    const int32_t *offsets = pz_batch_offsets(batch) + game;
    int mover = pz_game_mover(text->game);
    assert_int_equal(pz_batch_movers(batch)[game], mover);
    size_t count = pz_game_legal(text->game, mover, moves, PZ_GAME_LEGAL_MAX);
    assert_int_equal(offsets[1] - offsets[0], count);
    for (size_t i = 0; i < count; i++) {
        char move[PZ_GAME_MOVE_MAX];
        assert_true(
            pz_batch_action_text(batch, (pz_batch_legal(batch) + offsets[0])[i], move, NULL));
        assert_string_equal(move, moves[i]);
    }
}

/* Returns whether the hand ended. */
static bool follow(const pz_batch *batch, twin *text, int32_t action, const int64_t *rewards,
                   uint64_t seed) {
    char move[PZ_GAME_MOVE_MAX];
    int seat = pz_game_mover(text->game);
    assert_true(pz_batch_action_text(batch, action, move, NULL));
    assert_true(pz_game_play(text->game, seat, move, NULL));
    if (pz_batch_sizes_of(batch).actions == PZ_DOUDIZHU_ACTIONS)
        note_doudizhu_move(text, seat, move);
    for (seat = 0; seat < pz_game_seats(text->game); seat++)
        assert_int_equal(rewards[seat], pz_game_score(text->game, seat));
    if (pz_game_mover(text->game) >= 0)
        return false;
    deal_twin(text, seed, text->turn_count == 0 ? text->passed_out + 1 : 0);
    return true;
}

/* Plays both ways at once. Views cost too much to read them all, so observations are checked in
 * the last hands of game 0. */
static void play_alike(const char *name, const char *options, int seats, int64_t hands,
                       observation_check *check) {
    static uint64_t runs;
    static twin twins[GAMES];
    pz_batch *batch = new_batch(name, options, seats, GAMES);
    uint64_t seeds[GAMES];
    pz_batch_reset(batch, ++runs);
    pz_batch_seeds(batch, seeds);
    for (int game = 0; game < GAMES; game++) {
        twins[game].game = pz_game_new(name, options, seats, NULL);
        deal_twin(&twins[game], seeds[game], 0);
    }
    while (hands > 0) {
        int8_t observations[GAMES * WIDEST];
        pz_batch_observe(batch, observations);
        for (int game = 0; game < GAMES; game++) {
            twin *text = &twins[game];
            int mover = pz_game_mover(text->game);
            check_legal(batch, game, text);
            bool needs_phase = check == check_doudizhu && text->turn_count == 0;
            if (!needs_phase && (game > 0 || hands > VIEWED_HANDS))
                continue;
            assert_true(pz_game_view(text->game, mover, text->view, sizeof text->view, NULL));
            check(text, mover,
                  &observations[(ptrdiff_t)game * pz_batch_sizes_of(batch).observation]);
        }
        int32_t actions[GAMES];
        int64_t rewards[GAMES * SEATS];
        uint8_t done[GAMES];
        assert_true(pz_batch_advise(batch, "random", 0, NULL, actions, NULL));
        assert_true(pz_batch_step(batch, actions, NULL, rewards, done, NULL));
        pz_batch_seeds(batch, seeds);
        for (int game = 0; game < GAMES; game++) {
            assert_int_equal(done[game], follow(batch, &twins[game], actions[game],
                                                &rewards[(ptrdiff_t)game * seats], seeds[game]));
            hands -= done[game];
        }
    }
    for (int game = 0; game < GAMES; game++)
        pz_game_free(twins[game].game);
    pz_batch_free(batch);
}

static void doudizhu_is_the_text_game_under_every_option(void **unused) {
    (void)unused;
    static const char *const bidding[] = {"rob", "points", "random"};
    static const char *const doubling[] = {"off", "together", "competitive"};
    enum { MIXES = 3 * 3 * 2 * 2 * 2 };
    for (int mix = 0; mix < MIXES; mix++) {
        char options[128];
        (void)snprintf(options, sizeof options, "bidding=%s doubling=%s openHand=%s shuffle=%s %s",
                       bidding[mix / 8 % 3], doubling[mix / 24], mix & 1 ? "true" : "false",
                       mix & 2 ? "light" : "full",
                       mix & 4 ? "cap=6 base=1000000 counter=false" : "");
        play_alike("doudizhu", options, 3, (hands_wanted + MIXES - 1) / MIXES, check_doudizhu);
    }
}

static void niuniu_is_the_text_game_under_every_option(void **unused) {
    (void)unused;
    static const char *const bankers[] = {"open_bid", "blind_bid", "fixed",
                                          "rotate",   "niuniu",    "none"};
    static const char *const rankings[] = {"classic", "plain", "full"};
    enum { MIXES = 6 * 3 * 2 };
    for (int mix = 0; mix < MIXES; mix++) {
        char options[128];
        (void)snprintf(options, sizeof options, "banker=%s ranking=%s bets=1,7,1000 %s",
                       bankers[mix / 6], rankings[mix / 2 % 3],
                       mix & 1 ? "odds=false base=1000000 multipliers=niu9=9" : "");
        play_alike("niuniu", options, 2 + mix % 9, (hands_wanted + MIXES - 1) / MIXES,
                   check_niuniu);
    }
}

/* Starts a hand, and keeps the observation that follows each move while all seats but 0 pass. */
static void watch_seat_0(const pz_engine *engine, const void *tables, const void *rules,
                         const pz_deal *deal, int8_t seen[][WIDEST], int most) {
    const pz_numeric *numeric = engine->numeric;
    void *hand = calloc(1, numeric->hand_size);
    pz_setup setup = engine->next_setup(rules, NULL, pz_seating_unchanged(deal->dealt_in, -1));
    assert_true(engine->start(hand, rules, &setup, deal, NULL));
    for (int count = 0; count < most && engine->movers(hand);) {
        int32_t legal[PZ_GAME_LEGAL_MAX];
        int seat = __builtin_ctz(engine->movers(hand));
        int choices = numeric->list_legal(tables, hand, seat, legal);
        if (seat == 0)
            numeric->observe(tables, hand, seat, seen[count++]);
        numeric->act(tables, hand, seat, legal[seat == 0 ? choices - 1 : 0]);
    }
    free(hand);
}

/* Seat 0 has the first `own` cards of the deck, and may come to see those from `hidden_end` on. */
static void check_hidden_cards(const pz_engine *engine, const void *rules, int own, int hidden_end,
                               int moves) {
    void *tables = calloc(1, engine->numeric->tables_size + 1);
    if (engine->numeric->make_tables)
        engine->numeric->make_tables(tables);
    pz_rng rng = {7};
    for (int round = 0; round < 200; round++) {
        int8_t seen[3][24][WIDEST] = {0};
        pz_deal deal = {.seats = 3, .dealt_in = 7};
        pz_rng_shuffle(&rng, deal.deck, pz_deck_size(engine));
        watch_seat_0(engine, tables, rules, &deal, seen[0], moves);
        pz_deal other = deal;
        uint8_t order[PZ_CARD_COUNT];
        pz_rng_shuffle(&rng, order, hidden_end - own);
        for (int at = own; at < hidden_end; at++)
            other.deck[at] = deal.deck[own + order[at - own]];
        watch_seat_0(engine, tables, rules, &other, seen[1], moves);
        assert_memory_equal(seen[0], seen[1], sizeof seen[0]);
        pz_rng_shuffle(&rng, other.deck, pz_deck_size(engine));
        watch_seat_0(engine, tables, rules, &other, seen[2], moves);
        assert_memory_not_equal(seen[0], seen[2], sizeof seen[0]);
    }
    free(tables);
}

static void changing_hidden_cards_changes_no_observation(void **unused) {
    (void)unused;
    ddz_rules rules = rules_of("doubling=together openHand=true");
    check_hidden_cards(&pz_doudizhu, &rules, 17, 51, 24);
    check_hidden_cards(&pz_doudizhu, &rules, 17, 54, 1); /* the kitty too, while it bids */
    _Alignas(max_align_t) char niuniu[PZ_RULES_MAX] = {0};
    pz_niuniu_game.default_rules(niuniu);
    assert_true(pz_game_option(&pz_niuniu_game, "odds", NULL)->set(niuniu, "false", NULL));
    check_hidden_cards(&pz_niuniu, niuniu, 5, 52, 3);
    check_hidden_cards(&pz_niuniu, niuniu, 4, 52, 1); /* its own fifth card too */
}

static void assert_action(const pz_batch *batch, int32_t action, const char *move) {
    char text[PZ_GAME_MOVE_MAX];
    assert_true(pz_batch_action_text(batch, action, text, NULL));
    assert_string_equal(text, move);
    assert_int_equal(pz_batch_action_id(batch, move, NULL), action);
}

static void doudizhu_actions_are_the_words_and_then_the_table_of_plays(void **unused) {
    (void)unused;
    static const char *const words[] = {"pass", "bid 1",  "bid 2",    "bid 3", "call",
                                        "rob",  "double", "redouble", "open"};
    static int8_t features[27480][40];
    pz_batch *batch = new_batch("doudizhu", NULL, 0, 1);
    pz_batch_action_features(batch, &features[0][0]);
    int32_t action = 0;
    for (; action < 9; action++) {
        int8_t expected[40] = {0};
        expected[16 + action] = 1;
        assert_action(batch, action, words[action]);
        assert_memory_equal(features[action], expected, sizeof expected);
    }
    FILE *table = fopen(VECTORS "/doudizhu-plays.tsv", "r");
    assert_non_null(table);
    for (char line[256]; fgets(line, sizeof line, table);) {
        char move[40] = "play ";
        char kind[20];
        char key;
        if (line[0] == '#' || sscanf(line, "%30s %19s %c", move + 5, kind, &key) != 3)
            continue;
        int8_t expected[40] = {[39] = (int8_t)ddz_lowest(ranks((char[]){key, '\0'}))};
        put_ranks(expected, ranks(move + 5));
        for (pz_doudizhu_kind number = 1; number <= 14; number++)
            expected[24 + number] = (int8_t)(strcmp(kind, pz_doudizhu_kind_name(number)) == 0);
        assert_action(batch, action, move);
        assert_memory_equal(features[action++], expected, sizeof expected);
    }
    (void)fclose(table);
    assert_int_equal(action, pz_batch_sizes_of(batch).actions);
    assert_int_equal(pz_batch_action_id(batch, "play 大王 小王", NULL), 27479);
    static const char *const bad[] = {"", "play", "play 34", "play 33333", "bid 4", "show"};
    for (size_t i = 0; i < PZ_COUNT(bad); i++)
        assert_int_equal(pz_batch_action_id(batch, bad[i], NULL), -1);
    pz_batch_free(batch);
}

static void niuniu_actions_are_the_same_at_every_table(void **unused) {
    (void)unused;
    static const struct {
        const char *move;
        int32_t action;
        int8_t features[5];
    } known[] = {{"pass", 0, {1}},
                 {"bid 1", 1, {0, 0, 1}},
                 {"bid 4", 4, {0, 0, 4}},
                 {"show", 5, {0, 1}},
                 {"bet 1", 6, {[4] = 1}},
                 {"bet 250", 255, {[3] = 2, 50}},
                 {"bet 1000", 1005, {[3] = 10}}};
    static int8_t features[1006][5];
    pz_batch *batch = new_batch("niuniu", "banker=none bets=3", 2, 1);
    pz_batch_action_features(batch, &features[0][0]);
    for (size_t i = 0; i < PZ_COUNT(known); i++) {
        assert_action(batch, known[i].action, known[i].move);
        assert_memory_equal(features[known[i].action], known[i].features, 5);
    }
    static const char *const bad[] = {"", "bid 0", "bid 5", "bid 6", "bet 0", "bet 1001", "show 1"};
    for (size_t i = 0; i < PZ_COUNT(bad); i++)
        assert_int_equal(pz_batch_action_id(batch, bad[i], NULL), -1);
    pz_batch_free(batch);
}

static void an_illegal_action_names_its_game_and_changes_none(void **unused) {
    (void)unused;
    static const struct {
        int32_t action;
        const char *message;
    } cases[] = {{9, "game 1: action 9 (play 3) is not legal for seat"},
                 {-1, "game 1: there is no action -1: doudizhu has 0 to 27479"},
                 {27480, "game 1: there is no action 27480"}};
    pz_batch *batch = new_batch("doudizhu", NULL, 0, 2);
    int8_t before[2][WIDEST];
    int8_t now[2][WIDEST];
    int64_t rewards[2 * 3];
    uint8_t done[2];
    pz_batch_observe(batch, &before[0][0]);
    for (size_t i = 0; i < PZ_COUNT(cases); i++) {
        pz_error error;
        assert_false(
            pz_batch_step(batch, (int32_t[]){4, cases[i].action}, NULL, rewards, done, &error));
        assert_int_equal(error.status, PZ_ILLEGAL_MOVE);
        assert_non_null(strstr(error.message, cases[i].message));
        pz_batch_observe(batch, &now[0][0]);
        assert_memory_equal(now, before, sizeof now);
    }
    /* A game that is left out neither moves nor minds its action. */
    assert_true(pz_batch_step(batch, (int32_t[]){4, -1}, (uint8_t[]){1, 0}, rewards, done, NULL));
    pz_batch_observe(batch, &now[0][0]);
    assert_memory_not_equal(now[0], before[0], WIDEST);
    assert_memory_equal(now[1], before[1], WIDEST);
    /* Game 0 may now rob, which does not let game 1 do so, nor game 0 call as game 1 may. */
    assert_false(pz_batch_step(batch, (int32_t[]){5, 5}, NULL, rewards, done, NULL));
    assert_false(pz_batch_step(batch, (int32_t[]){4, 4}, NULL, rewards, done, NULL));
    pz_batch_free(batch);
}

static void other_forms_and_sizes_are_refused(void **unused) {
    (void)unused;
    pz_error error;
    assert_null(pz_batch_new("doudizhu", "wild=one", 0, 1, 0, &error));
    assert_non_null(strstr(error.message, "doudizhu-wild has no numbered actions"));
    assert_null(pz_batch_new("doudizhu", NULL, 0, 0, 0, &error));
    assert_string_equal(error.message, "a batch has 1 to 1048576 games, not 0");
    assert_null(pz_batch_new("niuniu", NULL, 0, PZ_BATCH_GAMES_MAX + 1, 0, NULL));
    assert_null(pz_batch_new("poker", NULL, 0, 1, 0, NULL));
}

/* `normal` needs no luck here, so it must agree with the single game. */
static void check_advice(const char *name, const char *options, uint64_t seed) {
    pz_batch *batch = new_batch(name, options, 3, 3);
    pz_game *game = pz_game_new(name, options, 3, NULL);
    pz_batch_deal(batch, (uint64_t[]){seed, 0, seed});
    assert_true(pz_game_deal(game, seed, NULL));
    const uint8_t only[3] = {1, 0, 1};
    for (int seat; (seat = pz_game_mover(game)) >= 0;) {
        int32_t actions[3] = {-1, -1, -1};
        char move[PZ_GAME_MOVE_MAX];
        assert_true(pz_batch_advise(batch, "random", 5, only, actions, NULL));
        assert_int_equal(actions[0], actions[2]);
        assert_true(pz_batch_advise(batch, "normal", 5, only, actions, NULL));
        assert_int_equal(actions[1], -1);
        assert_true(pz_game_advise(game, seat, "normal", 0, move, NULL));
        assert_action(batch, actions[0], move);
        assert_true(pz_game_play(game, seat, move, NULL));
        assert_true(pz_batch_step(batch, actions, only, (int64_t[9]){0}, (uint8_t[3]){0}, NULL));
    }
    uint64_t next[3];
    pz_batch_seeds(batch, next);
    assert_true(next[0] == next[2] && next[0] != seed && next[1] == 0);
    pz_game_free(game);
    pz_batch_free(batch);
}

static void advice_is_the_single_games_and_equal_seeds_stay_equal(void **unused) {
    (void)unused;
    for (uint64_t seed = 1; seed <= 3; seed++) {
        check_advice("doudizhu", "doubling=competitive", seed);
        check_advice("niuniu", NULL, seed);
    }
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && !pz_parse_int(argv[1], 1, INT32_MAX, &hands_wanted))) {
        (void)fputs("usage: batch_test [HANDS]\n", stderr);
        return 2;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(doudizhu_is_the_text_game_under_every_option),
        cmocka_unit_test(niuniu_is_the_text_game_under_every_option),
        cmocka_unit_test(changing_hidden_cards_changes_no_observation),
        cmocka_unit_test(doudizhu_actions_are_the_words_and_then_the_table_of_plays),
        cmocka_unit_test(niuniu_actions_are_the_same_at_every_table),
        cmocka_unit_test(an_illegal_action_names_its_game_and_changes_none),
        cmocka_unit_test(other_forms_and_sizes_are_refused),
        cmocka_unit_test(advice_is_the_single_games_and_equal_seeds_stay_equal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
