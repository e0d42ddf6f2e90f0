/* The JSON Schema files for editors, in draft 7, which VS Code and the YAML language server read.
 */
#ifndef KITH_CLI_SCHEMA_FILES_H
#define KITH_CLI_SCHEMA_FILES_H

#include "base/text/text.h"

#include <kith/registry.h>

typedef struct kith_editor_file {
    const char *name;
    void (*write)(kith_text *out, const kith_registry *registry); /* to text in memory */
} kith_editor_file;

enum {
    KITH_EDITOR_FILE_COUNT = 3
};

extern const kith_editor_file kith_editor_files[KITH_EDITOR_FILE_COUNT];

#endif
