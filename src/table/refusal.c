#include "table/refusal.h"

#include <stdio.h>

const char *refusal_code_name(refusal_code code) {
    static const char *const names[REFUSAL_CODES] = {
        [BAD_ARGUMENT] = "bad_argument",
        [UNAUTHORIZED] = "unauthorized",
        [FORBIDDEN] = "forbidden",
        [NOT_FOUND] = "not_found",
        [METHOD_NOT_ALLOWED] = "method_not_allowed",
        [RATE_LIMITED] = "rate_limited",
        [UNAVAILABLE] = "unavailable",
        [WRONG_NODE] = "wrong_node",
        [WRONG_PASSWORD] = "wrong_password",
        [TABLE_LOCKED] = "table_locked",
        [REMOVED] = "removed",
        [BANNED] = "banned",
        [INVITE_NEEDED] = "invite_needed",
        [TABLE_FULL] = "table_full",
        [NOT_HOST] = "not_host",
        [NOT_SEATED] = "not_seated",
        [NOT_READY] = "not_ready",
        [TOO_FEW_PLAYERS] = "too_few_players",
        [IN_HAND] = "in_hand",
        [NOT_YOUR_TURN] = "not_your_turn",
        [STALE_TURN] = "stale_turn",
        [ILLEGAL_MOVE] = "illegal_move",
        [STALE_DEAL] = "stale_deal",
        [LIMIT_REACHED] = "limit_reached",
    };
    return names[code];
}

refusal_text refusal_format(const refusal *why) {
    refusal_text result;
    (void)snprintf(result.text, sizeof result.text, "%s: %s", refusal_code_name(why->code),
                   why->reason.message);
    return result;
}

void refusal_set(refusal *why, refusal_code code, const char *format, ...) {
    va_list args;
    va_start(args, format);
    why->code = code;
    pz_set_error_v(&why->reason, PZ_BAD_ARGUMENT, format, args);
    va_end(args);
}
