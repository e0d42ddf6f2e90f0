/* Hot reload: keeps a registry, and the live entities of all its worlds, in step with a project's
 * files. Link kith::reload.
 *
 *     kith_reloader *reloader = kith_reloader_create(registry, "game", NULL);
 *     kith_diagnostics_print(kith_reloader_report(reloader)->diagnostics, stderr);
 *     while (running) {
 *         const kith_reload_report *report = kith_reloader_poll(reloader);
 *         if (report) {
 *             kith_diagnostics_print(report->diagnostics, stderr);
 *         }
 *         ...
 *     }
 *     kith_reloader_destroy(reloader);
 *
 * Changes apply only inside these calls, on the calling thread. Each needs the registry to itself,
 * with its worlds idle. A reload that fails leaves registry and worlds exactly as they were, and
 * the next good save recovers. Component pointers do not last past a reload; handles do.
 *
 * A poll that scans the folders costs as much as the project has files.
 *
 * With KITH_HOT_RELOAD defined as 0, which kith::reload does when the CMake option is off, the same
 * calls are inline: creating a reloader loads the project once, and the rest do nothing. */
#ifndef KITH_RELOAD_H
#define KITH_RELOAD_H

#include <kith/loader.h>

#ifndef KITH_HOT_RELOAD
#define KITH_HOT_RELOAD 1
#endif

typedef struct kith_reloader kith_reloader;

typedef struct kith_reloader_options {
    /* Scan the folders even where the system could report changes: for network and shared folders,
     * on which it does not. */
    bool portable_polling;
    uint32_t scan_milliseconds; /* the least time between two scans; 0: 100 */
    /* Live entities keep their values, components, children and relations, so edits reach only new
     * spawns. Schema edits are still migrated. */
    bool no_live_patching;
    /* The game's own files, as for kith_load_with. Nothing watches these: call
     * kith_reloader_reload when they change. */
    kith_file_callbacks files;
    /* Further mods, and a moddable pack to layer them on, as for kith_load_with. */
    const char *const *mods;
    size_t mod_count;
    const char *pack;
} kith_reloader_options;

/* What one load or reload did. It and all it points at belong to the reloader, and last until the
 * next report is made. */
typedef struct kith_reload_report {
    bool ok; /* false: nothing has changed */
    /* KITH_ERROR_DATA: the project has errors. KITH_ERROR_FILE: there is nothing to read.
     * KITH_ERROR_HOOK: a constructor or a derived field failed. KITH_ERROR_BUSY: a world was not
     * idle. KITH_ERROR_LIMIT or KITH_ERROR_MEMORY. */
    kith_status status;
    const kith_diagnostics *diagnostics; /* says why; may hold warnings when `ok` */
    /* The definitions that were changed, added or deleted, sorted by name. A child counts as its
     * root. Empty for the load that kith_reloader_create does. */
    const kith_static_id *changed;
    size_t changed_count;
    size_t instances_patched; /* live entities that were changed, in all worlds */
    size_t values_left_alone; /* fields whose data was edited, but which the game had changed */
    /* The records that were changed, added or deleted, sorted by their type and then by name. */
    const kith_record *changed_records;
    size_t changed_record_count;
} kith_reload_report;

#if KITH_HOT_RELOAD

/* Loads the project in `folder` and starts to watch it. Bind first, as for kith_load. A project
 * that does not load still gives a reloader: read its report. NULL without a registry or a folder,
 * or if there is no memory for the reloader itself. While a registry has a reloader it refuses a
 * second one (see kith_registry_error) and any other load, with KITH_ERROR_BUSY. */
KITH_API kith_reloader *kith_reloader_create(kith_registry *registry, const char *folder,
                                             const kith_reloader_options *options);

/* Leaves the registry loaded. Destroy it before the registry. Refused from a hook or a handler that
 * its own reload runs. */
KITH_API void kith_reloader_destroy(kith_reloader *reloader);

/* Call once a frame. Reloads if the files' content has changed, and returns the report; otherwise
 * NULL, as for a NULL reloader. Never waits. A file that is newly empty or missing counts only
 * after a quarter of a second unchanged, since editors and git pass through those states. */
KITH_API const kith_reload_report *kith_reloader_poll(kith_reloader *reloader);

/* Reloads now, taking the files as they are, whatever the watcher has seen. NULL only for a NULL
 * reloader, or from a hook or a handler of a reload that is under way. */
KITH_API const kith_reload_report *kith_reloader_reload(kith_reloader *reloader);

/* The latest report: of the first load, until there is a reload. NULL only for a NULL reloader. */
KITH_API const kith_reload_report *kith_reloader_report(const kith_reloader *reloader);

#else

#include <string.h>

/* Here a reloader is nothing but the report of its one load, kept in the registry's memory. */
static inline kith_reloader *kith_reloader_create(kith_registry *registry, const char *folder,
                                                  const kith_reloader_options *options) {
    kith_diagnostics *problems = NULL;
    kith_reload_report report;
    kith_load_options source;
    kith_list kept;
    if (!registry || !folder) {
        return NULL;
    }
    memset(&source, 0, sizeof source);
    source.folder = folder;
    if (options) {
        source.files = options->files;
        source.mods = options->mods;
        source.mod_count = options->mod_count;
        source.pack = options->pack;
    }
    memset(&report, 0, sizeof report);
    report.status = kith_load_with(registry, &source, &problems);
    report.ok = report.status == KITH_OK;
    report.diagnostics = problems;
    if (kith_intern_list(registry, &report, 1, sizeof report, &kept) != KITH_OK) {
        kith_diagnostics_destroy(problems);
        return NULL;
    }
    return (kith_reloader *)(uintptr_t)kept.items;
}

static inline const kith_reload_report *kith_reloader_report(const kith_reloader *reloader) {
    return (const kith_reload_report *)(const void *)reloader;
}

static inline void kith_reloader_destroy(kith_reloader *reloader) {
    if (reloader) {
        kith_diagnostics_destroy(
            (kith_diagnostics *)(uintptr_t)kith_reloader_report(reloader)->diagnostics);
    }
}

static inline const kith_reload_report *kith_reloader_poll(kith_reloader *reloader) {
    (void)reloader;
    return NULL;
}

/* Gives the first load's report again, in which nothing has changed. */
static inline const kith_reload_report *kith_reloader_reload(kith_reloader *reloader) {
    return kith_reloader_report(reloader);
}

#endif

#endif
