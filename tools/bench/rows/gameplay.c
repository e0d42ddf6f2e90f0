/* What a game does every day, on the shapes of a real one: marking changes, and reacting. */
#include "contenders/kith_world.h"
#include "run/row.h"

enum {
    CHANGED = 1000
};

/* Each contender has a process of its own. */
static struct {
    kith_entity entities[CHANGED];
    size_t count, next;
} picked;

static kith_component velocity_of(const bench_kith *self) {
    return self->input->types[BENCH_VELOCITY].component;
}

static uint64_t visit_changed(void *opaque) {
    const bench_kith *self = opaque;
    uint64_t sum = 0;
    KITH_LOOP(rows, self->moving) {
        const bench_velocity *velocities = KITH_COLUMN(&rows, 0, bench_velocity);
        for (size_t i = 0; i < rows.count; i++) {
            sum += bench_peek(&velocities[i]);
        }
    }
    return sum;
}

/* Others in each pass, so that none is still in the cache from the last. */
static void pick(void *opaque) {
    bench_kith *self = opaque;
    if (!self->moving) {
        const kith_term terms[] = {{.component = velocity_of(self), .changed = true}};
        self->moving = kith_query_create(self->world, &(kith_query_options){KITH_TERMS(terms)});
    }
    (void)visit_changed(self);
    picked.count = bench_least(CHANGED, self->input->holder_count);
    for (size_t i = 0; i < picked.count; i++) {
        picked.entities[i] =
            self->entities[self->input->holders[picked.next++ % self->input->holder_count]];
    }
}

static uint64_t mark_picked(void *opaque) {
    const bench_kith *self = opaque;
    for (size_t i = 0; i < picked.count; i++) {
        kith_mark_changed(self->world, picked.entities[i], velocity_of(self));
    }
    return 0;
}

static void pick_and_mark(void *opaque) {
    pick(opaque);
    (void)mark_picked(opaque);
}

static uint64_t get_picked(void *opaque) {
    const bench_kith self = *(bench_kith *)opaque;
    const kith_component velocity = velocity_of(&self);
    uint64_t sum = 0;
    for (size_t i = 0; i < picked.count; i++) {
        sum += bench_peek(KITH_GET(self.world, picked.entities[i], velocity, bench_velocity));
    }
    return sum;
}

static uint64_t get_and_mark(void *opaque) {
    const uint64_t sum = get_picked(opaque);
    return sum + mark_picked(opaque);
}

static const bench_task loop_tasks[] = {
    {BENCH_OWN_WORK, "kith", &bench_kith_engine, visit_changed, pick_and_mark, NULL},
    {BENCH_OWN_WORK, "kith/gets", &bench_kith_engine, get_picked, pick_and_mark, NULL},
    {0}};

static const bench_task mark_tasks[] = {
    {BENCH_OWN_WORK, "kith", &bench_kith_engine, get_and_mark, pick, NULL},
    {BENCH_OWN_WORK, "kith/gets", &bench_kith_engine, get_picked, pick, NULL},
    {0}};

#define AMONG_MANY                                                                                 \
    .make = bench_make_gets, .per = "entity", .units = CHANGED, .sized = "entities",               \
    .sizing = BENCH_SCALED, .sizes = {100000}, .last_state = BENCH_WARM, .populated = true,        \
    .steady = true, .passes = 51

/* clang-format off */
const bench_row bench_gameplay_rows[] = {
    {"changed-loop", "Loop over 1,000 changed entities", .tasks = loop_tasks, AMONG_MANY,
     .rank = BENCH_NOTABLE, .targets = {BENCH_WITHIN_OF("kith/gets", 2)}},
    {"changed-mark", "Get and mark 1,000 entities", .tasks = mark_tasks, AMONG_MANY},
    {0}};
/* clang-format on */
