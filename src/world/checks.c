#include "world/checks.h"

#include "base/text/text.h"
#include "registry/misses.h"
#include "world/storage/storage.h"

#include <inttypes.h>

kith_status kith_world_fail(kith_world *world, kith_status status, const char *format, ...) {
    if (!world) {
        return KITH_ERROR_ARGUMENT;
    }
    kith_mutex_lock(&world->error_mutex);
    kith_text text = {.bytes = world->message, .capacity = sizeof world->message};
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&text, format, arguments);
    va_end(arguments);
    world->status = status;
    if (world->on_error) {
        world->on_error((kith_error){status, world->message}, world->error_context);
    }
    kith_mutex_unlock(&world->error_mutex);
    return status;
}

kith_status kith_world_report(kith_world *world, kith_status status, const char *message) {
    char printable[KITH_MESSAGE_SIZE] = "";
    kith_text_add_printable(&(kith_text){.bytes = printable, .capacity = sizeof printable},
                            message ? message : kith_status_text(status));
    (void)kith_world_fail(world, status, "%s", printable);
    return status;
}

kith_status kith_world_no_memory(kith_world *world) {
    (void)kith_world_fail(world, KITH_ERROR_MEMORY, "out of memory");
    return KITH_ERROR_MEMORY;
}

kith_status kith_world_full(kith_world *world) {
    return kith_world_fail(world, KITH_ERROR_LIMIT, "a world holds at most %d entities",
                           KITH_MAX_ENTITIES);
}

kith_error kith_world_error(const kith_world *world) {
    return world ? (kith_error){world->status, world->message}
                 : (kith_error){KITH_ERROR_ARGUMENT, "the world is NULL"};
}

void kith_world_clear_error(kith_world *world) {
    if (world) {
        world->status = KITH_OK;
        world->message[0] = '\0';
    }
}

kith_label kith_entity_label(const kith_world *world, kith_entity entity) {
    kith_label label;
    kith_text text = {.bytes = label.text, .capacity = sizeof label.text};
    kith_text_format(&text, "entity %" PRIu32, kith_entity_index(entity));
    const char *name = kith_static_id_name(world->registry, kith_is_alive(world, entity)
                                                                ? kith_storage_origin(world, entity)
                                                                : (kith_static_id){0});
    if (name) {
        kith_text_format(&text, " ('%s')", name);
    }
    return label;
}

kith_label kith_hint_from(const kith_suggestion *suggestion) {
    kith_label hint = {""};
    if (suggestion->best) {
        kith_text_format(&(kith_text){.bytes = hint.text, .capacity = sizeof hint.text},
                         "; did you mean '%s'?", suggestion->best);
    }
    return hint;
}

kith_label kith_definition_hint(const kith_world *world, const char *name_or_null) {
    kith_suggestion suggestion = {.typed = name_or_null};
    for (size_t i = 0; name_or_null && i < kith_static_id_count(world->registry); i++) {
        kith_suggest(&suggestion,
                     kith_static_id_name(world->registry, kith_static_id_at(world->registry, i)));
    }
    return kith_hint_from(&suggestion);
}

kith_label kith_component_hint(const kith_world *world, const char *name) {
    kith_suggestion suggestion = {.typed = name};
    for (size_t i = 1; i < world->components->entries.count; i++) {
        const kith_component_entry *entry = &world->components->entries.items[i];
        if (entry->type && !entry->retired) {
            kith_suggest(&suggestion, entry->type->info.name);
        }
    }
    return kith_hint_from(&suggestion);
}

/* A null handle has no name, but it most likely came from the last lookup that failed. */
static void report_null(kith_world *world, kith_miss_sort sort, const char *problem) {
    char name[KITH_MISS_SIZE] = "";
    kith_registry_last_miss(world->registry, sort,
                            &(kith_text){.bytes = name, .capacity = sizeof name});
    const bool of_component = sort == KITH_MISS_COMPONENT;
    const bool unknown =
        *name && !(of_component ? kith_component_once_named(world->components, name) != NULL
                                : kith_static_id_once_named(world->registry, name).index ||
                                      kith_static_id_find(world->registry, name).index);
    char message[KITH_MESSAGE_SIZE];
    kith_text text = {.bytes = message, .capacity = sizeof message};
    kith_text_add(&text, problem);
    if (unknown) {
        kith_text_format(
            &text, "; the last name not found was '%s'%s", name,
            (of_component ? kith_component_hint : kith_definition_hint)(world, name).text);
    }
    (void)kith_world_report(world, KITH_ERROR_UNKNOWN, message);
}

void kith_report_unknown_component(kith_world *world, kith_component component, const char *role) {
    char problem[96];
    kith_text_format(&(kith_text){.bytes = problem, .capacity = sizeof problem}, "%s is %s", role,
                     component.index ? "not of this world's registry"
                                     : "null: it was never bound or found");
    if (component.index) {
        (void)kith_world_report(world, KITH_ERROR_UNKNOWN, problem);
    } else {
        report_null(world, KITH_MISS_COMPONENT, problem);
    }
}

kith_status kith_check_unlocked(kith_world *world, const char *action) {
    if (!world) {
        return KITH_ERROR_ARGUMENT;
    }
    if (!world->read_only_depth) {
        return KITH_OK;
    }
    return kith_world_fail(world, KITH_ERROR_BUSY, "cannot %s from inside %s", action,
                           world->parallel ? "a parallel body: queue the change instead"
                                           : "a constructor, destructor or field hook");
}

kith_status kith_check_alive(kith_world *world, kith_entity entity, const char *action) {
    if (!world) {
        return KITH_ERROR_ARGUMENT;
    }
    if (kith_is_alive(world, entity)) {
        return KITH_OK;
    }
    if (entity.bits == 0) {
        return kith_world_fail(world, KITH_ERROR_DEAD, "cannot %s: the entity is null", action);
    }
    if (kith_is_foreign(world, entity)) {
        return kith_world_fail(world, KITH_ERROR_FOREIGN,
                               "cannot %s: entity %" PRIu32 " belongs to another world", action,
                               kith_entity_index(entity));
    }
    return kith_world_fail(world, KITH_ERROR_DEAD, "cannot %s: entity %" PRIu32 " is not alive",
                           action, kith_entity_index(entity));
}

kith_status kith_check_changeable(kith_world *world, kith_entity entity, const char *action) {
    const kith_status status = kith_check_unlocked(world, action);
    return status == KITH_OK ? kith_check_alive(world, entity, action) : status;
}

kith_status kith_check_kind(kith_world *world, kith_component component, kith_component_kind kind,
                            const kith_component_type **type) {
    static const char *const kinds[] = {"data or a tag", "a tag", "a relation", "a link"};
    *type = kith_component_type_of(world->components, component);
    if (!*type) {
        kith_report_unknown_component(world, component, "the component");
        return KITH_ERROR_UNKNOWN;
    }
    const kith_component_kind found = (*type)->info.kind;
    if (kind == KITH_COMPONENT_DATA ? kith_is_stored_in_rows(*type) : found == kind) {
        return KITH_OK;
    }
    return kith_world_fail(world, KITH_ERROR_ARGUMENT, "'%s' is %s, but this call takes %s",
                           (*type)->info.name, found == KITH_COMPONENT_DATA ? "data" : kinds[found],
                           kinds[kind]);
}

kith_status kith_report_absent(kith_world *world, kith_entity entity,
                               const kith_component_type *type) {
    return kith_world_fail(world, KITH_ERROR_ABSENT, "%s has no '%s'",
                           kith_entity_label(world, entity).text, type->info.name);
}

kith_status kith_check_size(kith_world *world, const kith_component_type *type, size_t size) {
    if (size == type->info.size) {
        return KITH_OK;
    }
    return kith_world_fail(world, KITH_ERROR_ARGUMENT,
                           "'%s' is %" PRIu32 " bytes, but the C type is %zu", type->info.name,
                           type->info.size, size);
}

const kith_entity_static_data *kith_world_definition(kith_world *world, kith_static_id id) {
    const kith_registry *registry = world->registry;
    const kith_entity_static_data *definition = kith_static_data(registry, id);
    const char *name = kith_static_id_name(registry, id);
    if (!definition && name) {
        definition = kith_static_data(registry, kith_static_id_once_named(registry, name));
    }
    if (!definition && name) {
        kith_world_fail(world, KITH_ERROR_UNKNOWN, "the definition '%s' no longer exists", name);
    } else if (!definition && id.index) {
        kith_world_fail(world, KITH_ERROR_UNKNOWN,
                        "the StaticDataID is not of this world's registry");
    } else if (!definition) {
        report_null(world, KITH_MISS_DEFINITION,
                    "the StaticDataID is null: no definition has the name that was looked up");
    }
    return definition;
}
