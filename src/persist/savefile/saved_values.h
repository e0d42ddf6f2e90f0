/* Reading what a save holds for one component or pair: its fields, then the items that a hook
 * wrote. Each function gives zero, NULL or KITH_KIND_NONE once the input has failed. */
#ifndef KITH_PERSIST_SAVEFILE_SAVED_VALUES_H
#define KITH_PERSIST_SAVEFILE_SAVED_VALUES_H

#include "persist/savefile/save_file.h"

typedef struct kith_saved_field {
    const kith_type_field *field;
    kith_saved_reason reason;
} kith_saved_field;

/* Moves `at`, which starts zeroed, to the next saved field, whose value follows. False after the
 * last. */
bool kith_read_next_field(kith_decoder *decoder, const kith_type *type, kith_saved_field *at);

/* The number of a hook's items, and the kind of the next. */
size_t kith_read_item_count(kith_decoder *decoder);
kith_kind kith_read_item_kind(kith_decoder *decoder);

/* For an item's kind: the word in the name of its kith_write_ function. */
const char *kith_item_kind_name(kith_kind kind);

/* As kith_scan_value, for an item whose kind has been read. */
void kith_scan_item(kith_decoder *decoder, kith_kind kind, kith_text *json);
void kith_skip_items(kith_decoder *decoder, size_t count);

/* Passes over the fields and the items, and tells whether play left any. */
bool kith_skip_values(kith_decoder *decoder, const kith_saved_component *component);

#endif
