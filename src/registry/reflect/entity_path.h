/* Following an entity path, such as "../turret/barrel", through any form of a tree. */
#ifndef KITH_REGISTRY_REFLECT_ENTITY_PATH_H
#define KITH_REGISTRY_REFLECT_ENTITY_PATH_H

#include "base/text/text.h"

/* Each moves the place that `context` keeps, or gives false if there is no such entity. The name
 * lies in the path, so it has no terminator. */
typedef bool (*kith_go_to_parent)(void *context);
typedef bool (*kith_go_to_child)(void *context, const char *name, size_t length);

/* False at the first step that fails. */
bool kith_entity_path_follow(const char *path, kith_go_to_parent to_parent,
                             kith_go_to_child to_child, void *context);

/* Replaces the text with the id that a path leads to from the id `holder`, whether or not a
 * definition has it. False if the path leaves the tree, or the text has failed. */
bool kith_entity_path_target(kith_text *id, const char *holder, const char *path);

#endif
