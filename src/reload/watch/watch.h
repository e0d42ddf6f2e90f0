/* What the two ways of noticing changes have in common: the folders, and where changes are told. */
#ifndef KITH_RELOAD_WATCH_WATCH_H
#define KITH_RELOAD_WATCH_WATCH_H

#include "loader/project.h"
#include "reload/watch/paths.h"

/* A steady clock in nanoseconds. Tests give their own. */
typedef struct kith_clock {
    uint64_t (*read)(void *context);
    void *context;
} kith_clock;

#define KITH_MILLISECONDS(count) ((uint64_t)(count)*1000000)

typedef struct kith_watch {
    const kith_allocator *allocator;
    kith_project *project;
    kith_clock clock;
    kith_paths folders; /* those that the project wants watched */
    kith_paths writing; /* files that a writer still has open, `since` its last write */
    kith_paths held;    /* files that are empty or missing, and unchanged `since` */
    uint64_t touches;   /* counts the changes that matter */
    kith_text joined, full;
} kith_watch;

static inline uint64_t kith_watch_now(const kith_watch *watch) {
    return watch->clock.read(watch->clock.context);
}

/* Tells the project of a change, and returns whether it can matter. */
bool kith_watch_touch(kith_watch *watch, const char *path);

/* Whether a project could read a file of that name. Of any other it asks only whether it is there.
 */
bool kith_watch_is_document(const char *path);

/* For when changes were lost. */
void kith_watch_touch_all(kith_watch *watch);

/* A project path from its two parts, and the path that opens one. Each lasts until the next call of
 * the same function. NULL when memory runs out. */
const char *kith_watch_join(kith_watch *watch, const char *folder, const char *name);
const char *kith_watch_full_path(kith_watch *watch, const char *path);

/* Visits the project path of each entry. A folder that cannot be listed counts as empty. False when
 * memory runs out. */
bool kith_watch_list(kith_watch *watch, const kith_path *folder,
                     kith_status (*visit)(const char *path, void *context), void *context);

#endif
