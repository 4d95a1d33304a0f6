/* The host's calls. The host is the owner, or a stand-in who can run the table but not take it. */
#ifndef TABLE_HOST_H
#define TABLE_HOST_H

#include "table/state.h"

bool host_require(const struct table *table, const person *who, refusal *why);

#endif
