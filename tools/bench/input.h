/* What all contenders of one row are given. It is made before they start and they only read it. */
#ifndef BENCH_INPUT_H
#define BENCH_INPUT_H

#include "parts.h"
#include "support.h"

#include <kith/registry.h>

typedef struct bench_type {
    uint32_t size, align; /* a tag has size 0 */
    bool varies;          /* between instances, like an owned list, so checksums skip its bytes */
    kith_component component;
} bench_type;

typedef struct bench_entry {
    uint32_t type;
    void *value;
} bench_entry;

typedef struct bench_definition {
    bench_entry *entries;
    size_t count;
    kith_static_id id;
} bench_definition;

typedef struct bench_input {
    size_t units;   /* what a figure is divided by: entities, trees, files, or 1 for the whole */
    size_t payload; /* component bytes, which a figure of overhead leaves out */
    size_t memory;  /* the most that a contender may need, if that is a lot */

    /* The world to build. */
    size_t count; /* entities */
    bench_type *types;
    size_t type_count;
    bool standard; /* the first types are those of parts.h */
    bench_definition *definitions;
    size_t definition_count;
    uint32_t *picks;     /* each entity's definition */
    uint32_t *order;     /* the entities, shuffled */
    uint32_t probed;     /* the type that holds each entity's number, and that gets read */
    size_t target_count; /* of relations */
    kith_registry *registry;

    /* The project to read. */
    char folder[BENCH_PATH_SIZE];
    char pack[BENCH_PATH_SIZE];
    char **files; /* its schemas and data, for the bare parsers */
    size_t file_count;
    size_t plain_count; /* if not 0, the definitions are "plain_0" on, with bench_plain_value */

} bench_input;

static inline size_t bench_target_of(const bench_input *input, size_t entity) {
    return input->order[entity] % (uint32_t)input->target_count;
}

/* What the inputs of one run share. */
typedef struct bench_source {
    const char *project; /* NULL: the generated game */
    uint64_t seed;
    size_t percent; /* of the generated projects' full size */
} bench_source;

typedef void (*bench_input_maker)(bench_input *input, const bench_source *source, size_t size);

/* Worlds of `size` entities. */
void bench_make_six(bench_input *input, const bench_source *source, size_t size);
void bench_make_sixteen(bench_input *input, const bench_source *source, size_t size);
void bench_make_trees(bench_input *input, const bench_source *source, size_t size);
void bench_make_scattered(bench_input *input, const bench_source *source, size_t size);
void bench_make_mix(bench_input *input, const bench_source *source, size_t size);

/* Worlds of `size` components to an entity, and of `size` archetypes. */
void bench_make_wide(bench_input *input, const bench_source *source, size_t size);
void bench_make_archetypes(bench_input *input, const bench_source *source, size_t size);

/* Projects of `size` definitions, or fields, or children. */
void bench_make_plain_json(bench_input *input, const bench_source *source, size_t size);
void bench_make_plain_yaml(bench_input *input, const bench_source *source, size_t size);
void bench_make_plain_pack(bench_input *input, const bench_source *source, size_t size);
void bench_make_files(bench_input *input, const bench_source *source, size_t size);
void bench_make_definitions(bench_input *input, const bench_source *source, size_t size);
void bench_make_fields(bench_input *input, const bench_source *source, size_t size);
void bench_make_children(bench_input *input, const bench_source *source, size_t size);

/* The user's project, or else the generated game as YAML. These take no size. */
void bench_make_project(bench_input *input, const bench_source *source, size_t size);
void bench_make_project_pack(bench_input *input, const bench_source *source, size_t size);
void bench_make_game_json(bench_input *input, const bench_source *source, size_t size);

/* Projects to edit with bench_game_tune, with `size` instances to keep alive: the generated game,
 * and one definition alone. */
void bench_make_edited_game(bench_input *input, const bench_source *source, size_t size);
void bench_make_edited_one(bench_input *input, const bench_source *source, size_t size);

/* The folder of the user's project or of the generated game, which is written on first use. */
void bench_find_project(const bench_source *source, char folder[BENCH_PATH_SIZE]);

/* A new registry with the project loaded. */
kith_registry *bench_load(const char *folder);

void bench_input_release(bench_input *input);

#endif
