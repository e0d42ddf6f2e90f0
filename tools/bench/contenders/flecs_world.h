/* flecs through its C API. By hand, an entity is made straight in its table and then filled in;
 * from a prefab, it is one IsA pair. */
#ifndef BENCH_FLECS_WORLD_H
#define BENCH_FLECS_WORLD_H

#include "contenders/contender.h"
#include "inputs/frame.h"

#include <flecs.h>

typedef struct bench_flecs {
    const bench_input *input;
    ecs_world_t *world;
    ecs_entity_t *types, *prefabs, *entities, *targets;
    ecs_table_t **tables;
    ecs_query_t *moving, *healing, *fading, *fitting, *burning;
    ecs_entity_t follows;
    bench_frame *frame;
    size_t own_entities; /* components, prefabs and what is built in */
} bench_flecs;

/* With everything in tables, and with the status marked DontFragment. */
extern const bench_engine bench_flecs_engine, bench_flecs_sparse_engine;

/* Finds each definition's table, unless that is done. */
void bench_flecs_make_tables(void *opaque);

/* Cached, over one type or two. */
ecs_query_t *bench_flecs_query(bench_flecs *self, size_t count, size_t first, size_t second);

static inline void bench_flecs_spawn(const bench_flecs *self, size_t number) {
    const bench_input *input = self->input;
    const bench_definition *definition = &input->definitions[input->picks[number]];
    ecs_entity_t entity = ecs_new_w_table(self->world, self->tables[input->picks[number]]);
    for (size_t part = 0; part < definition->count; part++) {
        const bench_entry *entry = &definition->entries[part];
        size_t size = input->types[entry->type].size;
        if (size > 0) {
            memcpy(ecs_get_mut_id(self->world, entity, self->types[entry->type]), entry->value,
                   size);
        }
    }
    self->entities[number] = entity;
}

#endif
