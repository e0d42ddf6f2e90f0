#include "loader/discover/unread.h"

#include "base/text/suggest.h"
#include "loader/internal.h"
#include "loader/source/access.h"
#include "loader/source/file_names.h"

void kith_report_path(kith_project *project, kith_severity severity, const char *code,
                      const char *path, const char *message, const char *reason) {
    kith_text full = {.allocator = project->allocator};
    kith_project_full_path(project, path, &full);
    const kith_place place = {.file = path, .path = kith_text_string(&full), .text = ""};
    kith_report(project->layout.diagnostics, severity, code, &place, "%s%s", message, reason);
    project->out_of_memory |= full.failed;
    kith_text_release(&full);
}

static void warn(kith_project *project, const char *path, const char *message, const char *hint) {
    kith_report_path(project, KITH_SEVERITY_WARNING, "not-read", path, message, "");
    kith_report_hint(project->layout.diagnostics, "%s", hint);
}

kith_status kith_look_for_folder(kith_project *project, const char *path) {
    kith_listing listing = {0};
    const kith_status status = kith_source_list(project, path, &listing);
    KITH_VECTOR_RELEASE(project->allocator, &listing.entries);
    return status;
}

void kith_hint_folder(kith_project *project, const char *path) {
    const char *parent = kith_scratch_path(project, path, "..");
    kith_listing listing = {0};
    if (parent) {
        (void)kith_source_list(project, parent, &listing);
    }
    kith_suggestion suggestion = {.typed = kith_path_name(path)};
    for (size_t i = 0; i < listing.entries.count; i++) {
        if (listing.entries.items[i].kind == KITH_FILE_FOLDER) {
            kith_suggest(&suggestion, listing.entries.items[i].name);
        }
    }
    kith_report_suggestion(project->layout.diagnostics, suggestion.best);
    KITH_VECTOR_RELEASE(project->allocator, &listing.entries);
}

/* Notepad and TextEdit add an ending of their own to the one that was typed, and hide it. */
static bool has_added_ending(const char *name, const char *ending) {
    if (!kith_same_letters(ending, ".txt") && !kith_same_letters(ending, ".rtf")) {
        return false;
    }
    const char *typed = ending;
    while (typed > name && *--typed != '.') {
    }
    char copy[sizeof ".jsonc"] = {0};
    if ((size_t)(ending - typed) >= sizeof copy) {
        return false;
    }
    memcpy(copy, typed, (size_t)(ending - typed));
    kith_syntax syntax = KITH_SYNTAX_JSON;
    return kith_syntax_of(copy, &syntax);
}

static bool ending_is_typo(const char *name) {
    /* A list, since a near match would also take .xml, .toml and .bson. */
    static const char *const typos[] = {".ymal",  ".yam",   ".yal",   ".yalm", ".yamll",
                                        ".ylm",   ".jsn",   ".josn",  ".jsno", ".jso",
                                        ".jason", ".json5", ".yaml ", ".yml ", ".json "};
    const char *ending = strrchr(name, '.');
    for (size_t i = 0; ending && i < KITH_COUNT(typos); i++) {
        if (kith_same_letters(ending, typos[i])) {
            return true;
        }
    }
    return ending && has_added_ending(name, ending);
}

void kith_check_unread_file(kith_project *project, const char *path) {
    if (ending_is_typo(kith_path_name(path))) {
        warn(project, path, "this file is not read, because of its ending",
             "end its name in .yaml, .yml, .json or .jsonc");
    }
}

void kith_check_absent_folder(kith_project *project, const kith_dictionary *claimed,
                              const char *path, kith_role role, bool bare_mod) {
    /* `Data` serves for `data` on Windows and macOS, where its author saw nothing wrong. */
    const char *capital =
        kith_scratch_path(project, path, role == KITH_ROLE_DATA ? "../Data" : "../Schemas");
    if (capital && !kith_dictionary_find(claimed, capital, strlen(capital)) &&
        kith_look_for_folder(project, capital) == KITH_OK) {
        warn(project, capital, "this folder is not read, because of its capital letter",
             "rename it, or name it in " KITH_MANIFEST_NAME);
        return;
    }
    if (!bare_mod || role != KITH_ROLE_DATA) {
        return;
    }
    const char *mod = kith_scratch_path(project, path, "..");
    const char *schemas = kith_scratch_path(project, path, "../schemas");
    if (mod && schemas && kith_look_for_folder(project, schemas) == KITH_ERROR_ABSENT) {
        warn(project, mod, "nothing of this mod is read: it has no data or schemas folder",
             "a mod is laid out like a project, with its patches and definitions in data/");
    }
}
