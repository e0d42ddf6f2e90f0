/* Saves: entities by UID, StaticDataID and what differs from their definition. Everything is
 * stored by name, so a save outlives changes to the data and to the game's structs.
 *
 * `problems` may be NULL. Otherwise it receives a list that the caller destroys, whatever the
 * result: it may hold warnings after KITH_OK, and is NULL only if there was no memory for it. A
 * failure also becomes the world's error. Threading is as in <kith/world.h>. Every call can fail
 * with KITH_ERROR_MEMORY, KITH_ERROR_HOOK, KITH_ERROR_ARGUMENT for a NULL that it needs, or
 * KITH_ERROR_BUSY inside a constructor or a parallel body. */
#ifndef KITH_SAVE_H
#define KITH_SAVE_H

#include <kith/buffer.h>
#include <kith/diagnostics.h>
#include <kith/world.h>

typedef struct kith_save_options {
    /* false: only those that have an EntityIdentifier, with all beneath them. */
    bool all_entities;
    /* false: only what differs from the definition, so that a later patch reaches the rest. */
    bool everything;
} kith_save_options;

/* Writes a save and leaves the world as it is. Entities with the built-in tag Unsaved are left out,
 * with all beneath them. The file is replaced whole or not at all
 * (KITH_ERROR_FILE). References to entities that are not saved get a warning, as does all else that
 * a restore would miss. KITH_ERROR_DATA if a field holds what its type cannot, such as an enum out
 * of range. Costs as much as the world has entities, saved or not, plus what it writes. */
KITH_API kith_status kith_save(kith_world *world, const char *path,
                               const kith_save_options *options, kith_diagnostics **problems);

/* The same into memory from the world's allocator. `out` is zeroed on failure. */
KITH_API kith_status kith_save_memory(kith_world *world, kith_buffer *out,
                                      const kith_save_options *options,
                                      kith_diagnostics **problems);

/* Both again for a part of the world: these entities, with a UID or not, and all beneath them. A
 * reference to an entity outside, or a root's parent, is kept as that entity's UID. A root that is
 * not alive fails as in any other call. The cost follows the part, the pairs that lead into it, the
 * depth of its roots and the number of definitions, and not the rest of the world. */
KITH_API kith_status kith_save_part(kith_world *world, const kith_entity *roots, size_t count,
                                    const char *path, const kith_save_options *options,
                                    kith_diagnostics **problems);
KITH_API kith_status kith_save_part_memory(kith_world *world, const kith_entity *roots,
                                           size_t count, kith_buffer *out,
                                           const kith_save_options *options,
                                           kith_diagnostics **problems);

/* Told of one restored entity, with the UID it had in the save, or null. May change the world. */
typedef void (*kith_restored_callback)(kith_world *world, kith_entity entity, kith_uid saved_uid,
                                       void *context);

typedef struct kith_restore_options {
    /* What no longer exists or fits is left out, with a warning instead of an error. */
    bool skip_missing;
    /* An entity whose UID is already in the world gets a new one, instead of an error. */
    bool fresh_uids;
    kith_restored_callback on_restored; /* optional; runs before each KITH_TOPIC_SPAWNED */
    void *context;
    /* If not null, the live entity that the save's roots go beneath, whatever parent they had. */
    kith_entity parent;
} kith_restore_options;

/* Adds a save's entities to any world: all of them, or on failure none. Once all are alive each
 * gets KITH_TOPIC_SPAWNED, parents first.
 *
 *   KITH_ERROR_FILE     the file cannot be read
 *   KITH_ERROR_CORRUPT  it is no save, or is cut short or damaged
 *   KITH_ERROR_VERSION  it needs a newer Kith
 *   KITH_ERROR_DATA     it holds what no longer exists or fits; `problems` names each
 *   KITH_ERROR_PRESENT  one of its UIDs is already in the world */
KITH_API kith_status kith_restore(kith_world *world, const char *path,
                                  const kith_restore_options *options, kith_diagnostics **problems);

/* The same from bytes, at any alignment, which are not needed afterwards. */
KITH_API kith_status kith_restore_memory(kith_world *world, const void *bytes, size_t size,
                                         const kith_restore_options *options,
                                         kith_diagnostics **problems);

/* For a binding's save hook. Each copies its argument and returns false if it fails. That fails the
 * save whatever the hook returns, so the calls need no checks between them. Bytes are stored as
 * they are; all else is the same on every platform. */
KITH_API bool kith_write_bool(kith_writer *writer, bool value);
KITH_API bool kith_write_int(kith_writer *writer, int64_t value);
KITH_API bool kith_write_uint(kith_writer *writer, uint64_t value);
KITH_API bool kith_write_number(kith_writer *writer, double value);
KITH_API bool kith_write_string(kith_writer *writer, const char *text_or_null);
KITH_API bool kith_write_bytes(kith_writer *writer, const void *bytes, size_t size);
KITH_API bool kith_write_entity(kith_writer *writer, kith_entity entity);
KITH_API bool kith_write_definition(kith_writer *writer, kith_static_id id);

/* For its restore hook, which reads in the same order. Each returns false and zeroes `out` if the
 * next item is of another kind or there is none, and that fails the restore whatever the hook
 * returns. A string lasts as long as the registry; bytes last until the hook returns, at any
 * alignment. An entity is the restored one's handle, which may be kept but is not alive yet; it
 * is null if it was not saved, as is a definition that is gone. A NULL `out` skips the item. */
KITH_API bool kith_read_bool(kith_reader *reader, bool *out);
KITH_API bool kith_read_int(kith_reader *reader, int64_t *out);
KITH_API bool kith_read_uint(kith_reader *reader, uint64_t *out);
KITH_API bool kith_read_number(kith_reader *reader, double *out);
KITH_API bool kith_read_string(kith_reader *reader, const char **out);
KITH_API bool kith_read_bytes(kith_reader *reader, const void **bytes, size_t *size);
KITH_API bool kith_read_entity(kith_reader *reader, kith_entity *out);
KITH_API bool kith_read_definition(kith_reader *reader, kith_static_id *out);

/* The items not yet read: for what a later version of the game added at the end, and to check a
 * count before allocating for it. Items left unread are reported like a field that is gone. */
KITH_API size_t kith_reader_left(const kith_reader *reader);

#endif
