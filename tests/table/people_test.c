/* Scores and rights follow people, through everything that takes time to happen. */
#include "lib/base/text.h"
#include "lib/games/niuniu/state.h"
#include "support/scene.h"

static int sit(scene *s, int index) {
    int seat;
    assert_true(table_sit(s->table, who(s, index), &seat, &s->why));
    return seat;
}

static void stand(scene *s, int index) {
    assert_true(table_stand(s->table, who(s, index), &s->why));
}

static const char *id_of(scene *s, int index) {
    static char id[2 * TABLE_ID_SIZE + 1];
    pz_hex_format(id, who(s, index)->id, TABLE_ID_SIZE);
    return id;
}

static bool configure(scene *s, int index, const char *json) {
    value *choices = value_read_json(json, strlen(json), NULL);
    bool accepted = table_configure(s->table, who(s, index), choices, &s->why);
    value_free(choices);
    return accepted;
}

static void finish_hand(scene *s) {
    for (int waited = 0; !s->table->hand.movers; waited++) {
        assert_in_range(waited, 0, 100);
        pass_time(s, PACE_MS);
    }
    while (s->table->hand.movers)
        pass_time(s, PACE_MS);
}

static int64_t score_of(scene *s, int index) {
    return ledger_find(&s->table->ledger, who(s, index)->id)->score;
}

static bool is_host(scene *s, int index) {
    return table_is_host(s->table, who(s, index));
}

#define assert_refused(call, expected) (assert_false(call), assert_int_equal(s->why.code, expected))

static void a_seated_person_stands_in_until_the_owner_is_back(void **state) {
    scene *s = open_table(state, "niuniu", 0);
    sit(s, 2);
    set_connected(s, 0xE);
    pass_time(s, 59 * SECOND);
    set_connected(s, 0xF);
    set_connected(s, 0xE);
    pass_time(s, 59 * SECOND);
    assert_true(is_host(s, 0));
    pass_time(s, SECOND);
    assert_true(is_host(s, 2));
    set_connected(s, 0x8); /* a watcher alone */
    pass_time(s, 300 * SECOND);
    assert_false(is_host(s, 3));
    set_connected(s, 0xF);
    assert_true(is_host(s, 0));
}

static void a_stand_in_runs_the_table_and_cannot_take_it(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    struct table *table = s->table;
    assert_true(table_remove(table, &s->world, who(s, 0), id_of(s, 3), &s->why));
    assert_true(table_ready(table, who(s, 0), false, &s->why));
    set_connected(s, 0x6);
    pass_time(s, 60 * SECOND);
    const person *guest_host = who(s, 1);
    assert_refused(table_kick(table, guest_host, 0, &s->why), NOT_HOST);
    assert_refused(table_remove(table, &s->world, guest_host, id_of(s, 0), &s->why), NOT_HOST);
    assert_refused(table_make_host(table, &s->world, guest_host, id_of(s, 1), &s->why), NOT_HOST);
    assert_refused(table_admit(table, guest_host, id_of(s, 3), &s->why), NOT_HOST);
    assert_refused(table_set_password(table, &s->world, guest_host, &(table_password){0}, &s->why),
                   NOT_HOST);
    assert_refused(configure(s, 1, "{\"private\": true}"), NOT_HOST);
    assert_true(table_lock(table, guest_host, true, &s->why));
    assert_true(table_admits(table, who(s, 0), 0, &s->why));
    assert_true(configure(s, 1, "{\"seats\": 2}"));
    assert_int_equal(table_seat_of(table, who(s, 0)), 0);
    assert_int_equal(table_seat_of(table, who(s, 2)), NO_SEAT);
    assert_true(table_start(table, &s->world, guest_host, &s->why));
}

static void a_score_waits_for_its_person_however_many_come_and_go(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    s->table->plan.hands = 20;
    set_connected(s, 0xFFFF);
    start(s);
    finish_hand(s);
    pz_outcome first = {0};
    s->table->engine->outcome(s->table->hand.state, &first);
    for (int i = 2; i < 14; i++) {
        stand(s, i);
        assert_int_equal(sit(s, i + 1), 2);
        finish_hand(s);
    }
    int64_t other_score = score_of(s, 1);
    stand(s, 1);
    assert_int_equal(sit(s, 2), 1);
    assert_int_not_equal(first.scores[2], 0);
    assert_int_equal(score_of(s, 2), first.scores[2]);
    assert_int_equal(score_of(s, 1), other_score);
    assert_int_equal(s->table->ledger.count, 15);
}

static void a_match_ends_before_its_ledger_is_full(void **state) {
    scene *s = open_table(state, "niuniu", 2);
    s->table->plan.hands = PZ_HANDS_MAX;
    start(s);
    for (int seat; finish_hand(s), s->table->playing;) {
        table_kick(s->table, who(s, 0), 2, &s->why);
        assert_true(table_add_bot(s->table, &s->world, who(s, 0), "easy", &seat, &s->why));
    }
    assert_int_equal(s->table->ledger.count, 248);
}

static void the_bank_goes_with_its_person_and_not_with_the_seat(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    assert_true(configure(s, 0, "{\"hands\": 100, \"rules\": {\"banker\": \"niuniu\"}}"));
    for (int i = 1; i < 3; i++)
        assert_true(table_ready(s->table, who(s, i), true, &s->why));
    start(s);
    int lots = 0;
    for (int hand = 0; hand < 12; hand++) {
        finish_hand(s);
        pz_seating same = pz_seating_unchanged(7, 0);
        uint8_t seat =
            (uint8_t)s->table->engine->next_setup(s->table->rules, s->table->hand.state, same)
                .numbers[NN_SETUP_BANKER];
        int banker = s->table->seats[seat].person.id[0] - 1;
        int outsider = 0;
        while (table_seat_of(s->table, who(s, outsider)) != NO_SEAT)
            outsider++;
        stand(s, banker);
        assert_int_equal(sit(s, outsider), seat);
        bool returns = hand % 2;
        int other_seat = (seat + 1) % 3;
        if (returns) {
            stand(s, s->table->seats[other_seat].person.id[0] - 1);
            assert_int_equal(sit(s, banker), other_seat);
        }
        while (!s->table->hand.movers)
            pass_time(s, PACE_MS);
        assert_int_not_equal(s->table->hand.setup.numbers[NN_SETUP_BANKER], seat);
        if (returns)
            assert_int_equal(s->table->hand.setup.numbers[NN_SETUP_BANKER], other_seat);
        lots += s->table->hand.setup.numbers[NN_SETUP_BANKER] == NO_SEAT;
    }
    assert_true(lots > 0);
}

static void dealing_stops_for_those_who_have_gone_home(void **state) {
    scene *s = open_table(state, "doudizhu", 3);
    start(s);
    assert_true(table_auto_play(s->table, who(s, 0), true, &s->why));
    set_connected(s, 0x9);
    pass_time(s, 7200 * SECOND);
    assert_int_equal(s->table->hands_played, 1);
    assert_true(s->table->playing && s->table->held_up);

    int64_t score = score_of(s, 0);
    for (int seat = 1, taken; seat < 3; seat++) {
        assert_true(table_kick(s->table, who(s, 0), seat, &s->why));
        assert_true(table_add_bot(s->table, &s->world, who(s, 0), "easy", &taken, &s->why));
    }
    assert_int_equal(score_of(s, 0), score);
    finish_hand(s);
    assert_int_equal(s->table->hands_played, 2);
    assert_int_equal(s->table->ledger.count, 5);
}

static void the_absent_sit_out_and_watchers_keep_nothing_going(void **state) {
    scene *s = open_table(state, "niuniu", 3);
    start(s);
    set_connected(s, 0xB);
    finish_hand(s);
    finish_hand(s);
    assert_int_equal(s->table->hand.dealt_in, 0x3);
    set_connected(s, 0xF);
    finish_hand(s);
    assert_int_equal(s->table->hand.dealt_in, 0x7);
    set_connected(s, 0x8);
    pass_time(s, 7200 * SECOND);
    assert_int_equal(s->table->hands_played, 3);
    assert_true(is_host(s, 0));
}

static scene *open_quick_table(void **state, int seated) {
    scene *s = open_table(state, "doudizhu", seated);
    s->table->plan.quick = true;
    pass_time(s, 2 * PACE_MS);
    assert_true(s->table->playing);
    return s;
}

static void a_quick_table_gives_an_absent_player_s_seat_to_a_bot(void **state) {
    scene *s = open_quick_table(state, 2);
    set_connected(s, 0x1);
    finish_hand(s);
    finish_hand(s);
    assert_true(s->table->parts[1].person.bot);
    assert_int_not_equal(score_of(s, 1), 0);
}

static void a_newcomer_takes_a_bot_s_seat_and_plays_from_the_next_hand(void **state) {
    scene *s = open_quick_table(state, 1);
    pass_time(s, 3 * SECOND);
    assert_true(s->table->joinable);
    assert_int_equal(sit(s, 1), 1);
    for (int seat; s->table->hand.movers; pass_time(s, PACE_MS / 2))
        assert_refused(table_may_move(s->table, who(s, 1), &seat, &s->why), NOT_YOUR_TURN);
    assert_null(ledger_find(&s->table->ledger, who(s, 1)->id));
    finish_hand(s);
    assert_int_equal(table_part_of(s->table, who(s, 1)->id), 1);
    assert_int_equal(s->table->ledger.count, 4);
}

static void a_quick_table_keeps_a_seat_through_a_reload_of_the_result(void **state) {
    scene *s = open_quick_table(state, 2);
    assert_true(table_end_match(s->table, who(s, 0), &s->why));
    assert_true(table_auto_play(s->table, who(s, 0), true, &s->why));
    finish_hand(s);
    assert_false(s->table->playing || s->table->seats[0].auto_play);
    assert_true(table_ready(s->table, who(s, 0), true, &s->why));
    set_connected(s, 0x1);
    pass_time(s, 30 * SECOND - 1);
    assert_int_equal(table_seat_of(s->table, who(s, 1)), 1);
    pass_time(s, 1);
    assert_true(s->table->playing && s->table->seats[1].person.bot);
}

static void a_quick_table_is_gone_once_it_is_left(void **state) {
    scene *s = open_quick_table(state, 1);
    assert_true(s->table->listed);
    stand(s, 0);
    set_connected(s, 0);
    assert_false(s->table->listed || s->table->joinable);
    pass_time(s, 60 * SECOND);
    assert_true(s->table->changes & STORE_CLOSED);
}

static void an_empty_table_closes_when_it_has_been_idle(void **state) {
    scene *s = open_table(state, "doudizhu", 3);
    set_connected(s, 0);
    pass_time(s, IDLE_MS - 1);
    assert_false(s->table->changes & STORE_CLOSED);
    pass_time(s, 1);
    assert_true(s->table->changes & STORE_CLOSED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        SCENE(a_seated_person_stands_in_until_the_owner_is_back),
        SCENE(a_stand_in_runs_the_table_and_cannot_take_it),
        SCENE(a_score_waits_for_its_person_however_many_come_and_go),
        SCENE(a_match_ends_before_its_ledger_is_full),
        SCENE(the_bank_goes_with_its_person_and_not_with_the_seat),
        SCENE(dealing_stops_for_those_who_have_gone_home),
        SCENE(the_absent_sit_out_and_watchers_keep_nothing_going),
        SCENE(a_quick_table_gives_an_absent_player_s_seat_to_a_bot),
        SCENE(a_newcomer_takes_a_bot_s_seat_and_plays_from_the_next_hand),
        SCENE(a_quick_table_keeps_a_seat_through_a_reload_of_the_result),
        SCENE(a_quick_table_is_gone_once_it_is_left),
        SCENE(an_empty_table_closes_when_it_has_been_idle),

    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
