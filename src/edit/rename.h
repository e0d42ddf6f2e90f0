/* Renaming one thing, with every use of it. */
#ifndef KITH_EDIT_RENAME_H
#define KITH_EDIT_RENAME_H

#include "edit/meanings.h"
#include "edit/rewrite.h"

/* Adds the edits to the rewrite, and settles it. With `keep_former`, the declaration lists the old
 * name under `formerly`, so that saves follow; a constant has no such list. Refuses a name that
 * is none or is taken, and a thing that no file declares. Takes time that follows the project's
 * size. */
kith_status kith_rewrite_rename(kith_rewrite *rewrite, const kith_meaning *meaning,
                                const char *name, bool keep_former);

#endif
