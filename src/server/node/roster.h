/* A club's members at one moment. Each table of the club holds the newest that it has been shown:
 * as it arrives on a node, with each notice about the club, and with each person at its door. A
 * roster never changes, so threads share it. */
#ifndef SERVER_NODE_ROSTER_H
#define SERVER_NODE_ROSTER_H

#include "runner/runner.h"

struct roster;

/* NULL if the store fails, or without memory. A club that was deleted has an empty one. */
struct roster *roster_read(store *db, const uint8_t *club);
struct roster *roster_share(struct roster *roster);
/* Once for each read and each share. Takes NULL. */
void roster_release(struct roster *roster);

const uint8_t *roster_club(const struct roster *roster);
club_rank roster_rank(const struct roster *roster, const uint8_t *player);

/* If the table is that club's and `*held` is older or NULL, the table takes this one and acts on
 * it. The table of a deleted club closes. `held` must last as long as the runner. */
void roster_show(struct roster *roster, struct runner *runner, struct roster **held);

#endif
