/* Running a component's restore hook, and the kith_read_ functions that it calls. */
#ifndef KITH_PERSIST_RESTORE_HOOK_H
#define KITH_PERSIST_RESTORE_HOOK_H

#include "persist/restore/restorer.h"

/* Reads a hook's items, by the restore hook if there is one. False if none ran or it failed. */
bool kith_restore_run_hook(kith_restorer *restorer, const kith_build *build, void *data);

#endif
