/* flecs's engines, and its tasks on small entities. */
#include "contenders/flecs_world.h"

#include <stdlib.h>

typedef bench_flecs state;

static size_t count_entities(const state *self) {
    return (size_t)ecs_get_entities(self->world).alive_count;
}

static ecs_entity_t make_type(ecs_world_t *world, const bench_type *type) {
    ecs_entity_t entity = ecs_new_low_id(world);
    if (type->size > 0) {
        ecs_component_init(world,
                           &(ecs_component_desc_t){.entity = entity,
                                                   .type.size = (ecs_size_t)type->size,
                                                   .type.alignment = (ecs_size_t)type->align});
    }
    return entity;
}

static void *open_world(const bench_input *input) {
    state *self = bench_allocate(1, sizeof *self);
    self->input = input;
    self->world = ecs_mini();
    self->types = bench_allocate(input->type_count, sizeof *self->types);
    self->entities = bench_allocate_touched(input->count, sizeof *self->entities);
    self->targets = bench_allocate_touched(input->target_count, sizeof *self->targets);
    for (size_t type = 0; type < input->type_count; type++) {
        self->types[type] = make_type(self->world, &input->types[type]);
    }
    self->follows = ecs_new_low_id(self->world);
    self->own_entities = count_entities(self);
    return self;
}

static void close_world(void *opaque) {
    state *self = opaque;
    ecs_fini(self->world);
    bench_frame_destroy(self->frame);
    free(self->types);
    free(self->prefabs);
    free(self->tables);
    free(self->entities);
    free(self->targets);
    free(self);
}

static int compare_ids(const void *left, const void *right) {
    ecs_id_t first = *(const ecs_id_t *)left;
    ecs_id_t second = *(const ecs_id_t *)right;
    return (first > second) - (first < second);
}

static ecs_table_t *make_table(const state *self, const bench_definition *definition) {
    ecs_id_t *ids = bench_allocate(definition->count, sizeof *ids);
    for (size_t i = 0; i < definition->count; i++) {
        ids[i] = self->types[definition->entries[i].type];
    }
    qsort(ids, definition->count, sizeof *ids, compare_ids);
    ecs_table_t *table = ecs_table_find(self->world, ids, (int32_t)definition->count);
    free(ids);
    return table;
}

void bench_flecs_make_tables(void *opaque) {
    state *self = opaque;
    if (!self->tables) {
        self->tables = bench_allocate(self->input->definition_count, sizeof(ecs_table_t *));
        for (size_t i = 0; i < self->input->definition_count; i++) {
            self->tables[i] = make_table(self, &self->input->definitions[i]);
        }
    }
}

static void fill_prefab(const state *self, ecs_entity_t prefab, size_t index) {
    const bench_definition *definition = &self->input->definitions[index];
    /* Deferred, the components arrive together and leave no tables along the way. */
    ecs_defer_begin(self->world);
    ecs_add_id(self->world, prefab, EcsPrefab);
    for (size_t i = 0; i < definition->count; i++) {
        const bench_entry *entry = &definition->entries[i];
        size_t size = self->input->types[entry->type].size;
        if (size > 0) {
            ecs_set_id(self->world, prefab, self->types[entry->type], size, entry->value);
        } else {
            ecs_add_id(self->world, prefab, self->types[entry->type]);
        }
    }
    ecs_defer_end(self->world);
}

static void make_prefabs(void *opaque) {
    state *self = opaque;
    if (!self->prefabs) {
        self->prefabs = bench_allocate(self->input->definition_count, sizeof *self->prefabs);
        for (size_t i = 0; i < self->input->definition_count; i++) {
            self->prefabs[i] = ecs_new(self->world);
            fill_prefab(self, self->prefabs[i], i);
        }
        self->own_entities = count_entities(self);
    }
}

/* With the Parent storage, which flecs recommends for prefab trees. */
static void make_tree_prefab(void *opaque) {
    state *self = opaque;
    if (!self->prefabs) {
        make_prefabs(self);
        for (size_t child = 1; child < BENCH_TREE_SIZE; child++) {
            fill_prefab(self, ecs_new_w_parent(self->world, self->prefabs[0], NULL), 1);
        }
        self->own_entities = count_entities(self);
    }
}

static void delete_if_alive(ecs_world_t *world, ecs_entity_t entity) {
    if (entity && ecs_is_alive(world, entity)) {
        ecs_delete(world, entity);
    }
}

static void clear_targets(const state *self) {
    for (size_t i = 0; i < self->input->target_count; i++) {
        delete_if_alive(self->world, self->targets[i]);
    }
}

static void clear(void *opaque) {
    const state *self = opaque;
    for (size_t i = self->input->count; i-- > 0;) {
        delete_if_alive(self->world, self->entities[i]);
    }
    clear_targets(self);
}

/* Deleting a source looks at every sparse pair there is, so the targets go first. */
static void clear_sparse(void *opaque) {
    clear_targets(opaque);
    clear(opaque);
}

static uint64_t spawn_mix(void *opaque) {
    const state self = *(state *)opaque;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        bench_flecs_spawn(&self, i);
    }
    return 0;
}

static void populate(void *opaque) {
    bench_flecs_make_tables(opaque);
    spawn_mix(opaque);
}

static uint64_t despawn(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *order = self.input->order;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        ecs_delete(self.world, self.entities[order[i]]);
    }
    return 0;
}

static void scramble(void *opaque) {
    const state *self = opaque;
    for (size_t i = 0; i < self->input->count; i++) {
        self->entities[i] = ecs_new(self->world);
    }
    despawn(opaque);
}

static size_t living(void *opaque) {
    const state *self = opaque;
    return count_entities(self) - self->own_entities;
}

/* Owning it, not inheriting it: every contender gives each entity a copy of its own. */
static bool has(void *opaque, size_t entity, uint32_t type) {
    const state *self = opaque;
    return ecs_is_alive(self->world, self->entities[entity]) &&
           ecs_owns_id(self->world, self->entities[entity], self->types[type]);
}

static void *get(void *opaque, size_t entity, uint32_t type) {
    const state *self = opaque;
    return ecs_get_mut_id(self->world, self->entities[entity], self->types[type]);
}

static bench_relation relation_of(void *opaque, size_t entity) {
    const state *self = opaque;
    ecs_entity_t target = ecs_get_target(self->world, self->entities[entity], self->follows, 0);
    if (!target) {
        return BENCH_UNRELATED;
    }
    ecs_entity_t expected = self->targets[bench_target_of(self->input, entity)];
    return target == expected ? BENCH_RELATED : BENCH_MISRELATED;
}

#define SET(Type, type)                                                                            \
    memcpy(ecs_get_mut_id(self.world, entity, self.types[type]), entries[type].value, sizeof(Type))

static uint64_t spawn_six(void *opaque) {
    const state self = *(state *)opaque;
    const bench_entry *entries = self.input->definitions[0].entries;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        ecs_entity_t entity = self.entities[i] = ecs_new_w_table(self.world, self.tables[0]);
        SET(bench_position, BENCH_POSITION);
        SET(bench_velocity, BENCH_VELOCITY);
        SET(bench_health, BENCH_HEALTH);
        SET(bench_tint, BENCH_TINT);
        SET(bench_bounds, BENCH_BOUNDS);
        SET(bench_mass, BENCH_MASS);
    }
    return 0;
}

static uint64_t spawn_sixteen(void *opaque) {
    const state self = *(state *)opaque;
    const bench_entry *entries = self.input->definitions[0].entries;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        ecs_entity_t entity = self.entities[i] = ecs_new_w_table(self.world, self.tables[0]);
        for (size_t type = 0; type < BENCH_SIXTEEN; type++) {
            SET(bench_tint, type);
        }
    }
    return 0;
}

static uint64_t instantiate(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *picks = self.input->picks;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        self.entities[i] = ecs_new_w_pair(self.world, EcsIsA, self.prefabs[picks[i]]);
    }
    return 0;
}

static inline void fill_column(const state *self, size_t type, size_t size) {
    char *column = ecs_get_mut_id(self->world, self->entities[0], self->types[type]);
    char value[sizeof(bench_bounds)];
    memcpy(value, self->input->definitions[0].entries[type].value, size);
    for (size_t i = 0, count = self->input->count; i < count; i++) {
        memcpy(column + i * size, value, size);
    }
}

static uint64_t spawn_bulk(void *opaque) {
    const state *self = opaque;
    ecs_bulk_desc_t bulk = {.count = (int32_t)self->input->count, .table = self->tables[0]};
    memcpy(self->entities, ecs_bulk_init(self->world, &bulk),
           self->input->count * sizeof *self->entities);
    fill_column(self, BENCH_POSITION, sizeof(bench_position));
    fill_column(self, BENCH_VELOCITY, sizeof(bench_velocity));
    fill_column(self, BENCH_HEALTH, sizeof(bench_health));
    fill_column(self, BENCH_TINT, sizeof(bench_tint));
    fill_column(self, BENCH_BOUNDS, sizeof(bench_bounds));
    fill_column(self, BENCH_MASS, sizeof(bench_mass));
    return 0;
}

static uint64_t instantiate_bulk(void *opaque) {
    const state *self = opaque;
    size_t count = self->input->count;
    memcpy(self->entities,
           ecs_bulk_new_w_id(self->world, ecs_pair(EcsIsA, self->prefabs[0]), (int32_t)count),
           count * sizeof *self->entities);
    return 0;
}

static uint64_t instantiate_trees(void *opaque) {
    const state self = *(state *)opaque;
    for (size_t i = 0, count = self.input->count; i < count; i += BENCH_TREE_SIZE) {
        self.entities[i] = ecs_new_w_pair(self.world, EcsIsA, self.prefabs[0]);
    }
    return 0;
}

static uint64_t find_children(void *opaque) {
    const state *self = opaque;
    uint64_t found = 0;
    for (size_t i = 0; i < self->input->count; i += BENCH_TREE_SIZE) {
        ecs_entities_t children = ecs_get_ordered_children(self->world, self->entities[i]);
        size_t count = (size_t)children.count;
        memcpy(&self->entities[i + 1], children.ids,
               bench_least(count, BENCH_TREE_SIZE - 1) * sizeof *children.ids);
        found += count;
    }
    return found;
}

ecs_query_t *bench_flecs_query(bench_flecs *self, size_t count, size_t first, size_t second) {
    size_t before = count_entities(self);
    ecs_query_desc_t description = {.cache_kind = EcsQueryCacheAuto};
    description.terms[0].id = self->types[first];
    description.terms[1].id = count > 1 ? self->types[second] : 0;
    ecs_query_t *query = ecs_query_init(self->world, &description);
    self->own_entities += count_entities(self) - before;
    return query;
}

static void make_query(void *opaque) {
    state *self = opaque;
    if (!self->moving) {
        self->moving = bench_flecs_query(self, 2, BENCH_POSITION, BENCH_VELOCITY);
    }
}

static uint64_t iterate(void *opaque) {
    const state *self = opaque;
    for (ecs_iter_t rows = ecs_query_iter(self->world, self->moving); ecs_query_next(&rows);) {
        bench_move(ecs_field_w_size(&rows, sizeof(bench_position), 0),
                   ecs_field_w_size(&rows, sizeof(bench_velocity), 1), (size_t)rows.count);
    }
    return 0;
}

/* A release build of flecs does not check the handle by itself. */
static inline uint32_t peek_checked(ecs_world_t *world, ecs_entity_t entity, ecs_entity_t type) {
    const void *found = ecs_is_alive(world, entity) ? ecs_get_mut_id(world, entity, type) : NULL;
    return found ? bench_peek(found) : 0;
}

static uint64_t get_at_random(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *order = self.input->order;
    ecs_entity_t probed = self.types[self.input->probed];
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        sum += peek_checked(self.world, self.entities[order[i]], probed);
    }
    return sum;
}

static uint64_t get_unchecked(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *order = self.input->order;
    ecs_entity_t probed = self.types[self.input->probed];
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        sum += bench_peek(ecs_get_id(self.world, self.entities[order[i]], probed));
    }
    return sum;
}

static uint64_t look_up(void *opaque) {
    const state self = *(state *)opaque;
    const uint32_t *order = self.input->order;
    uint64_t type_count = self.input->type_count;
    uint64_t sum = 0;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        sum += peek_checked(self.world, self.entities[i],
                            self.types[bench_lookup_type(order[i], type_count)]);
    }
    return sum;
}

static uint64_t add_remove(void *opaque) {
    const state self = *(state *)opaque;
    ecs_entity_t burning = self.types[BENCH_BURNING];
    size_t count = self.input->count;
    uint64_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        bench_burning value = bench_burning_of(i);
        ecs_set_id(self.world, self.entities[i], burning, sizeof value, &value);
    }
    for (size_t i = 0; i < count; i += BENCH_PEEK_STRIDE) {
        sum += bench_peek(ecs_get_id(self.world, self.entities[count - 1 - i], burning));
    }
    for (size_t i = 0; i < count; i++) {
        ecs_remove_id(self.world, self.entities[i], burning);
    }
    return sum;
}

static void spawn_targets(void *opaque) {
    const state *self = opaque;
    for (size_t i = 0; i < self->input->target_count; i++) {
        self->targets[i] = ecs_new(self->world);
    }
}

static uint64_t relate(void *opaque) {
    const state self = *(state *)opaque;
    for (size_t i = 0, count = self.input->count; i < count; i++) {
        ecs_add_pair(self.world, self.entities[i], self.follows,
                     self.targets[bench_target_of(self.input, i)]);
    }
    return 0;
}

static void spawn_and_relate(void *opaque) {
    spawn_targets(opaque);
    relate(opaque);
}

static uint64_t despawn_targets(void *opaque) {
    const state *self = opaque;
    for (size_t i = 0; i < self->input->target_count; i++) {
        ecs_delete(self->world, self->targets[i]);
    }
    return 0;
}

static uint64_t shrink(void *opaque) {
    ecs_shrink(((state *)opaque)->world);
    return 0;
}

/* The status is kept outside the tables, so that no row moves. */
static void *open_sparse_status(const bench_input *input) {
    state *self = open_world(input);
    ecs_add_id(self->world, self->types[BENCH_BURNING], EcsDontFragment);
    return self;
}

/* And so is the relation. */
static void *open_sparse_world(const bench_input *input) {
    state *self = open_sparse_status(input);
    ecs_add_id(self->world, self->follows, EcsDontFragment);
    ecs_add_id(self->world, self->follows, EcsExclusive);
    return self;
}

#define ENGINE(opener, clearer, most)                                                              \
    {                                                                                              \
        .open = (opener), .close = close_world, .clear = (clearer), .populate = populate,          \
        .scramble = scramble, .living = living, .has = has, .get = get,                            \
        .relation_of = relation_of, .most_entities = (most)                                        \
    }

const bench_engine bench_flecs_engine = ENGINE(open_world, clear, 0);
const bench_engine bench_flecs_sparse_engine = ENGINE(open_sparse_status, clear, 0);

/* Past this size it takes long and is no faster than the tables. */
static const bench_engine sparse = ENGINE(open_sparse_world, clear_sparse, 100000);

const bench_task bench_flecs_tasks[] = {
    {BENCH_SPAWN_SIX, "flecs", &bench_flecs_engine, spawn_six, bench_flecs_make_tables, NULL},
    {BENCH_SPAWN_SIX, "flecs/prefab", &bench_flecs_engine, instantiate, make_prefabs, NULL},
    {BENCH_SPAWN_SIXTEEN, "flecs", &bench_flecs_engine, spawn_sixteen, bench_flecs_make_tables,
     NULL},
    {BENCH_SPAWN_SIXTEEN, "flecs/prefab", &bench_flecs_engine, instantiate, make_prefabs, NULL},
    {BENCH_SPAWN_MIX, "flecs", &bench_flecs_engine, spawn_mix, bench_flecs_make_tables, NULL},
    {BENCH_SPAWN_BULK, "flecs", &bench_flecs_engine, spawn_bulk, bench_flecs_make_tables, NULL},
    {BENCH_SPAWN_BULK, "flecs/prefab", &bench_flecs_engine, instantiate_bulk, make_prefabs, NULL},
    {BENCH_SPAWN_TREES, "flecs/prefab", &bench_flecs_engine, instantiate_trees, make_tree_prefab,
     find_children},
    {BENCH_DESPAWN, "flecs", &bench_flecs_engine, despawn, NULL, NULL},
    {BENCH_ITERATE, "flecs", &bench_flecs_engine, iterate, make_query, NULL},
    {BENCH_ITERATE_MIX, "flecs", &bench_flecs_engine, iterate, make_query, NULL},
    {BENCH_GET, "flecs", &bench_flecs_engine, get_at_random, NULL, NULL},
    {BENCH_GET, "flecs/unchecked", &bench_flecs_engine, get_unchecked, NULL, NULL},
    {BENCH_LOOKUP, "flecs", &bench_flecs_engine, look_up, NULL, NULL},
    {BENCH_ADD_REMOVE, "flecs", &bench_flecs_engine, add_remove, NULL, NULL},
    {BENCH_ADD_REMOVE, "flecs/sparse", &sparse, add_remove, NULL, NULL},
    {BENCH_RELATE, "flecs", &bench_flecs_engine, relate, spawn_targets, NULL},
    {BENCH_RELATE, "flecs/sparse", &sparse, relate, spawn_targets, NULL},
    {BENCH_DESPAWN_TARGETS, "flecs", &bench_flecs_engine, despawn_targets, spawn_and_relate, NULL},
    {BENCH_DESPAWN_TARGETS, "flecs/sparse", &sparse, despawn_targets, spawn_and_relate, NULL},
    {BENCH_OVERHEAD, "flecs", &bench_flecs_engine, spawn_six, bench_flecs_make_tables, shrink},
    {0}};

const char *bench_flecs_version(void) {
    return ecs_get_build_info()->version;
}
