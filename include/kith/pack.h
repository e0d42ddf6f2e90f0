/* Packs: a whole resolved project in one binary file, which a game loads without any parser.
 *
 * `problems` may be NULL. Otherwise it receives a list that the caller destroys, whatever the
 * result: it says why a call failed, and is NULL only if there was no memory for it. Every call
 * can fail with KITH_ERROR_MEMORY, or KITH_ERROR_ARGUMENT for a NULL that it needs. */
#ifndef KITH_PACK_H
#define KITH_PACK_H

#include <kith/buffer.h>
#include <kith/diagnostics.h>
#include <kith/registry.h>

/* Loads a pack as kith_load loads a folder: it replaces what the registry held, checks the
 * bindings, changes nothing on failure, and needs the registry to itself, with its worlds idle.
 *
 *   KITH_ERROR_FILE     the file cannot be read
 *   KITH_ERROR_CORRUPT  it is no pack, or is cut short or damaged
 *   KITH_ERROR_VERSION  it needs a newer Kith
 *   KITH_ERROR_DATA     a binding does not fit it
 *   KITH_ERROR_BUSY     a world of this registry is not idle, or it has a reloader */
KITH_API kith_status kith_pack_load(kith_registry *registry, const char *path,
                                    kith_diagnostics **problems);

/* The same from bytes, at any alignment, which are not needed afterwards. */
KITH_API kith_status kith_pack_load_memory(kith_registry *registry, const void *bytes, size_t size,
                                           kith_diagnostics **problems);

/* Writes the registry's types, definitions and records, without its bindings. The same project
 * always gives the same bytes. The file is replaced whole or not at all (KITH_ERROR_FILE). Only
 * reads the registry, so other threads may read it too. */
KITH_API kith_status kith_pack_write(const kith_registry *registry, const char *path,
                                     kith_diagnostics **problems);

/* The same into memory from the registry's allocator. `out` is zeroed on failure. */
KITH_API kith_status kith_pack_write_memory(const kith_registry *registry, kith_buffer *out,
                                            kith_diagnostics **problems);

#endif
