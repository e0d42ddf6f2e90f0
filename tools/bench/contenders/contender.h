/* How a library takes part: an engine that keeps its world, and a task for each kind of work. */
#ifndef BENCH_CONTENDER_H
#define BENCH_CONTENDER_H

#include "inputs/input.h"

typedef enum bench_work {
    BENCH_OWN_WORK, /* of a row that brings its own tasks */
    BENCH_FRAME,
    BENCH_SPARSE_STATUS,
    BENCH_ORDINARY_STATUS,
    BENCH_GET_PRESENT,
    BENCH_SPAWN_LAPS,
    BENCH_ITERATE_MIX,
    BENCH_VALIDATE,
    BENCH_SPAWN_SIX,
    BENCH_SPAWN_SIXTEEN,
    BENCH_SPAWN_MIX,
    BENCH_SPAWN_BULK,
    BENCH_SPAWN_TREES,
    BENCH_DESPAWN,
    BENCH_ITERATE,
    BENCH_GET,
    BENCH_LOOKUP,
    BENCH_ADD_REMOVE,
    BENCH_RELATE,
    BENCH_DESPAWN_TARGETS,
    BENCH_OVERHEAD,
    BENCH_PARALLEL,
    BENCH_LOAD,
    BENCH_LOAD_PLAIN_JSON,
    BENCH_LOAD_ALONE,
    BENCH_PACK,
    BENCH_PACK_PLAIN,
    BENCH_RELOAD,
    BENCH_RELOAD_INSTANCES,
    BENCH_GROW_DEFINITIONS,
    BENCH_GROW_FIELDS,
    BENCH_GROW_CHILDREN,
    BENCH_GROW_WORLD,
    BENCH_GROW_SAVE
} bench_work;

typedef enum bench_relation {
    BENCH_UNRELATED,
    BENCH_RELATED, /* to the target that bench_target_of gives */
    BENCH_MISRELATED
} bench_relation;

/* None of this is timed. Entities are known by their number in the input. An engine that keeps no
 * entities has only the first three. */
typedef struct bench_engine {
    void *(*open)(const bench_input *input);
    void (*close)(void *state);
    void (*clear)(void *state);    /* back to empty, with its storage still grown */
    void (*populate)(void *state); /* spawns every entity of the input */
    void (*scramble)(void *state); /* spawns bare entities and despawns them in random order */
    size_t (*living)(void *state);
    bool (*has)(void *state, size_t entity, uint32_t type);    /* false for a dead entity */
    void *(*get)(void *state, size_t entity, uint32_t type);   /* of data that it has */
    bench_relation (*relation_of)(void *state, size_t entity); /* NULL without relations */
    size_t most_entities;                                      /* 0: no limit */
} bench_engine;

typedef struct bench_task {
    bench_work work;
    const char *contender; /* a library, or "library/form"; NULL ends a list of tasks */
    const bench_engine *engine;
    uint64_t (*run)(void *state); /* timed; the result goes into the checksum */
    void (*prepare)(void *state); /* before `run`; optional */
    /* After `run`, optional. Its result also goes into the checksum. */
    uint64_t (*finish)(void *state);
} bench_task;

/* The contender that is given a growth row's smaller input. */
#define BENCH_TENTH "kith/tenth"

/* An earlier Kith, in a kith_bench of its own. */
#define BENCH_EARLIER "baseline"

/* A task whose row looks for stalls calls this after every BENCH_LAP spawns. */
void bench_end_lap(void);

extern const bench_task bench_kith_world_tasks[];
extern const bench_task bench_kith_frame_tasks[];
extern const bench_task bench_kith_project_tasks[];
extern const bench_task bench_kith_save_tasks[];
extern const bench_task bench_arrays_tasks[];
extern const bench_task bench_parser_tasks[];
extern const bench_task bench_entt_tasks[];
extern const bench_task bench_flecs_tasks[];
extern const bench_task bench_flecs_frame_tasks[];
extern const bench_task bench_flecs_json_tasks[];

const char *bench_entt_version(void);
const char *bench_flecs_version(void);

/* What each loaded definition adds to a checksum. */
static inline uint64_t bench_hash_id(const char *id) {
    return bench_hash(0, id, strlen(id));
}

/* What the reload rows set a field to. */
static inline uint32_t bench_edited_value(uint32_t edits) {
    return 100 + edits;
}

/* Whether `floats` are the values of a plain definition's component. */
static inline bool bench_is_plain(const void *floats, size_t definition, size_t type) {
    for (size_t field = 0; floats && field < bench_field_count(type); field++) {
        if (((const float *)floats)[field] != bench_plain_value(definition, type, field)) {
            return false;
        }
    }
    return floats != NULL;
}

#endif
