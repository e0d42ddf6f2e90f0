/* A component that several static-data types build, when a patch has put one in another's place:
 * Box for Ball. A save holds every field that the former builder did not fill from its data, and
 * those must not overwrite what the new one makes of them. */
#ifndef KITH_PERSIST_RESTORE_FORMER_BUILDER_H
#define KITH_PERSIST_RESTORE_FORMER_BUILDER_H

#include "persist/restore/recipe.h"

/* Adjusts a step to the static-data type that built what was saved, or NULL for the one named like
 * the component. `whole` says that the save has every field, and so needs no static data. */
void kith_follow_builder(const char *builder, bool whole, kith_restore_step *step);

/* For a step with a former builder: passes over the next value, of type `saved`, unless play rather
 * than that builder set it. True if it has. */
bool kith_skip_builders_value(kith_restorer *restorer, const kith_restore_step *step,
                              const kith_type *saved, const kith_member *member);

#endif
