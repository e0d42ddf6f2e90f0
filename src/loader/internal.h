/* What a project holds. An update goes:
 *
 *   discover, source   find, read and parse what was touched
 *   schema             rebuild the types if a schema file changed
 *   compile            turn changed items into edits, and mark the definitions they name dirty;
 *                      those that use constants wait until all of these are known
 *   resolve            inherit the dirty definitions, parents first, then finish each, and check
 *                      the names that lead to them
 *
 * Running out of memory sets `out_of_memory`. Each step then ends early, leaving things only fit to
 * be released, and the next update compiles everything anew. */
#ifndef KITH_LOADER_INTERNAL_H
#define KITH_LOADER_INTERNAL_H

#include "loader/model/constant.h"
#include "loader/model/declaration.h"
#include "loader/model/definition.h"
#include "loader/model/path.h"
#include "loader/project.h"
#include "loader/source/assets.h"
#include "loader/source/layout.h"
#include "loader/source/packed.h"
#include "registry/registry.h"

struct kith_project {
    kith_registry *registry;
    const kith_allocator *allocator;
    kith_locked_allocator locked; /* for documents, which other threads may make */
    kith_load_options options;
    kith_arena lasting; /* the options' strings, and the overlays' paths */
    kith_held_files overlays;
    kith_packed packed;
    bool keeps_occurrences;
    bool single_use; /* never updated twice, so everything can share one arena */
    bool out_of_memory;
    bool needs_rebuild; /* what is compiled cannot be trusted */
    bool accepted;

    uint64_t round; /* counts updates */
    uint64_t edits; /* counts the times that a file was found to differ */
    kith_hold hold;
    bool relist, assets_touched;
    kith_layout layout;
    kith_assets assets;
    KITH_VECTOR(kith_project_file *) files; /* by layer, then path */
    kith_table file_index;

    bool schemas_changed;
    kith_schemas schemas;
    kith_unset_states unset_states;
    kith_constants constants;

    kith_arena arena; /* the definitions */
    KITH_VECTOR(kith_definition *) definitions;
    KITH_VECTOR(kith_definition *) by_id;
    kith_definition *first_dirty, *last_dirty;
    uint64_t stamp;
    uint64_t weight; /* of all that are resolved */
    size_t problem_count;
    KITH_VECTOR(kith_id_speller) spellers; /* those that hints have needed */

    KITH_VECTOR(const kith_entity_static_data *) revised;
    KITH_VECTOR(kith_static_id) deleted;

    kith_arena scratch; /* reset between items and between definitions */
    kith_text text;     /* scratch too */
    kith_source_line source_line;
};

/* Passes on whether an allocation succeeded, and remembers if not. */
static inline bool kith_check_memory(kith_project *project, bool succeeded) {
    project->out_of_memory |= !succeeded;
    return succeeded;
}

/* Zeroed memory, or NULL. */
static inline void *kith_project_new(kith_project *project, kith_arena *arena, size_t count,
                                     size_t size) {
    void *memory = kith_arena_zeroed(arena, count, size);
    project->out_of_memory |= !memory;
    return memory;
}

#define KITH_NEW(project, arena, Type, count)                                                      \
    ((Type *)kith_project_new((project), (arena), (count), sizeof(Type)))

#define KITH_SCRATCH(project, Type, count) KITH_NEW(project, &(project)->scratch, Type, count)

#define KITH_APPEND(project, vector, ...)                                                          \
    kith_check_memory((project), KITH_PUSH((project)->allocator, vector, __VA_ARGS__))

/* Interned text, or NULL. */
static inline const char *kith_project_string(kith_project *project, const char *text,
                                              size_t length) {
    const char *stored = kith_store_string(project->registry, text, length);
    project->out_of_memory |= !stored;
    return stored;
}

/* Interned bytes, or NULL. */
static inline const void *kith_project_bytes(kith_project *project, const void *bytes,
                                             size_t size) {
    const void *stored = kith_store_bytes(project->registry, bytes, size);
    project->out_of_memory |= !stored;
    return stored;
}

/* A copy, or NULL. */
static inline void *kith_project_copy(kith_project *project, kith_arena *arena, const void *bytes,
                                      size_t size) {
    void *copy = kith_arena_copy(arena, bytes, size);
    project->out_of_memory |= !copy;
    return copy;
}

/* As kith_path_join, in scratch memory. */
static inline char *kith_scratch_path(kith_project *project, const char *base, const char *path) {
    char *joined = kith_path_join(&project->scratch, base, path);
    project->out_of_memory |= !joined;
    return joined;
}

/* The key's number, or 0. */
static inline uint32_t kith_project_add_key(kith_project *project, kith_dictionary *dictionary,
                                            const char *key, size_t length) {
    const uint32_t number = kith_dictionary_add(project->allocator, dictionary, key, length);
    project->out_of_memory |= !number;
    return number;
}

/* Passes on a list that may have run out of memory. */
static inline bool kith_check_diagnostics_memory(kith_project *project,
                                                 const kith_diagnostics *list) {
    return kith_check_memory(project, kith_diagnostics_status(list) != KITH_ERROR_MEMORY);
}

static inline uint32_t kith_hash_pointer(const void *pointer) {
    return kith_hash_word((uintptr_t)pointer);
}

#endif
