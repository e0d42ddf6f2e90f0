/* Loading a project of JSON and YAML files into a registry. Link kith::loader.
 *
 * A load changes the registry only if the whole project is valid. It needs the registry to itself,
 * with its worlds idle. A second load replaces the first and leaves live entities as they are; to
 * update them, see <kith/reload.h>.
 *
 * `problems` may be NULL. Otherwise it receives a list that the caller destroys, whatever the
 * result: it may hold warnings after KITH_OK, and is NULL only if there was no memory for it.
 * KITH_ERROR_DATA: the project has errors. KITH_ERROR_FILE: there is nothing to read. The other
 * failures are KITH_ERROR_MEMORY, KITH_ERROR_ARGUMENT and, inside a query or
 * with a reloader, KITH_ERROR_BUSY. */
#ifndef KITH_LOADER_H
#define KITH_LOADER_H

#include <kith/diagnostics.h>
#include <kith/registry.h>

/* From a folder. */
KITH_API kith_status kith_load(kith_registry *registry, const char *folder,
                               kith_diagnostics **problems);

typedef struct kith_memory_file {
    const char *path; /* relative to the project, with '/': "data/goblin.yaml" */
    const void *bytes;
    size_t size;
} kith_memory_file;

/* From files in memory, which are not needed afterwards. */
KITH_API kith_status kith_load_memory(kith_registry *registry, const kith_memory_file *files,
                                      size_t count, kith_diagnostics **problems);

/* Where a file callback puts its answer. Valid during that call. */
typedef struct kith_listing kith_listing;
typedef struct kith_content kith_content;

/* The game's own files, such as an archive's. Both functions run on the thread that loads. Paths
 * have '/' and start with the options' `folder`; the top folder is "". Each returns KITH_OK,
 * KITH_ERROR_ABSENT if there is no such folder or file, or any other status if it is unreadable. */
typedef struct kith_file_callbacks {
    kith_status (*list)(const char *folder, kith_listing *listing, void *context);
    kith_status (*read)(const char *path, kith_content *content, void *context);
    void *context;
} kith_file_callbacks;

/* These copy what they are given. After false the callback may stop, with any status: the load
 * reports that memory ran out or a limit was passed.
 *
 * A name is relative to the folder being listed. Kith lists each added folder in turn; an archive
 * with a flat index adds the files at any depth instead ("items/sword.yaml"). */
KITH_API bool kith_listing_add_file(kith_listing *listing, const char *name);
KITH_API bool kith_listing_add_folder(kith_listing *listing, const char *name);

/* Appends to the file being read, so it may arrive whole or in pieces. */
KITH_API bool kith_content_add(kith_content *content, const void *bytes, size_t size);

typedef struct kith_load_options {
    const char *folder;        /* the project's; NULL: the working directory, or the top folder */
    kith_file_callbacks files; /* zeroed: the file system */
    uint32_t threads; /* that may parse at once; 1: only the caller's; 0: as the machine suits */
    bool no_mods;     /* leave out the mods that the manifest lists */
    /* Further mods, which follow the manifest's: folders relative to the project, or absolute. */
    const char *const *mods;
    size_t mod_count;
    /* A file from `kith pack --moddable`, relative to `folder`, that stands in for the project's
     * own files. Assets are then not checked. */
    const char *pack;
} kith_load_options;

/* From the source that the options name. */
KITH_API kith_status kith_load_with(kith_registry *registry, const kith_load_options *options,
                                    kith_diagnostics **problems);

#endif
