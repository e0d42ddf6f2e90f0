#include "reload/watch/watcher.h"

#include "base/diagnostics/diagnostics.h"
#include "base/os/thread.h"

enum {
    SCAN_MILLISECONDS = 100,
    SLICE_MILLISECONDS = 1,           /* of scanning in one poll */
    SETTLE_MILLISECONDS = 250,        /* for a file that is empty, missing or still open */
    QUIET_MILLISECONDS = 50,          /* after a write, where the system does not tell of closing */
    LONGEST_WAIT_MILLISECONDS = 1000, /* with files that never stop changing */
    MOST_READINGS = 4                 /* in one update, while new folders keep appearing */
};

static uint64_t read_steady_clock(void *context) {
    (void)context;
    return kith_nanoseconds();
}

void kith_watcher_init(kith_watcher *watcher, const kith_allocator *allocator,
                       kith_project *project, const kith_reloader_options *options) {
    const kith_paths empty = {.allocator = allocator};
    *watcher = (kith_watcher){.watch = {.allocator = allocator,
                                        .project = project,
                                        .clock = {read_steady_clock, NULL},
                                        .folders = empty,
                                        .writing = empty,
                                        .held = empty},
                              .method = KITH_WATCH_SCANS,
                              .scanner = {.watch = &watcher->watch, .entries = empty},
                              .scan_interval = KITH_MILLISECONDS(options->scan_milliseconds
                                                                     ? options->scan_milliseconds
                                                                     : SCAN_MILLISECONDS)};
    if (options->files.list || options->files.read) {
        watcher->method = KITH_WATCH_NOTHING;
    } else if (!options->portable_polling &&
               kith_notifier_open(&watcher->notifier, &watcher->watch)) {
        watcher->method = KITH_WATCH_EVENTS;
    }
}

void kith_watcher_release(kith_watcher *watcher) {
    if (watcher->method == KITH_WATCH_EVENTS) {
        kith_notifier_close(&watcher->notifier);
    }
    kith_scanner_release(&watcher->scanner);
    kith_paths_release(&watcher->watch.folders);
    kith_paths_release(&watcher->watch.writing);
    kith_paths_release(&watcher->watch.held);
    kith_text_release(&watcher->watch.joined);
    kith_text_release(&watcher->watch.full);
}

static void scan(kith_watcher *watcher, uint64_t deadline) {
    kith_watch *watch = &watcher->watch;
    if (watcher->scanner.next == 0) {
        watcher->scan_touches = watch->touches;
    }
    if (kith_scanner_run(&watcher->scanner, deadline)) {
        watcher->scan_at = kith_watch_now(watch) + watcher->scan_interval;
        if (watch->touches == watcher->scan_touches) {
            watcher->quiet_touches = watch->touches;
        }
    }
}

static void look(kith_watcher *watcher, uint64_t now) {
    if (watcher->method == KITH_WATCH_EVENTS) {
        kith_notifier_drain(&watcher->notifier);
        if (now >= watcher->scan_at) {
            kith_notifier_probe(&watcher->notifier);
            watcher->scan_at = now + watcher->scan_interval;
        }
    } else if (watcher->method == KITH_WATCH_SCANS && now >= watcher->scan_at) {
        scan(watcher, now + KITH_MILLISECONDS(SLICE_MILLISECONDS));
    }
}

static bool may_wait(const kith_watcher *watcher, uint64_t now) {
    return now < watcher->waiting_since + KITH_MILLISECONDS(LONGEST_WAIT_MILLISECONDS);
}

/* A writer that has gone quiet without closing its file is taken to be done. One whose file the
 * project does not hold may be writing something else for ever, such as a JSON log. */
static bool writer_at_work(kith_watcher *watcher, uint64_t now) {
    kith_watch *watch = &watcher->watch;
    const uint64_t quiet =
        kith_notices_tell_of_closing() ? SETTLE_MILLISECONDS : QUIET_MILLISECONDS;
    for (size_t i = 0; i < watch->writing.list.count; i++) {
        const kith_path *file = &watch->writing.list.items[i];
        if (now < file->since + KITH_MILLISECONDS(quiet) &&
            (may_wait(watcher, now) || kith_project_has_file(watch->project, file->text))) {
            return true;
        }
    }
    return false;
}

static void start_waiting(kith_watcher *watcher, uint64_t now) {
    watcher->waiting_since = watcher->waiting ? watcher->waiting_since : now;
    watcher->waiting = true;
}

bool kith_watcher_due(kith_watcher *watcher) {
    kith_watch *watch = &watcher->watch;
    const uint64_t now = kith_watch_now(watch);
    look(watcher, now);
    if (watch->touches == watcher->read_touches) {
        return watcher->waiting && now >= watcher->retry_at && !writer_at_work(watcher, now);
    }
    start_waiting(watcher, now);
    /* A scan cannot see whether a file is still open, so it waits for one more that agrees. */
    if (watcher->method == KITH_WATCH_SCANS) {
        return watcher->quiet_touches == watch->touches || !may_wait(watcher, now);
    }
    return !writer_at_work(watcher, now);
}

static bool holds(const char *path, void *context) {
    kith_watcher *watcher = context;
    const uint64_t now = kith_watch_now(&watcher->watch);
    kith_path *held = kith_paths_find(&watcher->watch.held, path);
    if (!held && (held = kith_paths_add(&watcher->watch.held, path))) {
        held->since = now;
    }
    const uint64_t settled = (held ? held->since : now) + KITH_MILLISECONDS(SETTLE_MILLISECONDS);
    if (now >= settled) {
        return false;
    }
    watcher->holding = true;
    watcher->retry_at = settled > watcher->retry_at ? settled : watcher->retry_at;
    return true;
}

static void drop_unwanted_folders(kith_watcher *watcher) {
    kith_paths *folders = &watcher->watch.folders;
    for (size_t i = folders->list.count; i-- > 0;) {
        kith_path *folder = &folders->list.items[i];
        if (folder->mark != watcher->pass) {
            if (watcher->method == KITH_WATCH_EVENTS) {
                kith_notifier_remove(&watcher->notifier, folder);
            }
            kith_paths_remove(folders, folder);
        }
    }
}

static kith_status follow_folder(kith_watcher *watcher, const char *path) {
    kith_paths *folders = &watcher->watch.folders;
    kith_path *folder = kith_paths_find(folders, path);
    const bool known = folder != NULL;
    folder = known ? folder : kith_paths_add(folders, path);
    if (!folder) {
        return KITH_ERROR_MEMORY;
    }
    folder->mark = watcher->pass;
    if (watcher->method == KITH_WATCH_EVENTS) {
        const bool watched = folder->descriptor && !watcher->notifier.moved;
        return watched ? KITH_OK : kith_notifier_add(&watcher->notifier, folder);
    }
    if (known) {
        return KITH_OK;
    }
    /* What the project listed there may have gone before this first look. */
    kith_watch_touch(&watcher->watch, path);
    return kith_scanner_add(&watcher->scanner, folder) ? KITH_OK : KITH_ERROR_MEMORY;
}

static kith_status follow_folders(kith_watcher *watcher) {
    const kith_project *project = watcher->watch.project;
    kith_status status = KITH_OK;
    watcher->pass++;
    kith_scanner_restart(&watcher->scanner);
    for (size_t i = 0; status == KITH_OK && i < kith_project_folder_count(project); i++) {
        status = follow_folder(watcher, kith_project_folder_at(project, i));
    }
    if (status == KITH_OK) {
        drop_unwanted_folders(watcher);
        watcher->notifier.moved = false;
    }
    return status;
}

static kith_status follow(kith_watcher *watcher) {
    const kith_status status =
        watcher->method == KITH_WATCH_NOTHING ? KITH_OK : follow_folders(watcher);
    if (status != KITH_ERROR_LIMIT) {
        return status;
    }
    kith_notifier_close(&watcher->notifier);
    kith_paths_release(&watcher->watch.folders);
    watcher->method = KITH_WATCH_SCANS;
    return follow_folders(watcher);
}

/* A folder can only be watched once the project has named it, and must then be read again. */
static kith_status read_files(kith_watcher *watcher, const kith_hold *hold,
                              kith_diagnostics **diagnostics, kith_revision *revision) {
    kith_watch *watch = &watcher->watch;
    kith_status status = KITH_OK;
    for (size_t reading = 0; reading < MOST_READINGS; reading++) {
        kith_diagnostics_destroy(*diagnostics);
        *diagnostics = kith_diagnostics_create(watch->allocator);
        if (!*diagnostics) {
            return KITH_ERROR_MEMORY;
        }
        watcher->read_touches = watch->touches;
        watcher->holding = false;
        status = kith_project_update(watch->project, hold, *diagnostics, revision);
        if (status == KITH_ERROR_MEMORY || follow(watcher) != KITH_OK) {
            return KITH_ERROR_MEMORY;
        }
        if (watch->touches == watcher->read_touches) {
            break;
        }
    }
    return status;
}

/* Whether files changed while they were being read. */
static bool changed_meanwhile(kith_watcher *watcher) {
    if (watcher->method != KITH_WATCH_EVENTS) {
        return false;
    }
    kith_notifier_drain(&watcher->notifier);
    const uint64_t now = kith_watch_now(&watcher->watch);
    /* The reading may have been the first to meet a new file that is still being written. */
    return writer_at_work(watcher, now) ||
           (watcher->watch.touches != watcher->read_touches && may_wait(watcher, now));
}

/* Takes in all that has happened so far, so that it does not cause a second reload. */
static void catch_up(kith_watcher *watcher) {
    if (watcher->method == KITH_WATCH_EVENTS) {
        kith_notifier_drain(&watcher->notifier);
        kith_notifier_probe(&watcher->notifier);
    } else if (watcher->method == KITH_WATCH_SCANS) {
        kith_scanner_restart(&watcher->scanner);
        scan(watcher, UINT64_MAX);
    }
    kith_watch_touch_all(&watcher->watch);
}

kith_status kith_watcher_update(kith_watcher *watcher, bool as_they_are,
                                kith_diagnostics **diagnostics, kith_revision *revision) {
    const kith_hold hold = {holds, watcher};
    if (as_they_are) {
        catch_up(watcher);
    }
    *diagnostics = NULL;
    watcher->retry_at = 0;
    const kith_status status =
        read_files(watcher, as_they_are ? NULL : &hold, diagnostics, revision);
    if (status == KITH_ERROR_MEMORY) {
        watcher->read_touches = watcher->watch.touches;
        return status;
    }
    /* All of it waits, since a renamed file's old name would clash with its new one. */
    if (!as_they_are && (watcher->holding || changed_meanwhile(watcher))) {
        return KITH_ERROR_BUSY;
    }
    watcher->waiting = false;
    kith_paths_release(&watcher->watch.held);
    kith_paths_release(&watcher->watch.writing);
    return status;
}

void kith_watcher_retry(kith_watcher *watcher, bool at_once) {
    const uint64_t now = kith_watch_now(&watcher->watch);
    start_waiting(watcher, now);
    watcher->retry_at = at_once ? now : now + KITH_MILLISECONDS(SETTLE_MILLISECONDS);
}
