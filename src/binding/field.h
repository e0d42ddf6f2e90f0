/* Fitting one C field to the schema. */
#ifndef KITH_BINDING_FIELD_H
#define KITH_BINDING_FIELD_H

#include "binding/fitting.h"

/* Fills in a member's type from its field, reporting what does not fit. `static_type` may be NULL.
 * Returns the static field that it starts from, if there is one. */
const kith_type_field *kith_fit_field(const kith_fitting *fitting, const kith_binding *binding,
                                      const kith_field *field, const kith_type *static_type,
                                      kith_member *member);

/* The type that a schema would mean by this text; NULL if there is none. */
const kith_type *kith_parse_type(const kith_fitting *fitting, const char *text, size_t length);

#endif
