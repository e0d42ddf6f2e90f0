/* A rewrite's way to the disk, and back. */
#ifndef KITH_EDIT_WRITE_H
#define KITH_EDIT_WRITE_H

#include <kith/types.h>

typedef struct kith_rewrite kith_rewrite;

/* Write the files that differ, and put them back. Either refuses, with KITH_ERROR_FILE, if one of
 * them on disk is not as it was read or written. Neither uses the project, which its owner updates
 * as after any save. They may take turns any number of times. */
kith_status kith_rewrite_write(kith_rewrite *rewrite);
kith_status kith_rewrite_undo(kith_rewrite *rewrite);

#endif
