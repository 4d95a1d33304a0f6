#include "net/address.h"
#include "net/census.h"

#include <setjmp.h>
#include <string.h>

#include <cmocka.h>

static net_address address(const char *text) {
    net_address parsed;
    assert_true(net_address_parse(text, strlen(text), &parsed));
    return parsed;
}

static bool contains(const char *list, const char *text) {
    net_ranges ranges;
    assert_true(net_ranges_parse(list, &ranges, NULL));
    return net_ranges_contain(&ranges, address(text));
}

static void ranges_end_where_their_prefix_says(void **state) {
    (void)state;
    assert_true(contains("127.0.0.1, 172.16.0.0/12", "172.31.255.255"));
    assert_false(contains("127.0.0.1, 172.16.0.0/12", "172.32.0.0"));
    assert_false(contains("127.0.0.1", "127.0.0.2"));
    assert_true(contains("127.0.0.1", "::ffff:127.0.0.1"));
    assert_true(contains("fc00::/7", "fdff::1"));
    assert_false(contains("fc00::/7", "fe00::1"));
    assert_false(contains("0.0.0.0/0", "2001:db8::1"));
    assert_false(contains("", "127.0.0.1"));
}

static void a_bad_range_is_named(void **state) {
    (void)state;
    const char *const texts[] = {"localhost", "10.0.0.0/33", "10.0.0.0/", "::/129", "10.0.0/8"};
    for (size_t i = 0; i < PZ_COUNT(texts); i++) {
        net_ranges ranges;
        pz_error error;
        assert_false(net_ranges_parse(texts[i], &ranges, &error));
        assert_non_null(strstr(error.message, texts[i]));
    }
}

static void forwards_to(const char *line, const char *expected) {
    net_ranges proxies;
    assert_true(net_ranges_parse("10.0.0.0/8", &proxies, NULL));
    net_address client = address("10.0.0.1");
    net_follow_forwarded(line, &proxies, client, &client);
    net_address wanted = address(expected);
    assert_memory_equal(&client, &wanted, sizeof client);
}

static void the_client_is_the_last_entry_that_is_no_proxy(void **state) {
    (void)state;
    forwards_to("192.0.2.7", "192.0.2.7");
    forwards_to("203.0.113.1, 192.0.2.7, 10.0.0.2", "192.0.2.7");
    forwards_to("nonsense,192.0.2.7:4711", "192.0.2.7");
    forwards_to("[2001:db8::1]:4711", "2001:db8::1");
    forwards_to("192.0.2.7, unknown", "10.0.0.1");
    forwards_to("", "10.0.0.1");
}

static void one_ipv6_subscriber_counts_as_one_address(void **state) {
    (void)state;
    net_census *census = net_census_create(10, 1);
    net_address first = address("2001:db8:0:1::1");
    net_address neighbour = address("2001:db8:0:2::1");
    assert_int_equal(net_census_enter(census, first, false), NET_ADMITTED);
    assert_int_equal(net_census_enter(census, address("2001:db8:0:1::2"), false), NET_ADDRESS_FULL);
    assert_int_equal(net_census_enter(census, neighbour, false), NET_ADMITTED);
    for (int i = 1; i < NET_MAX_REFUSED; i++)
        assert_int_equal(net_census_enter(census, first, false), NET_ADDRESS_FULL);
    assert_int_equal(net_census_enter(census, first, false), NET_DROPPED);
    assert_int_equal(net_census_count(census), 2);
    net_census_leave(census, first, NET_ADMITTED);
    net_census_leave(census, neighbour, NET_ADMITTED);
    assert_int_equal(net_census_count(census), 0);
    net_census_free(census);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranges_end_where_their_prefix_says),
        cmocka_unit_test(a_bad_range_is_named),
        cmocka_unit_test(the_client_is_the_last_entry_that_is_no_proxy),
        cmocka_unit_test(one_ipv6_subscriber_counts_as_one_address),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
