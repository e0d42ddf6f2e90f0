/* Changing what a live entity is an instance of: its modes, its definition, and the definitions
 * that are applied to it. Also copying one, and asking whose its values are.
 *
 * A change treats the entity as a hot reload would, and needs no loader: a field that still has
 * its data's value follows, what the game has changed stays, and the row moves once. Reload hooks
 * run, and then Added, Removed and Changed are sent. Removing is sent first, while the world is
 * read-only. A call costs as much as the entity has components, whatever the size of the world; the
 * first of its kind also compares the two sides. Errors and threading are as in <kith/world.h>. */
#ifndef KITH_INSTANCE_H
#define KITH_INSTANCE_H

#include <kith/world.h>

/* Enters one of its definition's modes and leaves the others of that group. Entering a mode that is
 * active, or leaving one that is not, changes nothing. KITH_ERROR_UNKNOWN if the definition has no
 * such mode; KITH_ERROR_DATA if the modes together would break `requires` or `conflicts`, or
 * build one component twice.
 *
 * A field that either call finds changed is marked as the game's, whatever it equals later. */
KITH_API kith_status kith_mode_enter(kith_world *world, kith_entity entity, const char *mode);
KITH_API kith_status kith_mode_leave(kith_world *world, kith_entity entity, const char *mode);

/* False also for a dead entity or an unknown mode. */
KITH_API bool kith_mode_active(const kith_world *world, kith_entity entity, const char *mode);

/* Lists the names of the active modes, the lowest rank first. They last as long as the registry. */
KITH_API size_t kith_modes(const kith_world *world, kith_entity entity, const char **out,
                           size_t capacity);

/* Makes the entity an instance of another definition, with the same handle, UID, parent and
 * incoming pairs. Its children become those of the same names, and it stays in those of its modes
 * that the definition has. KITH_ERROR_UNKNOWN and KITH_ERROR_ABSTRACT as for a spawn. */
KITH_API kith_status kith_become(kith_world *world, kith_entity entity, kith_static_id definition);

/* Adds each component of the source as kith_add_from does, in place of any that is there. The
 * source may be abstract. Modes and kith_become leave these components alone. KITH_ERROR_DATA if
 * two of its types build one component. */
KITH_API kith_status kith_apply(kith_world *world, kith_entity entity, kith_static_id source);

/* Takes away the components that still come from the source, if any. Those that the entity's own
 * definition or modes have are built afresh from there. */
KITH_API kith_status kith_unapply(kith_world *world, kith_entity entity, kith_static_id source);

/* A new root with copies of the entity's components, modes, pairs and all beneath it, which it
 * costs as much as. Pairs and listed fields that point within the tree lead into the copy, and
 * those that point outside stay. Members that the binding does not list are copied as they are,
 * handles too, and derived fields as by kith_snapshot_take. UIDs are fresh. Subscriptions and pairs
 * from outside are not copied. KITH_ERROR_ARGUMENT for a component that has a destructor or a move
 * hook, and no copy hook. */
KITH_API kith_entity kith_clone(kith_world *world, kith_entity entity);

/* Gives a copied field, or with NULL each one, back to the data: it takes the data's value and
 * loses its mark. KITH_ERROR_ABSENT if the entity lacks the component, or no data fills that field.
 */
KITH_API kith_status kith_reset_field(kith_world *world, kith_entity entity,
                                      kith_component component, const char *field_or_null);

/* Whose value a field holds. */
typedef enum kith_value_origin {
    KITH_ORIGIN_NONE, /* there is no such entity, component or field; an error is reported */
    KITH_ORIGIN_DATA, /* what its definition, modes or applied source give; it follows reloads */
    KITH_ORIGIN_PLAY, /* the game changed it, or added the component */
    KITH_ORIGIN_STATE /* a field that data never sets */
} kith_value_origin;

KITH_API kith_value_origin kith_field_origin_of(kith_world *world, kith_entity entity,
                                                kith_component component, const char *field);

typedef enum kith_notation {
    KITH_NOTATION_TEXT,
    KITH_NOTATION_JSON
} kith_notation;

/* Writes the entity's modes, components and relations, with the origin of each value, and names its
 * children. Like snprintf, it cuts the
 * text to fit `size` and returns the length of the whole; 0 after an error. */
KITH_API size_t kith_entity_format(kith_world *world, kith_entity entity, kith_notation notation,
                                   char *buffer, size_t size);

#endif
