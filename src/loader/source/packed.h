/* A project's files within a moddable pack. The loader reads them as it would the folder, so mods
 * on top give the same result. */
#ifndef KITH_LOADER_SOURCE_PACKED_H
#define KITH_LOADER_SOURCE_PACKED_H

#include "loader/source/held.h"
#include "persist/codec/wire.h"

typedef struct kith_packed {
    char *bytes; /* of the pack, into which all else points; NULL until it is open */
    kith_held_files files;
    kith_dictionary folders;        /* for which the pack alone answers */
    KITH_VECTOR(const char *) mods; /* that the options had added */
    bool no_mods;
} kith_packed;

/* Opens the pack that the options name, unless it is open. False if that failed, which is then in
 * the layout's diagnostics. */
bool kith_packed_open(kith_project *project);
void kith_packed_release(const kith_allocator *allocator, kith_packed *packed);

/* Writes the files of a loaded project in the form that the pack keeps. */
void kith_packed_write(const kith_project *project, kith_output *out);

#endif
