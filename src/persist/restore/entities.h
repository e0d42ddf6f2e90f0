/* Preparing the entities of a restore, so that every handle is known before any value is read. */
#ifndef KITH_PERSIST_RESTORE_ENTITIES_H
#define KITH_PERSIST_RESTORE_ENTITIES_H

#include "persist/restore/restorer.h"

/* Makes the pending entities, with their parents, names and UIDs. */
void kith_restore_entities(kith_restorer *restorer);

/* Says which entity warnings and errors are about from now on. */
void kith_restore_set_subject(kith_restorer *restorer, uint32_t position);

/* The entity that a number in the file stands for. Warns of one that was not saved or is skipped.
 */
kith_entity kith_restore_reference(kith_restorer *restorer, uint32_t reference);

#endif
