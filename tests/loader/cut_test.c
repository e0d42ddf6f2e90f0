/* The sample game's files, cut short. `loader_cut_test 1` cuts at every length within the whole
 * project too, which takes minutes under sanitizers. */
#include "base/os/file.h"
#include "support/test.h"

#include <kith/loader.h>
#include <stdlib.h>

enum {
    MOST_FILES = 32,
    PATH_SIZE = 512
};

static const kith_allocator system_allocator = {0};
static size_t project_stride = 47;

typedef struct sample {
    kith_memory_file files[MOST_FILES];
    char *bytes[MOST_FILES];
    char paths[MOST_FILES][PATH_SIZE];
    size_t count;
    const char *folder; /* being listed, with its slash */
} sample;

static kith_status gather(const char *name, void *context) {
    sample *game = context;
    assert_true(game->count < MOST_FILES);
    char *path = game->paths[game->count];
    char full[2 * PATH_SIZE];
    (void)snprintf(path, PATH_SIZE, "%s%s", game->folder, name);
    (void)snprintf(full, sizeof full, "%s/%s", KITH_SOURCE_FOLDER, path);
    if (kith_file_examine(full).kind == KITH_FILE_FOLDER) {
        char folder[PATH_SIZE + 1];
        const char *outer = game->folder;
        (void)snprintf(folder, sizeof folder, "%s/", path);
        game->folder = folder;
        const kith_status status = kith_folder_list(full, gather, game, NULL);
        game->folder = outer;
        return status;
    }
    kith_memory_file *file = &game->files[game->count];
    char **bytes = &game->bytes[game->count++];
    const kith_status status =
        kith_file_read(&system_allocator, full, 1 << 20, bytes, &file->size, NULL);
    file->path = path;
    file->bytes = *bytes;
    return status;
}

static int read_sample(void **state) {
    static sample game = {.folder = ""};
    *state = &game;
    return gather("kith.yaml", &game) != KITH_OK || gather("schemas", &game) != KITH_OK ||
           gather("data", &game) != KITH_OK || game.count < 10;
}

static int release_sample(void **state) {
    const sample *game = *state;
    for (size_t i = 0; i < game->count; i++) {
        kith_release(&system_allocator, game->bytes[i]);
    }
    return 0;
}

/* Either it loads, or it says why not and leaves the registry empty. */
static kith_status load(const kith_memory_file *files, size_t count) {
    kith_registry *registry = kith_registry_create(NULL);
    kith_diagnostics *problems = NULL;
    const kith_status status = kith_load_memory(registry, files, count, &problems);
    assert_true(status == KITH_OK || status == KITH_ERROR_DATA || status == KITH_ERROR_FILE);
    assert_int_equal(kith_diagnostics_error_count(problems) > 0, status != KITH_OK);
    assert_true(status == KITH_OK ||
                (kith_static_id_count(registry) == 0 && kith_type_count(registry) == 1));
    kith_diagnostics_destroy(problems);
    kith_registry_destroy(registry);
    return status;
}

static void each_file_alone_at_every_length(void **state) {
    const sample *game = *state;
    for (size_t i = 0; i < game->count; i++) {
        kith_memory_file cut = game->files[i];
        for (cut.size = 0; cut.size < game->files[i].size; cut.size++) {
            load(&cut, 1);
        }
    }
}

static void each_file_within_the_project(void **state) {
    sample *game = *state;
    assert_int_equal(load(game->files, game->count), KITH_OK);
    for (size_t i = 0; i < game->count; i++) {
        const size_t whole = game->files[i].size;
        for (size_t size = 0; size < whole; size += project_stride) {
            game->files[i].size = size;
            load(game->files, game->count);
        }
        game->files[i].size = whole;
    }
}

int main(int count, char **arguments) {
    const size_t asked = count > 1 ? strtoul(arguments[1], NULL, 10) : 0;
    project_stride = asked ? asked : project_stride;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_file_alone_at_every_length),
        cmocka_unit_test(each_file_within_the_project),
    };
    return cmocka_run_group_tests(tests, read_sample, release_sample);
}
