#include "loader/discover/manifest.h"

#include "base/text/utf8.h"
#include "loader/read/keys.h"
#include "loader/source/file_names.h"

#ifndef KITH_WITHOUT_CYAML
#include <cyaml/cyaml.h>
#endif

enum {
    KEY_NAME = KITH_MANIFEST_LISTS,
    KEY_COUNT
};

static const char *const key_names[KEY_COUNT] = {"schemas", "data",  "assets",
                                                 "mods",    "needs", "name"};

typedef struct folder_list {
    char **items;
    uint32_t count;
} folder_list;

static bool check_folders(kith_reading *reading, const kith_node *node, const char *key) {
    const kith_nodes nodes = kith_one_or_many(node);
    bool good = true;
    for (size_t i = 0; i < nodes.count; i++) {
        if (!kith_node_is_text(&nodes.items[i])) {
            kith_read_error_type(reading, &nodes.items[i], key, "a folder or a list of folders");
            good = false;
        }
    }
    return good;
}

static const kith_node *read_name(kith_reading *reading, const kith_node *node) {
    if (!node || kith_node_is_nothing(node)) {
        return NULL;
    }
    if (!kith_node_is_text(node) || node->length == 0) {
        kith_read_error_type(reading, node, "name", "text that is not empty");
        return NULL;
    }
    return node;
}

#ifndef KITH_WITHOUT_CYAML

/* In ASCII, so that no character can mean anything to YAML. */
static void add_quoted(kith_text *out, const kith_node *node) {
    kith_text_add_char(out, '"');
    for (size_t at = 0; at < node->length;) {
        uint32_t code_point = 0;
        at += kith_utf8_decode(node->text + at, node->length - at, &code_point);
        kith_text_format(out, "\\U%08X", (unsigned)code_point);
    }
    kith_text_add(out, "\", ");
}

/* The manifest in its plainest form: every key, each with a list. */
static void write_plainly(kith_text *out, const kith_node *const *values) {
    for (size_t list = 0; list < KITH_MANIFEST_LISTS; list++) {
        const kith_nodes nodes = kith_one_or_many(values[list]);
        kith_text_format(out, "%s: [", key_names[list]);
        for (size_t i = 0; i < nodes.count; i++) {
            add_quoted(out, &nodes.items[i]);
        }
        kith_text_add(out, "]\n");
    }
}

static bool copy_list(kith_arena *arena, folder_list list, folder_list *out) {
    *out = (folder_list){KITH_ARENA_NEW(arena, char *, list.count), list.count};
    bool good = out->items != NULL;
    for (size_t i = 0; good && i < list.count; i++) {
        out->items[i] = kith_arena_string(arena, list.items[i], strlen(list.items[i]));
        good = out->items[i] != NULL;
    }
    return good;
}

/* The text has the right shape, so only memory can run out. */
static bool load_text(const kith_text *text, kith_arena *arena, folder_list *lists) {
    static const cyaml_schema_value_t folder = {
        CYAML_VALUE_STRING(CYAML_FLAG_POINTER, char, 0, CYAML_UNLIMITED)};
    typedef folder_list all_lists[KITH_MANIFEST_LISTS];
    cyaml_schema_field_t fields[KITH_MANIFEST_LISTS + 1] = {{0}};
    for (size_t list = 0; list < KITH_MANIFEST_LISTS; list++) {
        fields[list] = (cyaml_schema_field_t)CYAML_FIELD_SEQUENCE_COUNT(
            key_names[list], CYAML_FLAG_POINTER, folder_list, items, count, &folder, 0,
            CYAML_UNLIMITED);
        fields[list].data_offset += (uint32_t)(list * sizeof *lists);
        fields[list].count_offset += (uint32_t)(list * sizeof *lists);
    }
    const cyaml_schema_value_t shape = {CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, all_lists, fields)};
    const cyaml_config_t config = {.mem_fn = cyaml_mem, .log_level = CYAML_LOG_ERROR};
    cyaml_data_t *data = NULL;
    bool good = cyaml_load_data((const uint8_t *)text->bytes, text->length, &config, &shape, &data,
                                NULL) == CYAML_OK;
    for (size_t list = 0; good && list < KITH_MANIFEST_LISTS; list++) {
        good = copy_list(arena, ((const folder_list *)data)[list], &lists[list]);
    }
    (void)cyaml_free(&config, &shape, data, 0);
    return good;
}

static bool load_lists(const kith_node *const *values, kith_arena *arena, folder_list *lists) {
    kith_text text = {.allocator = arena->allocator};
    write_plainly(&text, values);
    const bool loaded = !text.failed && load_text(&text, arena, lists);
    kith_text_release(&text);
    return loaded;
}

#else

static bool load_lists(const kith_node *const *values, kith_arena *arena, folder_list *lists) {
    bool good = true;
    for (size_t list = 0; good && list < KITH_MANIFEST_LISTS; list++) {
        const kith_nodes nodes = kith_one_or_many(values[list]);
        char **items = KITH_ARENA_NEW(arena, char *, nodes.count);
        lists[list] = (folder_list){items, (uint32_t)nodes.count};
        good = items != NULL;
        for (size_t i = 0; good && i < nodes.count; i++) {
            items[i] = kith_arena_string(arena, nodes.items[i].text, nodes.items[i].length);
            good = items[i] != NULL;
        }
    }
    return good;
}

#endif

static void take_paths(kith_project *project, folder_list named, const kith_node *value,
                       const char *folder, kith_manifest_path *paths) {
    const kith_nodes nodes = kith_one_or_many(value);
    for (size_t i = 0; i < named.count; i++) {
        for (char *at = named.items[i]; (at = strchr(at, '\\'));) {
            *at = '/';
        }
        paths[i] = (kith_manifest_path){
            kith_path_join(&project->layout.arena, folder, named.items[i]), &nodes.items[i]};
        project->out_of_memory |= !paths[i].path;
    }
}

static void load(kith_project *project, const kith_node *const *values, const char *folder,
                 kith_manifest *manifest) {
    folder_list lists[KITH_MANIFEST_LISTS] = {{0}};
    const bool loaded = kith_check_memory(project, load_lists(values, &project->scratch, lists));
    for (size_t list = 0; loaded && list < KITH_MANIFEST_LISTS; list++) {
        kith_manifest_path *paths = values[list] ? KITH_NEW(project, &project->layout.arena,
                                                            kith_manifest_path, lists[list].count)
                                                 : NULL;
        if (paths) {
            take_paths(project, lists[list], values[list], folder, paths);
            manifest->paths[list] = paths;
            manifest->counts[list] = lists[list].count;
        }
    }
}

kith_manifest kith_manifest_read(kith_project *project, kith_project_file *file,
                                 const char *folder) {
    const kith_document *document = &file->document;
    kith_reading reading = {
        .project = project, .file = file, .diagnostics = project->layout.diagnostics};
    kith_manifest manifest = {.has_mistakes = kith_diagnostics_error_count(file->diagnostics) != 0};
    if (manifest.has_mistakes || document->root_count == 0 ||
        kith_node_is_nothing(document->roots)) {
        return manifest;
    }
    if (document->root_count > 1) {
        kith_read_error(&reading, "syntax", &document->roots[1], "a manifest is a single document");
    }
    if (kith_read_mapping(&reading, document->roots, KITH_MANIFEST_NAME)) {
        const kith_node *values[KEY_COUNT];
        bool any = false;
        reading.root = document->roots;
        (void)kith_read_keys(&reading, document->roots,
                             (kith_keys){"the manifest", key_names, KEY_COUNT}, values);
        for (size_t list = 0; list < KITH_MANIFEST_LISTS; list++) {
            if (values[list] && (kith_node_is_nothing(values[list]) ||
                                 !check_folders(&reading, values[list], key_names[list]))) {
                values[list] = NULL;
            }
            any |= values[list] != NULL;
        }
        manifest.name = read_name(&reading, values[KEY_NAME]);
        if (any) {
            load(project, values, folder, &manifest);
        }
    }
    manifest.has_mistakes = reading.mistakes != 0;
    return manifest;
}
