/* Several files for one folder, made in memory before any is written. */
#ifndef KITH_CLI_BUNDLE_H
#define KITH_CLI_BUNDLE_H

#include "output.h"

enum {
    KITH_CLI_BUNDLE_SIZE = 12
};

/* Valid when zeroed but for `call` and `folder`. */
typedef struct kith_cli_bundle {
    const kith_cli_call *call;
    const char *folder;
    kith_text paths[KITH_CLI_BUNDLE_SIZE];
    kith_text contents[KITH_CLI_BUNDLE_SIZE];
    size_t count;
} kith_cli_bundle;

/* Writes the path of `name` in a folder. */
void kith_cli_join(kith_text *path, const char *folder, const char *name);

/* Adds a file named `before` and then `name`, and returns its content to write to. */
kith_text *kith_cli_bundle_add(kith_cli_bundle *bundle, const char *before, const char *name);

/* As kith_cli_write_files. Writes nothing if memory ran out for any of them. */
kith_cli_exit kith_cli_bundle_write(const kith_cli_bundle *bundle);

void kith_cli_bundle_release(kith_cli_bundle *bundle);

#endif
