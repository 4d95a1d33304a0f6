/* What one viewer may know, for a client. */
#ifndef LIB_GAMES_DOUDIZHU_VARIANTS_VIEW_H
#define LIB_GAMES_DOUDIZHU_VARIANTS_VIEW_H

#include "lib/base/writer.h"

void pz_ddv_write_view(const void *state, int viewer, pz_writer *writer);
void pz_ddv_write_deal(const void *state, pz_writer *writer);

#endif
