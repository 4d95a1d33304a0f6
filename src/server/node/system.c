#include "server/node/system.h"

#include "server/node/log.h"

#include <openssl/rand.h>
#include <stdlib.h>
#include <time.h>

int64_t system_date_ms(void *unused) {
    (void)unused;
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

void system_draw(void *unused, void *bytes, size_t count) {
    (void)unused;
    if (RAND_bytes(bytes, (int)count) != 1) {
        log_line(LOG_ERROR, "the system gives no random numbers, so no deal would be fair");
        abort();
    }
}
