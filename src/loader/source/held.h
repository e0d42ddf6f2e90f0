/* Files whose bytes are held in memory and stand in for the source's: an editor's unsaved
 * buffers, and those of a moddable pack. */
#ifndef KITH_LOADER_SOURCE_HELD_H
#define KITH_LOADER_SOURCE_HELD_H

#include "base/dictionary.h"
#include "loader/model/item.h"

#include <kith/loader.h>

typedef struct kith_held_file {
    const char *bytes; /* NULL: it is held no more */
    size_t size;
} kith_held_file;

/* Valid when zeroed. It owns neither the paths nor the bytes. */
typedef struct kith_held_files {
    kith_dictionary paths;
    KITH_VECTOR(kith_held_file) list;
} kith_held_files;

/* Finds or adds the entry. NULL when memory runs out. */
kith_held_file *kith_held_take(const kith_allocator *allocator, kith_held_files *files,
                               const char *path);

/* NULL unless the file is held. */
const kith_held_file *kith_held_find(const kith_held_files *files, const char *path);

/* Lists those beneath a folder, at any depth, in time that follows all that are held. False if
 * there are none. */
bool kith_held_list(const kith_held_files *files, const char *folder, kith_listing *listing);

void kith_held_release(const kith_allocator *allocator, kith_held_files *files);

#endif
