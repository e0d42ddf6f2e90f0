#include "factory/restate.h"

#include "factory/override.h"
#include "registry/reflect/range.h"
#include "world/component/draw.h"

/* A C type can stand for several in a schema, so only numbers are told apart by name. */
static bool is_other_number(const kith_registry *registry, const char *name_or_null,
                            const kith_type *type) {
    const kith_type *given =
        name_or_null ? kith_type_find_primitive(registry, name_or_null, strlen(name_or_null))
                     : NULL;
    return given && given != type && type->kind != KITH_KIND_ENUM &&
           (kith_kind_is(given->kind, KITH_TRAIT_NUMBER) ||
            kith_kind_is(type->kind, KITH_TRAIT_NUMBER));
}

kith_status kith_restating_check(kith_world *world, const kith_override *override,
                                 const kith_part *part, size_t entity_count) {
    const char *name = override->static_field;
    const kith_type *type = part->data ? part->data->type : NULL;
    const kith_type_field *field = type ? kith_type_field_once_named(type, name) : NULL;
    if (!field) {
        return kith_world_fail(world, KITH_ERROR_ABSENT,
                               "'%s' has no static field '%s' to override",
                               type ? type->name : part->type->info.name, name);
    }
    if (override->size != field->type->size ||
        is_other_number(world->registry, override->type, field->type)) {
        return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                               "%s.%s is %s of %u bytes, but its override is %s of %zu", type->name,
                               name, field->type->name, (unsigned)field->type->size,
                               override->type ? override->type : "a value", override->size);
    }
    const size_t values = override->stride ? entity_count : 1;
    for (size_t i = 0; field->type->kind == KITH_KIND_RANGE && i < values; i++) {
        if (!kith_range_is_ordered((kith_value){field->type, kith_override_value(override, i)})) {
            return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                                   "the override of %s.%s has its low end above its high one",
                                   type->name, name);
        }
    }
    return KITH_OK;
}

/* NULL unless the override stands in for a field of the part. */
static const kith_type_field *field_of(const kith_override *override, const kith_part *part) {
    return override->static_field && kith_component_equal(override->component, part->type->handle)
               ? kith_type_field_once_named(part->data->type, override->static_field)
               : NULL;
}

static bool is_or_starts_from(const kith_type *type, const kith_type_field *field,
                              const kith_type_field *source) {
    while (field != source && field->from) {
        field = kith_type_find_field(type, field->from);
    }
    return field == source;
}

bool kith_restate(kith_world *world, kith_overrides overrides, size_t entity, kith_arena *arena,
                  kith_part *part) {
    char *bytes = NULL;
    for (size_t i = 0; i < overrides.count; i++) {
        const kith_type_field *source = field_of(&overrides.items[i], part);
        const kith_type *type = source ? part->data->type : NULL;
        if (type && !bytes && !(bytes = kith_arena_copy(arena, part->data->data, type->size))) {
            return false;
        }
        /* What starts from a range gets its low end, which comes first. */
        for (size_t at = 0; type && at < type->field_count; at++) {
            const kith_type_field *field = &type->fields[at];
            if (is_or_starts_from(type, field, source)) {
                memcpy(bytes + field->offset, kith_override_value(&overrides.items[i], entity),
                       field->type->size);
            }
        }
    }
    if (!bytes) {
        return true;
    }
    kith_component_static_data data = {part->data->type, bytes};
    if (part->mapping->construct || part->mapping->derives || part->type->copy) {
        data.data = kith_store_bytes(world->registry, bytes, data.type->size);
        part->data = data.data ? kith_store_bytes(world->registry, &data, sizeof data) : NULL;
    } else {
        part->data = kith_arena_copy(arena, &data, sizeof data);
    }
    return part->data != NULL;
}

bool kith_restate_draws(kith_overrides overrides, const kith_part *part, void *component) {
    const kith_mapping *mapping = part->mapping;
    bool done = true;
    for (size_t i = 0; mapping->draws && i < overrides.count; i++) {
        const kith_type_field *source = field_of(&overrides.items[i], part);
        for (size_t at = 0; done && source && at < mapping->initializer_count; at++) {
            const kith_initializer *initializer = &mapping->initializers[at];
            if (initializer->drawn && !initializer->derive && initializer->range != source &&
                is_or_starts_from(part->data->type, initializer->source, source)) {
                done = kith_number_assign(&part->type->info.members[initializer->member], component,
                                          (const char *)part->data->data +
                                              initializer->source->offset);
            }
        }
    }
    return done;
}
