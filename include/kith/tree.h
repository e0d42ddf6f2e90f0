/* Parents and children. A child despawns with its parent. Errors and threading are as in
 * <kith/world.h>; the functions that only look give null for a dead entity and report nothing. */
#ifndef KITH_TREE_H
#define KITH_TREE_H

#include <kith/world.h>

KITH_API kith_entity kith_parent(const kith_world *world, kith_entity entity);

/* The children in order: listed in the shape of kith_components, or one by one. Listing costs as
 * much as there are. */
KITH_API size_t kith_children(const kith_world *world, kith_entity parent, kith_entity *out,
                              size_t capacity);
KITH_API kith_entity kith_first_child(const kith_world *world, kith_entity parent);
KITH_API kith_entity kith_next_sibling(const kith_world *world, kith_entity child);

/* The first child of that name, or the entity at a path such as "turret/gun" or "../gun". Each step
 * takes constant time, but the first search among many children passes over them once. */
KITH_API kith_entity kith_child(const kith_world *world, kith_entity parent, const char *path);

/* The name it has under its parent, which lasts as long as the registry; NULL if it has none. */
KITH_API const char *kith_child_name(const kith_world *world, kith_entity entity);

/* Names or, with NULL, unnames an entity. KITH_ERROR_ARGUMENT if it is no valid name. Among
 * siblings that share a name, it may cost as much as there are siblings. */
KITH_API kith_status kith_set_child_name(kith_world *world, kith_entity entity, const char *name);

/* Makes `child` the last child of `parent`, or a root if `parent` is null. It keeps its name.
 * KITH_ERROR_CYCLE if `parent` is the child itself or beneath it. For a child that has children it
 * costs as much as `parent` is deep, and as kith_set_enabled if that hides or shows it. */
KITH_API kith_status kith_reparent(kith_world *world, kith_entity child, kith_entity parent);

#endif
