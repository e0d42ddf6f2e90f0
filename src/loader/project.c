/* A project's life, and the order of an update. */
#include "loader/project.h"

#include "base/os/file.h"
#include "binding/install.h"
#include "loader/compile/compile.h"
#include "loader/compile/constants.h"
#include "loader/damage.h"
#include "loader/discover/scan.h"
#include "loader/internal.h"
#include "loader/merge/state.h"
#include "loader/origins/origins.h"
#include "loader/resolve/former_ids.h"
#include "loader/resolve/problems.h"
#include "loader/resolve/resolve.h"
#include "loader/resolve/uses.h"
#include "loader/schema/schemas.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"
#include "loader/source/parse.h"
#include "persist/pack/write.h"

/* A path as the game gave it. NULL when memory runs out. */
static const char *copy_path(kith_arena *arena, const char *path) {
    char *copy = kith_arena_string(arena, path, strlen(path));
    if (!copy) {
        return NULL;
    }
    kith_file_use_slashes(copy);
    return kith_path_join(arena, "", copy);
}

static bool copy_options(kith_project *project, const kith_load_options *options) {
    kith_arena *arena = &project->lasting;
    const char *folder = options->folder ? options->folder : "";
    while (folder[0] == '.' && (folder[1] == '\0' || (folder[1] == '/' && folder[2] != '/'))) {
        folder += folder[1] ? 2 : 1;
    }
    const char **mods = KITH_ARENA_NEW(arena, const char *, options->mod_count);
    project->options = *options;
    project->options.folder = kith_arena_string(arena, folder, strlen(folder));
    project->options.pack = options->pack ? copy_path(arena, options->pack) : NULL;
    project->options.mods = mods;
    bool good = mods && project->options.folder && !options->pack == !project->options.pack;
    for (size_t i = 0; good && i < options->mod_count; i++) {
        mods[i] = copy_path(arena, options->mods[i]);
        good = mods[i] != NULL;
    }
    return good;
}

kith_project *kith_project_create(kith_registry *registry, const kith_load_options *options) {
    const kith_allocator *allocator = kith_registry_allocator(registry);
    kith_project *project = kith_allocate_zeroed(allocator, 1, sizeof *project);
    if (!project) {
        return NULL;
    }
    project->registry = registry;
    project->allocator = allocator;
    kith_locked_allocator_init(&project->locked, allocator);
    project->relist = project->schemas_changed = true;
    project->arena.allocator = project->scratch.allocator = project->text.allocator = allocator;
    project->layout.arena.allocator = project->assets.arena.allocator = allocator;
    project->unset_states.arena.allocator = project->lasting.allocator = allocator;
    if (!copy_options(project, options ? options : &(kith_load_options){0})) {
        kith_project_destroy(project);
        return NULL;
    }
    return project;
}

bool kith_project_overlay(kith_project *project, const char *path, const void *bytes_or_null,
                          size_t size) {
    kith_held_files *overlays = &project->overlays;
    if (!kith_dictionary_find(&overlays->paths, path, strlen(path))) {
        path = kith_arena_string(&project->lasting, path, strlen(path));
    }
    kith_held_file *held = path ? kith_held_take(project->allocator, overlays, path) : NULL;
    char *copy = held && bytes_or_null ? kith_allocate(project->allocator, size + 1) : NULL;
    if (!held || (bytes_or_null && !copy)) {
        return false;
    }
    kith_release(project->allocator, (void *)(uintptr_t)held->bytes);
    *held = (kith_held_file){copy ? memcpy(copy, bytes_or_null, size) : NULL, size};
    (void)kith_project_touch(project, path);
    return true;
}

/* Forgets all but the files' bytes. */
static void forget_compiled(kith_project *project) {
    const kith_allocator *allocator = project->allocator;
    for (size_t i = 0; i < project->files.count; i++) {
        kith_project_file *file = project->files.items[i];
        /* Nothing needs unlinking when everything goes, and shared memory needs no visit. */
        file->items.count = project->single_use ? 0 : file->items.count;
        for (size_t item = 0; item < file->items.count; item++) {
            file->items.items[item]->uses = NULL;
        }
        kith_project_reset_file(project, file);
    }
    kith_constants_release(allocator, &project->constants);
    kith_schemas_release(project);
    for (size_t i = 0; i < project->definitions.count && !project->single_use; i++) {
        kith_arena_release(&project->definitions.items[i]->arena);
    }
    KITH_VECTOR_RELEASE(allocator, &project->definitions);
    KITH_VECTOR_RELEASE(allocator, &project->by_id);
    kith_forget_spellers(project);
    kith_unset_states_release(&project->unset_states);
    kith_assets_release(&project->assets);
    kith_arena_release(&project->arena);
    kith_text_release(&project->text);
    project->text = (kith_text){.allocator = allocator};
    project->first_dirty = project->last_dirty = NULL;
    project->weight = project->problem_count = 0;
    project->relist = project->schemas_changed = true;
    project->needs_rebuild = project->accepted = false;
}

void kith_project_destroy(kith_project *project) {
    if (!project) {
        return;
    }
    const kith_allocator *allocator = project->allocator;
    forget_compiled(project);
    for (size_t i = 0; i < project->files.count; i++) {
        kith_project_destroy_file(project, project->files.items[i]);
    }
    KITH_VECTOR_RELEASE(allocator, &project->files);
    kith_table_release(allocator, &project->file_index);
    kith_layout_release(&project->layout);
    for (size_t i = 0; i < project->overlays.list.count; i++) {
        kith_release(allocator, (void *)(uintptr_t)project->overlays.list.items[i].bytes);
    }
    kith_held_release(allocator, &project->overlays);
    kith_packed_release(allocator, &project->packed);
    kith_arena_release(&project->lasting);
    KITH_VECTOR_RELEASE(allocator, &project->revised);
    KITH_VECTOR_RELEASE(allocator, &project->deleted);
    kith_arena_release(&project->scratch);
    kith_locked_allocator_destroy(&project->locked);
    kith_release(allocator, project);
}

static void refresh_files(kith_project *project) {
    for (size_t i = 0; i < project->files.count; i++) {
        kith_project_file *file = project->files.items[i];
        if (file->stale) {
            kith_project_refresh_file(project, file);
            project->relist |= file->read != KITH_OK;
        }
    }
}

static void parse_changed(kith_project *project, kith_role role,
                          void (*use)(kith_project *project, kith_project_file *file)) {
    KITH_VECTOR(kith_project_file *) changed = {0};
    for (size_t i = 0; i < project->files.count; i++) {
        kith_project_file *file = project->files.items[i];
        if (file->changed && file->role == role) {
            (void)KITH_APPEND(project, &changed, file);
        }
    }
    if (changed.count && !project->out_of_memory) {
        project->schemas_changed |= role == KITH_ROLE_SCHEMAS;
        kith_parse_files(project, changed.items, changed.count, use);
    }
    KITH_VECTOR_RELEASE(project->allocator, &changed);
}

static void update_schemas(kith_project *project) {
    parse_changed(project, KITH_ROLE_SCHEMAS, NULL);
    if (!project->schemas_changed || project->out_of_memory) {
        return;
    }
    kith_schemas_release(project);
    kith_schemas_build(project);
    project->schemas_changed = false;
    for (size_t i = 0; i < project->files.count && !project->out_of_memory; i++) {
        kith_project_file *file = project->files.items[i];
        if (file->role == KITH_ROLE_DATA && project->schemas.past_limit) {
            kith_project_reset_file(project, file);
        } else if (file->role == KITH_ROLE_DATA) {
            file->changed = file->changed || kith_file_outdated(project, file);
        }
    }
}

static void update_data(kith_project *project) {
    parse_changed(project, KITH_ROLE_DATA, kith_take_in_file);
    kith_index_constants(project);
    bool outdated = false;
    for (size_t i = 0; i < project->files.count && !project->out_of_memory; i++) {
        kith_project_file *file = project->files.items[i];
        if (kith_file_needs_constants(project, file)) {
            file->changed = file->waits = outdated = true;
        }
    }
    if (outdated) {
        kith_constants_release(project->allocator, &project->constants);
        parse_changed(project, KITH_ROLE_DATA, kith_take_in_file);
        kith_index_constants(project);
    }
    for (size_t i = 0; i < project->files.count && !project->out_of_memory; i++) {
        if (project->files.items[i]->waits) {
            kith_compile_file(project, project->files.items[i]);
        }
    }
}

/* Spares the registry's tables most of their growing. The count is a guess from the size. */
static void expect_values(kith_project *project) {
    enum {
        BYTES_PER_VALUE = 64,
        MOST_EXPECTED = 1 << 18
    };
    size_t values = 0;
    for (size_t i = 0; i < project->files.count; i++) {
        values += project->files.items[i]->size / BYTES_PER_VALUE;
    }
    kith_store_expect(project->registry, values < MOST_EXPECTED ? values : MOST_EXPECTED, 0);
}

/* False if the project is past its limit, at `*last`. */
static bool redo(kith_project *project, const kith_definition **last) {
    project->round++;
    kith_constants_release(project->allocator, &project->constants);
    if (project->needs_rebuild) {
        forget_compiled(project);
    }
    if (!project->relist) {
        refresh_files(project);
    }
    if (project->relist && !project->out_of_memory) {
        kith_scan(project);
        refresh_files(project);
    }
    update_schemas(project);
    if (project->round == 1) {
        expect_values(project);
    }
    if (!project->schemas.past_limit) {
        update_data(project);
    }
    return project->out_of_memory || kith_resolve_dirty(project, last);
}

static void report_empty(kith_project *project, kith_diagnostics *diagnostics) {
    const char *folder = project->options.folder;
    kith_report(diagnostics, KITH_SEVERITY_ERROR, "file", NULL,
                "there is no project in '%s': found no %s, no schemas folder and no data folder",
                *folder ? folder : ".", KITH_MANIFEST_NAME);
}

static void report(kith_project *project, const kith_definition *past_limit,
                   kith_diagnostics *diagnostics) {
    kith_diagnostics_append(diagnostics, project->layout.diagnostics);
    kith_diagnostics_append(diagnostics, project->schemas.diagnostics);
    for (size_t i = 0; i < project->files.count; i++) {
        const kith_project_file *file = project->files.items[i];
        if (file->diagnostics) {
            kith_diagnostics_append(diagnostics, file->diagnostics);
        }
        for (size_t at = 0; at < file->withheld.count; at++) {
            if (!kith_item_is_skipped(file->withheld.items[at].item)) {
                kith_diagnostics_append(diagnostics, file->withheld.items[at].diagnostics);
            }
        }
    }
    if (past_limit) {
        const kith_place place =
            kith_site_place(project, past_limit->resolved->site, &project->source_line);
        kith_report(diagnostics, KITH_SEVERITY_ERROR, "limit", &place,
                    "with '%s', the project has more than %d entities and components",
                    past_limit->name, KITH_MAX_RESOLVED);
    } else if (!project->schemas.past_limit) {
        kith_check_constants(project, diagnostics);
        kith_report_problems(project, diagnostics);
        kith_check_uses(project, diagnostics);
        kith_check_former_ids(project, diagnostics);
    }
    if (project->layout.empty && !project->options.pack) {
        report_empty(project, diagnostics);
    }
}

static void revise(kith_project *project, kith_revision *revision) {
    project->revised.count = project->deleted.count = 0;
    for (size_t i = 0; i < project->definitions.count; i++) {
        const kith_definition *definition = project->definitions.items[i];
        const kith_entity_static_data *installed =
            project->accepted ? kith_installed_data(project->registry, definition->id) : NULL;
        if (definition->data && definition->data != installed) {
            (void)KITH_APPEND(project, &project->revised, definition->data);
        } else if (!definition->data && installed) {
            (void)KITH_APPEND(project, &project->deleted, definition->id);
        }
    }
    *revision = (kith_revision){.schema = project->schemas.schema,
                                .definitions = project->revised.items,
                                .definition_count = project->revised.count,
                                .deleted = project->deleted.items,
                                .deleted_count = project->deleted.count,
                                .whole = !project->accepted,
                                .mods = project->layout.mods,
                                .locate = kith_project_locate,
                                .context = project};
}

kith_status kith_project_update(kith_project *project, const kith_hold *hold,
                                kith_diagnostics *diagnostics, kith_revision *revision) {
    if (!diagnostics) {
        return KITH_ERROR_MEMORY;
    }
    const size_t errors = kith_diagnostics_error_count(diagnostics);
    const bool cold = project->needs_rebuild || project->round == 0;
    const kith_definition *last = NULL;
    project->hold = hold ? *hold : (kith_hold){0};
    project->out_of_memory = false;
    bool fits = redo(project, &last);
    if (!fits && !cold && !project->out_of_memory) {
        /* Where the limit is passed depends on the order of the work, so take a cold load's. */
        project->needs_rebuild = true;
        fits = redo(project, &last);
    }
    if (!project->out_of_memory) {
        report(project, fits ? NULL : last, diagnostics);
    }
    const bool valid = kith_diagnostics_error_count(diagnostics) == errors;
    if (valid && !project->out_of_memory) {
        revise(project, revision);
    }
    kith_arena_release(&project->scratch);
    project->needs_rebuild = project->out_of_memory || !fits;
    if (project->out_of_memory || kith_diagnostics_status(diagnostics) == KITH_ERROR_MEMORY) {
        kith_report_no_memory(diagnostics);
        return KITH_ERROR_MEMORY;
    }
    if (project->layout.empty) {
        return KITH_ERROR_FILE;
    }
    return valid ? KITH_OK : KITH_ERROR_DATA;
}

void kith_project_accept(kith_project *project) {
    project->accepted = true;
}

kith_status kith_project_load(kith_project *project, kith_diagnostics *diagnostics) {
    kith_revision revision = {0};
    kith_status status = kith_project_update(project, NULL, diagnostics, &revision);
    if (status == KITH_OK) {
        status = kith_install(project->registry, &revision, diagnostics);
    }
    if (status == KITH_OK) {
        kith_project_accept(project);
    }
    return status;
}

kith_status kith_project_salvage(kith_project *project, kith_diagnostics *diagnostics) {
    if (project->needs_rebuild || project->schemas.past_limit) {
        return KITH_ERROR_LIMIT;
    }
    const kith_schema *schema = kith_project_drop_damaged(project, diagnostics);
    kith_revision revision = {0};
    revise(project, &revision);
    revision.schema = schema;
    project->needs_rebuild = true;
    kith_diagnostics *more = kith_diagnostics_create(project->allocator);
    const kith_status status = schema && more && !project->out_of_memory
                                   ? kith_install(project->registry, &revision, more)
                                   : KITH_ERROR_MEMORY;
    kith_diagnostics_append(diagnostics, more);
    kith_diagnostics_destroy(more);
    return status;
}

kith_status kith_project_install_as_is(kith_project *project) {
    if (project->needs_rebuild || project->schemas.past_limit) {
        return KITH_ERROR_LIMIT;
    }
    kith_revision revision = {0};
    revise(project, &revision);
    kith_diagnostics *unheard = kith_diagnostics_create(project->allocator);
    const kith_status status = unheard && !project->out_of_memory
                                   ? kith_install(project->registry, &revision, unheard)
                                   : KITH_ERROR_MEMORY;
    kith_diagnostics_destroy(unheard);
    project->accepted |= status == KITH_OK;
    return status;
}

kith_status kith_project_write_moddable(const kith_project *project, kith_buffer *out,
                                        kith_diagnostics **problems) {
    kith_output sources = {.allocator = project->allocator};
    kith_packed_write(project, &sources);
    const kith_status status = sources.status == KITH_OK
                                   ? kith_pack_write_with_sources(project->registry, sources.bytes,
                                                                  sources.size, out, problems)
                                   : sources.status;
    kith_output_release(&sources);
    return status;
}
