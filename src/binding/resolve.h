/* Fitting bindings to a schema. */
#ifndef KITH_BINDING_RESOLVE_H
#define KITH_BINDING_RESOLVE_H

#include "base/text/text.h"
#include "binding/bindings.h"

/* One pass over some bindings. Misfits and running out of memory go to `diagnostics`. */
typedef struct kith_fitting {
    kith_registry *registry;
    const kith_schema *schema;     /* NULL before the first load */
    const kith_revision *revision; /* for places; may be NULL */
    kith_diagnostics *diagnostics;
} kith_fitting;

void kith_binding_error(const kith_fitting *fitting, kith_subject subject, const char *format, ...)
    KITH_PRINTF(3, 4);

/* What can be checked without a schema. `first` is the component's first binding, or NULL. Fails
 * as kith_registry_fail does. */
kith_status kith_binding_check(kith_registry *registry, const kith_binding *binding,
                               const kith_binding *first);

/* A component in the schema's own layout, or a bare tag if `static_type` is NULL. NULL when memory
 * runs out. */
const kith_component_type *kith_unbound_type(kith_registry *registry, kith_component handle,
                                             const char *name, const kith_type *static_type);

/* The component of the kept binding `first` and those after it. NULL after a report. */
const kith_component_type *kith_bound_type(const kith_fitting *fitting, kith_component handle,
                                           uint32_t first);

/* Fills in a member's type from its field, reporting what does not fit. `static_type` may be NULL.
 * Returns the static field that it starts from, if there is one. */
const kith_type_field *kith_fit_field(const kith_fitting *fitting, const kith_binding *binding,
                                      const kith_field *field, const kith_type *static_type,
                                      kith_member *member);

/* Interns the draft, its members and its mappings, which all have their padding zeroed. */
const kith_component_type *kith_store_component_type(kith_registry *registry,
                                                     kith_component_type *draft);

/* Splits names separated by spaces, which may be NULL, and interns them. */
bool kith_store_words(kith_registry *registry, const char *words, kith_names *out);

/* Reports a schema that differs from a layout which C has stated. */
void kith_check_layout(const kith_fitting *fitting, const kith_kept_layout *layout);

/* Reports two entries of one definition that build the same component. */
void kith_check_definition(const kith_fitting *fitting, const kith_component_table *table,
                           const kith_entity_static_data *definition);

/* The whole table for a new schema. Release `out` whatever was reported. */
void kith_rebuild_table(const kith_fitting *fitting, kith_component_table *out);

#endif
