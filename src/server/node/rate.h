/* Rate limits. An allowance is one number: the time at which it will be whole again. */
#ifndef SERVER_NODE_RATE_H
#define SERVER_NODE_RATE_H

#include "net/http.h"

struct rate {
    int burst;       /* at once */
    int interval_ms; /* and then one more each time this has passed */
};

bool rate_take(int64_t *whole_at_ms, struct rate rate, int64_t now_ms);

typedef enum rate_kind {
    RATE_REQUESTS,
    RATE_NEW_PLAYERS,
    RATE_NEW_TABLES,
    RATE_WRONG_GUESSES, /* at a table's code or password */
    RATE_PASSWORDS,     /* to hash, right ones too */
    RATE_RENAMES,
    RATE_REVIEWS,
    RATE_NEW_CLUBS,
    RATE_CLUB_CHANGES,
    RATE_KINDS
} rate_kind;

/* Allowances for every address in a fixed amount of memory, for use from any thread. NULL is the
 * one that allows everything. */
typedef struct address_rates address_rates;

address_rates *address_rates_create(uint64_t secret);
void address_rates_free(address_rates *rates);
bool address_rates_take(address_rates *rates, rate_kind kind, const http_request *request);
bool address_rates_left(address_rates *rates, rate_kind kind, const http_request *request);

/* One address's allowances, for a thread that may not touch the request. NULL allows everything. */
typedef struct address_allowance address_allowance;

address_allowance *address_rates_find(address_rates *rates, const http_request *request);
bool allowance_take(address_allowance *allowance, rate_kind kind);
void allowance_give_back(address_allowance *allowance, rate_kind kind);

#endif
