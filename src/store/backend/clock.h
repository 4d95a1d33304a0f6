/* The store's readings of the time. */
#ifndef STORE_BACKEND_CLOCK_H
#define STORE_BACKEND_CLOCK_H

#include "store/backend/types.h"

/* The `joinable_at` column: the time in microseconds, or 0 if the table is not joinable. */
int64_t store_joinable_at(const store_listing *listing);
int64_t store_monotonic_us(void);
int64_t store_date_ms(void); /* since 1970 */

#endif
