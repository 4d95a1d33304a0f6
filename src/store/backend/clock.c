#include "store/backend/clock.h"

#include <time.h>

static int64_t read_clock_us(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (int64_t)now.tv_sec * 1000000 + now.tv_nsec / 1000;
}

int64_t store_joinable_at(const store_listing *listing) {
    return listing->joinable ? read_clock_us(CLOCK_REALTIME) : 0;
}

int64_t store_monotonic_us(void) {
    return read_clock_us(CLOCK_MONOTONIC);
}

int64_t store_date_ms(void) {
    return read_clock_us(CLOCK_REALTIME) / 1000;
}
