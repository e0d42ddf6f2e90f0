#include "reload/watch/notify.h"

bool kith_notifier_open(kith_notifier *notifier, kith_watch *watch) {
    *notifier = (kith_notifier){.watch = watch,
                                .notices = kith_notices_open(watch->allocator),
                                .links = {.allocator = watch->allocator}};
    return notifier->notices != NULL;
}

void kith_notifier_close(kith_notifier *notifier) {
    kith_notices_close(notifier->notices);
    kith_paths_release(&notifier->links);
}

/* Brings `links` up to date for one path, and says whether a writer may be at work on it: not if it
 * is a link of either kind, which arrives whole. */
static kith_status examine_path(kith_notifier *notifier, const char *path, bool *written) {
    const char *full = kith_watch_full_path(notifier->watch, path);
    if (!full) {
        return KITH_ERROR_MEMORY;
    }
    const kith_link_kind kind = kith_file_link_kind(full);
    *written = kind == KITH_LINK_ONLY;
    kith_path *link = kith_paths_find(&notifier->links, path);
    if (kind != KITH_LINK_SYMBOLIC && !(kind == KITH_LINK_HARD && kith_watch_is_document(path))) {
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
        kith_notices_remove(notifier->notices, descriptor);
    }
}

kith_status kith_notifier_add(kith_notifier *notifier, kith_path *folder) {
    const char *full = kith_watch_full_path(notifier->watch, folder->text);
    if (!full) {
        return KITH_ERROR_MEMORY;
    }
    folder->info = kith_file_examine(full);
    int descriptor = 0;
    const kith_status status = kith_notices_add(notifier->notices, full, &descriptor);
    if (status != KITH_OK || descriptor == folder->descriptor) {
        return status;
    }
    kith_notifier_remove(notifier, folder);
    if (descriptor == 0) {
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
static bool take_entry_event(kith_notifier *notifier, const char *path, kith_notice_kind kind) {
    kith_watch *watch = notifier->watch;
    const bool document = kith_watch_is_document(path);
    /* Closing an asset still counts, since it may mend what a derived field failed on. */
    if ((!document && kind == KITH_NOTICE_WRITING && kith_notices_tell_of_closing()) ||
        !kith_watch_touch(watch, path)) {
        return true;
    }
    notifier->moved = notifier->moved || kith_paths_find(&watch->folders, path);
    bool written = false;
    const bool renamed = kind == KITH_NOTICE_CREATED || kind == KITH_NOTICE_MOVED;
    if (renamed && examine_path(notifier, path, &written) != KITH_OK) {
        return false;
    }
    return !document || kind == KITH_NOTICE_ATTRIBUTES ||
           note_writer(watch, path,
                       kind == KITH_NOTICE_WRITING || (kind == KITH_NOTICE_CREATED && written));
}

static void take_notice(const kith_notice *notice, void *context) {
    kith_notifier *notifier = context;
    kith_watch *watch = notifier->watch;
    if (notice->kind == KITH_NOTICE_LOST) {
        lose_track(notifier);
        return;
    }
    for (size_t i = 0; i < watch->folders.list.count; i++) {
        kith_path *folder = &watch->folders.list.items[i];
        if (folder->descriptor != notice->watch) {
            continue;
        }
        if (!notice->name) {
            folder->descriptor = notice->kind == KITH_NOTICE_ENDED ? 0 : folder->descriptor;
            notifier->moved = true;
            kith_watch_touch(watch, folder->text);
            continue;
        }
        const char *path = kith_watch_join(watch, folder->text, notice->name);
        if (!path || !take_entry_event(notifier, path, notice->kind)) {
            lose_track(notifier);
        }
    }
}

void kith_notifier_drain(kith_notifier *notifier) {
    kith_notices_take(notifier->notices, take_notice, notifier);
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
