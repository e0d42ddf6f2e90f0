/* flecs loading the plain definitions as prefabs from its own JSON, which is already in memory. */
#include "contenders/contender.h"

#include <flecs.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct state {
    const bench_input *input;
    char *json;
    ecs_world_t *world;
    ecs_entity_t types[BENCH_SIX];
} state;

static void write_prefab(FILE *stream, size_t definition) {
    fprintf(stream, "{\"name\":\"plain_%zu\", \"tags\":[\"flecs.core.Prefab\"], \"components\":{",
            definition);
    for (size_t type = 0; type < BENCH_SIX; type++) {
        fprintf(stream, "%s\"Part%zu\":{", type ? ", " : "", type);
        for (size_t field = 0; field < bench_field_count(type); field++) {
            fprintf(stream, "%s\"f%zu\":%g", field ? ", " : "", field,
                    (double)bench_plain_value(definition, type, field));
        }
        fputc('}', stream);
    }
    fputs("}}", stream);
}

static void *open_json(const bench_input *input) {
    state *self = bench_allocate(1, sizeof *self);
    self->input = input;
    size_t size = 0;
    FILE *stream = open_memstream(&self->json, &size);
    if (!stream) {
        bench_fail("out of memory");
    }
    fputs("{\"results\":[", stream);
    for (size_t definition = 0; definition < input->plain_count; definition++) {
        fputs(definition ? ", " : "", stream);
        write_prefab(stream, definition);
    }
    fputs("]}", stream);
    fclose(stream);
    return self;
}

static void clear(void *opaque) {
    state *self = opaque;
    if (self->world) {
        ecs_fini(self->world);
        self->world = NULL;
    }
}

static void close_json(void *opaque) {
    clear(opaque);
    free(((state *)opaque)->json);
    free(opaque);
}

static void describe_types(void *opaque) {
    static const char *const fields[] = {"f0", "f1", "f2", "f3", "f4", "f5", "f6", "f7"};
    state *self = opaque;
    self->world = ecs_init();
    for (size_t type = 0; type < BENCH_SIX; type++) {
        char name[32];
        bench_format(name, sizeof name, "Part%zu", type);
        ecs_struct_desc_t layout = {
            .entity = ecs_entity_init(self->world,
                                      &(ecs_entity_desc_t){.name = name, .use_low_id = true})};
        for (size_t field = 0; field < bench_field_count(type); field++) {
            layout.members[field] =
                (ecs_member_t){.name = fields[field], .type = ecs_id(ecs_f32_t)};
        }
        self->types[type] = ecs_struct_init(self->world, &layout);
    }
}

static uint64_t load(void *opaque) {
    const state *self = opaque;
    if (!ecs_world_from_json(self->world, self->json, NULL)) {
        bench_fail("flecs cannot load its JSON");
    }
    return 0;
}

static uint64_t sum_ids(void *opaque) {
    const state *self = opaque;
    uint64_t sum = 0;
    for (size_t definition = 0; definition < self->input->plain_count; definition++) {
        char name[32];
        bench_format(name, sizeof name, "plain_%zu", definition);
        ecs_entity_t prefab = ecs_lookup(self->world, name);
        bool right = prefab && ecs_has_id(self->world, prefab, EcsPrefab);
        for (size_t type = 0; right && type < BENCH_SIX; type++) {
            right = bench_is_plain(ecs_get_id(self->world, prefab, self->types[type]), definition,
                                   type);
        }
        sum += right ? bench_hash_id(name) : 0;
    }
    return sum;
}

static const bench_engine engine = {.open = open_json, .close = close_json, .clear = clear};

const bench_task bench_flecs_json_tasks[] = {
    {BENCH_LOAD_PLAIN_JSON, "flecs/json", &engine, load, describe_types, sum_ids},
    {BENCH_PACK_PLAIN, "flecs/json", &engine, load, describe_types, sum_ids},
    {0}};
