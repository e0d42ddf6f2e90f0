/* An input is a whole project: each line "=== path" starts a file. What loads must also spawn, and
 * must come back the same from its pack. */
#include "checks.h"

#include <kith/kith.h>
#include <kith/loader.h>
#include <string.h>

enum {
    MOST_FILES = 16,
    LONGEST_PATH = 64,
    MOST_SPAWNS = 64
};

typedef struct project {
    kith_memory_file files[MOST_FILES];
    char paths[MOST_FILES][LONGEST_PATH];
    size_t count;
} project;

static void split(const char *text, size_t size, project *out) {
    for (size_t at = 0; at < size;) {
        const char *line = text + at;
        const char *end = memchr(line, '\n', size - at);
        const size_t length = end ? (size_t)(end - line) + 1 : size - at;
        at += length;
        if (length > 5 && memcmp(line, "=== ", 4) == 0 && out->count < MOST_FILES) {
            char *path = out->paths[out->count];
            memcpy(path, line + 4, length - 5 < LONGEST_PATH ? length - 5 : LONGEST_PATH - 1);
            out->files[out->count++] = (kith_memory_file){path, text + at, 0};
        } else if (out->count) {
            out->files[out->count - 1].size += length;
        }
    }
}

static void spawn_some(kith_registry *registry) {
    kith_world *world = kith_world_create(registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    for (size_t i = 0; i < kith_static_id_count(registry) && i < MOST_SPAWNS; i++) {
        const kith_status status =
            kith_factory_spawn_many(factory, kith_static_id_at(registry, i), 2, NULL);
        REQUIRE(status == KITH_OK || status == KITH_ERROR_ABSTRACT);
    }
    kith_factory_destroy(factory);
    kith_world_destroy(world);
}

static void check_pack(const kith_registry *registry) {
    kith_registry *second = kith_registry_create(NULL);
    kith_buffer pack;
    kith_buffer again;
    kith_diagnostics *problems = NULL;
    REQUIRE(kith_pack_write_memory(registry, &pack, NULL) == KITH_OK);
    const kith_status status = kith_pack_load_memory(second, pack.bytes, pack.size, &problems);
    kith_diagnostics_print(problems, stderr);
    REQUIRE(status == KITH_OK);
    REQUIRE(kith_pack_write_memory(second, &again, NULL) == KITH_OK);
    REQUIRE(again.size == pack.size && memcmp(again.bytes, pack.bytes, pack.size) == 0);
    kith_diagnostics_destroy(problems);
    kith_buffer_release(&again);
    kith_buffer_release(&pack);
    kith_registry_destroy(second);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    project input = {0};
    split((const char *)data, size, &input);
    kith_registry *registry = kith_registry_create(NULL);
    kith_diagnostics *problems = NULL;
    const kith_status status = kith_load_memory(registry, input.files, input.count, &problems);
    check_diagnostics(problems, status);
    if (status == KITH_OK) {
        REQUIRE(kith_diagnostics_error_count(problems) == 0);
        spawn_some(registry);
        check_pack(registry);
    } else {
        REQUIRE(kith_static_id_count(registry) == 0);
    }
    kith_diagnostics_destroy(problems);
    kith_registry_destroy(registry);
    return 0;
}
