/* Kith on a game's frame and on its parts, written as a game would write them. */
#include "contenders/kith_world.h"

static kith_query *make_query(const bench_kith *self, size_t count, size_t first, size_t second) {
    const kith_term terms[] = {{.component = self->input->types[first].component},
                               {.component = self->input->types[second].component}};
    return kith_query_create(self->world,
                             &(kith_query_options){.terms = terms, .term_count = count});
}

static uint64_t follow_script(const bench_kith *given) {
    const bench_kith self = *given;
    const bench_frame frame = *self.frame;
    const uint32_t *picks = self.input->picks;
    const kith_component burning = self.input->types[BENCH_BURNING].component;
    const kith_component velocity = self.input->types[BENCH_VELOCITY].component;
    for (size_t i = 0; i < frame.spawned.count; i++) {
        uint32_t entity = frame.spawned.entities[i];
        self.entities[entity] = kith_factory_spawn(self.factory, self.ids[picks[entity]]);
    }
    for (size_t i = 0; i < frame.despawned.count; i++) {
        kith_despawn(self.world, self.entities[frame.despawned.entities[i]]);
    }
    for (size_t i = 0; i < frame.ignited.count; i++) {
        const bench_burning value = bench_burning_of(i);
        KITH_ADD(self.world, self.entities[frame.ignited.entities[i]], burning, bench_burning,
                 &value);
    }
    for (size_t i = 0; i < frame.doused.count; i++) {
        kith_remove(self.world, self.entities[frame.doused.entities[i]], burning);
    }
    uint64_t sum = 0;
    for (size_t i = 0; i < frame.read.count; i++) {
        sum += bench_peek(
            KITH_GET(self.world, self.entities[frame.read.entities[i]], velocity, bench_velocity));
    }
    return sum;
}

static void run_systems(const bench_kith *self) {
    for (kith_rows rows = kith_query_begin(self->moving); kith_query_next(&rows);) {
        bench_move(KITH_COLUMN(&rows, 0, bench_position), KITH_COLUMN(&rows, 1, bench_velocity),
                   rows.count);
    }
    for (kith_rows rows = kith_query_begin(self->healing); kith_query_next(&rows);) {
        bench_health *healths = KITH_COLUMN(&rows, 0, bench_health);
        for (size_t i = 0; i < rows.count; i++) {
            bench_heal(&healths[i]);
        }
    }
    for (kith_rows rows = kith_query_begin(self->fading); kith_query_next(&rows);) {
        bench_tint *tints = KITH_COLUMN(&rows, 0, bench_tint);
        for (size_t i = 0; i < rows.count; i++) {
            bench_fade(&tints[i]);
        }
    }
    for (kith_rows rows = kith_query_begin(self->fitting); kith_query_next(&rows);) {
        bench_bounds *bounds = KITH_COLUMN(&rows, 0, bench_bounds);
        const bench_position *positions = KITH_COLUMN(&rows, 1, bench_position);
        for (size_t i = 0; i < rows.count; i++) {
            bench_fit(&bounds[i], &positions[i]);
        }
    }
    for (kith_rows rows = kith_query_begin(self->burning); kith_query_next(&rows);) {
        bench_health *healths = KITH_COLUMN(&rows, 0, bench_health);
        bench_burning *burnings = KITH_COLUMN(&rows, 1, bench_burning);
        for (size_t i = 0; i < rows.count; i++) {
            bench_burn(&healths[i], &burnings[i]);
        }
    }
}

static void prepare_frame(void *opaque) {
    bench_kith *self = opaque;
    if (!self->frame) {
        self->moving = make_query(self, 2, BENCH_POSITION, BENCH_VELOCITY);
        self->healing = make_query(self, 1, BENCH_HEALTH, 0);
        self->fading = make_query(self, 1, BENCH_TINT, 0);
        self->fitting = make_query(self, 2, BENCH_BOUNDS, BENCH_POSITION);
        self->burning = make_query(self, 2, BENCH_HEALTH, BENCH_BURNING);
        self->frame = bench_frame_create(self->input);
        follow_script(self);
    }
    bench_frame_advance(self->frame);
}

static uint64_t run_frame(void *opaque) {
    uint64_t sum = follow_script(opaque);
    run_systems(opaque);
    return sum;
}

static uint64_t toggle_status(void *opaque) {
    const bench_kith self = *(bench_kith *)opaque;
    const kith_component burning = self.input->types[BENCH_BURNING].component;
    const uint32_t *order = self.input->order;
    const size_t count = bench_status_count(self.input);
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        const bench_burning value = bench_burning_of(i);
        KITH_ADD(self.world, self.entities[order[i]], burning, bench_burning, &value);
    }
    for (size_t i = count; i > 0; i -= bench_least(i, BENCH_PEEK_STRIDE)) {
        sum +=
            bench_peek(KITH_GET(self.world, self.entities[order[i - 1]], burning, bench_burning));
    }
    for (size_t i = 0; i < count; i++) {
        kith_remove(self.world, self.entities[order[i]], burning);
    }
    return sum;
}

uint64_t bench_kith_get_present(void *opaque) {
    const bench_kith self = *(bench_kith *)opaque;
    const kith_component velocity = self.input->types[BENCH_VELOCITY].component;
    const uint32_t *holders = self.input->holders;
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->holder_count; i < count; i++) {
        sum +=
            bench_peek(KITH_GET(self.world, self.entities[holders[i]], velocity, bench_velocity));
    }
    return sum;
}

static uint64_t spawn_in_laps(void *opaque) {
    const bench_kith self = *(bench_kith *)opaque;
    for (size_t i = 0, count = self.input->count; i < count; bench_end_lap()) {
        for (size_t end = bench_least(i + BENCH_LAP, count); i < end; i++) {
            self.entities[i] = kith_factory_spawn(self.factory, self.ids[0]);
        }
    }
    return 0;
}

const bench_task bench_kith_frame_tasks[] = {
    {BENCH_FRAME, "kith", &bench_kith_engine, run_frame, prepare_frame, NULL},
    {BENCH_SPARSE_STATUS, "kith", &bench_kith_engine, toggle_status, NULL, NULL},
    {BENCH_ORDINARY_STATUS, "kith", &bench_kith_engine, toggle_status, NULL, NULL},
    {BENCH_GET_PRESENT, "kith", &bench_kith_engine, bench_kith_get_present, NULL, NULL},
    {BENCH_SPAWN_LAPS, "kith", &bench_kith_engine, spawn_in_laps, NULL, NULL},
    {0}};
