#include "net/census.h"

#include "lib/base/rng.h"

#include <openssl/rand.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { BUCKETS = 4096 };

typedef struct tally {
    struct tally *next;
    net_address subscriber;
    size_t count;
} tally;

struct net_census {
    pthread_mutex_t lock;
    size_t max_connections, max_per_address;
    size_t admitted, refused;
    uint64_t hash_key; /* secret, so that clients cannot choose their bucket */
    tally *buckets[BUCKETS];
};

net_census *net_census_create(size_t max_connections, size_t max_per_address) {
    net_census *census = calloc(1, sizeof *census);
    if (!census || RAND_bytes((uint8_t *)&census->hash_key, sizeof census->hash_key) != 1) {
        free(census);
        return NULL;
    }
    pthread_mutex_init(&census->lock, NULL);
    census->max_connections = max_connections;
    census->max_per_address = max_per_address;
    return census;
}

void net_census_free(net_census *census) {
    if (census)
        pthread_mutex_destroy(&census->lock);
    free(census);
}

/* Where the subscriber's tally is linked, or would be. */
static tally **find_tally(net_census *census, net_address subscriber) {
    uint64_t halves[2];
    memcpy(halves, subscriber.bytes, sizeof halves);
    pz_rng mixer = {census->hash_key ^ halves[0]};
    mixer.state = pz_rng_next(&mixer) ^ halves[1];
    tally **link = &census->buckets[pz_rng_below(&mixer, BUCKETS)];
    while (*link && memcmp(&(*link)->subscriber, &subscriber, sizeof subscriber) != 0)
        link = &(*link)->next;
    return link;
}

static net_verdict judge(net_census *census, net_address subscriber, bool is_proxy) {
    if (census->admitted >= census->max_connections)
        return NET_SERVER_FULL;
    if (is_proxy || census->max_per_address == 0)
        return NET_ADMITTED_UNLIMITED;
    tally **link = find_tally(census, subscriber);
    if (!*link) {
        *link = calloc(1, sizeof **link);
        if (!*link)
            return NET_SERVER_FULL;
        (*link)->subscriber = subscriber;
    }
    if ((*link)->count == census->max_per_address)
        return NET_ADDRESS_FULL;
    (*link)->count++;
    return NET_ADMITTED;
}

static bool is_admitted(net_verdict verdict) {
    return verdict == NET_ADMITTED || verdict == NET_ADMITTED_UNLIMITED;
}

net_verdict net_census_enter(net_census *census, net_address peer, bool is_proxy) {
    pthread_mutex_lock(&census->lock);
    net_verdict verdict = judge(census, net_address_subscriber(peer), is_proxy);
    if (is_admitted(verdict))
        census->admitted++;
    else if (census->refused < NET_MAX_REFUSED)
        census->refused++;
    else
        verdict = NET_DROPPED;
    pthread_mutex_unlock(&census->lock);
    return verdict;
}

void net_census_leave(net_census *census, net_address peer, net_verdict verdict) {
    pthread_mutex_lock(&census->lock);
    if (is_admitted(verdict))
        census->admitted--;
    else if (verdict != NET_DROPPED)
        census->refused--;
    if (verdict == NET_ADMITTED) {
        tally **link = find_tally(census, net_address_subscriber(peer));
        tally *found = *link;
        if (found && --found->count == 0) {
            *link = found->next;
            free(found);
        }
    }
    pthread_mutex_unlock(&census->lock);
}

size_t net_census_count(net_census *census) {
    pthread_mutex_lock(&census->lock);
    size_t count = census->admitted;
    pthread_mutex_unlock(&census->lock);
    return count;
}
