#include "server/node/rate.h"

#include "lib/base/rng.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* Addresses that fall in one slot share its allowances. The secret keeps that from being aimed. */
enum { SLOTS = 1 << 16 };

/* Each leaves room for forty people behind one router. */
static const struct rate limits[RATE_KINDS] = {
    [RATE_REQUESTS] = {.burst = 2000, .interval_ms = 10},
    [RATE_NEW_PLAYERS] = {.burst = 120, .interval_ms = 10000},
    [RATE_NEW_TABLES] = {.burst = 120, .interval_ms = 5000},
    [RATE_WRONG_GUESSES] = {.burst = 80, .interval_ms = 6000},
    [RATE_PASSWORDS] = {.burst = 200, .interval_ms = 500},
    [RATE_RENAMES] = {.burst = 120, .interval_ms = 2000},
    [RATE_REVIEWS] = {.burst = 80, .interval_ms = 3000},
    [RATE_NEW_CLUBS] = {.burst = 120, .interval_ms = 30000},
    [RATE_CLUB_CHANGES] = {.burst = 1000, .interval_ms = 500},
};

struct address_allowance {
    _Atomic int64_t whole_at_ms[RATE_KINDS];
};

struct address_rates {
    uint64_t secret;
    address_allowance slots[SLOTS];
};

bool rate_take(int64_t *whole_at_ms, struct rate rate, int64_t now_ms) {
    int64_t after_ms = (*whole_at_ms > now_ms ? *whole_at_ms : now_ms) + rate.interval_ms;
    if (after_ms - now_ms > (int64_t)rate.burst * rate.interval_ms)
        return false;
    *whole_at_ms = after_ms;
    return true;
}

address_rates *address_rates_create(uint64_t secret) {
    address_rates *rates = calloc(1, sizeof *rates);
    if (rates)
        rates->secret = secret;
    return rates;
}

void address_rates_free(address_rates *rates) {
    free(rates);
}

address_allowance *address_rates_find(address_rates *rates, const http_request *request) {
    if (!rates)
        return NULL;
    net_address address = net_address_subscriber(http_client_address(request));
    uint64_t halves[2];
    memcpy(halves, address.bytes, sizeof halves);
    pz_rng mixer = {rates->secret ^ halves[0]};
    mixer.state = pz_rng_next(&mixer) ^ halves[1];
    return &rates->slots[pz_rng_next(&mixer) % SLOTS];
}

static int64_t monotonic_ms(void) {
    return (int64_t)(uv_hrtime() / 1000000);
}

bool allowance_take(address_allowance *allowance, rate_kind kind) {
    if (!allowance)
        return true;
    _Atomic int64_t *shared = &allowance->whole_at_ms[kind];
    int64_t before = atomic_load(shared);
    int64_t after;
    do {
        after = before;
        if (!rate_take(&after, limits[kind], monotonic_ms()))
            return false;
    } while (!atomic_compare_exchange_weak(shared, &before, after));
    return true;
}

void allowance_give_back(address_allowance *allowance, rate_kind kind) {
    if (allowance)
        atomic_fetch_sub(&allowance->whole_at_ms[kind], limits[kind].interval_ms);
}

bool address_rates_take(address_rates *rates, rate_kind kind, const http_request *request) {
    return allowance_take(address_rates_find(rates, request), kind);
}

bool address_rates_left(address_rates *rates, rate_kind kind, const http_request *request) {
    if (!rates)
        return true;
    int64_t copy = atomic_load(&address_rates_find(rates, request)->whole_at_ms[kind]);
    return rate_take(&copy, limits[kind], monotonic_ms());
}
