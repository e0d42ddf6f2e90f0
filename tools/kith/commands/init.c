/* kith init: a small project to start from. */
#include "bundle.h"
#include "commands.h"
#include "commands/schema/files.h"
#include "embedded.h"
#include "loader/model/path.h"
#include "loader/source/file_names.h"
#include "paths.h"

#include "base/os/file.h"

#include <kith/loader.h>

#ifndef KITH_WITHOUT_CYAML
#include <cyaml/cyaml.h>
#endif

/* What --cpp adds. */
static const char *const program_files[][2] = {{"CMakeLists.txt", kith_cli_starter_build_cmake},
                                               {"main.cpp", kith_cli_starter_main_cpp_txt}};

static size_t program_file_count(const kith_cli_call *call) {
    return kith_cli_value(call, "cpp") ? KITH_COUNT(program_files) : 0;
}

static const char *const folders[] = {"schemas", "data"};

#ifndef KITH_WITHOUT_CYAML

typedef struct starter_manifest {
    const char *const *schemas, *const *data;
    unsigned schemas_count, data_count;
} starter_manifest;

static const cyaml_schema_value_t folder_shape = {
    CYAML_VALUE_STRING(CYAML_FLAG_POINTER, char, 0, CYAML_UNLIMITED)};

static const cyaml_schema_field_t manifest_fields[] = {
    CYAML_FIELD_SEQUENCE("schemas", CYAML_FLAG_POINTER | CYAML_FLAG_FLOW, starter_manifest, schemas,
                         &folder_shape, 0, CYAML_UNLIMITED),
    CYAML_FIELD_SEQUENCE("data", CYAML_FLAG_POINTER | CYAML_FLAG_FLOW, starter_manifest, data,
                         &folder_shape, 0, CYAML_UNLIMITED),
    CYAML_FIELD_END};

static const cyaml_schema_value_t manifest_shape = {
    CYAML_VALUE_MAPPING(CYAML_FLAG_POINTER, starter_manifest, manifest_fields)};

static void write_folders(kith_text *out) {
    const cyaml_config_t config = {.mem_fn = cyaml_mem, .log_level = CYAML_LOG_ERROR};
    const starter_manifest manifest = {&folders[0], &folders[1], 1, 1};
    char *yaml = NULL;
    size_t size = 0;
    if (cyaml_save_data(&yaml, &size, &config, &manifest_shape, &manifest, 0) != CYAML_OK) {
        out->failed = true;
        return;
    }
    kith_text_add_bytes(out, yaml, size);
    cyaml_mem(NULL, yaml, 0);
}

#else

static void write_folders(kith_text *out) {
    for (size_t i = 0; i < KITH_COUNT(folders); i++) {
        kith_text_format(out, "%s: [%s]\n", folders[i], folders[i]);
    }
}

#endif

static void write_manifest(kith_text *out) {
    kith_text_add(out, "# yaml-language-server: $schema=.kith/manifest.schema.json\n");
    write_folders(out);
    kith_text_add(out, "# assets: assets     # check that every asset path exists in this folder\n"
                       "# mods: [mods/hard]  # layer further projects on top\n");
}

static kith_status stop_at_first(const char *name, void *context) {
    (void)context;
    return name[0] == '.' ? KITH_OK : KITH_ERROR_PRESENT;
}

/* Whether anything but a folder without visible entries is there. When in doubt, it is. */
static bool is_taken(const kith_cli_bundle *bundle, const char *before, const char *name) {
    kith_text path = {.allocator = bundle->call->allocator};
    kith_cli_join(&path, bundle->folder, before);
    kith_text_add(&path, name);
    const kith_file_kind kind = kith_file_examine(kith_text_string(&path)).kind;
    kith_file_problem problem;
    const bool vacant = kind == KITH_FILE_MISSING ||
                        (kind == KITH_FILE_FOLDER && *name == '\0' &&
                         kith_folder_list(path.bytes, stop_at_first, NULL, &problem) == KITH_OK);
    const bool taken = path.failed || !vacant;
    kith_text_release(&path);
    return taken;
}

/* The first thing that shows a project to be there already; NULL if nothing does. */
static const char *first_obstacle(const kith_cli_bundle *bundle) {
    for (size_t i = 0; i < KITH_COUNT(folders); i++) {
        if (is_taken(bundle, folders[i], "")) {
            return folders[i];
        }
    }
    for (size_t i = 0; i < program_file_count(bundle->call); i++) {
        if (is_taken(bundle, "", program_files[i][0])) {
            return program_files[i][0];
        }
    }
    return is_taken(bundle, "", KITH_MANIFEST_NAME) ? KITH_MANIFEST_NAME : NULL;
}

/* Editor files are left out where the folder has its own. */
static kith_text *add_if_absent(kith_cli_bundle *bundle, const char *before, const char *name) {
    if (is_taken(bundle, before, name)) {
        kith_cli_hint("%s%s exists and is left as it is", before, name);
        return NULL;
    }
    return kith_cli_bundle_add(bundle, before, name);
}

/* Editors match a glob against the end of a file's whole path, so only the folder's name ties it to
 * the project. They disagree on how to escape, so `*` stands for each run of unusual characters. */
static void write_settings(kith_text *out, const char *settings, const char *folder) {
    static const char marker[] = "@folder";
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.";
    kith_arena arena = {.allocator = out->allocator};
    const char *path = kith_cli_absolute_path(&arena, folder);
    out->failed |= !path;
    for (const char *at; path && (at = strstr(settings, marker)); settings = at + strlen(marker)) {
        kith_text_add_bytes(out, settings, (size_t)(at - settings));
        for (const char *name = kith_path_name(path); *name; name += strcspn(name, plain)) {
            const size_t length = strspn(name, plain);
            kith_text_add_bytes(out, name, length);
            name += length;
            kith_text_add(out, *name ? "*" : "");
        }
    }
    kith_text_add(out, settings);
    kith_arena_release(&arena);
}

static void add_editor_files(kith_cli_bundle *bundle, const kith_registry *registry) {
    for (size_t i = 0; i < KITH_EDITOR_FILE_COUNT; i++) {
        kith_text *content = add_if_absent(bundle, ".kith/", kith_editor_files[i].name);
        if (content) {
            kith_editor_files[i].write(content, registry);
        }
    }
    static const char *const settings[][2] = {
        {"settings.json", kith_cli_starter_settings_json},
        {"extensions.json", kith_cli_starter_extensions_json}};
    for (size_t i = 0; i < KITH_COUNT(settings); i++) {
        kith_text *content = add_if_absent(bundle, ".vscode/", settings[i][0]);
        if (content) {
            write_settings(content, settings[i][1], bundle->folder);
        }
    }
}

static kith_cli_exit gather(kith_cli_bundle *bundle) {
    const kith_memory_file files[] = {
        {"schemas/components.yaml", kith_cli_starter_components_yaml,
         strlen(kith_cli_starter_components_yaml)},
        {"data/creatures.yaml", kith_cli_starter_creatures_yaml,
         strlen(kith_cli_starter_creatures_yaml)},
    };
    kith_registry *registry = kith_registry_create(NULL);
    const kith_status status =
        registry ? kith_load_memory(registry, files, KITH_COUNT(files), NULL) : KITH_ERROR_MEMORY;
    if (status == KITH_OK) {
        write_manifest(kith_cli_bundle_add(bundle, "", KITH_MANIFEST_NAME));
        for (size_t i = 0; i < KITH_COUNT(files); i++) {
            kith_text_add(kith_cli_bundle_add(bundle, "", files[i].path), files[i].bytes);
        }
        for (size_t i = 0; i < program_file_count(bundle->call); i++) {
            kith_text_add(kith_cli_bundle_add(bundle, "", program_files[i][0]),
                          program_files[i][1]);
        }
        add_editor_files(bundle, registry);
    }
    kith_registry_destroy(registry);
    return status == KITH_OK ? KITH_CLI_OK : kith_cli_fail("%s", kith_status_text(status));
}

/* None of them was there before, and half a project would stand in the way of a second try. */
static void take_back(const kith_cli_bundle *bundle) {
    for (size_t i = 0; i < bundle->count; i++) {
        if (!bundle->paths[i].failed) {
            (void)remove(bundle->paths[i].bytes);
        }
    }
}

static kith_cli_exit run(kith_cli_call *call) {
    kith_cli_bundle bundle = {.call = call, .folder = call->words.items[0]};
    const kith_file_kind kind = kith_file_examine(bundle.folder).kind;
    if (!*bundle.folder || (kind != KITH_FILE_MISSING && kind != KITH_FILE_FOLDER)) {
        return kith_cli_fail("cannot start a project in '%s': it is not a folder", bundle.folder);
    }
    const char *obstacle = first_obstacle(&bundle);
    if (obstacle) {
        kith_cli_fail("'%s' already has '%s', so nothing was written", bundle.folder, obstacle);
        kith_cli_hint("name a new folder");
        return KITH_CLI_TROUBLE;
    }
    kith_cli_exit result = gather(&bundle);
    if (result == KITH_CLI_OK && (result = kith_cli_bundle_write(&bundle)) != KITH_CLI_OK) {
        take_back(&bundle);
    }
    if (result == KITH_CLI_OK && call->format == KITH_CLI_TEXT) {
        kith_cli_print(call->out, "Next, in %s: %s\n", bundle.folder,
                       program_file_count(call)
                           ? "cmake -B build && cmake --build build && build/game"
                           : "kith show goblin");
    }
    kith_cli_bundle_release(&bundle);
    return result;
}

static const kith_cli_option options[] = {
    {.name = "cpp", .help = "also a small game in C++, with its CMakeLists.txt"},
};

const kith_cli_command kith_cli_init_command = {
    .name = "init",
    .usage = "DIR",
    .summary = "Start a small working project",
    .details = "Writes a manifest, a schema, a few definitions and editor settings.\n"
               "It never overwrites a file, and refuses a folder that holds a project already.\n",
    .min_words = 1,
    .max_words = 1,
    KITH_CLI_OPTIONS(options),
    .paths = true,
    .run = run,
};
