/* Writes back what a reader made of some input. */
#ifndef SUPPORT_VALUES_H
#define SUPPORT_VALUES_H

#include "lib/base/writer.h"
#include "json/reader.h"

/* The writer takes only plain keys, so an object with any others must go as a list of keys and
 * values. */
typedef enum object_form { OBJECTS_AS_THEY_ARE, OBJECTS_AS_LISTS } object_form;

/* A fraction, which the writer would round, becomes null. */
void write_value(pz_writer *writer, const value *item, object_form form);

#endif
