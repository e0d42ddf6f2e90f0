/* Applying the replacements that diagnostics are certain of. */
#ifndef KITH_EDIT_FIXES_H
#define KITH_EDIT_FIXES_H

#include "edit/rewrite.h"

/* Adds one diagnostic's replacement to the rewrite. False, with nothing reported, if it has none or
 * cannot be made safely. The diagnostic must be of the bytes that the rewrite last settled. */
bool kith_rewrite_fix(kith_rewrite *rewrite, const kith_diagnostic *diagnostic);

/* Copies to `kept` those of a project's diagnostics that count. */
typedef struct kith_fix_choice {
    void (*keep)(kith_diagnostics *found, kith_diagnostics *kept, void *context);
    void *context;
} kith_fix_choice;

/* Adds those of all that count, then of those that they bring to light, and says how many. The
 * project may have errors; `remaining` gets the ones that count and that it would still have. */
kith_status kith_rewrite_fix_all(kith_rewrite *rewrite, kith_diagnostics *found,
                                 kith_fix_choice choice, size_t *fixed,
                                 kith_diagnostics *remaining);

#endif
