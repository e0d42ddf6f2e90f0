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
    for (size_t i = 0; options && i < options->mod_count; i++) {
        if (!options->mods || !options->mods[i]) {
            return refuse(registry, problems, "a mod's folder is NULL");
        }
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
    kith_held_files files;
    kith_arena arena;
    bool out_of_memory;
} archive;

static kith_status list_archive(const char *folder, kith_listing *listing, void *context) {
    const archive *self = context;
    return kith_held_list(&self->files, folder, listing) ? KITH_OK : KITH_ERROR_ABSENT;
}

static kith_status read_archive(const char *path, kith_content *content, void *context) {
    const archive *self = context;
    const kith_held_file *file = kith_held_find(&self->files, path);
    if (file) {
        (void)kith_content_add(content, file->bytes, file->size);
    }
    if (self->out_of_memory) {
        return KITH_ERROR_MEMORY;
    }
    return file ? KITH_OK : KITH_ERROR_ABSENT;
}

/* Why the files cannot be used, or NULL. Running out of memory fails the first read. */
static const char *index_archive(archive *self, const kith_memory_file *files, size_t count) {
    for (size_t i = 0; i < count && !self->out_of_memory; i++) {
        const kith_memory_file *file = &files[i];
        if (!file->path || (file->size && !file->bytes)) {
            return "a file in memory has a NULL path or NULL bytes";
        }
        const char *path = kith_path_join(&self->arena, "", file->path);
        kith_held_file *held =
            path ? kith_held_take(self->arena.allocator, &self->files, path) : NULL;
        self->out_of_memory = !held;
        if (held && held->bytes) {
            return "two files in memory have the same path";
        }
        if (held) {
            *held = (kith_held_file){file->size ? file->bytes : "", file->size};
        }
    }
    return NULL;
}

kith_status kith_load_memory(kith_registry *registry, const kith_memory_file *files, size_t count,
                             kith_diagnostics **problems) {
    if (!registry || (count && !files)) {
        return refuse(registry, problems, registry ? "the files are NULL" : "the registry is NULL");
    }
    archive self = {.arena = {.allocator = kith_registry_allocator(registry)}};
    const char *reason = index_archive(&self, files, count);
    const kith_load_options options = {.files = {list_archive, read_archive, &self}};
    const kith_status status =
        reason ? refuse(registry, problems, reason) : kith_load_with(registry, &options, problems);
    kith_held_release(self.arena.allocator, &self.files);
    kith_arena_release(&self.arena);
    return status;
}
