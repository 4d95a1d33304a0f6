/* sim [--seed S] [--hands N]: runs the evenings S, S + 1 and so on, until N hands are finished. */
#include "cli/flags.h"
#include "sim.h"

#include <inttypes.h>
#include <setjmp.h>
#include <stdio.h>

#include <cmocka.h>

static cli_int seed = {1, 0, INT64_MAX / 2};
static cli_int hands = {1500, 1, INT64_MAX};

static void the_promises_hold_through_crashes_and_failed_writes(void **state) {
    (void)state;
    tally t = {0};
    while (t.hands < (uint64_t)hands.value)
        evening_run((uint64_t)seed.value + t.evenings, &t);
    printf("%" PRIu64 " evenings, %" PRIu64 " hands, %" PRIu64 " moves, %" PRIu64
           " crashes, %" PRIu64 " failed writes, %" PRIu64 " retries, %" PRIu64
           " refusals, %" PRIu64 " voids seen, %" PRIu64 " timeouts\n",
           t.evenings, t.hands, t.moves, t.crashes, t.failed_writes, t.retries, t.refusals, t.voids,
           t.timeouts);
    printf("%" PRIu64 " removals, %" PRIu64 " stand-ins, %" PRIu64 " changes of game, %" PRIu64
           " waits seen, %" PRIu64 " leavers' scores seen\n",
           t.removals, t.stand_ins, t.changes_of_game, t.waits, t.leavers);
    /* A run that met none of these would have checked little. */
    if (t.hands >= 1000) {
        assert_int_equal(t.forms, form_bit(NULL));
        assert_true(t.crashes && t.failed_writes && t.retries && t.voids && t.timeouts &&
                    t.removals && t.stand_ins && t.changes_of_game && t.waits && t.leavers);
    }
}

int main(int argc, char **argv) {
    const cli_flag flags[] = {
        {"--seed", "S", "the first evening's seed (1)", cli_take_int, &seed},
        {"--hands", "N", "how many hands to finish, at least (1500)", cli_take_int, &hands},
        {0},
    };
    const cli_usage usage = {"sim", NULL, "Plays whole evenings with faults, and checks them.",
                             flags};
    int status = cli_parse(&usage, &argc, argv);
    if (status != CLI_PROCEED)
        return status;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_promises_hold_through_crashes_and_failed_writes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
