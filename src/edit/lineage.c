#include "edit/lineage.h"

#include "registry/registry.h"
#include "registry/store.h"

#include <string.h>

typedef struct descent {
    const char *child;
    kith_entity_data_visitor visit;
    void *context;
} descent;

const kith_entity_static_data *kith_child_named(const kith_entity_static_data *holder,
                                                const char *name) {
    for (size_t i = 0; i < holder->child_count; i++) {
        if (strcmp(holder->children[i]->child_name, name) == 0) {
            return holder->children[i];
        }
    }
    return NULL;
}

static void visit_child(const kith_entity_static_data *holder, void *context) {
    const descent *self = context;
    const kith_entity_static_data *child = kith_child_named(holder, self->child);
    if (child) {
        self->visit(child, self->context);
    }
}

void kith_visit_sources(const kith_entity_static_data *entity, kith_entity_data_visitor visit,
                        void *context) {
    const kith_registry *registry = entity->registry;
    for (size_t i = 0; i < entity->ancestor_count; i++) {
        const kith_entity_static_data *ancestor =
            kith_installed_data(registry, entity->ancestors[i]);
        if (ancestor) {
            visit(ancestor, context);
        }
    }
    if (entity->child_name) {
        const size_t length = strlen(entity->name) - strlen(entity->child_name) - 1;
        const kith_entity_static_data *holder =
            kith_static_data(registry, kith_stored_id(registry, NULL, entity->name, length));
        if (holder) {
            kith_visit_sources(holder, visit_child, &(descent){entity->child_name, visit, context});
        }
    }
}

static void visit_tree(const kith_entity_static_data *entity, kith_entity_data_visitor visit,
                       void *context) {
    visit(entity, context);
    for (size_t i = 0; i < entity->child_count; i++) {
        visit_tree(entity->children[i], visit, context);
    }
}

void kith_visit_definitions(const kith_registry *registry, kith_entity_data_visitor visit,
                            void *context) {
    for (size_t i = 0; i < kith_static_id_count(registry); i++) {
        visit_tree(kith_static_data(registry, kith_static_id_at(registry, i)), visit, context);
    }
}
