/* What a table does as time passes, on a clock that the test turns. */
#include "lib/base/rng.h"
#include "lib/games/list.h"
#include "table/stored.h"

#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

enum { SECOND = 1000, TURN_MS = 10 * SECOND, IDLE_MS = 600 * SECOND, PACE_MS = 100, PEOPLE = 4 };

typedef struct scene {
    struct table *table;
    table_settings settings;
    table_world world;
    pz_rng rng;
    struct viewer viewers[PEOPLE];
    bool pool_has_room;
    int searches;
    refusal why;
} scene;

static void draw(void *context, void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++)
        ((uint8_t *)bytes)[i] = (uint8_t)pz_rng_next(&((scene *)context)->rng);
}

static bool think(void *context, const pz_game_type *game, const void *sight, int seat,
                  int64_t turn) {
    (void)game, (void)sight, (void)seat, (void)turn;
    scene *s = context;
    s->searches++;
    return s->pool_has_room;
}

static const person *who(scene *s, int index) {
    return &s->viewers[index].person;
}

/* Bit i stands for person i. */
static void set_connected(scene *s, unsigned people) {
    struct viewer *first = NULL;
    for (int i = PEOPLE - 1; i >= 0; i--) {
        if (people >> i & 1) {
            s->viewers[i].next = first;
            first = &s->viewers[i];
        }
    }
    s->world.viewers = first;
    table_see_viewers(s->table, &s->world);
}

static void pass_time(scene *s, int64_t ms) {
    int64_t end_ms = s->world.now_ms + ms;
    while (!(s->table->changes & STORE_CLOSED) && table_due_ms(s->table, &s->world) <= end_ms) {
        int64_t due_ms = table_due_ms(s->table, &s->world);
        s->world.now_ms = due_ms > s->world.now_ms ? due_ms : s->world.now_ms;
        table_tick(s->table, &s->world);
        table_see_viewers(s->table, &s->world);
    }
    s->world.now_ms = end_ms;
}

/* Person 0 is host, and the first `seated` people sit, ready, in their own order. */
static scene *open_table(void **state, const char *game_name, int seated) {
    scene *s = *state = calloc(1, sizeof *s);
    s->settings = (table_settings){.pace_ms = PACE_MS, .idle_ms = IDLE_MS, .reconnect_ms = 5000};
    s->world = (table_world){.settings = &s->settings, .context = s, .draw = draw, .think = think};
    for (int i = 0; i < PEOPLE; i++)
        s->viewers[i].person = (person){.id = {(uint8_t)(i + 1)}, .name = {(char)('A' + i)}};
    const pz_game_type *game = pz_games_find(game_name, NULL);
    _Alignas(max_align_t) char rules[PZ_RULES_MAX];
    game->default_rules(rules);
    const pz_option *bidding = pz_game_option(game, "bidding", NULL);
    if (bidding)
        bidding->set(rules, "random", NULL);
    table_plan plan = {.name = "t", .seats = 3, .hands = 5, .turn_seconds = TURN_MS / SECOND};
    s->table = table_create(game, rules, &plan, who(s, 0), &s->world);
    for (int i = 0, seat; i < seated; i++) {
        assert_true(table_sit(s->table, who(s, i), &seat, &s->why));
        assert_true(table_ready(s->table, who(s, i), true, &s->why));
    }
    set_connected(s, (1U << PEOPLE) - 1);
    return s;
}

static void start(scene *s) {
    assert_true(table_start(s->table, &s->world, who(s, 0), &s->why));
}

static int close_scene(void **state) {
    table_free(((scene *)*state)->table);
    free(*state);
    return 0;
}

static void act(scene *s, int seat, const char *move) {
    int seq;
    assert_true(table_act(s->table, &s->world, who(s, seat), s->table->seats[seat].turn, move, &seq,
                          &s->why));
}

static void two_timeouts_in_a_row_switch_on_auto_play(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    start(s);
    act(s, 2, "bid 4");
    pass_time(s, TURN_MS - 1);
    assert_int_equal(s->table->hand.seq, 1);
    pass_time(s, 1); /* 0 and 1 fail to bid */
    assert_int_equal(s->table->hand.seq, 3);
    assert_string_equal(s->table->last_move.text, "pass");
    assert_false(s->table->seats[0].auto_play);

    act(s, 1, "bet 2");
    pass_time(s, TURN_MS); /* 0 fails to bet */
    assert_string_equal(s->table->last_move.text, "bet 1");
    assert_true(s->table->seats[0].auto_play);
    pass_time(s, SECOND);
    assert_false(pz_seat_in(s->table->hand.movers, 0));
    pass_time(s, TURN_MS - SECOND); /* 1 fails to show: twice, but not in a row */
    assert_int_equal(s->table->hands_played, 1);
    assert_false(s->table->seats[1].auto_play);

    assert_true(table_auto_play(s->table, who(s, 0), false, &s->why));
    pass_time(s, TURN_MS + 2 * SECOND);
    assert_false(s->table->seats[0].auto_play);
}

static void a_turn_and_its_clock_hold_while_others_move(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    start(s);
    table_seat before = s->table->seats[0];
    pass_time(s, 3 * SECOND);
    act(s, 1, "bid 1");
    assert_int_equal(s->table->seats[0].turn, before.turn);
    assert_int_equal(s->table->seats[0].deadline_ms, before.deadline_ms);
    act(s, 2, "pass");
    act(s, 0, "pass");
    assert_true(s->table->seats[0].turn > before.turn);
}

static void a_host_who_is_away_for_a_minute_is_replaced(void **state) {
    scene *s = open_table(state, "niuniu", 0);
    int seat;
    assert_true(table_sit(s->table, who(s, 2), &seat, &s->why));
    set_connected(s, 0xE);
    pass_time(s, 59 * SECOND);
    set_connected(s, 0xF);
    set_connected(s, 0xE);
    pass_time(s, 59 * SECOND);
    assert_true(table_is_host(s->table, who(s, 0)));
    pass_time(s, SECOND);
    assert_true(table_is_host(s->table, who(s, 2))); /* seated, so before the watcher 1 */
    set_connected(s, 0x8);
    pass_time(s, 60 * SECOND);
    assert_true(table_is_host(s->table, who(s, 3)));
}

static void an_abandoned_hand_ends_and_the_table_closes(void **state) {
    scene *s = open_table(state, "doudizhu", 3);
    start(s);
    set_connected(s, 0);
    pass_time(s, IDLE_MS - 1);
    assert_int_equal(s->table->hands_played, 1);
    assert_int_equal(s->table->hand.movers, 0);
    assert_false(s->table->changes & STORE_CLOSED);
    pass_time(s, 1);
    assert_true(s->table->changes & STORE_CLOSED);
}

static void a_match_that_waited_goes_on_when_someone_is_back(void **state) {
    scene *s = open_table(state, "doudizhu", 3);
    start(s);
    set_connected(s, 0);
    pass_time(s, 300 * SECOND);
    set_connected(s, 1);
    pass_time(s, SECOND);
    assert_int_equal(s->table->hand.number, 2);
}

static void standing_and_sitting_again_wipes_no_loss(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    start(s);
    while (s->table->hands_played == 0)
        pass_time(s, PACE_MS);
    int64_t scores[] = {s->table->seats[1].score, s->table->seats[2].score};
    assert_true(scores[0] != 0 && scores[1] != 0);
    assert_true(table_stand(s->table, who(s, 1), &s->why));
    assert_true(table_stand(s->table, who(s, 2), &s->why));
    for (int i = 2, seat; i >= 1; i--) { /* each into the other's seat */
        assert_true(table_sit(s->table, who(s, i), &seat, &s->why));
        assert_int_equal(s->table->seats[seat].score, scores[i - 1]);
    }
}

static void after_a_restart_the_next_deal_waits_for_people_to_come_back(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    start(s);
    for (uint32_t deals = 1; deals <= 2; deals++) {
        while (s->table->hand.movers)
            pass_time(s, PACE_MS);
        table_restart_clocks(s->table, &s->world);
        set_connected(s, 0);
        pass_time(s, SECOND);
        /* First everyone returns; then one does not, and is waited for as long as is set. */
        set_connected(s, deals == 1 ? 7 : 3);
        pass_time(s, (deals == 1 ? SECOND : s->settings.reconnect_ms - SECOND) - 1);
        assert_int_equal(s->table->deal.number, deals);
        pass_time(s, 1);
        assert_int_equal(s->table->deal.number, deals + 1);
    }
}

static void a_quick_table_does_not_wait_for_ever_for_someone_who_is_not_ready(void **state) {
    scene *s = open_table(state, "doudizhu", 2);
    s->table->plan.quick = true;
    assert_true(table_ready(s->table, who(s, 0), false, &s->why));
    set_connected(s, 3);
    pass_time(s, 29 * SECOND);
    assert_false(s->table->playing);
    pass_time(s, SECOND);
    assert_true(s->table->playing && s->table->seats[0].bot && !s->table->seats[1].bot);
}

static void a_slow_bot_is_stood_in_for_under_load(void **state) {
    scene *s = open_table(state, "doudizhu", 0);
    for (int i = 0, seat; i < 3; i++)
        assert_true(table_add_bot(s->table, who(s, 0), "hard", &seat, &s->why));
    start(s);
    pass_time(s, table_due_ms(s->table, &s->world)); /* the pool is full */
    assert_int_equal(s->searches, 1);
    assert_int_equal(s->table->hand.seq, 1);

    s->pool_has_room = true;
    pass_time(s, SECOND);
    assert_int_equal(s->searches, 2);
    assert_int_equal(s->table->hand.seq, 1);
    int seat = __builtin_ctz(s->table->hand.movers);
    int64_t turn = s->table->seats[seat].turn;
    while (s->table->hand.seq == 1) /* the search never answers */
        pass_time(s, 10);
    assert_true(s->world.now_ms < 5 * SECOND);
    table_bot_move(s->table, &s->world, seat, turn, "pass");
    assert_int_equal(s->table->hand.seq, 2);
}

static void a_snapshot_that_is_cut_short_or_newer_is_refused(void **state) {
    scene *s = open_table(state, "doudizhu", 3);
    start(s);
    pass_time(s, 3 * TURN_MS);
    pz_buffer bytes = {.limit = 1 << 16};
    stored_write_snapshot(s->table, &bytes);
    pz_error error;
    for (size_t length = 0; length < bytes.length; length++)
        assert_null(stored_read_snapshot(1, bytes.data, length, &error));
    struct table *again = stored_read_snapshot(1, bytes.data, bytes.length, &error);
    assert_int_equal(again->hand.seq, 3);
    table_free(again);
    bytes.data[0] += 2;
    assert_null(stored_read_snapshot(1, bytes.data, bytes.length, &error));
    assert_non_null(strstr(error.message, "newer"));
    pz_buffer_free(&bytes);
}

#define SCENE(name) cmocka_unit_test_teardown(name, close_scene)

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE(two_timeouts_in_a_row_switch_on_auto_play),
        SCENE(a_turn_and_its_clock_hold_while_others_move),
        SCENE(a_host_who_is_away_for_a_minute_is_replaced),
        SCENE(an_abandoned_hand_ends_and_the_table_closes),
        SCENE(a_match_that_waited_goes_on_when_someone_is_back),
        SCENE(standing_and_sitting_again_wipes_no_loss),
        SCENE(after_a_restart_the_next_deal_waits_for_people_to_come_back),
        SCENE(a_quick_table_does_not_wait_for_ever_for_someone_who_is_not_ready),
        SCENE(a_slow_bot_is_stood_in_for_under_load),
        SCENE(a_snapshot_that_is_cut_short_or_newer_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
