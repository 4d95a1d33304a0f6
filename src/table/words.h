/* Checks on what people type: names, chat and passwords. Lengths count code points. */
#ifndef TABLE_WORDS_H
#define TABLE_WORDS_H

#include "table/refusal.h"

enum { NAME_CHARACTERS = 24, CHAT_CHARACTERS = 200, PASSWORD_CHARACTERS = 64 };

#define WORDS_SIZE(characters) (4 * (characters) + 1)

/* Copies `text` without the spaces around it into `clean`, of WORDS_SIZE(max_characters) bytes.
 * Refuses text that shows nothing, is too long, or could disturb the text around it. */
bool words_clean(const char *what, const char *text, int max_characters, char *clean, refusal *why);

/* The same for a name, of NAME_CHARACTERS. It also gives names that look alike one spelling: in
 * NFC, with single spaces, and without invisible characters that shape nothing where they stand. */
bool words_clean_name(const char *text, char *clean, refusal *why);

/* A password is taken as it is, spaces and all. */
bool words_check_password(const char *password, refusal *why);

#endif
