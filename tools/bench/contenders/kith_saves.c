/* Kith on the row that saves a world and restores it into another. */
#include "contenders/contender.h"

#include <kith/kith.h>
#include <stdlib.h>

typedef struct state {
    const bench_input *input;
    kith_world *played, *restored;
    kith_entity *entities;
} state;

static void *open_nothing(const bench_input *input) {
    state *self = bench_allocate(1, sizeof *self);
    self->input = input;
    self->entities = bench_allocate(input->count, sizeof(kith_entity));
    return self;
}

static void clear(void *opaque) {
    state *self = opaque;
    kith_world_destroy(self->played);
    kith_world_destroy(self->restored);
    self->played = self->restored = NULL;
}

static void close_worlds(void *opaque) {
    clear(opaque);
    free(((state *)opaque)->entities);
    free(opaque);
}

static float *probed_field(const state *self, kith_world *world, kith_entity entity) {
    return kith_get(world, entity, self->input->types[self->input->probed].component);
}

/* Each entity gets a UID, and one field that differs from its definition. */
static void play(void *opaque) {
    state *self = opaque;
    const bench_input *input = self->input;
    self->played = kith_world_create(input->registry, NULL);
    self->restored = kith_world_create(input->registry, NULL);
    kith_spawner *spawner =
        kith_spawner_create_from(kith_factory_create(self->played), input->definitions[0].id);
    if (kith_spawner_set(spawner, kith_entity_identifier(), NULL) != KITH_OK ||
        kith_spawner_spawn_many(spawner, input->count, self->entities) != KITH_OK) {
        bench_fail("cannot spawn: %s", kith_world_error(self->played).message);
    }
    for (size_t i = 0; i < input->count; i++) {
        *probed_field(self, self->played, self->entities[i]) = (float)i;
    }
}

static uint64_t save_and_restore(void *opaque) {
    const state *self = opaque;
    kith_buffer save = {0};
    kith_status status = kith_save_memory(self->played, &save, NULL, NULL);
    if (status == KITH_OK) {
        status = kith_restore_memory(self->restored, save.bytes, save.size, NULL, NULL);
    }
    if (status != KITH_OK) {
        bench_fail("cannot save and restore: %s", kith_status_text(status));
    }
    kith_buffer_release(&save);
    return 0;
}

static uint64_t count_missing(void *opaque) {
    const state *self = opaque;
    uint64_t missing = 0;
    for (size_t i = 0; i < self->input->count; i++) {
        const kith_uid uid = kith_uid_of(self->played, self->entities[i]);
        const float *field = probed_field(self, self->restored, kith_uid_find(self->restored, uid));
        missing += !field || *field != (float)i;
    }
    return missing;
}

static const bench_engine engine = {.open = open_nothing, .close = close_worlds, .clear = clear};

const bench_task bench_kith_save_tasks[] = {
    {BENCH_GROW_SAVE, "kith", &engine, save_and_restore, play, count_missing},
    {BENCH_GROW_SAVE, BENCH_TENTH, &engine, save_and_restore, play, count_missing},
    {0}};
