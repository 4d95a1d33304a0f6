/* How a live table is stored: a snapshot, and an entry for each move since. */
#ifndef TABLE_STORED_H
#define TABLE_STORED_H

#include "table/table.h"

/* The format that is written, and the newest that is read. */
enum { STORED_FORMAT = 1 };

/* Neither changes the table. */
void stored_write_snapshot(struct table *table, pz_buffer *out);
void stored_write_move(struct table *table, pz_buffer *out);

/* The table's clocks are not stored: table_restart_clocks starts them. */
struct table *stored_read_snapshot(uint32_t code, const char *bytes, size_t length,
                                   pz_error *error);
bool stored_read_move(struct table *table, const char *bytes, size_t length, pz_error *error);

#endif
