/* Reads the fields of an object that a client sent. Refusals name the field. */
#ifndef TABLE_FIELDS_H
#define TABLE_FIELDS_H

#include "table/refusal.h"
#include "json/reader.h"

/* Whether it is an object with no keys but `keys`, which end with NULL. */
bool fields_known(const value *body, const char *const *keys, refusal *why);

/* An absent or null field leaves `*field` as it is. */
bool field_text(const value *body, const char *key, const char **field, refusal *why);
bool field_flag(const value *body, const char *key, bool *field, refusal *why);
bool field_int(const value *body, const char *key, int min, int max, int *field, refusal *why);

#endif
