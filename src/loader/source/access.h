/* Listing and reading, from the file system or through the game's callbacks, but for the files
 * that are held in memory. */
#ifndef KITH_LOADER_SOURCE_ACCESS_H
#define KITH_LOADER_SOURCE_ACCESS_H

#include "base/os/file.h"
#include "loader/model/item.h"
#include "loader/project.h"

typedef struct kith_listed {
    const char *name;
    kith_file_kind kind;
    uint64_t size; /* zero if the source does not tell */
} kith_listed;

struct kith_listing {
    kith_arena *arena;
    KITH_VECTOR(kith_listed) entries; /* sorted by name once complete */
    uint64_t device, node;            /* the folder's; zero if the source has no such thing */
    kith_file_problem problem;
    bool out_of_memory;
};

/* Fills in the listing, with its names in scratch memory. KITH_ERROR_ABSENT, KITH_ERROR_FILE or
 * KITH_ERROR_MEMORY, which the project remembers. Release the entries whatever it is. */
kith_status kith_source_list(kith_project *project, const char *path, kith_listing *listing);

/* As kith_file_read, with KITH_ERROR_ABSENT. */
kith_status kith_source_read(kith_project *project, const char *path, char **bytes, size_t *size,
                             kith_file_problem *problem);

#endif
