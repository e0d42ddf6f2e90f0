#include "binding/unbound.h"

#include "base/arena.h"
#include "registry/registry.h"

static void mirror_fields(const kith_type *type, kith_member *members,
                          kith_initializer *initializers) {
    for (size_t i = 0; i < type->field_count; i++) {
        const kith_type_field *field = &type->fields[i];
        members[i].name = field->name;
        members[i].type = field->type;
        members[i].offset = field->offset;
        members[i].size = field->type->size;
        members[i].role = field->state ? KITH_FIELD_STATE : KITH_FIELD_COPIED;
        members[i].owned = field->owned;
        members[i].formerly = field->formerly;
        kith_initializer_set_source(&initializers[i], type, field);
        initializers[i].member = (uint32_t)i;
    }
}

static bool mirror_type(kith_registry *registry, kith_arena *arena, const kith_type *type,
                        kith_component_type *draft, kith_mapping *mapping) {
    const size_t count = type->field_count;
    kith_member *members = KITH_ARENA_NEW(arena, kith_member, count);
    kith_initializer *initializers = KITH_ARENA_NEW(arena, kith_initializer, count);
    if (!members || !initializers) {
        return false;
    }
    mirror_fields(type, members, initializers);
    draft->info.kind =
        type->kind == KITH_KIND_RELATION ? KITH_COMPONENT_RELATION : KITH_COMPONENT_DATA;
    draft->info.storage = type->storage;
    draft->info.exclusive = type->exclusive;
    draft->info.despawn_with_target = type->despawn_with_target;
    draft->info.size = type->size;
    draft->info.align = type->align;
    draft->info.members = members;
    draft->info.member_count = count;
    draft->formerly = type->formerly;

    const kith_component_static_data defaults = {type, type->initial};
    mapping->defaults = kith_store_bytes(registry, &defaults, sizeof defaults);
    mapping->initializers = kith_store_bytes(registry, initializers, count * sizeof *initializers);
    mapping->initializer_count = count;
    mapping->holds_entities = type->holds_entities;
    for (size_t i = 0; i < count; i++) {
        mapping->draws = mapping->draws || initializers[i].drawn;
    }
    return mapping->defaults && mapping->initializers;
}

const kith_component_type *kith_unbound_type(kith_registry *registry, kith_component handle,
                                             const char *name, const kith_type *static_type) {
    kith_mapping mapping;
    kith_component_type draft;
    memset(&mapping, 0, sizeof mapping);
    memset(&draft, 0, sizeof draft);
    draft.info.name = kith_store_text(registry, name);
    draft.info.align = 1;
    draft.handle = handle;
    draft.mappings = &mapping;
    draft.mapping_count = 1;

    kith_arena arena = {.allocator = &registry->allocator};
    const bool drafted =
        draft.info.name &&
        (!static_type || mirror_type(registry, &arena, static_type, &draft, &mapping));
    const kith_component_type *type = drafted ? kith_store_component_type(registry, &draft) : NULL;
    kith_arena_release(&arena);
    return type;
}
