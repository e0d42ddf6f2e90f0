/* What the binding table keeps in a registry. */
#ifndef KITH_BINDING_BINDINGS_H
#define KITH_BINDING_BINDINGS_H

#include "base/diagnostics/diagnostics.h"
#include "binding/component.h"
#include "registry/registry.h"

enum {
    KITH_MESSAGE_SIZE = 512
};

/* A world, as far as binding and loading must know it. The world fills and registers it. */
typedef struct kith_world_link {
    kith_world *world;
    const char *(*busy)(kith_world *world); /* which loop, hook or handler is running, or NULL */
    bool (*stores)(const kith_world *world, kith_component component);
    void (*refresh)(kith_world *world, bool types_changed); /* else only static data has */
    struct kith_world_link *next;
} kith_world_link;

/* A binding whose strings and fields are copies. `static_type` is never NULL. */
typedef struct kith_kept_binding {
    kith_binding binding;
    uint32_t next; /* of the same component, from 1 */
} kith_kept_binding;

typedef struct kith_kept_layout {
    const char *type_name, *layout;
} kith_kept_layout;

typedef struct kith_bindings {
    kith_component_table components;
    KITH_VECTOR(kith_kept_binding) kept;
    KITH_VECTOR(kith_kept_layout) layouts;
    kith_arena arena; /* the kept bindings' fields */
    bool loaded;
    bool has_reloader; /* which expects the content to be what it last installed */
    size_t inspectors, reloader_inspectors; /* all, and those that were given the reloader */
    kith_mutex mutex; /* guards `worlds` while worlds come and go on other threads */
    kith_world_link *worlds;
    kith_status status;
    char message[KITH_MESSAGE_SIZE];
} kith_bindings;

/* Sets what kith_registry_error gives, and returns the status. */
kith_status kith_registry_fail(kith_registry *registry, kith_status status, const char *format, ...)
    KITH_PRINTF(3, 4);

void kith_registry_add_world(kith_registry *registry, kith_world_link *link);
void kith_registry_remove_world(kith_registry *registry, kith_world_link *link);

/* Why the first busy world is so, or NULL. */
const char *kith_worlds_busy(const kith_registry *registry);
bool kith_worlds_store(const kith_registry *registry, kith_component component);
void kith_worlds_refresh(const kith_registry *registry, bool types_changed);

#endif
