/* Runs a fuzz target without libFuzzer: on each file named, whole and cut short. */
#include "base/os/file.h"
#include "fuzz.h"

#include <string.h>

enum {
    MOST_CUTS = 256
};

static const kith_allocator system_allocator = {0};

/* From a block of the exact size, so that a sanitizer sees any read past its end. */
static void run(const char *bytes, size_t size) {
    uint8_t *copy = kith_allocate(&system_allocator, size);
    REQUIRE(copy);
    LLVMFuzzerTestOneInput(memcpy(copy, bytes, size), size);
    kith_release(&system_allocator, copy);
}

int main(int count, char **paths) {
    REQUIRE(count > 1);
    for (int i = 1; i < count; i++) {
        char *bytes = NULL;
        size_t size = 0;
        fprintf(stderr, "%s\n", paths[i]);
        REQUIRE(kith_file_read(&system_allocator, paths[i], 1 << 20, &bytes, &size, NULL) ==
                KITH_OK);
        for (size_t cut = 0; cut < size; cut += size / MOST_CUTS + 1) {
            run(bytes, cut);
        }
        run(bytes, size);
        kith_release(&system_allocator, bytes);
    }
    return 0;
}
