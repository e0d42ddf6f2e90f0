/* A project's files: finding them, reading them and parsing them. */
#ifndef KITH_LOADER_SOURCE_FILES_H
#define KITH_LOADER_SOURCE_FILES_H

#include "base/dictionary.h"
#include "base/os/file.h"
#include "document/document.h"
#include "loader/model/item.h"
#include "loader/project.h"
#include "loader/source/file_names.h"

typedef enum kith_role {
    KITH_ROLE_SCHEMAS,
    KITH_ROLE_DATA,
    KITH_ROLE_ASSETS,
    KITH_ROLE_MODS, /* the folder of a layer; of a file, its manifest */
    KITH_ROLE_COUNT
} kith_role;

struct kith_project_file {
    const char *path;
    const char *full_path;
    const char *mod; /* interned; NULL in the project itself */
    uint32_t layer;
    uint32_t order; /* among the project's files */
    kith_role role;
    kith_syntax syntax;

    char *bytes;
    size_t size;
    kith_status read; /* KITH_OK, KITH_ERROR_ABSENT, KITH_ERROR_FILE or KITH_ERROR_LIMIT */
    kith_file_problem problem;
    uint64_t read_round, seen_round;
    bool stale;   /* may differ from its source */
    bool changed; /* since it was compiled */

    kith_document document; /* of data, kept only if it is broken or places were needed */
    bool parsed, broken;
    kith_diagnostics *diagnostics; /* NULL if there are none */
    KITH_VECTOR(kith_item *) items;
    bool unchecked; /* one of its items is */
};

typedef struct kith_root {
    const char *path;
    kith_role role;
} kith_root;

/* What the manifests and the folders were found to be. */
typedef struct kith_layout {
    kith_arena arena;
    KITH_VECTOR(kith_root) roots;
    kith_dictionary folders; /* to watch */
    kith_diagnostics *diagnostics;
    bool incomplete[KITH_ROLE_COUNT]; /* a folder is lost, so names may be that no file declares */
    bool checks_assets;
    bool empty; /* there is nothing to read */
} kith_layout;

void kith_layout_release(kith_layout *layout);

/* Reads the manifests and lists the folders anew. */
void kith_scan(kith_project *project);

typedef struct kith_listed {
    const char *name;
    kith_file_kind kind;
} kith_listed;

struct kith_listing {
    kith_arena *arena;
    KITH_VECTOR(kith_listed) entries; /* sorted by name once complete */
    uint64_t device, node;            /* the folder's; zero if the source has no such thing */
    kith_file_problem problem;
    bool out_of_memory;
};

/* KITH_ERROR_ABSENT, KITH_ERROR_FILE or KITH_ERROR_MEMORY. Release the entries whatever it is. */
kith_status kith_source_list(kith_project *project, const char *path, kith_listing *listing);

/* As kith_file_read, with KITH_ERROR_ABSENT. */
kith_status kith_source_read(kith_project *project, const char *full_path, char **bytes,
                             size_t *size, kith_file_problem *problem);

typedef struct kith_manifest_path {
    const char *path; /* from the project */
    const kith_node *node;
} kith_manifest_path;

typedef struct kith_manifest {
    kith_manifest_path *paths[KITH_ROLE_COUNT]; /* NULL where it is silent */
    size_t counts[KITH_ROLE_COUNT];
    bool has_mistakes;
} kith_manifest;

/* Reads the parsed manifest of the layer in `folder`, into the layout's memory and diagnostics. */
kith_manifest kith_manifest_read(kith_project *project, kith_project_file *file,
                                 const char *folder);

kith_project_file *kith_project_find_file(const kith_project *project, const char *path);

/* Finds or adds the file. NULL when memory runs out. */
kith_project_file *kith_project_take_file(kith_project *project, const char *path);

/* Drops the files that the scan did not see, and sorts the rest. */
void kith_project_sweep_files(kith_project *project);

/* Reads a stale file, at most once in an update. */
void kith_project_refresh_file(kith_project *project, kith_project_file *file);

/* Asks the caller of the update. */
bool kith_project_holds(const kith_project *project, const char *path);

void kith_project_discard_items(kith_project *project, kith_project_file *file);
void kith_project_forget_document(kith_project_file *file);

/* Forgets all but its bytes. */
void kith_project_reset_file(kith_project *project, kith_project_file *file);
void kith_project_destroy_file(kith_project *project, kith_project_file *file);

/* Gives each file its document and fresh diagnostics, on several threads where that pays, and
 * hands them in order to `use`, if any, on the caller's. */
void kith_parse_files(kith_project *project, kith_project_file *const *files, size_t count,
                      void (*use)(kith_project *project, kith_project_file *file));

/* Parses the file again if need be. */
kith_place kith_site_place(kith_project *project, kith_site site, kith_source_line *source_line);

/* The words in files that do not parse. They are not reported as unknown elsewhere. */
typedef struct kith_words {
    kith_dictionary words;
    bool incomplete; /* any word may be among them */
} kith_words;

/* The words must not outlast the documents. */
void kith_words_gather(kith_project *project, kith_role role, kith_words *words);
bool kith_words_contain(const kith_words *words, const char *name);

typedef struct kith_asset {
    uint32_t first, count; /* of a folder's entries */
    uint32_t next;         /* in its own folder */
    bool folder, listed;
} kith_asset;

/* What has been seen of the assets folders, which are listed only as far as data leads. */
typedef struct kith_assets {
    kith_arena arena;
    kith_dictionary paths;
    KITH_VECTOR(kith_asset) list;
    KITH_VECTOR(const char *) folders;
} kith_assets;

/* If it is not there, `*near` may become a path that is. */
bool kith_asset_exists(kith_project *project, const char *path, size_t *budget, const char **near);
void kith_assets_release(kith_assets *assets);

#endif
