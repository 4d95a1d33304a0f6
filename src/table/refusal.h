/* Why a request or a call was turned down: a code for programs and a message for people. */
#ifndef TABLE_REFUSAL_H
#define TABLE_REFUSAL_H

#include "lib/base/error.h"

typedef enum refusal_code {
    BAD_ARGUMENT,
    UNAUTHORIZED,
    FORBIDDEN,
    NOT_FOUND,
    METHOD_NOT_ALLOWED,
    RATE_LIMITED,
    UNAVAILABLE,
    WRONG_NODE,
    WRONG_PASSWORD,
    TABLE_LOCKED,
    REMOVED,
    BANNED,
    INVITE_NEEDED,
    TABLE_FULL,
    NOT_HOST,
    NOT_SEATED,
    NOT_READY,
    TOO_FEW_PLAYERS,
    IN_HAND,
    NOT_YOUR_TURN,
    STALE_TURN,
    ILLEGAL_MOVE,
    STALE_DEAL,
    LIMIT_REACHED,
    REFUSAL_CODES
} refusal_code;

typedef struct refusal {
    refusal_code code;
    pz_error reason;
} refusal;

/* `code: message`, as the hub sends it. */
typedef struct refusal_text {
    char text[sizeof(pz_error) + 24];
} refusal_text;

const char *refusal_code_name(refusal_code code);
refusal_text refusal_format(const refusal *why);
void refusal_set(refusal *why, refusal_code code, const char *format, ...) PZ_PRINTF(3, 4);

/* For `return refuse(...)`; see pz_fail. */
#define refuse(...) (refusal_set(__VA_ARGS__), false)

#endif
