#include "binding/bindings.h"

#include "base/text/text.h"
#include "binding/unbound.h"

static bool add_built_ins(kith_registry *registry) {
    kith_component_table *table = &registry->bindings->components;
    const kith_component_type *identifier =
        kith_unbound_type(registry, (kith_component){KITH_IDENTIFIER_INDEX}, KITH_IDENTIFIER_NAME,
                          kith_type_identifier(registry));
    kith_name_entry *meaning =
        identifier ? kith_table_name(&registry->allocator, table, identifier->info.name) : NULL;
    if (!meaning) {
        return false;
    }
    *meaning = (kith_name_entry){KITH_IDENTIFIER_INDEX, KITH_IDENTIFIER_INDEX};
    return KITH_PUSH(&registry->allocator, &table->entries, (kith_component_entry){0}) &&
           KITH_PUSH(&registry->allocator, &table->entries,
                     (kith_component_entry){.type = identifier});
}

kith_registry *kith_registry_create(const kith_registry_options *options) {
    const kith_allocator allocator = options ? options->allocator : (kith_allocator){0};
    kith_registry *registry = kith_allocator_valid(&allocator)
                                  ? kith_allocate_zeroed(&allocator, 1, sizeof *registry)
                                  : NULL;
    if (!registry) {
        return NULL;
    }
    registry->allocator = allocator;
    if (kith_registry_init(registry)) {
        registry->bindings = kith_allocate_zeroed(&allocator, 1, sizeof *registry->bindings);
    }
    if (registry->bindings) {
        kith_mutex_init(&registry->bindings->mutex);
        registry->bindings->arena.allocator = &registry->allocator;
    }
    if (!registry->bindings || !add_built_ins(registry)) {
        kith_registry_destroy(registry);
        return NULL;
    }
    return registry;
}

kith_status kith_registry_fail(kith_registry *registry, kith_status status, const char *format,
                               ...) {
    kith_text text = {.bytes = registry->bindings->message, .capacity = KITH_MESSAGE_SIZE};
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&text, format, arguments);
    va_end(arguments);
    registry->bindings->status = status;
    return status;
}

void kith_registry_destroy(kith_registry *registry) {
    if (!registry) {
        return;
    }
    const kith_allocator allocator = registry->allocator;
    kith_bindings *bindings = registry->bindings;
    if (bindings && bindings->inspectors) {
        kith_registry_fail(registry, KITH_ERROR_BUSY,
                           "the registry cannot be destroyed before its inspector");
        return;
    }
    if (bindings && (bindings->worlds || bindings->has_reloader)) {
        kith_registry_fail(registry, KITH_ERROR_BUSY,
                           "the registry cannot be destroyed before its worlds and its reloader");
        return;
    }
    if (bindings) {
        kith_component_table_release(&allocator, &bindings->components);
        KITH_VECTOR_RELEASE(&allocator, &bindings->kept);
        KITH_VECTOR_RELEASE(&allocator, &bindings->layouts);
        kith_arena_release(&bindings->arena);
        kith_mutex_destroy(&bindings->mutex);
        kith_release(&allocator, bindings);
    }
    kith_registry_release(registry);
    kith_release(&allocator, registry);
}

kith_error kith_registry_error(const kith_registry *registry) {
    return registry ? (kith_error){registry->bindings->status, registry->bindings->message}
                    : (kith_error){KITH_ERROR_ARGUMENT, "the registry is NULL"};
}

void kith_registry_add_world(kith_registry *registry, kith_world_link *link) {
    kith_bindings *bindings = registry->bindings;
    kith_mutex_lock(&bindings->mutex);
    kith_world_link **last = &bindings->worlds;
    while (*last) {
        last = &(*last)->next;
    }
    link->next = NULL;
    *last = link;
    kith_mutex_unlock(&bindings->mutex);
}

void kith_registry_remove_world(kith_registry *registry, kith_world_link *link) {
    kith_bindings *bindings = registry->bindings;
    kith_mutex_lock(&bindings->mutex);
    for (kith_world_link **place = &bindings->worlds; *place; place = &(*place)->next) {
        if (*place == link) {
            *place = link->next;
            break;
        }
    }
    kith_mutex_unlock(&bindings->mutex);
}

const char *kith_worlds_busy(const kith_registry *registry) {
    for (const kith_world_link *link = registry->bindings->worlds; link; link = link->next) {
        const char *reason = link->busy(link->world);
        if (reason) {
            return reason;
        }
    }
    return NULL;
}

bool kith_worlds_store(const kith_registry *registry, kith_component component) {
    for (const kith_world_link *link = registry->bindings->worlds; link; link = link->next) {
        if (link->stores(link->world, component)) {
            return true;
        }
    }
    return false;
}

void kith_worlds_refresh(const kith_registry *registry, bool types_changed) {
    for (const kith_world_link *link = registry->bindings->worlds; link; link = link->next) {
        link->refresh(link->world, types_changed);
    }
}

kith_status kith_registry_report(kith_registry *registry, kith_status status, const char *message) {
    return registry ? kith_registry_fail(registry, status, "%s",
                                         message ? message : kith_status_text(status))
                    : status;
}
