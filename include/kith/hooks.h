/* The functions that a game gives a binding.
 *
 * Construct, copy, destroy, derive, release, retain, save and restore hooks run while a change is
 * half made. They may read other entities, but a call that changes the world or starts a query
 * fails with KITH_ERROR_BUSY. One that returns false undoes the whole change. */
#ifndef KITH_HOOKS_H
#define KITH_HOOKS_H

#include <kith/registry.h>

/* What a component is being built for. Valid during the call. */
typedef struct kith_setup {
    kith_world *world;
    kith_entity entity; /* may be kept; when spawning, it is not alive until all is built */
    const kith_entity_static_data *definition; /* the entity's, or NULL */
    const kith_component_static_data *data;    /* may be kept; NULL for a component in C alone */
    void *context;                             /* the binding's */
} kith_setup;

/* Prepares zeroed memory. The field initializers run after it. */
typedef bool (*kith_construct_hook)(void *component, const kith_setup *setup);

/* Runs instead of the constructor when the game gives a value. `to` already holds the bytes of
 * `from`: duplicate what they own. Kith itself copies owned lists and makes derived fields. */
typedef bool (*kith_copy_hook)(void *to, const void *from, const kith_setup *setup);

/* Runs first when a component goes: its derived fields and owned lists are still there, unless
 * making them is what failed. */
typedef void (*kith_destroy_hook)(void *component, kith_entity entity, void *context);

/* Makes a zeroed field from its source, such as a texture from a path. */
typedef bool (*kith_derive_hook)(void *field, kith_value source, const kith_setup *setup);

/* Given a derived field's address, or a link's object. */
typedef void (*kith_object_hook)(void *object, void *context);

/* One live component whose static data a reload changed. Valid during the call. */
typedef struct kith_patch {
    kith_world *world;
    kith_entity entity;
    const kith_component_static_data *before, *after;
    const void *previous; /* the component's bytes before the reload; follow no pointer in them */
    void *context;        /* the binding's */
} kith_patch;

/* Runs after a reload is complete and has the last word on the component. May change the world. */
typedef void (*kith_reload_hook)(void *component, const kith_patch *patch);

/* For what Kith cannot save by itself; <kith/save.h> has the functions that write and read. For a
 * link, `save` is given the object and `restore` a `void **` to fill with it. */
typedef struct kith_writer kith_writer;
typedef struct kith_reader kith_reader;
typedef bool (*kith_save_hook)(const void *component, kith_writer *writer, const kith_setup *setup);
typedef bool (*kith_restore_hook)(void *component, kith_reader *reader, const kith_setup *setup);

/* Says why a hook fails, for the error message. Returns false: `return kith_fail(setup, "...")`. */
KITH_API bool kith_fail(const kith_setup *setup, const char *reason);

#endif
