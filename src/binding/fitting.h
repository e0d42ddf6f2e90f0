/* One pass of fitting bindings to a schema, and reporting the data that they cannot take. */
#ifndef KITH_BINDING_FITTING_H
#define KITH_BINDING_FITTING_H

#include "base/text/text.h"
#include "binding/bindings.h"

/* Errors and running out of memory go to `diagnostics`. */
typedef struct kith_fitting {
    kith_registry *registry;
    const kith_schema *schema;     /* NULL before the first load */
    const kith_revision *revision; /* for places; may be NULL */
    kith_diagnostics *diagnostics;
} kith_fitting;

void kith_binding_error(const kith_fitting *fitting, kith_subject subject, const char *format, ...)
    KITH_PRINTF(3, 4);

/* Reports two entries of one definition that build the same component, also in any one mode. */
void kith_check_definition(const kith_fitting *fitting, const kith_component_table *table,
                           const kith_entity_static_data *definition);

/* The same for what no load checks, such as an abstract definition. If false, it adds "has both..."
 * to the text. */
bool kith_builds_each_once(const kith_component_table *table, const kith_entity_static_data *data,
                           kith_text *reason);

/* kith_static_data_in_modes for a live entity: also KITH_ERROR_DATA if the modes together bring two
 * entries that build the same component. Takes time in the number of components. */
kith_status kith_buildable_in_modes(kith_registry *registry, const kith_component_table *table,
                                    const kith_entity_static_data *definition, uint64_t set,
                                    const kith_entity_static_data **out, kith_text *reason_or_null);

#endif
