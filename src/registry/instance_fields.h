/* A component's `from` fields. In static data each holds its source's value, or a range's low end.
 * One that starts straight from a range is a draw: each instance has a fraction for it. */
#ifndef KITH_REGISTRY_INSTANCE_FIELDS_H
#define KITH_REGISTRY_INSTANCE_FIELDS_H

#include <kith/schema.h>

/* Whether data may not set the field. */
static inline bool kith_field_is_instances(const kith_type_field *field) {
    return field->state || field->from;
}

/* Whether `field` may start from `source`: it has the same type, or is a range of that. */
bool kith_field_can_start_from(const kith_type_field *field, const kith_type_field *source);

/* The following need a type, a draft or not, that is laid out. */

/* Whether each `from` on the way names a field that can be started from, and the way ends within
 * KITH_MAX_DEPTH steps. The functions below rely on it. */
bool kith_from_chain_ends(const kith_type *type, const kith_type_field *field);

/* The field at the start of this one's chain of `from`: itself if it has none. */
const kith_type_field *kith_field_origin(const kith_type *type, const kith_type_field *field);

/* The draw that a field is, or starts from; NULL if none. Its origin is the range. */
const kith_type_field *kith_field_draw(const kith_type *type, const kith_type_field *field);

/* Gives each `from` field of a value its origin's value, or a range's low end. */
void kith_fill_from_fields(const kith_type *type, void *data);

#endif
