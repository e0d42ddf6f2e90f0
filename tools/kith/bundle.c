#include "bundle.h"

#include <string.h>

void kith_cli_join(kith_text *path, const char *folder, const char *name) {
    const size_t length = strlen(folder);
    kith_text_format(path, "%s%s%s", folder, length && folder[length - 1] != '/' ? "/" : "", name);
}

kith_text *kith_cli_bundle_add(kith_cli_bundle *bundle, const char *before, const char *name) {
    KITH_ASSERT(bundle->count < KITH_CLI_BUNDLE_SIZE);
    kith_text *path = &bundle->paths[bundle->count];
    kith_text *content = &bundle->contents[bundle->count++];
    path->allocator = content->allocator = bundle->call->allocator;
    kith_cli_join(path, bundle->folder, before);
    kith_text_add(path, name);
    return content;
}

kith_cli_exit kith_cli_bundle_write(const kith_cli_bundle *bundle) {
    kith_cli_file files[KITH_CLI_BUNDLE_SIZE] = {{0}};
    for (size_t i = 0; i < bundle->count; i++) {
        const kith_text *content = &bundle->contents[i];
        if (bundle->paths[i].failed || content->failed) {
            return kith_cli_no_memory();
        }
        files[i] = (kith_cli_file){kith_text_string(&bundle->paths[i]), kith_text_string(content),
                                   content->length};
    }
    return kith_cli_write_files(bundle->call, files, bundle->count);
}

void kith_cli_bundle_release(kith_cli_bundle *bundle) {
    for (size_t i = 0; i < bundle->count; i++) {
        kith_text_release(&bundle->paths[i]);
        kith_text_release(&bundle->contents[i]);
    }
}
