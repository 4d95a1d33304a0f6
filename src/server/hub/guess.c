#include "server/hub/guess.h"

#include "net/http_reader.h"

#include <stdio.h>

/* Text that is cut short here is still longer than any password. */
void guess_read(struct guess *guess, const http_request *request) {
    const char *encoded = http_header(request, "Paizhuo-Password");
    const char *plain = http_query(request, "password");
    if (encoded)
        http_decode(encoded, guess->text, sizeof guess->text);
    else
        (void)snprintf(guess->text, sizeof guess->text, "%s", plain ? plain : "");
}

static void finish(net_task *task) {
    struct guess *guess = NET_CONTAINER(task, struct guess, task);
    guess->done(guess);
}

/* A guess counts as wrong while it is being checked. Counting it from when it began to wait would
 * turn away a crowd that knows the password, and stop no more guesses than this does. */
static void check(net_task *task) {
    struct guess *guess = NET_CONTAINER(task, struct guess, task);
    if (!allowance_take(guess->wrong_guesses, RATE_WRONG_GUESSES))
        guess->verdict = GUESS_ONE_TOO_MANY;
    else
        guess->verdict = password_fits(&guess->password, guess->text) ? GUESS_RIGHT : GUESS_WRONG;
    if (guess->verdict == GUESS_RIGHT)
        allowance_give_back(guess->wrong_guesses, RATE_WRONG_GUESSES);
    task->run = finish;
    net_loop_post(guess->loop, task);
}

bool guess_check(struct guess *guess, const http_request *request, const table_password *password,
                 void (*done)(struct guess *guess), refusal *why) {
    const struct shard *shard = shard_of_request(request);
    address_rates *rates = shard->server->rates;
    if (!address_rates_take(rates, RATE_PASSWORDS, request))
        return refuse(why, RATE_LIMITED, "too many passwords from your address; try again shortly");
    guess->task.run = check;
    guess->loop = shard->loop;
    guess->done = done;
    guess->wrong_guesses = address_rates_find(rates, request);
    guess->password = *password;
    return (!shard->stopping && workers_submit(shard->server->passwords, &guess->task)) ||
           refuse(why, UNAVAILABLE, "the server is busy with other passwords; try again shortly");
}
