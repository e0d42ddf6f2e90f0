/* Changing an entity's components, relations, targets, children or modes, which keep their order.
 */
#ifndef KITH_LOADER_MERGE_ENTRIES_H
#define KITH_LOADER_MERGE_ENTRIES_H

#include "loader/merge/state.h"
#include "loader/model/resolved.h"

/* Start with {.base = what is inherited}. Nothing is copied until something changes. */
typedef struct kith_entry_draft {
    kith_entries base;
    kith_entry *items; /* scratch; a removed entry has no key */
    size_t count, capacity;
    kith_table index; /* only once there are many */
} kith_entry_draft;

/* Makes room for a body's edits. False if there are none, or no memory. */
bool kith_entries_open(kith_project *project, kith_entry_draft *draft, size_t edit_count);

/* Of an open draft. NULL if there is none. */
kith_entry *kith_entries_find(const kith_entry_draft *draft, const void *key);

/* Needs room. A new entry has no data. */
kith_entry *kith_entries_take(kith_entry_draft *draft, const void *key);

/* Notes how it went, under `name`. */
void kith_entries_remove(kith_applying *applying, kith_entry_draft *draft, const kith_edit *removal,
                         const char *name);

/* Must end every draft. */
kith_entries kith_entries_close(kith_applying *applying, kith_entry_draft *draft);

#endif
