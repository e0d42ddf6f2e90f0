#include "project.h"

#include "arguments.h"
#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"
#include "base/text/suggest.h"
#include "loader/model/path.h"
#include "loader/origins/occurrences.h"
#include "loader/project.h"
#include "output.h"
#include "paths.h"
#include "registry/records.h"
#include "registry/store.h"

#include <kith/pack.h>
#include <string.h>

kith_cli_exit kith_cli_exit_of(kith_status status) {
    switch (status) {
    case KITH_OK:
        return KITH_CLI_OK;
    case KITH_ERROR_FILE:
    case KITH_ERROR_MEMORY:
    case KITH_ERROR_ARGUMENT:
        return KITH_CLI_TROUBLE;
    default:
        return KITH_CLI_BAD_DATA;
    }
}

const char *kith_cli_path_between(kith_arena *arena, const char *from, const char *to) {
    const char *ups = "";
    for (; from && ups && *kith_path_name(from) && !kith_path_within(to, from);
         from = kith_path_join(arena, from, "..")) {
        ups = kith_path_join(arena, ups, "..");
    }
    if (!from || !ups) {
        return NULL;
    }
    const char *down = to + strlen(from);
    return strncmp(to, from, strlen(from)) == 0 ? kith_path_join(arena, ups, down + (*down == '/'))
                                                : to;
}

/* A mod is typed as any path is, or else as the manifest would name it. */
static const char *mod_from_project(kith_arena *arena, const char *project, const char *mod) {
    if (kith_file_examine(mod).kind == KITH_FILE_MISSING) {
        return mod;
    }
    const char *from = kith_cli_absolute_path(arena, project);
    const char *to = kith_cli_absolute_path(arena, mod);
    return from && to ? kith_cli_path_between(arena, from, to) : NULL;
}

bool kith_cli_load_options(const kith_cli_call *call, const char *path, kith_arena *arena,
                           kith_load_options *options) {
    const char **mods = KITH_ARENA_NEW(arena, const char *, call->settings.count);
    *options = (kith_load_options){.folder = path, .no_mods = call->no_mods, .mods = mods};
    if (kith_file_examine(path).kind == KITH_FILE_REGULAR) {
        options->pack = kith_path_name(path);
        options->folder = options->pack == path
                              ? "."
                              : kith_arena_string(arena, path, (size_t)(options->pack - path));
    }
    bool good = mods && options->folder;
    for (const char *mod; good && (mod = kith_cli_value_at(call, "mod", options->mod_count));) {
        mods[options->mod_count] = mod_from_project(arena, options->folder, mod);
        good = mods[options->mod_count++] != NULL;
    }
    return good;
}

static kith_status load_sources(const kith_cli_call *call, const char *path,
                                kith_cli_project *project) {
    kith_arena arena = {.allocator = call->allocator};
    kith_load_options options;
    if (kith_cli_load_options(call, path, &arena, &options)) {
        project->source = kith_project_create(project->registry, &options);
    }
    kith_arena_release(&arena);
    if (project->source && call->occurrences) {
        kith_project_keep_occurrences(project->source);
    }
    return project->source ? kith_project_load(project->source, project->diagnostics)
                           : KITH_ERROR_MEMORY;
}

/* Of a file that is no pack. */
static const char *hint_for_file(const char *path, kith_format format) {
    if (format == KITH_FORMAT_SAVE) {
        return "it is a save, which 'kith inspect' prints";
    }
    return kith_file_examine(path).size == 0 ? "it is empty"
                                             : "give the folder that holds kith.yaml or data/";
}

kith_format kith_cli_format_of(const char *path) {
    const kith_format format = kith_format_of_file(path);
    const char *ending = strrchr(path, '.');
    const bool named_pack = ending && kith_same_letters(ending, ".pack") &&
                            kith_file_examine(path).kind == KITH_FILE_REGULAR;
    return format == KITH_FORMAT_OTHER && named_pack ? KITH_FORMAT_PACK : format;
}

static kith_status load_file(const kith_cli_call *call, const char *path,
                             kith_cli_project *project) {
    const kith_format format = kith_cli_format_of(path);
    if (format == KITH_FORMAT_PACK &&
        (kith_cli_value(call, "mod") || kith_cli_value(call, "moddable"))) {
        return load_sources(call, path, project);
    }
    if (format == KITH_FORMAT_PACK) {
        kith_diagnostics_destroy(project->diagnostics);
        project->diagnostics = NULL;
        return kith_pack_load(project->registry, path, &project->diagnostics);
    }
    kith_report(project->diagnostics, KITH_SEVERITY_ERROR, "file", NULL,
                "'%s' is neither a project's folder nor a pack", path);
    kith_report_hint(project->diagnostics, "%s", hint_for_file(path, format));
    return KITH_ERROR_FILE;
}

static kith_status load(const kith_cli_call *call, const char *path, kith_cli_project *project) {
    const kith_file_kind kind = kith_file_examine(path).kind;
    if (kind == KITH_FILE_MISSING) {
        kith_report(project->diagnostics, KITH_SEVERITY_ERROR, "file", NULL,
                    "cannot read '%s': no such file or folder", path);
        return KITH_ERROR_FILE;
    }
    return kind == KITH_FILE_REGULAR ? load_file(call, path, project)
                                     : load_sources(call, path, project);
}

kith_cli_exit kith_cli_project_load(const kith_cli_call *call, const char *path,
                                    kith_cli_project *project) {
    *project = (kith_cli_project){.registry = kith_registry_create(NULL),
                                  .diagnostics = kith_diagnostics_create(call->allocator)};
    if (!project->registry || !project->diagnostics) {
        return kith_cli_no_memory();
    }
    const kith_status status = load(call, path, project);
    if (!project->diagnostics) {
        return kith_cli_no_memory();
    }
    if (status == KITH_ERROR_MEMORY) {
        kith_report_no_memory(project->diagnostics);
    }
    kith_diagnostics_finish(project->diagnostics);
    return kith_cli_exit_of(status);
}

void kith_cli_project_close(kith_cli_project *project) {
    kith_diagnostics_destroy(project->diagnostics);
    if (project->source) {
        kith_project_destroy(project->source);
    }
    kith_registry_destroy(project->registry);
    *project = (kith_cli_project){0};
}

void kith_cli_print_diagnostics(const kith_cli_call *call, const kith_diagnostics *diagnostics,
                                FILE *stream) {
    if (call->format == KITH_CLI_TEXT) {
        kith_diagnostics_print(diagnostics, stream);
        return;
    }
    const bool json = call->format == KITH_CLI_JSON;
    kith_diagnostics *moved = json ? NULL : kith_cli_from_repository(call->allocator, diagnostics);
    /* A failure stays in the stream's error flag. */
    (void)kith_diagnostics_write(moved ? moved : diagnostics, stream,
                                 json ? KITH_DIAGNOSTICS_JSON : KITH_DIAGNOSTICS_GITHUB);
    kith_diagnostics_destroy(moved);
}

void kith_cli_print_problems(const kith_cli_call *call, const kith_diagnostics *diagnostics) {
    if (kith_diagnostics_count(diagnostics) > 0) {
        kith_cli_print_diagnostics(call, diagnostics, stderr);
    }
}

static bool can_keep_going(const kith_cli_command *command) {
    const kith_cli_option *option = NULL;
    for (size_t i = 0; (option = kith_cli_option_at(command, i)); i++) {
        if (strcmp(option->name, "keep-going") == 0) {
            return true;
        }
    }
    return false;
}

static kith_cli_exit work_despite_errors(kith_cli_call *call, kith_cli_project *project,
                                         kith_cli_work work) {
    if (!kith_cli_value(call, "keep-going")) {
        if (call->format == KITH_CLI_TEXT && can_keep_going(call->command)) {
            kith_cli_hint("--keep-going gives all that the errors do not touch");
        }
        return KITH_CLI_BAD_DATA;
    }
    const kith_status status = kith_project_salvage(project->source, project->diagnostics);
    if (status != KITH_OK) {
        return status == KITH_ERROR_MEMORY ? kith_cli_no_memory() : KITH_CLI_BAD_DATA;
    }
    call->partial = true;
    return work(call, project) == KITH_CLI_TROUBLE ? KITH_CLI_TROUBLE : KITH_CLI_BAD_DATA;
}

bool kith_cli_is_left_out(const kith_cli_call *call, const kith_registry *registry,
                          const char *id) {
    const char *type = kith_cli_value(call, "record");
    const bool left_out =
        call->partial &&
        !kith_installed_data(registry, kith_stored_id(registry, type, id, strlen(id)));
    if (left_out && call->format == KITH_CLI_TEXT) {
        kith_cli_fail("'%s' is not among the %s that the errors leave untouched", id,
                      type ? "records" : "definitions");
    }
    return left_out;
}

kith_cli_exit kith_cli_with_project(kith_cli_call *call, kith_cli_work work) {
    kith_cli_project project;
    kith_cli_exit result = kith_cli_project_load(call, call->project, &project);
    kith_cli_print_problems(call, project.diagnostics);
    if (result == KITH_CLI_OK) {
        result = work(call, &project);
    } else if (result == KITH_CLI_BAD_DATA && project.source) {
        result = work_despite_errors(call, &project, work);
    }
    kith_cli_project_close(&project);
    return result;
}

/* The deepest definition or child that a mistyped id starts with, or NULL. */
static const kith_entity_static_data *find_holder(const kith_registry *registry, const char *id) {
    const kith_allocator allocator = {0};
    const kith_entity_static_data *holder = NULL;
    kith_text prefix = {.allocator = &allocator};
    kith_text_add(&prefix, id);
    for (size_t length = prefix.length; !prefix.failed && !holder && length > 0; length--) {
        if (id[length - 1] == '/') {
            kith_text_truncate(&prefix, length - 1);
            holder = kith_static_data(registry, kith_static_id_find(registry, prefix.bytes));
        }
    }
    kith_text_release(&prefix);
    return holder;
}

static const char *nearest_id(const kith_registry *registry, const char *id) {
    kith_suggestion suggestion = {.typed = id};
    const kith_entity_static_data *holder = find_holder(registry, id);
    for (size_t i = 0; holder && i < holder->child_count; i++) {
        kith_suggest(&suggestion, holder->children[i]->name);
    }
    for (size_t i = 0; !holder && i < kith_static_id_count(registry); i++) {
        kith_suggest(&suggestion, kith_static_id_name(registry, kith_static_id_at(registry, i)));
    }
    return suggestion.best;
}

/* The first type that has a record of this id, or NULL. */
static const char *record_type_with(const kith_registry *registry, const char *id) {
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        const kith_type *type = kith_type_at(registry, i);
        if (type->row && kith_record_find(registry, type->name, id).index) {
            return type->name;
        }
    }
    return NULL;
}

const kith_entity_static_data *kith_cli_find_definition(const kith_registry *registry,
                                                        const char *id) {
    const kith_entity_static_data *definition =
        kith_static_data(registry, kith_static_id_find(registry, id));
    if (definition) {
        return definition;
    }
    kith_cli_fail("there is no definition '%s'", id);
    const char *renamed = kith_static_id_name(registry, kith_static_id_once_named(registry, id));
    const char *record_type = record_type_with(registry, id);
    if (renamed) {
        kith_cli_hint("it is now called '%s'", renamed);
    } else if (record_type) {
        kith_cli_hint("it is a record, which is never spawned; name it with '--record %s'",
                      record_type);
    } else {
        kith_cli_suggest(nearest_id(registry, id));
    }
    return NULL;
}
