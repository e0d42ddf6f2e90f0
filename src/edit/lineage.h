/* What an entity's static data draws on, going by the installed registry alone. */
#ifndef KITH_EDIT_LINEAGE_H
#define KITH_EDIT_LINEAGE_H

#include <kith/registry.h>

typedef void (*kith_entity_data_visitor)(const kith_entity_static_data *entity, void *context);

/* Visits a definition's or a record's ancestors. For a child, the same child of all that its holder
 * draws on comes after those. One may come twice. */
void kith_visit_sources(const kith_entity_static_data *entity, kith_entity_data_visitor visit,
                        void *context);

/* Visits every definition, each before its children. */
void kith_visit_definitions(const kith_registry *registry, kith_entity_data_visitor visit,
                            void *context);

/* By its present name; NULL if there is none. */
const kith_entity_static_data *kith_child_named(const kith_entity_static_data *holder,
                                                const char *name);

#endif
