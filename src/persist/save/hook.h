/* Running a component's save hook, and the kith_write_ functions that it calls. */
#ifndef KITH_PERSIST_SAVE_HOOK_H
#define KITH_PERSIST_SAVE_HOOK_H

#include "persist/save/saver.h"

/* Writes the number of the hook's items, then the items. */
void kith_save_run_hook(kith_saver *saver, kith_output *out, const kith_part *part,
                        uint32_t position, const void *data);

#endif
