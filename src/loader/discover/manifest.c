#include "loader/discover/manifest.h"

#include "loader/read/keys.h"
#include "loader/source/file_names.h"

#include <cyaml/cyaml.h>

static const char *const key_names[KITH_ROLE_COUNT] = {"schemas", "data", "assets", "mods"};

/* Each key is one folder or a list of them. */
typedef struct folders {
    char *one;
    char **many;
    uint32_t count;
} folders;

typedef struct loaded {
    folders by_role[KITH_ROLE_COUNT];
} loaded;

static const cyaml_schema_value_t folder_schema = {
    CYAML_VALUE_STRING(CYAML_FLAG_POINTER, char, 0, CYAML_UNLIMITED)};

static cyaml_schema_field_t describe_key(size_t role, const kith_node *node) {
    const cyaml_schema_field_t one = CYAML_FIELD_STRING_PTR(key_names[role], CYAML_FLAG_POINTER,
                                                            folders, one, 0, CYAML_UNLIMITED);
    const cyaml_schema_field_t many =
        CYAML_FIELD_SEQUENCE_COUNT(key_names[role], CYAML_FLAG_POINTER, folders, many, count,
                                   &folder_schema, 0, CYAML_UNLIMITED);
    cyaml_schema_field_t field = node->kind == KITH_NODE_LIST ? many : one;
    field.data_offset += (uint32_t)(role * sizeof(folders));
    field.count_offset += (uint32_t)(role * sizeof(folders));
    return field;
}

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

/* An alias leaves no node of its own, so its place is looked for in the text. */
static void report_alias(kith_reading *reading, const kith_node *root) {
    const char *source = reading->file->document.source;
    kith_node at = *root;
    for (const char *next = source; *next; next++) {
        if (*next == '#') {
            next += strcspn(next, "\n") - 1;
        } else if (*next == '*' && next > source && strchr(" [,", next[-1])) {
            at = (kith_node){.offset = (uint32_t)(next - source), .span = 1};
            break;
        }
    }
    kith_read_error(reading, "syntax", &at, "a manifest cannot use aliases");
}

static void take_paths(kith_project *project, const folders *named, kith_nodes nodes,
                       const char *folder, kith_manifest_path *paths) {
    for (size_t i = 0; i < nodes.count && (named->one || i < named->count); i++) {
        char *written = named->one ? named->one : named->many[i];
        for (char *at = written; (at = strchr(at, '\\'));) {
            *at = '/';
        }
        paths[i] = (kith_manifest_path){kith_path_join(&project->layout.arena, folder, written),
                                        &nodes.items[i]};
        project->out_of_memory |= !paths[i].path;
    }
}

static void load(kith_reading *reading, const kith_node *const *values, const char *folder,
                 kith_manifest *manifest) {
    kith_project *project = reading->project;
    const kith_document *document = &reading->file->document;
    cyaml_schema_field_t fields[KITH_ROLE_COUNT + 1] = {{0}};
    for (size_t role = 0, count = 0; role < KITH_ROLE_COUNT; role++) {
        if (values[role]) {
            fields[count++] = describe_key(role, values[role]);
        }
    }
    const cyaml_schema_value_t schema = {CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, loaded, fields)};
    const cyaml_config_t config = {.mem_fn = cyaml_mem,
                                   .log_level = CYAML_LOG_ERROR,
                                   .flags = CYAML_CFG_IGNORE_UNKNOWN_KEYS | CYAML_CFG_NO_ALIAS};
    cyaml_data_t *data = NULL;
    const cyaml_err_t error = cyaml_load_data(
        (const uint8_t *)document->source, document->source_length, &config, &schema, &data, NULL);
    project->out_of_memory |= error == CYAML_ERR_OOM;
    if (error == CYAML_ERR_ALIAS) {
        report_alias(reading, document->roots);
    } else if (error != CYAML_OK || !data) {
        kith_read_error(reading, "syntax", document->roots, "this manifest cannot be read: %s",
                        error ? cyaml_strerror(error) : "it starts with an empty document");
    }
    for (size_t role = 0; data && role < KITH_ROLE_COUNT; role++) {
        const kith_nodes nodes = kith_one_or_many(values[role]);
        kith_manifest_path *paths = values[role] ? KITH_NEW(project, &project->layout.arena,
                                                            kith_manifest_path, nodes.count)
                                                 : NULL;
        if (paths) {
            take_paths(project, &((const loaded *)data)->by_role[role], nodes, folder, paths);
            manifest->paths[role] = paths;
            manifest->counts[role] = nodes.count;
        }
    }
    (void)cyaml_free(&config, &schema, data, 0);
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
        const kith_node *values[KITH_ROLE_COUNT];
        bool any = false;
        reading.root = document->roots;
        (void)kith_read_keys(&reading, document->roots,
                             (kith_keys){"the manifest", key_names, KITH_ROLE_COUNT}, values);
        for (size_t role = 0; role < KITH_ROLE_COUNT; role++) {
            if (values[role] && (kith_node_is_nothing(values[role]) ||
                                 !check_folders(&reading, values[role], key_names[role]))) {
                values[role] = NULL;
            }
            any |= values[role] != NULL;
        }
        if (any) {
            load(&reading, values, folder, &manifest);
        }
    }
    manifest.has_mistakes = reading.mistakes != 0;
    return manifest;
}
