/* Changes as the system reports them. */
#ifndef KITH_RELOAD_WATCH_NOTIFY_H
#define KITH_RELOAD_WATCH_NOTIFY_H

#include "base/os/notices.h"
#include "reload/watch/watch.h"

typedef struct kith_notifier {
    kith_watch *watch;
    kith_notices *notices;
    kith_paths links; /* symbolic or hard: no watched folder hears a write under the other name */
    bool moved;       /* a watch may now be on a folder other than its path's */
} kith_notifier;

/* False if the system has no such service, or none to spare. Nothing then needs closing. */
bool kith_notifier_open(kith_notifier *notifier, kith_watch *watch);
void kith_notifier_close(kith_notifier *notifier);

/* Watches whatever is at the folder's path, if anything, and touches the folder if that is new.
 * KITH_ERROR_LIMIT if the system is out of watches or refuses them; KITH_ERROR_MEMORY. */
kith_status kith_notifier_add(kith_notifier *notifier, kith_path *folder);
void kith_notifier_remove(kith_notifier *notifier, kith_path *folder);

/* Takes the events that are waiting. */
void kith_notifier_drain(kith_notifier *notifier);

/* Looks at what sends no events: links, missing folders and the project's own place. */
void kith_notifier_probe(kith_notifier *notifier);

#endif
