#include "loader/model/definition.h"

#include "loader/internal.h"

kith_definition *kith_definition_of(const kith_project *project, kith_static_id id) {
    return id.index < project->by_id.count ? project->by_id.items[id.index] : NULL;
}

kith_definition *kith_definition_named(kith_project *project, const char *name, size_t length) {
    const kith_static_id id = kith_store_id(project->registry, name, length);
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
