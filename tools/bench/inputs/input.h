/* What all contenders of one row are given. It is made before they start and they only read it. */
#ifndef BENCH_INPUT_H
#define BENCH_INPUT_H

#include "inputs/parts.h"
#include "inputs/writer.h"
#include "support/support.h"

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
    uint32_t *holders;   /* in a bound game: the entities that have `probed`, shuffled */
    size_t holder_count;
    /* In a bound game: the work touches only the standard types, so a library that stores each type
     * apart need not fill the others, and checksums leave them out. */
    bool standard_only;
    uint64_t seed;
    kith_registry *registry;

    /* The project to read. */
    char folder[BENCH_PATH_SIZE];
    char pack[BENCH_PATH_SIZE];
    char **files; /* its schemas and data, for the bare parsers */
    size_t file_count;
    size_t plain_count; /* if not 0, the definitions are "plain_0" on, with bench_plain_value */
    struct {
        char path[BENCH_PATH_SIZE]; /* empty: data/tuned of the generated game */
        char *text;                 /* of that file, before any edit */
        size_t offset;              /* where the component goes */
        size_t indent;              /* of the block that it joins; 0: it is inside braces */
    } edit;
} bench_input;

static inline size_t bench_target_of(const bench_input *input, size_t entity) {
    return input->order[entity] % (uint32_t)input->target_count;
}

/* How many entities, from the start of `order`, get the status in a game's world. */
static inline size_t bench_status_count(const bench_input *input) {
    return (input->count + BENCH_STATUS_EVERY - 1) / BENCH_STATUS_EVERY;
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

/* Worlds of `size` entities drawn from the game's definitions, or all of one of median width. */
void bench_make_mix(bench_input *input, const bench_source *source, size_t size);
void bench_make_median(bench_input *input, const bench_source *source, size_t size);

/* The same with some of the game's components bound to the standard types, for typed code. The
 * status is sparse in all but `moves`. */
void bench_make_frames(bench_input *input, const bench_source *source, size_t size);
void bench_make_statuses(bench_input *input, const bench_source *source, size_t size);
void bench_make_moves(bench_input *input, const bench_source *source, size_t size);
void bench_make_gets(bench_input *input, const bench_source *source, size_t size);
void bench_make_movers(bench_input *input, const bench_source *source, size_t size);
void bench_make_median_movers(bench_input *input, const bench_source *source, size_t size);

/* `count` entities of the first definition, and a shuffle of them. */
void bench_make_entities(bench_input *input, const bench_source *source, size_t count);

bool bench_definition_has(const bench_definition *definition, uint32_t type);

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

/* Projects for bench_edit, with `size` instances to keep alive. The edit reaches the heirs of the
 * game's most extended base; one in a hundred of the generated game; and one definition alone. */
void bench_make_edited_base(bench_input *input, const bench_source *source, size_t size);
void bench_make_edited_game(bench_input *input, const bench_source *source, size_t size);
void bench_make_edited_one(bench_input *input, const bench_source *source, size_t size);

/* Saves the edited file with the one field of bench_edited_component set to `value`. */
void bench_edit(const bench_input *input, uint32_t value);
const char *bench_edited_component(const bench_input *input);

/* The folder of the user's project or of the generated game, which is written on first use. */
void bench_find_project(const bench_source *source, char folder[BENCH_PATH_SIZE]);

void bench_find_game(const bench_source *source, bench_syntax syntax, char folder[BENCH_PATH_SIZE]);

/* A new registry with the project loaded. */
kith_registry *bench_load(const char *folder);

void bench_input_release(bench_input *input);

#endif
