#include "scope.h"

#include "base/diagnostics/diagnostics.h"
#include "base/os/file.h"
#include "loader/damage.h"
#include "loader/source/file_names.h"
#include "output.h"

#include <string.h>

static bool same_entry(kith_file_info left, kith_file_info right) {
    return left.kind == right.kind && left.device == right.device && left.node == right.node &&
           (left.kind == KITH_FILE_REGULAR || left.kind == KITH_FILE_FOLDER);
}

static bool folder_has(const kith_cli_call *call, const char *folder, const char *name,
                       kith_file_kind kind) {
    kith_text path = {.allocator = call->allocator};
    kith_text_format(&path, "%s/%s", folder, name);
    const bool found = !path.failed && kith_file_examine(path.bytes).kind == kind;
    kith_text_release(&path);
    return found;
}

static bool has_manifest(const kith_cli_call *call, const char *folder) {
    return folder_has(call, folder, KITH_MANIFEST_NAME, KITH_FILE_REGULAR);
}

bool kith_cli_looks_like_project(const kith_cli_call *call, const char *folder) {
    return has_manifest(call, folder) || folder_has(call, folder, "data", KITH_FILE_FOLDER) ||
           folder_has(call, folder, "schemas", KITH_FILE_FOLDER);
}

/* Turns a path into that of the folder it is in, as short as it can. False at the top. */
static bool go_up(kith_text *path) {
    if (path->failed) {
        return false;
    }
    size_t end = path->length;
    while (end > 1 && kith_file_is_separator(path->bytes[end - 1])) {
        end--;
    }
    kith_text_truncate(path, end);
    const kith_file_info before = kith_file_examine(path->bytes);
    size_t start = end;
    while (start > 0 && !kith_file_is_separator(path->bytes[start - 1])) {
        start--;
    }
    if (strcmp(path->bytes + start, ".") == 0) {
        kith_text_add_char(path, '.');
    } else if (strcmp(path->bytes + start, "..") == 0) {
        kith_text_add(path, "/..");
    } else {
        kith_text_truncate(path, start > 1 ? start - 1 : start);
        kith_text_add(path, start ? "" : ".");
    }
    const kith_file_info after = kith_file_examine(kith_text_string(path));
    return !path->failed && after.kind == KITH_FILE_FOLDER && !same_entry(before, after);
}

/* Whether `path` is the target, or lies beneath it. */
static bool lies_in(const kith_cli_call *call, const char *path, kith_file_info target) {
    bool found = same_entry(kith_file_examine(path), target);
    kith_text above = {.allocator = call->allocator};
    kith_text_add(&above, path);
    while (!found && *path && target.kind == KITH_FILE_FOLDER && go_up(&above)) {
        found = same_entry(kith_file_examine(above.bytes), target);
    }
    kith_text_release(&above);
    return found;
}

static bool project_reads(const kith_cli_call *call, const kith_cli_project *project,
                          const char *path) {
    const kith_file_info target = kith_file_examine(path);
    const size_t count = project->source ? kith_project_file_count(project->source) : 0;
    kith_text full = {.allocator = call->allocator};
    bool found = false;
    for (size_t i = 0; i < count && !found; i++) {
        kith_text_truncate(&full, 0);
        kith_project_full_path(project->source, kith_project_file_at(project->source, i), &full);
        found = lies_in(call, kith_text_string(&full), target);
    }
    kith_text_release(&full);
    return found;
}

static bool concerns_whole_project(const kith_diagnostic *diagnostic) {
    return diagnostic->place.file[0] == '\0' ||
           strcmp(diagnostic->place.file, KITH_MANIFEST_NAME) == 0;
}

/* If so, which files the project reads is not known. */
static bool manifest_is_broken(const kith_diagnostics *diagnostics) {
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics); i++) {
        const kith_diagnostic *diagnostic = kith_diagnostics_at(diagnostics, i);
        if (diagnostic->severity == KITH_SEVERITY_ERROR && concerns_whole_project(diagnostic)) {
            return true;
        }
    }
    return false;
}

/* A manifest above the folder that reads the call's path wins over the project in hand, since that
 * is then a mod, which is not whole by itself. */
static void take_outer(const kith_cli_call *call, kith_text *folder, kith_cli_project *project,
                       kith_cli_exit *result) {
    while (go_up(folder)) {
        if (!has_manifest(call, folder->bytes)) {
            continue;
        }
        /* What --mod brings in does not make it that manifest's. */
        kith_cli_call plain = *call;
        plain.settings.count = 0;
        kith_cli_project candidate;
        kith_cli_exit loaded = kith_cli_project_load(&plain, folder->bytes, &candidate);
        if (!project_reads(call, &candidate, call->words.items[0])) {
            kith_cli_project_close(&candidate);
            continue;
        }
        if (call->settings.count) {
            kith_cli_project_close(&candidate);
            loaded = kith_cli_project_load(call, folder->bytes, &candidate);
        }
        kith_cli_project_close(project);
        *project = candidate;
        *result = loaded;
    }
}

bool kith_cli_load_game_of_mod(const kith_cli_call *call, kith_cli_project *project,
                               kith_cli_exit *result) {
    if (call->words.count == 0 || !kith_cli_looks_like_project(call, call->words.items[0])) {
        return false;
    }
    kith_text folder = {.allocator = call->allocator};
    kith_text_add(&folder, call->words.items[0]);
    take_outer(call, &folder, project, result);
    kith_text_release(&folder);
    return project->registry != NULL;
}

void kith_cli_hint_game_above(const kith_cli_call *call) {
    const char *path = call->words.items[0];
    kith_text folder = {.allocator = call->allocator};
    kith_text_add(&folder, path);
    bool found = false;
    while (!found && kith_cli_looks_like_project(call, path) && go_up(&folder)) {
        found = has_manifest(call, folder.bytes) ||
                folder_has(call, folder.bytes, "schemas", KITH_FILE_FOLDER);
    }
    if (found) {
        (void)fflush(stdout);
        kith_cli_hint("this was checked alone; if it is a mod, check it with '-p %s --mod %s'",
                      folder.bytes, path);
    }
    kith_text_release(&folder);
}

/* A `data` folder alone says little, unless the search came up through it. */
static bool is_project_above(const kith_cli_call *call, const char *folder) {
    kith_text data = {.allocator = call->allocator};
    kith_text_format(&data, "%s/data", folder);
    const kith_file_info info = kith_file_examine(kith_text_string(&data));
    kith_text_release(&data);
    return has_manifest(call, folder) || folder_has(call, folder, "schemas", KITH_FILE_FOLDER) ||
           lies_in(call, ".", info);
}

/* A mod is not whole by itself, so a manifest further up that reads the folder takes its place. */
static void move_to_game(const kith_cli_call *call, kith_text *folder) {
    kith_text above = {.allocator = call->allocator};
    kith_text_add(&above, folder->bytes);
    while (!folder->failed && go_up(&above)) {
        kith_cli_project game = {0};
        if (has_manifest(call, above.bytes)) {
            (void)kith_cli_project_load(call, above.bytes, &game);
        }
        if (project_reads(call, &game, folder->bytes)) {
            kith_text_truncate(folder, 0);
            kith_text_add(folder, above.bytes);
        }
        kith_cli_project_close(&game);
    }
    kith_text_release(&above);
}

bool kith_cli_find_project_above(const kith_cli_call *call, kith_text *folder) {
    if (kith_cli_looks_like_project(call, ".")) {
        return false;
    }
    kith_text_add(folder, ".");
    while (go_up(folder)) {
        if (is_project_above(call, folder->bytes)) {
            move_to_game(call, folder);
            return !folder->failed;
        }
    }
    return false;
}

/* Starts from the nearest project above the path. */
static kith_cli_exit search_upwards(const kith_cli_call *call, kith_cli_project *project) {
    kith_cli_exit result = KITH_CLI_TROUBLE;
    kith_text folder = {.allocator = call->allocator};
    kith_text_add(&folder, call->words.items[0]);
    while (go_up(&folder)) {
        if (kith_cli_looks_like_project(call, folder.bytes)) {
            result = kith_cli_project_load(call, folder.bytes, project);
            take_outer(call, &folder, project, &result);
            break;
        }
    }
    kith_text_release(&folder);
    return project->registry ? result : kith_cli_project_load(call, call->project, project);
}

static kith_cli_exit check_paths_exist(const kith_cli_call *call) {
    for (size_t i = 0; i < call->words.count; i++) {
        const kith_file_kind kind = kith_file_examine(call->words.items[i]).kind;
        if (kind != KITH_FILE_REGULAR && kind != KITH_FILE_FOLDER) {
            return kith_cli_fail("cannot read '%s': %s", call->words.items[i],
                                 kind == KITH_FILE_MISSING ? "no such file or folder"
                                                           : "it is no readable file or folder");
        }
    }
    return KITH_CLI_OK;
}

kith_cli_exit kith_cli_load_around(const kith_cli_call *call, kith_cli_project *project) {
    *project = (kith_cli_project){0};
    if (check_paths_exist(call) != KITH_CLI_OK) {
        return KITH_CLI_TROUBLE;
    }
    const kith_cli_exit result = kith_cli_value(call, "project")
                                     ? kith_cli_project_load(call, call->project, project)
                                     : search_upwards(call, project);
    if (result == KITH_CLI_BAD_DATA && manifest_is_broken(project->diagnostics)) {
        return result;
    }
    for (size_t i = 0; i < call->words.count; i++) {
        if (!project_reads(call, project, call->words.items[i])) {
            if (kith_cli_value(call, "project") && result == KITH_CLI_TROUBLE) {
                return result;
            }
            kith_cli_fail("'%s' is not part of %s project", call->words.items[i],
                          result == KITH_CLI_TROUBLE ? "any" : "the");
            kith_cli_hint("a project reads the JSON and YAML files in its schemas/ and data/ "
                          "folders, or in those that its kith.yaml names");
            kith_cli_project_close(project);
            return KITH_CLI_TROUBLE;
        }
    }
    return result;
}

static bool in_scope(const char *path, const void *context) {
    const kith_cli_call *call = context;
    for (size_t i = 0; i < call->words.count; i++) {
        if (lies_in(call, path, kith_file_examine(call->words.items[i]))) {
            return true;
        }
    }
    return false;
}

void kith_cli_keep_in_scope(const kith_cli_call *call, const kith_cli_project *project,
                            kith_diagnostics *kept) {
    const kith_diagnostics *all = project->diagnostics;
    const char *last_path = "";
    bool last_in_scope = false; /* diagnostics come sorted by file */
    for (size_t i = 0; i < kith_diagnostics_count(all); i++) {
        const kith_diagnostic *diagnostic = kith_diagnostics_at(all, i);
        if (strcmp(diagnostic->place.path, last_path) != 0) {
            last_path = diagnostic->place.path;
            last_in_scope = in_scope(last_path, call);
        }
        bool keep = last_in_scope || concerns_whole_project(diagnostic);
        for (size_t note = 0; !keep && note < diagnostic->note_count; note++) {
            keep = in_scope(diagnostic->notes[note].place.path, call);
        }
        if (keep) {
            kith_diagnostics_add(kept, diagnostic);
        }
    }
    if (project->source && kith_diagnostics_error_count(all) > kith_diagnostics_error_count(kept)) {
        kith_project_add_obstacles(project->source, all, in_scope, call, kept);
    }
    kith_diagnostics_finish(kept);
}
