/* Decides when a project's files are worth reading again, and whether what was read can be trusted.
 *
 *     if (kith_watcher_due(watcher)) {
 *         status = kith_watcher_update(watcher, false, &diagnostics, &revision);
 *         ...
 *     }
 */
#ifndef KITH_RELOAD_WATCH_WATCHER_H
#define KITH_RELOAD_WATCH_WATCHER_H

#include "reload/watch/notify.h"
#include "reload/watch/scan.h"

#include <kith/reload.h>

typedef enum kith_watch_method {
    KITH_WATCH_NOTHING, /* the files are the game's own */
    KITH_WATCH_EVENTS,
    KITH_WATCH_SCANS
} kith_watch_method;

/* Must stay where it is. */
typedef struct kith_watcher {
    kith_watch watch;
    kith_watch_method method;
    kith_notifier notifier;
    kith_scanner scanner;
    uint32_t pass;          /* over the project's folders */
    uint64_t scan_interval; /* also between probes */
    uint64_t scan_at;
    uint64_t scan_touches;  /* the count of touches when the present scan began */
    uint64_t quiet_touches; /* the count through which a whole scan has found nothing more */
    uint64_t read_touches;  /* the count when the files were last read */
    bool waiting;           /* there are changes that no update has delivered */
    uint64_t waiting_since;
    uint64_t retry_at; /* when to read again though nothing more has changed */
    bool holding;      /* the present update has met a file that is not settled */
} kith_watcher;

void kith_watcher_init(kith_watcher *watcher, const kith_allocator *allocator,
                       kith_project *project, const kith_reloader_options *options);
void kith_watcher_release(kith_watcher *watcher);

/* Looks for changes, without waiting. True if it is time for an update. */
bool kith_watcher_due(kith_watcher *watcher);

/* Updates the project and watches the folders that it now has. `*diagnostics` receives a new list,
 * or NULL. The result is the project's, or KITH_ERROR_BUSY if the files were caught half saved: the
 * update then falls due again. With `as_they_are`, reads every file and never gives that result. */
kith_status kith_watcher_update(kith_watcher *watcher, bool as_they_are,
                                kith_diagnostics **diagnostics, kith_revision *revision);

/* Has an update that could not be applied fall due again, at once or after a pause. */
void kith_watcher_retry(kith_watcher *watcher, bool at_once);

#endif
