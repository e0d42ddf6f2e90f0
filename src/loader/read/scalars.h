/* Values without parts. The schema decides what a scalar means, and nothing is coerced. */
#ifndef KITH_LOADER_READ_SCALARS_H
#define KITH_LOADER_READ_SCALARS_H

#include "loader/model/field_context.h"
#include "loader/read/reading.h"

/* Whether the text is one of the words for true and false. */
bool kith_parse_flag(const char *text, bool *out);

/* A value that has no parts to edit: no vector, list, map, variant or struct. */
bool kith_read_scalar(kith_reading *reading, const kith_node *node, kith_field_context where,
                      void *out);
bool kith_read_flag(kith_reading *reading, const kith_node *node, const char *subject, bool *out);
bool kith_read_wide_number(kith_reading *reading, const kith_node *node, const char *subject,
                           kith_wide_number *out);

/* The same for the value under a key that may be left out, or null. False after an error. */
bool kith_read_switch(kith_reading *reading, const kith_node *value_or_null, bool *out);

/* The enum value or variant case that a scalar names. */
const kith_type_case *kith_read_case(kith_reading *reading, const kith_node *name,
                                     const kith_type *type);

/* Whether a mistake in the type's declaration may be why it lacks a field or a case. */
bool kith_type_is_partial(kith_reading *reading, const kith_type *type);

/* "#rgb", "#rrggbb" or "#rrggbbaa", as red, green, blue and alpha. False for any other text. */
bool kith_parse_color(const char *text, uint8_t out[4]);

#endif
