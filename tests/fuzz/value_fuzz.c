/* Gives any bytes to both readers. What one accepts must come back the same after it is written
 * and read in either format; what one refuses must have a reason that is fit to print. */
#include "lib/base/text.h"
#include "support/values.h"

#include <assert.h>

static value *read_as(pz_format format, const char *bytes, size_t length, pz_error *error) {
    return (format == PZ_JSON ? value_read_json : value_read_messagepack)(bytes, length, error);
}

/* No string hides a NUL, and no key is there twice. */
static void check_tree(const value *item) {
    if (item->type == VALUE_STRING)
        assert(strlen(item->string) == item->count);
    if (item->type != VALUE_ARRAY && item->type != VALUE_OBJECT)
        return;
    for (size_t i = 0; i < item->count; i++) {
        if (item->type == VALUE_OBJECT)
            assert(value_get(item, item->items[i].key) == &item->items[i]);
        check_tree(&item->items[i]);
    }
}

static pz_buffer written_as(pz_format format, const value *root) {
    pz_buffer out = {.limit = 1 << 20};
    pz_writer writer;
    pz_writer_init(&writer, &out, format);
    write_value(&writer, root, OBJECTS_AS_LISTS);
    return out;
}

static void check_round_trip(pz_format format, const value *root) {
    pz_buffer first = written_as(format, root);
    if (!first.failed) { /* the writer does not nest as deeply as the readers */
        value *again = read_as(format, first.data, first.length, NULL);
        assert(again);
        pz_buffer second = written_as(format, again);
        assert(second.length == first.length && memcmp(first.data, second.data, first.length) == 0);
        pz_buffer_free(&second);
        value_free(again);
    }
    pz_buffer_free(&first);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    for (pz_format format = PZ_JSON; format <= PZ_MESSAGEPACK; format++) {
        pz_error error = {0};
        value *root = read_as(format, (const char *)data, size, &error);
        if (root) {
            check_tree(root);
            check_round_trip(PZ_JSON, root);
            check_round_trip(PZ_MESSAGEPACK, root);
            value_free(root);
        } else {
            assert(error.status == PZ_BAD_ARGUMENT);
            assert(pz_utf8_valid(error.message, strlen(error.message)));
        }
    }
    return 0;
}
