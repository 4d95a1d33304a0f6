#ifndef LIB_BASE_ERROR_H
#define LIB_BASE_ERROR_H

#include <paizhuo/error.h>
#include <stdarg.h>
#include <stdbool.h>

#define PZ_PRINTF(format_at, args_at) __attribute__((format(printf, format_at, args_at)))
#define PZ_COUNT(array) (sizeof(array) / sizeof((array)[0]))

/* Fills in `error`, which may be NULL. Messages quote what people typed, so control characters
 * and broken UTF-8 become '?'. */
void pz_set_error(pz_error *error, pz_status status, const char *format, ...) PZ_PRINTF(3, 4);
void pz_set_error_v(pz_error *error, pz_status status, const char *format, va_list args)
    PZ_PRINTF(3, 0);

/* For `return pz_fail(...)`. A macro, so that static analysis sees that it is always false. */
#define pz_fail(...) (pz_set_error(__VA_ARGS__), false)

#endif
