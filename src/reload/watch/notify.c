#include "reload/watch/notify.h"

#ifdef __linux__

#include <errno.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    ARRIVALS = IN_CREATE | IN_MOVED_TO,
    DEPARTURES = IN_DELETE | IN_MOVED_FROM,
    EVENTS = ARRIVALS | DEPARTURES | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_DELETE_SELF |
             IN_MOVE_SELF | IN_ONLYDIR | IN_EXCL_UNLINK,
    BUFFER_SIZE = 16384,
    MOST_READS = 256 /* so that an endless stream of events cannot keep a poll from returning */
};

bool kith_notifier_open(kith_notifier *notifier, kith_watch *watch) {
    *notifier = (kith_notifier){.watch = watch,
                                .queue = inotify_init1(IN_NONBLOCK | IN_CLOEXEC),
                                .links = {.allocator = watch->allocator}};
    return notifier->queue >= 0;
}

void kith_notifier_close(kith_notifier *notifier) {
    close(notifier->queue);
    kith_paths_release(&notifier->links);
}

/* Brings `links` up to date for one path, and says whether a writer may be at work on it: not if it
 * is a link of either kind, which arrives whole. */
static kith_status examine_path(kith_notifier *notifier, const char *path, bool *written) {
    const char *full = kith_watch_full_path(notifier->watch, path);
    if (!full) {
        return KITH_ERROR_MEMORY;
    }
    struct stat entry;
    const bool exists = lstat(full, &entry) == 0;
    *written = exists && S_ISREG(entry.st_mode) && entry.st_nlink == 1;
    kith_path *link = kith_paths_find(&notifier->links, path);
    const bool shared =
        exists && S_ISREG(entry.st_mode) && entry.st_nlink > 1 && kith_watch_is_document(path);
    if (!shared && (!exists || !S_ISLNK(entry.st_mode))) {
        if (link) {
            kith_paths_remove(&notifier->links, link);
        }
        return KITH_OK;
    }
    link = link ? link : kith_paths_add(&notifier->links, path);
    if (!link) {
        return KITH_ERROR_MEMORY;
    }
    link->info = kith_file_examine(full);
    return KITH_OK;
}

static kith_status note_link(const char *path, void *notifier) {
    bool written = false;
    return examine_path(notifier, path, &written);
}

void kith_notifier_remove(kith_notifier *notifier, kith_path *folder) {
    const int descriptor = folder->descriptor;
    folder->descriptor = 0;
    const kith_paths *folders = &notifier->watch->folders;
    /* Two paths to one folder share a watch. */
    bool needed = descriptor == 0;
    for (size_t i = 0; !needed && i < folders->list.count; i++) {
        needed = folders->list.items[i].descriptor == descriptor;
    }
    if (!needed) {
        inotify_rm_watch(notifier->queue, descriptor);
    }
}

/* Such a folder cannot be listed either, and is watched once that changes. */
static bool is_about_the_path(int error) {
    return error == ENOENT || error == ENOTDIR || error == EACCES || error == ELOOP ||
           error == ENAMETOOLONG;
}

kith_status kith_notifier_add(kith_notifier *notifier, kith_path *folder) {
    const char *full = kith_watch_full_path(notifier->watch, folder->text);
    if (!full) {
        return KITH_ERROR_MEMORY;
    }
    folder->info = kith_file_examine(full);
    const int descriptor = inotify_add_watch(notifier->queue, full, EVENTS);
    if (descriptor < 0 && !is_about_the_path(errno)) {
        return KITH_ERROR_LIMIT;
    }
    if (descriptor == folder->descriptor) {
        return KITH_OK;
    }
    kith_notifier_remove(notifier, folder);
    if (descriptor < 0) {
        return KITH_OK;
    }
    /* Whatever happened between the project's listing and now sent no event. */
    kith_watch_touch(notifier->watch, folder->text);
    if (!kith_watch_list(notifier->watch, folder, note_link, notifier)) {
        return KITH_ERROR_MEMORY;
    }
    folder->descriptor = descriptor;
    return KITH_OK;
}

static void lose_track(kith_notifier *notifier) {
    kith_watch_touch_all(notifier->watch);
    const kith_paths *folders = &notifier->watch->folders;
    for (size_t i = 0; i < folders->list.count; i++) {
        folders->list.items[i].descriptor = 0;
    }
}

static bool note_writer(kith_watch *watch, const char *path, bool at_work) {
    kith_path *writing = kith_paths_find(&watch->writing, path);
    if (!at_work) {
        if (writing) {
            kith_paths_remove(&watch->writing, writing);
        }
        return true;
    }
    writing = writing ? writing : kith_paths_add(&watch->writing, path);
    if (writing) {
        writing->since = kith_watch_now(watch);
    }
    return writing != NULL;
}

/* False when memory runs out. */
static bool take_entry_event(kith_notifier *notifier, const char *path, uint32_t mask) {
    kith_watch *watch = notifier->watch;
    const bool document = kith_watch_is_document(path);
    /* Closing an asset still counts, since it may mend what a derived field failed on. */
    if ((!document && mask & IN_MODIFY) || !kith_watch_touch(watch, path)) {
        return true;
    }
    notifier->moved = notifier->moved || kith_paths_find(&watch->folders, path);
    bool written = false;
    if (mask & (ARRIVALS | DEPARTURES) && examine_path(notifier, path, &written) != KITH_OK) {
        return false;
    }
    return !document || mask & IN_ATTRIB ||
           note_writer(watch, path, mask & IN_MODIFY || (mask & IN_CREATE && written));
}

static void take_event(kith_notifier *notifier, const struct inotify_event *event,
                       const char *name) {
    kith_watch *watch = notifier->watch;
    if (event->mask & IN_Q_OVERFLOW) {
        lose_track(notifier);
        return;
    }
    for (size_t i = 0; i < watch->folders.list.count; i++) {
        kith_path *folder = &watch->folders.list.items[i];
        if (folder->descriptor != event->wd) {
            continue;
        }
        if (event->len == 0) {
            folder->descriptor = event->mask & IN_IGNORED ? 0 : folder->descriptor;
            notifier->moved = true;
            kith_watch_touch(watch, folder->text);
            continue;
        }
        const char *path = kith_watch_join(watch, folder->text, name);
        if (!path || !take_entry_event(notifier, path, event->mask)) {
            lose_track(notifier);
        }
    }
}

void kith_notifier_drain(kith_notifier *notifier) {
    char buffer[BUFFER_SIZE];
    for (size_t reads = 0; reads < MOST_READS; reads++) {
        const ssize_t size = read(notifier->queue, buffer, sizeof buffer);
        if (size <= 0) {
            return;
        }
        for (size_t at = 0; at < (size_t)size;) {
            struct inotify_event event;
            memcpy(&event, buffer + at, sizeof event);
            take_event(notifier, &event, buffer + at + sizeof event);
            at += sizeof event + event.len;
        }
    }
}

static void probe_path(kith_notifier *notifier, kith_path *path) {
    const char *full = kith_watch_full_path(notifier->watch, path->text);
    const kith_file_info info = full ? kith_file_examine(full) : path->info;
    if (!kith_file_info_same(&path->info, &info)) {
        notifier->moved = notifier->moved || info.kind == KITH_FILE_FOLDER;
        path->info = info;
        kith_watch_touch(notifier->watch, path->text);
    }
}

void kith_notifier_probe(kith_notifier *notifier) {
    const kith_paths *folders = &notifier->watch->folders;
    for (size_t i = 0; i < folders->list.count; i++) {
        kith_path *folder = &folders->list.items[i];
        if (!folder->descriptor || !*folder->text) {
            probe_path(notifier, folder);
        }
    }
    for (size_t i = 0; i < notifier->links.list.count; i++) {
        probe_path(notifier, &notifier->links.list.items[i]);
    }
}

#else

/* No notifier ever opens, so the rest are never called. */
bool kith_notifier_open(kith_notifier *notifier, kith_watch *watch) {
    *notifier = (kith_notifier){.watch = watch, .queue = -1};
    return false;
}

void kith_notifier_close(kith_notifier *notifier) {
    (void)notifier;
}

kith_status kith_notifier_add(kith_notifier *notifier, kith_path *folder) {
    (void)notifier;
    (void)folder;
    return KITH_ERROR_LIMIT;
}

void kith_notifier_remove(kith_notifier *notifier, kith_path *folder) {
    (void)notifier;
    (void)folder;
}

void kith_notifier_drain(kith_notifier *notifier) {
    (void)notifier;
}

void kith_notifier_probe(kith_notifier *notifier) {
    (void)notifier;
}

#endif
