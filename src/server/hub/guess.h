/* Checks a guess at a table's password, on the thread for passwords. */
#ifndef SERVER_HUB_GUESS_H
#define SERVER_HUB_GUESS_H

#include "server/node/shard.h"

typedef enum guess_verdict {
    GUESS_RIGHT,
    GUESS_WRONG,
    GUESS_ONE_TOO_MANY, /* and was not looked at */
} guess_verdict;

struct guess {
    net_task task;
    net_loop *loop;
    void (*done)(struct guess *guess);
    address_allowance *wrong_guesses;
    table_password password;
    char text[WORDS_SIZE(PASSWORD_CHARACTERS) + 1]; /* empty if the request gave none */
    guess_verdict verdict;
};

/* Takes the guess from the header, or else from the query. */
void guess_read(struct guess *guess, const http_request *request);
/* Ends in `done`, on the request's loop. False, with the reason, if it cannot begin. */
bool guess_check(struct guess *guess, const http_request *request, const table_password *password,
                 void (*done)(struct guess *guess), refusal *why);

#endif
