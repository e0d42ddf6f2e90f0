/* Which files a project reads, going by their names. */
#ifndef KITH_LOADER_SOURCE_FILE_NAMES_H
#define KITH_LOADER_SOURCE_FILE_NAMES_H

#include "document/document.h"

#define KITH_MANIFEST_NAME "kith.yaml"

/* Whether the name is of a hidden file or an editor's leftover. */
bool kith_name_is_skipped(const char *name);

/* False if the name has no ending that Kith reads. */
bool kith_syntax_of(const char *name, kith_syntax *out);

#endif
