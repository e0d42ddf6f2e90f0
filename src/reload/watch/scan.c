#include "reload/watch/scan.h"

#include <time.h>

enum {
    STAMP_SECONDS = 3,       /* more than the coarsest file times, FAT's */
    COMPARED_BYTES = 4 << 20 /* larger files take longer to write than fine file times resolve */
};

static bool written_lately(const kith_file_info *info) {
    const uint64_t written = info->modified / KITH_MILLISECONDS(1000);
    const uint64_t now = (uint64_t)time(NULL);
    return info->kind == KITH_FILE_REGULAR && info->size <= COMPARED_BYTES &&
           (written < now ? now - written : written - now) <= STAMP_SECONDS;
}

/* Two writes within one tick of the file system's clock leave the same times, so a file is also
 * compared by content until that tick is surely over. */
static kith_status compare_content(kith_watch *watch, kith_path *entry, const char *full,
                                   const kith_file_info *info, bool *differs) {
    const bool recent = !entry->irrelevant && written_lately(info);
    if (!recent && !entry->recent) {
        return KITH_OK;
    }
    char *bytes = NULL;
    size_t size = 0;
    kith_file_problem problem;
    const kith_status status =
        kith_file_read(watch->allocator, full, COMPARED_BYTES, &bytes, &size, &problem);
    if (status == KITH_ERROR_MEMORY) {
        return status;
    }
    const uint32_t content = status == KITH_OK ? kith_hash_bytes(bytes, size) : 0;
    kith_release(watch->allocator, bytes);
    *differs = *differs || (entry->recent && content != entry->content);
    entry->content = content;
    entry->recent = recent;
    return KITH_OK;
}

static kith_status visit_entry(const char *path, void *context) {
    kith_scanner *scanner = context;
    kith_watch *watch = scanner->watch;
    const char *full = kith_watch_full_path(watch, path);
    if (!full) {
        return KITH_ERROR_MEMORY;
    }
    kith_path *entry = kith_paths_find(&scanner->entries, path);
    bool differs = !entry;
    entry = entry ? entry : kith_paths_add(&scanner->entries, path);
    if (!entry) {
        return KITH_ERROR_MEMORY;
    }
    entry->mark = scanner->round;
    const kith_file_info info = kith_file_examine(full);
    differs = differs || !kith_file_info_same(&entry->info, &info);
    entry->info = info;
    if (differs) {
        entry->irrelevant = !kith_watch_touch(watch, path);
    }
    bool rewritten = false;
    const kith_status status = compare_content(watch, entry, full, &info, &rewritten);
    if (rewritten && !differs) {
        kith_watch_touch(watch, path);
    }
    return status;
}

bool kith_scanner_add(kith_scanner *scanner, const kith_path *folder) {
    return kith_watch_list(scanner->watch, folder, visit_entry, scanner);
}

static void drop_missing(kith_scanner *scanner) {
    for (size_t i = scanner->entries.list.count; i-- > 0;) {
        kith_path *entry = &scanner->entries.list.items[i];
        if (entry->mark != scanner->round) {
            kith_watch_touch(scanner->watch, entry->text);
            kith_paths_remove(&scanner->entries, entry);
        }
    }
}

bool kith_scanner_run(kith_scanner *scanner, uint64_t deadline) {
    const kith_paths *folders = &scanner->watch->folders;
    if (scanner->next == 0) {
        scanner->round++;
    }
    while (scanner->next < folders->list.count) {
        if (!kith_scanner_add(scanner, &folders->list.items[scanner->next])) {
            return false;
        }
        if (++scanner->next < folders->list.count && kith_watch_now(scanner->watch) > deadline) {
            return false;
        }
    }
    drop_missing(scanner);
    scanner->next = 0;
    return true;
}

void kith_scanner_restart(kith_scanner *scanner) {
    scanner->next = 0;
}

void kith_scanner_release(kith_scanner *scanner) {
    kith_paths_release(&scanner->entries);
}
