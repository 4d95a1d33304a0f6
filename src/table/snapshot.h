/* The body of a table's snapshot, in each format. */
#ifndef TABLE_SNAPSHOT_H
#define TABLE_SNAPSHOT_H

#include "table/codec.h"
#include "table/state.h"

#define SCORE_MAX ((INT64_C(1) << 53) - 1)

/* Writes or reads today's format. To add a field, raise STORED_FORMAT and visit the field only from
 * that format on. */
void snapshot_visit_body(struct codec *codec, struct table *table);
void snapshot_read_format_1(struct codec *codec, struct table *table);

/* What the formats have in common. */
void snapshot_visit_hash(struct codec *codec, uint64_t *hash);
void snapshot_visit_name(struct codec *codec, person *who);
void snapshot_visit_plan(struct codec *codec, struct table *table);
void snapshot_visit_match(struct codec *codec, struct table *table);
void snapshot_visit_deal(struct codec *codec, struct table *table);
/* From the seat's `bot` to its last accepted call. */
void snapshot_visit_sitter(struct codec *codec, table_seat *seat);
void snapshot_visit_hand(struct codec *codec, struct table *table);

#endif
