#include "commands/diff/pairs.h"

#include "edit/lineage.h"
#include "registry/records.h"
#include "registry/registry.h"
#include "registry/schema.h"

#include <string.h>

const kith_type *kith_cli_type_successor(const kith_cli_pairs *pairs, const char *name) {
    const kith_type *type = kith_type_find(pairs->new, name);
    return type ? type : kith_schema_find_once_named(pairs->new->schema, name);
}

const kith_type *kith_cli_type_predecessor(const kith_cli_pairs *pairs, const kith_type *new) {
    const kith_type *type = kith_type_find(pairs->old, new->name);
    for (size_t i = 0; !type && i < new->formerly.count; i++) {
        type = kith_type_find(pairs->old, new->formerly.items[i]);
    }
    return type;
}

static bool list_roots(const kith_cli_pairs *pairs, const kith_registry *registry,
                       kith_cli_entities *roots) {
    bool listed = true;
    for (size_t i = 0; listed && i < kith_static_id_count(registry); i++) {
        listed = KITH_PUSH(pairs->allocator, roots,
                           kith_static_data(registry, kith_static_id_at(registry, i)));
    }
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_records records = kith_records_of(registry, kith_type_at(registry, i)->name);
        for (size_t at = 0; listed && at < records.count; at++) {
            listed = KITH_PUSH(pairs->allocator, roots,
                               kith_installed_data(registry, kith_id_of_record(records.items[at])));
        }
    }
    return listed;
}

static bool put(const kith_cli_pairs *pairs, kith_cli_entities *by_id, kith_static_id id,
                const kith_entity_static_data *entity) {
    while (by_id->count <= id.index) {
        if (!KITH_PUSH(pairs->allocator, by_id, NULL)) {
            return false;
        }
    }
    by_id->items[id.index] = entity;
    return true;
}

/* One that keeps its name wins over one that was merged into it. */
static bool pair(kith_cli_pairs *pairs, const kith_entity_static_data *old,
                 const kith_entity_static_data *new) {
    if (!new || kith_cli_paired(&pairs->successors, old->id) ||
        kith_cli_paired(&pairs->predecessors, new->id)) {
        return true;
    }
    bool paired = put(pairs, &pairs->successors, old->id, new) &&
                  put(pairs, &pairs->predecessors, new->id, old);
    for (size_t i = 0; paired && i < 2 * old->child_count; i++) {
        const kith_entity_static_data *child = old->children[i % old->child_count];
        paired = pair(pairs, child,
                      i < old->child_count ? kith_child_named(new, child->child_name)
                                           : kith_child_once_named(new, child->child_name,
                                                                   strlen(child->child_name)));
    }
    return paired;
}

static const kith_entity_static_data *definition_named(const kith_registry *registry,
                                                       const char *name) {
    return kith_static_data(registry, kith_static_id_find(registry, name));
}

static bool pair_records(kith_cli_pairs *pairs, bool renamed) {
    bool paired = true;
    for (size_t i = kith_static_id_count(pairs->old); paired && i < pairs->old_roots.count; i++) {
        const kith_entity_static_data *old = pairs->old_roots.items[i];
        const kith_type *type =
            kith_cli_type_successor(pairs, kith_id_record_type(pairs->old, old->id));
        const kith_entity_static_data *new =
            type ? kith_record_once_named(pairs->new, type->name, old->name) : NULL;
        paired =
            pair(pairs, old, new && (renamed || strcmp(new->name, old->name) == 0) ? new : NULL);
    }
    return paired;
}

bool kith_cli_pairs_make(kith_cli_pairs *pairs) {
    bool paired = list_roots(pairs, pairs->old, &pairs->old_roots) &&
                  list_roots(pairs, pairs->new, &pairs->new_roots);
    for (size_t i = 0; paired && i < kith_static_id_count(pairs->old); i++) {
        const kith_entity_static_data *old = pairs->old_roots.items[i];
        paired = pair(pairs, old, definition_named(pairs->new, old->name));
    }
    for (size_t i = 0; paired && i < kith_static_id_count(pairs->new); i++) {
        const kith_entity_static_data *new = pairs->new_roots.items[i];
        for (size_t at = 0; paired && at < new->formerly.count; at++) {
            const kith_entity_static_data *old =
                definition_named(pairs->old, new->formerly.items[at]);
            paired = !old || old->child_name || pair(pairs, old, new);
        }
    }
    return paired && pair_records(pairs, false) && pair_records(pairs, true);
}

void kith_cli_pairs_release(kith_cli_pairs *pairs) {
    KITH_VECTOR_RELEASE(pairs->allocator, &pairs->old_roots);
    KITH_VECTOR_RELEASE(pairs->allocator, &pairs->new_roots);
    KITH_VECTOR_RELEASE(pairs->allocator, &pairs->successors);
    KITH_VECTOR_RELEASE(pairs->allocator, &pairs->predecessors);
}
