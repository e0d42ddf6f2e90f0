#include "loader/model/definition.h"

#include "loader/internal.h"

kith_definition *kith_definition_of(const kith_project *project, kith_static_id id) {
    return id.index < project->by_id.count ? project->by_id.items[id.index] : NULL;
}

const kith_resolved *kith_resolved_named(const kith_project *project, const char *id,
                                         const kith_definition **root) {
    if (!id) {
        return NULL;
    }
    size_t length = strcspn(id, "/");
    *root = kith_definition_of(project, kith_store_id(project->registry, id, length));
    const kith_resolved *resolved = *root ? (*root)->resolved : NULL;
    while (resolved && id[length]) {
        id += length + 1;
        length = strcspn(id, "/");
        const kith_entry *child = kith_resolved_child(resolved, id, length);
        resolved = child ? child->data : NULL;
    }
    return resolved;
}

kith_definition *kith_definition_named(kith_project *project, const char *record_type_or_null,
                                       const char *name, size_t length) {
    const kith_static_id id =
        record_type_or_null
            ? kith_store_record_id(project->registry, record_type_or_null, name, length)
            : kith_store_id(project->registry, name, length);
    kith_definition *definition = kith_definition_of(project, id);
    if (definition || !kith_check_memory(project, id.index)) {
        return definition;
    }
    while (project->by_id.count <= id.index) {
        if (!KITH_APPEND(project, &project->by_id, NULL)) {
            return NULL;
        }
    }
    definition = KITH_NEW(project, &project->arena, kith_definition, 1);
    if (!definition || !KITH_APPEND(project, &project->definitions, definition)) {
        return NULL;
    }
    definition->id = id;
    definition->name = kith_static_id_name(project->registry, id);
    definition->record_type =
        record_type_or_null ? kith_id_record_type(project->registry, id) : NULL;
    definition->arena.allocator = project->allocator;
    project->by_id.items[id.index] = definition;
    return definition;
}

kith_arena *kith_definition_arena(kith_project *project, kith_definition *definition) {
    return project->single_use ? &project->arena : &definition->arena;
}

void kith_definition_mark_dirty(kith_project *project, kith_definition *definition) {
    if (!definition->dirty) {
        definition->dirty = true;
        definition->next_dirty = NULL;
        *(project->last_dirty ? &project->last_dirty->next_dirty : &project->first_dirty) =
            definition;
        project->last_dirty = definition;
    }
}

kith_speller *kith_speller_around(kith_project *project, const kith_definition *definition) {
    for (size_t i = 0; i < project->spellers.count; i++) {
        if (project->spellers.items[i].record_type == definition->record_type) {
            return &project->spellers.items[i].speller;
        }
    }
    if (!KITH_APPEND(project, &project->spellers,
                     (kith_id_speller){.record_type = definition->record_type})) {
        return NULL;
    }
    kith_speller *speller = &project->spellers.items[project->spellers.count - 1].speller;
    for (size_t i = 0; i < project->definitions.count; i++) {
        const kith_definition *other = project->definitions.items[i];
        if (other->declaration && other->record_type == definition->record_type) {
            (void)KITH_APPEND(project, &speller->names, other->name);
        }
    }
    return speller;
}

void kith_forget_spellers(kith_project *project) {
    for (size_t i = 0; i < project->spellers.count; i++) {
        kith_speller_release(project->allocator, &project->spellers.items[i].speller);
    }
    KITH_VECTOR_RELEASE(project->allocator, &project->spellers);
}
