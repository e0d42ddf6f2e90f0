/* The public loads: a project that is updated once. */
#include "loader/internal.h"
#include "loader/source/access.h"

static kith_status refuse(const kith_registry *registry, kith_diagnostics **problems,
                          const char *reason) {
    static const kith_allocator standard = {0};
    kith_diagnostics *diagnostics =
        kith_diagnostics_create(registry ? kith_registry_allocator(registry) : &standard);
    if (diagnostics) {
        kith_report(diagnostics, KITH_SEVERITY_ERROR, "argument", NULL, "%s", reason);
    }
    kith_diagnostics_hand_over(diagnostics, problems);
    return KITH_ERROR_ARGUMENT;
}

kith_status kith_load_with(kith_registry *registry, const kith_load_options *options,
                           kith_diagnostics **problems) {
    if (!registry) {
        return refuse(NULL, problems, "the registry is NULL");
    }
    if (options && !options->files.list != !options->files.read) {
        return refuse(registry, problems, "file callbacks need both `list` and `read`");
    }
    kith_diagnostics *diagnostics = kith_diagnostics_create(kith_registry_allocator(registry));
    kith_project *project = diagnostics ? kith_project_create(registry, options) : NULL;
    kith_status status = KITH_ERROR_MEMORY;
    if (project) {
        project->single_use = true;
        status = kith_project_load(project, diagnostics);
    } else if (diagnostics) {
        kith_report_no_memory(diagnostics);
    }
    kith_project_destroy(project);
    kith_diagnostics_hand_over(diagnostics, problems);
    return status;
}

kith_status kith_load(kith_registry *registry, const char *folder, kith_diagnostics **problems) {
    return folder ? kith_load_with(registry, &(kith_load_options){.folder = folder}, problems)
                  : refuse(registry, problems, "the folder is NULL");
}

/* Files in memory, as an archive with a flat index. */
typedef struct archive {
    const kith_memory_file *files;
    kith_dictionary paths;
    kith_arena arena;
    bool out_of_memory;
} archive;

static kith_status list_archive(const char *folder, kith_listing *listing, void *context) {
    const archive *self = context;
    const size_t length = strlen(folder);
    kith_status status = KITH_ERROR_ABSENT;
    for (size_t i = 0; i < self->paths.keys.count; i++) {
        const char *path = self->paths.keys.items[i].text;
        if (kith_path_within(path, folder) && path[length]) {
            status = KITH_OK;
            (void)kith_listing_add_file(listing, path + length + (length != 0));
        }
    }
    return status;
}

static kith_status read_archive(const char *path, kith_content *content, void *context) {
    const archive *self = context;
    const uint32_t number = kith_dictionary_find(&self->paths, path, strlen(path));
    if (number) {
        (void)kith_content_add(content, self->files[number - 1].bytes,
                               self->files[number - 1].size);
    }
    if (self->out_of_memory) {
        return KITH_ERROR_MEMORY;
    }
    return number ? KITH_OK : KITH_ERROR_ABSENT;
}

/* Why the files cannot be used, or NULL. Running out of memory fails the first read. */
static const char *index_archive(archive *self, size_t count) {
    for (size_t i = 0; i < count && !self->out_of_memory; i++) {
        const kith_memory_file *file = &self->files[i];
        if (!file->path || (file->size && !file->bytes)) {
            return "a file in memory has a NULL path or NULL bytes";
        }
        const char *path = kith_path_join(&self->arena, "", file->path);
        const uint32_t number =
            path ? kith_dictionary_add(self->arena.allocator, &self->paths, path, strlen(path)) : 0;
        self->out_of_memory = number == 0;
        if (number && number != i + 1) {
            return "two files in memory have the same path";
        }
    }
    return NULL;
}

kith_status kith_load_memory(kith_registry *registry, const kith_memory_file *files, size_t count,
                             kith_diagnostics **problems) {
    if (!registry || (count && !files)) {
        return refuse(registry, problems, registry ? "the files are NULL" : "the registry is NULL");
    }
    archive self = {.files = files, .arena = {.allocator = kith_registry_allocator(registry)}};
    const char *reason = index_archive(&self, count);
    const kith_load_options options = {.files = {list_archive, read_archive, &self}};
    const kith_status status =
        reason ? refuse(registry, problems, reason) : kith_load_with(registry, &options, problems);
    kith_dictionary_release(self.arena.allocator, &self.paths);
    kith_arena_release(&self.arena);
    return status;
}
