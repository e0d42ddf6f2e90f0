/* flecs on a game's frame and on its parts. */
#include "contenders/flecs_world.h"

#define FIELD(rows, index, Type) ((Type *)ecs_field_w_size((rows), sizeof(Type), (index)))

static uint64_t follow_script(const bench_flecs *given) {
    const bench_flecs self = *given;
    const bench_frame frame = *self.frame;
    const ecs_entity_t burning = self.types[BENCH_BURNING];
    const ecs_entity_t velocity = self.types[BENCH_VELOCITY];
    for (size_t i = 0; i < frame.spawned.count; i++) {
        bench_flecs_spawn(&self, frame.spawned.entities[i]);
    }
    for (size_t i = 0; i < frame.despawned.count; i++) {
        ecs_delete(self.world, self.entities[frame.despawned.entities[i]]);
    }
    for (size_t i = 0; i < frame.ignited.count; i++) {
        const bench_burning value = bench_burning_of(i);
        ecs_set_id(self.world, self.entities[frame.ignited.entities[i]], burning, sizeof value,
                   &value);
    }
    for (size_t i = 0; i < frame.doused.count; i++) {
        ecs_remove_id(self.world, self.entities[frame.doused.entities[i]], burning);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < frame.read.count; i++) {
        sum += bench_peek(ecs_get_id(self.world, self.entities[frame.read.entities[i]], velocity));
    }
    return sum;
}

static void run_table_systems(const bench_flecs *self) {
    for (ecs_iter_t rows = ecs_query_iter(self->world, self->moving); ecs_query_next(&rows);) {
        bench_move(FIELD(&rows, 0, bench_position), FIELD(&rows, 1, bench_velocity),
                   (size_t)rows.count);
    }
    for (ecs_iter_t rows = ecs_query_iter(self->world, self->healing); ecs_query_next(&rows);) {
        bench_health *healths = FIELD(&rows, 0, bench_health);
        for (int32_t i = 0; i < rows.count; i++) {
            bench_heal(&healths[i]);
        }
    }
    for (ecs_iter_t rows = ecs_query_iter(self->world, self->fading); ecs_query_next(&rows);) {
        bench_tint *tints = FIELD(&rows, 0, bench_tint);
        for (int32_t i = 0; i < rows.count; i++) {
            bench_fade(&tints[i]);
        }
    }
    for (ecs_iter_t rows = ecs_query_iter(self->world, self->fitting); ecs_query_next(&rows);) {
        bench_bounds *bounds = FIELD(&rows, 0, bench_bounds);
        const bench_position *positions = FIELD(&rows, 1, bench_position);
        for (int32_t i = 0; i < rows.count; i++) {
            bench_fit(&bounds[i], &positions[i]);
        }
    }
}

static void prepare_frame(void *opaque) {
    bench_flecs *self = opaque;
    if (!self->frame) {
        self->moving = bench_flecs_query(self, 2, BENCH_POSITION, BENCH_VELOCITY);
        self->healing = bench_flecs_query(self, 1, BENCH_HEALTH, 0);
        self->fading = bench_flecs_query(self, 1, BENCH_TINT, 0);
        self->fitting = bench_flecs_query(self, 2, BENCH_BOUNDS, BENCH_POSITION);
        self->burning = bench_flecs_query(self, 2, BENCH_HEALTH, BENCH_BURNING);
        self->frame = bench_frame_create(self->input);
        follow_script(self);
    }
    bench_frame_advance(self->frame);
}

static uint64_t run_frame(void *opaque) {
    const bench_flecs *self = opaque;
    uint64_t sum = follow_script(self);
    run_table_systems(self);
    for (ecs_iter_t rows = ecs_query_iter(self->world, self->burning); ecs_query_next(&rows);) {
        bench_health *healths = FIELD(&rows, 0, bench_health);
        bench_burning *burnings = FIELD(&rows, 1, bench_burning);
        for (int32_t i = 0; i < rows.count; i++) {
            bench_burn(&healths[i], &burnings[i]);
        }
    }
    return sum;
}

/* A component outside the tables is fetched row by row. */
static uint64_t run_sparse_frame(void *opaque) {
    const bench_flecs *self = opaque;
    uint64_t sum = follow_script(self);
    run_table_systems(self);
    for (ecs_iter_t rows = ecs_query_iter(self->world, self->burning); ecs_query_next(&rows);) {
        bench_health *healths = FIELD(&rows, 0, bench_health);
        for (int32_t i = 0; i < rows.count; i++) {
            bench_burn(&healths[i], ecs_field_at_w_size(&rows, sizeof(bench_burning), 1, i));
        }
    }
    return sum;
}

static uint64_t toggle_status(void *opaque) {
    const bench_flecs self = *(bench_flecs *)opaque;
    const ecs_entity_t burning = self.types[BENCH_BURNING];
    const uint32_t *order = self.input->order;
    const size_t count = bench_status_count(self.input);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const bench_burning value = bench_burning_of(i);
        ecs_set_id(self.world, self.entities[order[i]], burning, sizeof value, &value);
    }
    for (size_t i = count; i > 0; i -= bench_least(i, BENCH_PEEK_STRIDE)) {
        sum += bench_peek(ecs_get_id(self.world, self.entities[order[i - 1]], burning));
    }
    for (size_t i = 0; i < count; i++) {
        ecs_remove_id(self.world, self.entities[order[i]], burning);
    }
    return sum;
}

static uint64_t get_present(void *opaque) {
    const bench_flecs self = *(bench_flecs *)opaque;
    const ecs_entity_t velocity = self.types[BENCH_VELOCITY];
    const uint32_t *holders = self.input->holders;
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->holder_count; i < count; i++) {
        sum += bench_peek(ecs_get_id(self.world, self.entities[holders[i]], velocity));
    }
    return sum;
}

static uint64_t spawn_in_laps(void *opaque) {
    const bench_flecs self = *(bench_flecs *)opaque;
    for (size_t i = 0, count = self.input->count; i < count; bench_end_lap()) {
        for (size_t end = bench_least(i + BENCH_LAP, count); i < end; i++) {
            bench_flecs_spawn(&self, i);
        }
    }
    return 0;
}

const bench_task bench_flecs_frame_tasks[] = {
    {BENCH_FRAME, "flecs", &bench_flecs_engine, run_frame, prepare_frame, NULL},
    {BENCH_FRAME, "flecs/sparse", &bench_flecs_sparse_engine, run_sparse_frame, prepare_frame,
     NULL},
    {BENCH_SPARSE_STATUS, "flecs", &bench_flecs_engine, toggle_status, NULL, NULL},
    {BENCH_SPARSE_STATUS, "flecs/sparse", &bench_flecs_sparse_engine, toggle_status, NULL, NULL},
    {BENCH_ORDINARY_STATUS, "flecs", &bench_flecs_engine, toggle_status, NULL, NULL},
    {BENCH_GET_PRESENT, "flecs", &bench_flecs_engine, get_present, NULL, NULL},
    {BENCH_SPAWN_LAPS, "flecs", &bench_flecs_engine, spawn_in_laps, bench_flecs_make_tables, NULL},
    {0}};
