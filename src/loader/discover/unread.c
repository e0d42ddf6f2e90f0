#include "loader/discover/unread.h"

#include "base/text/suggest.h"
#include "loader/internal.h"
#include "loader/source/access.h"
#include "loader/source/file_names.h"
#include "loader/source/files.h"

enum {
    LARGEST_STRAY = 1 << 20 /* other tools' files can be huge, and each scan would parse them */
};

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

bool kith_name_is_like_manifest(const char *name) {
    char stem[sizeof "kith."] = {0};
    kith_syntax syntax = KITH_SYNTAX_JSON;
    if (strlen(name) < sizeof stem) {
        return false;
    }
    memcpy(stem, name, sizeof stem - 1);
    const char *second = strchr(name + sizeof stem - 1, '.');
    return kith_same_letters(stem, "kith.") &&
           (ending_is_typo(name) ||
            (kith_syntax_of(name, &syntax) && (!second || strncmp(name + 4, ".yaml.", 6) == 0)));
}

/* Other tools have an `id` or a `component` too, but hardly with Kith's keys beside it. */
static bool looks_like_item(const kith_node *node) {
    static const char *const names[] = {"id",     "patch", "component", "relation",
                                        "struct", "enum",  "variant",   "record"};
    static const char *const others[] = {"$schema",
                                         "doc",
                                         "formerly",
                                         "extends",
                                         "abstract",
                                         "components",
                                         "children",
                                         "relations",
                                         "fields",
                                         "values",
                                         "cases",
                                         "requires",
                                         "conflicts",
                                         "provides",
                                         "storage",
                                         "modes",
                                         "optional",
                                         "exclusive",
                                         "despawn_with_target"};
    size_t named = 0;
    size_t known = 0;
    for (size_t i = 0; i < KITH_COUNT(names); i++) {
        const kith_node *name = kith_node_find(node, names[i]);
        named += name && kith_node_is_text(name);
    }
    for (size_t i = 0; i < KITH_COUNT(others); i++) {
        known += kith_node_find(node, others[i]) != NULL;
    }
    const kith_node *constants = kith_node_find(node, "constants");
    named += constants && constants->kind == KITH_NODE_MAPPING;
    /* A record has its type beside its id. */
    const bool record = named == 2 && kith_node_find(node, "record");
    return (named == 1 || record) && 2 * (named + known) > node->count;
}

static bool holds_items(const kith_document *document) {
    for (size_t root = 0; root < document->root_count; root++) {
        const kith_nodes items = kith_one_or_many(&document->roots[root]);
        for (size_t i = 0; i < items.count; i++) {
            if (looks_like_item(&items.items[i])) {
                return true;
            }
        }
    }
    return false;
}

static bool is_stray(kith_project *project, const char *path, kith_syntax syntax) {
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem;
    kith_document document = {0};
    kith_status status = kith_source_read(project, path, &bytes, &size, &problem);
    if (status == KITH_OK && size && size <= LARGEST_STRAY) {
        const kith_document_input input = {.bytes = bytes, .size = size, .syntax = syntax};
        status = kith_document_parse(project->allocator, &input, NULL, &document);
    }
    project->out_of_memory |= status == KITH_ERROR_MEMORY;
    const bool stray = holds_items(&document);
    kith_document_release(&document);
    kith_release(project->allocator, bytes);
    return stray;
}

/* Where letter case does not count, `Kith.yaml` is the manifest that was read. */
static bool is_taken(kith_project *project, const char *folder, const char *name, bool exact) {
    const bool alias = !exact && kith_same_letters(name, KITH_MANIFEST_NAME);
    const char *paths[] = {kith_scratch_path(project, folder, name),
                           alias ? kith_scratch_path(project, folder, KITH_MANIFEST_NAME) : NULL};
    for (size_t i = 0; i < KITH_COUNT(paths); i++) {
        const kith_project_file *file = paths[i] ? kith_project_find_file(project, paths[i]) : NULL;
        if (file && (file->seen_round == project->round ||
                     (file->role == KITH_ROLE_COUNT && file->read != KITH_ERROR_ABSENT))) {
            return true;
        }
    }
    return false;
}

static bool lists(const kith_listing *listing, const char *name) {
    for (size_t i = 0; i < listing->entries.count; i++) {
        if (kith_path_within(listing->entries.items[i].name, name)) {
            return true;
        }
    }
    return false;
}

void kith_check_layer_folder(kith_project *project, const char *folder) {
    kith_listing listing = {0};
    (void)kith_source_list(project, folder, &listing);
    const bool exact = lists(&listing, KITH_MANIFEST_NAME);
    /* A mod with none of these has a warning as a whole. */
    const bool strays = !*folder || exact || lists(&listing, "data") || lists(&listing, "schemas");
    for (size_t i = 0; i < listing.entries.count && !project->out_of_memory; i++) {
        const kith_listed entry = listing.entries.items[i];
        if (entry.kind != KITH_FILE_REGULAR || strchr(entry.name, '/') ||
            kith_name_is_skipped(entry.name) || is_taken(project, folder, entry.name, exact)) {
            continue;
        }
        const char *path = kith_scratch_path(project, folder, entry.name);
        kith_syntax syntax = KITH_SYNTAX_JSON;
        if (path && kith_name_is_like_manifest(entry.name)) {
            warn(project, path, "this file is not read, because of its name",
                 "the manifest must be named " KITH_MANIFEST_NAME);
        } else if (path && strays && entry.size <= LARGEST_STRAY &&
                   kith_syntax_of(entry.name, &syntax) && is_stray(project, path, syntax)) {
            warn(project, path, "this file is not read, because it is in no data or schemas folder",
                 "move it into one, or name its folder in " KITH_MANIFEST_NAME);
        }
    }
    KITH_VECTOR_RELEASE(project->allocator, &listing.entries);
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
