/* The two things that tables may not fetch for themselves. */
#ifndef SERVER_NODE_SYSTEM_H
#define SERVER_NODE_SYSTEM_H

#include <stddef.h>
#include <stdint.h>

/* Since 1970. `unused` lets these stand as a runner's ports. */
int64_t system_date_ms(void *unused);
void system_draw(void *unused, void *bytes, size_t count);

#endif
