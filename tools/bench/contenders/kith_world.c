/* Kith's engine, and its tasks on small entities. */
#include "contenders/kith_world.h"

#include <stdlib.h>

typedef bench_kith state;

static void fail_on_error(kith_error error, void *context) {
    (void)context;
    bench_fail("kith: %s", error.message);
}

static kith_component component_of(const state *self, size_t type) {
    return self->input->types[type].component;
}

static void *open_world(const bench_input *input) {
    state *self = bench_allocate(1, sizeof *self);
    self->input = input;
    self->world =
        kith_world_create(input->registry, &(kith_world_options){.on_error = fail_on_error});
    self->factory = kith_factory_create(self->world);
    self->follows = kith_component_find(input->registry, "Follows");
    self->entities = bench_allocate_touched(input->count, sizeof *self->entities);
    self->targets = bench_allocate_touched(input->target_count, sizeof *self->targets);
    self->ids = bench_allocate(input->definition_count, sizeof *self->ids);
    for (size_t i = 0; i < input->definition_count; i++) {
        self->ids[i] = input->definitions[i].id;
    }
    return self;
}

static void close_world(void *opaque) {
    state *self = opaque;
    kith_world_destroy(self->world);
    kith_pool_destroy(self->pool);
    free(self->entities);
    free(self->targets);
    free(self->ids);
    bench_frame_destroy(self->frame);
    free(self);
}

static uint64_t despawn_targets(void *opaque) {
    const state *self = opaque;
    for (size_t i = 0; i < self->input->target_count; i++) {
        kith_despawn(self->world, self->targets[i]);
    }
    return 0;
}

static void clear(void *opaque) {
    const state *self = opaque;
    despawn_targets(opaque);
    for (size_t i = self->input->count; i-- > 0;) {
        kith_despawn(self->world, self->entities[i]);
    }
}

static uint64_t spawn_mix(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *picks = self.input->picks;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        self.entities[i] = kith_factory_spawn(self.factory, self.ids[picks[i]]);
    }
    return 0;
}

static void populate(void *opaque) {
    spawn_mix(opaque);
}

static uint64_t despawn(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *order = self.input->order;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        kith_despawn(self.world, self.entities[order[i]]);
    }
    return 0;
}

static void scramble(void *opaque) {
    const state *self = opaque;
    for (size_t i = 0; i < self->input->count; i++) {
        self->entities[i] = kith_spawn(self->world);
    }
    despawn(opaque);
}

static size_t living(void *opaque) {
    return kith_world_measure(((state *)opaque)->world).entities;
}

static bool has(void *opaque, size_t entity, uint32_t type) {
    const state *self = opaque;
    return kith_has(self->world, self->entities[entity], component_of(self, type));
}

static void *get(void *opaque, size_t entity, uint32_t type) {
    const state *self = opaque;
    return kith_get(self->world, self->entities[entity], component_of(self, type));
}

static bench_relation relation_of(void *opaque, size_t entity) {
    const state *self = opaque;
    kith_entity target = kith_target(self->world, self->entities[entity], self->follows);
    if (kith_entity_is_null(target)) {
        return BENCH_UNRELATED;
    }
    kith_entity expected = self->targets[bench_target_of(self->input, entity)];
    return kith_entity_equal(target, expected) ? BENCH_RELATED : BENCH_MISRELATED;
}

static uint64_t spawn(void *opaque) {
    const state self = *(state *)opaque;
    kith_static_id id = self.ids[0];
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        self.entities[i] = kith_factory_spawn(self.factory, id);
    }
    return 0;
}

static uint64_t spawn_bulk(void *opaque) {
    const state *self = opaque;
    kith_factory_spawn_many(self->factory, self->ids[0], self->input->count, self->entities);
    return 0;
}

static uint64_t spawn_trees(void *opaque) {
    const state self = *(state *)opaque;
    kith_static_id id = self.ids[0];
    for (size_t i = 0, count = self.input->count; i < count; i += BENCH_TREE_SIZE) {
        self.entities[i] = kith_factory_spawn(self.factory, id);
    }
    return 0;
}

static uint64_t find_children(void *opaque) {
    const state *self = opaque;
    uint64_t found = 0;
    for (size_t i = 0; i < self->input->count; i += BENCH_TREE_SIZE) {
        found += kith_children(self->world, self->entities[i], &self->entities[i + 1],
                               BENCH_TREE_SIZE - 1);
    }
    return found;
}

static void make_query(void *opaque) {
    state *self = opaque;
    const kith_term terms[] = {{.component = component_of(self, BENCH_POSITION)},
                               {.component = component_of(self, BENCH_VELOCITY)}};
    if (!self->moving) {
        self->moving = kith_query_create(self->world, &(kith_query_options){KITH_TERMS(terms)});
    }
}

static uint64_t iterate(void *opaque) {
    const state *self = opaque;
    for (kith_rows rows = kith_query_begin(self->moving); kith_query_next(&rows);) {
        bench_move(KITH_COLUMN(&rows, 0, bench_position), KITH_COLUMN(&rows, 1, bench_velocity),
                   rows.count);
    }
    return 0;
}

static uint64_t get_at_random(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *order = self.input->order;
    kith_component probed = component_of(&self, self.input->probed);
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        const void *found = kith_get(self.world, self.entities[order[i]], probed);
        sum += found ? bench_peek(found) : 0;
    }
    return sum;
}

static uint64_t look_up(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *order = self.input->order;
    const bench_type *types = self.input->types;
    uint64_t type_count = self.input->type_count;
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        kith_component wanted = types[bench_lookup_type(order[i], type_count)].component;
        const void *found = kith_get(self.world, self.entities[i], wanted);
        sum += found ? bench_peek(found) : 0;
    }
    return sum;
}

static uint64_t add_remove(void *opaque) {
    const state self = *(state *)opaque;
    kith_component burning = component_of(&self, BENCH_BURNING);
    size_t count = self.input->count;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        bench_burning value = bench_burning_of(i);
        kith_add(self.world, self.entities[i], burning, &value);
    }
    for (size_t i = 0; i < count; i += BENCH_PEEK_STRIDE) {
        sum += bench_peek(kith_get(self.world, self.entities[count - 1 - i], burning));
    }
    for (size_t i = 0; i < count; i++) {
        kith_remove(self.world, self.entities[i], burning);
    }
    return sum;
}

static void spawn_targets(void *opaque) {
    const state *self = opaque;
    for (size_t i = 0; i < self->input->target_count; i++) {
        self->targets[i] = kith_spawn(self->world);
    }
}

static uint64_t relate(void *opaque) {
    const state self = *(state *)opaque;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        kith_relate(self.world, self.entities[i], self.follows,
                    self.targets[bench_target_of(self.input, i)], NULL);
    }
    return 0;
}

static void spawn_and_relate(void *opaque) {
    spawn_targets(opaque);
    relate(opaque);
}

static uint64_t shrink(void *opaque) {
    kith_world_shrink(((state *)opaque)->world);
    return 0;
}

static void make_pool(state *self, size_t workers) {
    make_query(self);
    if (!self->pool) {
        self->pool = kith_pool_create(&(kith_pool_options){.workers = workers});
    }
}

static void make_one_worker(void *opaque) {
    make_pool(opaque, 1);
}

static void make_two_workers(void *opaque) {
    make_pool(opaque, 2);
}

static void settle_rows(const kith_rows *rows, kith_queue *queue, void *context) {
    (void)queue;
    (void)context;
    bench_settle(KITH_COLUMN(rows, 0, bench_position), KITH_COLUMN(rows, 1, bench_velocity),
                 rows->count);
}

static uint64_t settle_in_parallel(void *opaque) {
    const state *self = opaque;
    kith_query_parallel(self->moving, settle_rows, NULL,
                        &(kith_parallel_options){.jobs = kith_pool_jobs(self->pool)});
    return 0;
}

static uint64_t spawn_and_iterate(void *opaque) {
    spawn_mix(opaque);
    return iterate(opaque);
}

static uint64_t count_missing(void *opaque) {
    const state *self = opaque;
    return self->input->count - kith_query_count(self->moving);
}

const bench_engine bench_kith_engine = {.open = open_world,
                                        .close = close_world,
                                        .clear = clear,
                                        .populate = populate,
                                        .scramble = scramble,
                                        .living = living,
                                        .has = has,
                                        .get = get,
                                        .relation_of = relation_of};

const bench_task bench_kith_world_tasks[] = {
    {BENCH_SPAWN_SIX, "kith", &bench_kith_engine, spawn, NULL, NULL},
    {BENCH_SPAWN_SIXTEEN, "kith", &bench_kith_engine, spawn, NULL, NULL},
    {BENCH_SPAWN_MIX, "kith", &bench_kith_engine, spawn_mix, NULL, NULL},
    {BENCH_SPAWN_BULK, "kith", &bench_kith_engine, spawn_bulk, NULL, NULL},
    {BENCH_SPAWN_TREES, "kith", &bench_kith_engine, spawn_trees, NULL, find_children},
    {BENCH_DESPAWN, "kith", &bench_kith_engine, despawn, NULL, NULL},
    {BENCH_ITERATE, "kith", &bench_kith_engine, iterate, make_query, NULL},
    {BENCH_ITERATE_MIX, "kith", &bench_kith_engine, iterate, make_query, NULL},
    {BENCH_GET, "kith", &bench_kith_engine, get_at_random, NULL, NULL},
    {BENCH_LOOKUP, "kith", &bench_kith_engine, look_up, NULL, NULL},
    {BENCH_ADD_REMOVE, "kith", &bench_kith_engine, add_remove, NULL, NULL},
    {BENCH_RELATE, "kith", &bench_kith_engine, relate, spawn_targets, NULL},
    {BENCH_DESPAWN_TARGETS, "kith", &bench_kith_engine, despawn_targets, spawn_and_relate, NULL},
    {BENCH_OVERHEAD, "kith", &bench_kith_engine, spawn, NULL, shrink},
    {BENCH_PARALLEL, "kith", &bench_kith_engine, settle_in_parallel, make_two_workers, NULL},
    {BENCH_PARALLEL, "kith/one", &bench_kith_engine, settle_in_parallel, make_one_worker, NULL},
    {BENCH_GROW_WORLD, "kith", &bench_kith_engine, spawn_and_iterate, make_query, count_missing},
    {BENCH_GROW_WORLD, BENCH_TENTH, &bench_kith_engine, spawn_and_iterate, make_query,
     count_missing},
    {0}};
