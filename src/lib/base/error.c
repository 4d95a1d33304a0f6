#include "lib/base/error.h"

#include "lib/base/text.h"

#include <stdio.h>

void pz_set_error_v(pz_error *error, pz_status status, const char *format, va_list args) {
    if (!error)
        return;
    error->status = status;
    (void)vsnprintf(error->message, sizeof error->message, format, args);
    pz_text_make_printable(error->message);
}

void pz_set_error(pz_error *error, pz_status status, const char *format, ...) {
    va_list args;
    va_start(args, format);
    pz_set_error_v(error, status, format, args);
    va_end(args);
}
