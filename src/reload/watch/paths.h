/* A set of a project's paths, each with what the watcher remembers of it. */
#ifndef KITH_RELOAD_WATCH_PATHS_H
#define KITH_RELOAD_WATCH_PATHS_H

#include "base/os/file.h"
#include "base/table.h"

typedef struct kith_path {
    char *text;
    kith_file_info info;
    uint64_t since;   /* on the watcher's clock */
    uint32_t mark;    /* the last pass that met it */
    uint32_t content; /* a hash of the bytes, if `recent` */
    int descriptor;   /* the system's watch; 0: none */
    bool recent;      /* written so lately that another write could leave `info` the same */
    bool irrelevant;  /* the project has said that it cannot matter */
} kith_path;

/* Valid when zeroed but for `allocator`. Adding and removing move the items. */
typedef struct kith_paths {
    const kith_allocator *allocator;
    KITH_VECTOR(kith_path) list;
    kith_table table;
} kith_paths;

kith_path *kith_paths_find(const kith_paths *paths, const char *text);

/* Adds a path that is not in the set, with all else zeroed. NULL when memory runs out. */
kith_path *kith_paths_add(kith_paths *paths, const char *text);

/* The last item takes its place. */
void kith_paths_remove(kith_paths *paths, kith_path *path);

/* Leaves an empty set. */
void kith_paths_release(kith_paths *paths);

/* Whether it is the same file, unwritten, or the same folder, whatever it now holds. */
bool kith_file_info_same(const kith_file_info *left, const kith_file_info *right);

#endif
