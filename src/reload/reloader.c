#include "reload/reloader.h"

#include "base/diagnostics/diagnostics.h"
#include "binding/bindings.h"
#include "patch/apply/patch.h"
#include "registry/records.h"
#include "reload/watch/watcher.h"

/* A report, with what it owns. */
typedef struct outcome {
    kith_reload_report report;
    kith_diagnostics *diagnostics;
    kith_static_id *changed;
    kith_record *records;
} outcome;

struct kith_reloader {
    kith_registry *registry;
    const kith_allocator *allocator;
    kith_project *project;
    kith_watcher watcher;
    bool live_patching;
    bool reloading;
    bool in_step; /* the registry holds the project as it was last read */
    uint64_t reports;
    outcome latest;
    kith_diagnostics *no_memory; /* made ahead, for when there is none to make a list with */
    uint64_t fingerprint;        /* sums up the diagnostics of the latest report */
    uint64_t edits, touches;     /* the project's and the watcher's counts at the last try */
};

/* Sorted by record type, then by name. A child counts as its root. False when memory runs out. */
static bool list_roots(const kith_reloader *reloader, const kith_change_list *changes,
                       kith_static_id **ids, size_t *count) {
    *ids = kith_allocate_zeroed(reloader->allocator, changes->count, sizeof **ids);
    for (size_t i = 0; *ids && i < changes->count; i++) {
        const kith_change *change = &changes->items[i];
        if (!(change->after ? change->after : change->before)->child_name) {
            (*ids)[(*count)++] = change->id;
        }
    }
    return *ids && kith_sort_ids(reloader->registry, *ids, *count);
}

static bool list_changed(const kith_reloader *reloader, const kith_changes *changes,
                         outcome *result) {
    kith_reload_report *report = &result->report;
    kith_static_id *records = NULL;
    const size_t count = changes->records.count;
    bool done = !changes->list.count ||
                list_roots(reloader, &changes->list, &result->changed, &report->changed_count);
    if (done && count) {
        result->records = kith_allocate_zeroed(reloader->allocator, count, sizeof(kith_record));
        done = result->records &&
               list_roots(reloader, &changes->records, &records, &report->changed_record_count);
    }
    for (size_t i = 0; done && i < report->changed_record_count; i++) {
        result->records[i] = kith_record_of(records[i]);
    }
    kith_release(reloader->allocator, records);
    report->changed = result->changed;
    report->changed_records = result->records;
    return done;
}

static kith_status apply(kith_reloader *reloader, const kith_revision *revision, bool first,
                         outcome *result) {
    kith_installation installation;
    kith_status status =
        kith_install_prepare(reloader->registry, revision, result->diagnostics, &installation);
    if (status == KITH_OK && !first && !list_changed(reloader, &installation.changes, result)) {
        status = KITH_ERROR_MEMORY;
    }
    if (status == KITH_OK) {
        const kith_id_list changed = {result->report.changed, result->report.changed_count};
        kith_patch_counts counts = {0};
        status = kith_patch_worlds(&installation, reloader->live_patching, result->diagnostics,
                                   changed, &counts);
        result->report.instances_patched = counts.patched;
        result->report.values_left_alone = counts.left_alone;
    }
    if (status == KITH_OK) {
        kith_project_accept(reloader->project);
    }
    kith_install_release(&installation);
    return status;
}

static void release_outcome(const kith_reloader *reloader, outcome *result) {
    kith_diagnostics_destroy(result->diagnostics);
    kith_release(reloader->allocator, result->changed);
    kith_release(reloader->allocator, result->records);
}

static uint64_t hash_result(kith_status status, const kith_diagnostics *diagnostics) {
    uint64_t sum = (uint64_t)status;
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics); i++) {
        const kith_diagnostic *diagnostic = kith_diagnostics_at(diagnostics, i);
        const kith_place *place = &diagnostic->place;
        const char *const texts[] = {diagnostic->message, place->file, place->text};
        uint64_t word = (uint64_t)place->line << 32 | place->column;
        for (size_t j = 0; j < KITH_COUNT(texts); j++) {
            word = kith_mix(word) ^ kith_hash_bytes(texts[j], strlen(texts[j]));
        }
        sum += kith_mix(word);
    }
    return sum;
}

static void finish_report(kith_reloader *reloader, kith_status status, outcome *result) {
    if (status == KITH_ERROR_MEMORY) {
        kith_diagnostics_destroy(result->diagnostics);
        result->diagnostics = NULL;
    } else {
        kith_diagnostics_finish(result->diagnostics);
    }
    if (status != KITH_OK) {
        result->report = (kith_reload_report){0};
    }
    result->report.ok = status == KITH_OK;
    result->report.status = status;
    result->report.diagnostics = result->diagnostics ? result->diagnostics : reloader->no_memory;
}

static bool has_unreadable_file(const kith_diagnostics *diagnostics) {
    for (size_t i = 0; i < kith_diagnostics_count(diagnostics); i++) {
        const kith_diagnostic *diagnostic = kith_diagnostics_at(diagnostics, i);
        if (diagnostic->severity == KITH_SEVERITY_ERROR && strcmp(diagnostic->code, "file") == 0) {
            return true;
        }
    }
    return false;
}

/* Only a mistake in the files is sure to be mended by a save. Any other cause, in the game or the
 * system, can go without one. */
static void plan_retry(kith_reloader *reloader, bool loaded, const kith_reload_report *report) {
    if (report->ok) {
        return;
    }
    const bool unread =
        reloader->watcher.method != KITH_WATCH_NOTHING && has_unreadable_file(report->diagnostics);
    if (unread) {
        kith_project_touch_all(reloader->project);
    }
    if (loaded || unread || report->status == KITH_ERROR_MEMORY) {
        kith_watcher_retry(&reloader->watcher, report->status == KITH_ERROR_BUSY);
    }
}

typedef enum reason {
    FIRST_LOAD,
    ON_REQUEST,
    ON_CHANGE
} reason;

/* Since the last try. A retry that no change of files has caused finds no edit. */
static bool files_were_edited(kith_reloader *reloader) {
    const uint64_t edits = kith_project_edit_count(reloader->project);
    const bool edited =
        edits != reloader->edits && reloader->watcher.read_touches != reloader->touches;
    reloader->edits = edits;
    reloader->touches = reloader->watcher.read_touches;
    return edited;
}

/* After a change of files, NULL if they are half saved or there is nothing new to tell. */
static const kith_reload_report *reload(kith_reloader *reloader, reason why) {
    outcome result = {0};
    kith_revision revision;
    reloader->in_step = false;
    kith_status status =
        kith_watcher_update(&reloader->watcher, why != ON_CHANGE, &result.diagnostics, &revision);
    if (status == KITH_ERROR_BUSY && why == ON_CHANGE) {
        release_outcome(reloader, &result);
        return NULL;
    }
    const kith_schema *schema = kith_registry_schema(reloader->registry);
    uint64_t fingerprint = hash_result(status, result.diagnostics);
    const bool loaded = status == KITH_OK;
    if (loaded) {
        reloader->reloading = true;
        status = apply(reloader, &revision, why == FIRST_LOAD, &result);
        reloader->reloading = false;
    }
    reloader->in_step = status == KITH_OK;
    finish_report(reloader, status, &result);
    plan_retry(reloader, loaded, &result.report);
    fingerprint = status == KITH_OK ? fingerprint : hash_result(status, result.report.diagnostics);
    const bool edited = files_were_edited(reloader);
    if (why == ON_CHANGE && !edited && fingerprint == reloader->fingerprint &&
        !result.report.changed_count && !result.report.changed_record_count &&
        schema == kith_registry_schema(reloader->registry)) {
        release_outcome(reloader, &result);
        return NULL;
    }
    release_outcome(reloader, &reloader->latest);
    reloader->latest = result;
    reloader->reports++;
    reloader->fingerprint = fingerprint;
    return &reloader->latest.report;
}

kith_reloader *kith_reloader_create_timed(kith_registry *registry, const char *folder,
                                          const kith_reloader_options *options,
                                          const kith_clock *clock_or_null) {
    if (registry && registry->bindings->has_reloader) {
        kith_registry_fail(registry, KITH_ERROR_BUSY, "the registry already has a reloader");
        return NULL;
    }
    const kith_reloader_options chosen = options ? *options : (kith_reloader_options){0};
    const kith_allocator *allocator = registry && folder ? kith_registry_allocator(registry) : NULL;
    kith_reloader *reloader = allocator ? kith_allocate(allocator, sizeof *reloader) : NULL;
    if (!reloader) {
        return NULL;
    }
    const kith_load_options source = {.folder = folder,
                                      .files = chosen.files,
                                      .mods = chosen.mods,
                                      .mod_count = chosen.mod_count,
                                      .pack = chosen.pack};
    *reloader = (kith_reloader){.registry = registry,
                                .allocator = allocator,
                                .project = kith_project_create(registry, &source),
                                .live_patching = !chosen.no_live_patching,
                                .no_memory = kith_diagnostics_create(allocator)};
    kith_watcher_init(&reloader->watcher, allocator, reloader->project, &chosen);
    if (!reloader->project || !reloader->no_memory) {
        kith_reloader_destroy(reloader);
        return NULL;
    }
    if (clock_or_null) {
        reloader->watcher.watch.clock = *clock_or_null;
    }
    kith_report_no_memory(reloader->no_memory);
    kith_diagnostics_finish(reloader->no_memory);
    registry->bindings->has_reloader = true;
    reload(reloader, FIRST_LOAD);
    return reloader;
}

kith_reloader *kith_reloader_create(kith_registry *registry, const char *folder,
                                    const kith_reloader_options *options) {
    return kith_reloader_create_timed(registry, folder, options, NULL);
}

void kith_reloader_destroy(kith_reloader *reloader) {
    if (!reloader || reloader->reloading) {
        return;
    }
    if (reloader->registry->bindings->reloader_inspectors) {
        kith_registry_fail(reloader->registry, KITH_ERROR_BUSY,
                           "the reloader cannot be destroyed before its inspector");
        return;
    }
    reloader->registry->bindings->has_reloader = false;
    release_outcome(reloader, &reloader->latest);
    kith_diagnostics_destroy(reloader->no_memory);
    kith_watcher_release(&reloader->watcher);
    kith_project_destroy(reloader->project);
    kith_release(reloader->allocator, reloader);
}

const kith_reload_report *kith_reloader_poll(kith_reloader *reloader) {
    const bool due = reloader && !reloader->reloading && kith_watcher_due(&reloader->watcher);
    return due ? reload(reloader, ON_CHANGE) : NULL;
}

const kith_reload_report *kith_reloader_reload(kith_reloader *reloader) {
    return reloader && !reloader->reloading ? reload(reloader, ON_REQUEST) : NULL;
}

const kith_reload_report *kith_reloader_report(const kith_reloader *reloader) {
    return reloader ? &reloader->latest.report : NULL;
}

kith_project *kith_reloader_project(const kith_reloader *reloader) {
    return reloader->in_step ? reloader->project : NULL;
}

const kith_registry *kith_reloader_registry(const kith_reloader *reloader) {
    return reloader->registry;
}

uint64_t kith_reloader_report_count(const kith_reloader *reloader) {
    return reloader->reports;
}
