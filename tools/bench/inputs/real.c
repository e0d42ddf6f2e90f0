/* Worlds of a game's own definitions. Kith spawns from the project; the peers get copies of the
 * bytes of Kith's instances, so that all store the same sizes and sets. */
#include "inputs/input.h"

#include <kith/kith.h>
#include <stdlib.h>

/* The definitions that every contender can spawn. The caller frees the list. */
typedef struct game {
    const kith_entity_static_data **definitions;
    size_t count;
} game;

static game load_game(bench_input *input, const bench_source *source) {
    bench_find_project(source, input->folder);
    input->registry = bench_load(input->folder);
    input->types =
        bench_allocate(kith_type_count(input->registry) + BENCH_STANDARD_TYPES, sizeof(bench_type));
    size_t count = kith_static_id_count(input->registry);
    game self = {bench_allocate(count, sizeof(void *)), 0};
    for (size_t i = 0; i < count; i++) {
        const kith_entity_static_data *data =
            kith_static_data(input->registry, kith_static_id_at(input->registry, i));
        if (!data->abstract && data->child_count == 0 && data->relation_count == 0) {
            self.definitions[self.count++] = data;
        }
    }
    if (self.count == 0) {
        bench_fail("%s has no concrete definition without children or relations", input->folder);
    }
    return self;
}

static size_t distance(size_t left, size_t right) {
    return bench_most(left, right) - bench_least(left, right);
}

static int compare_types(const void *left, const void *right) {
    return strcmp((*(const kith_type *const *)left)->name,
                  (*(const kith_type *const *)right)->name);
}

/* Of the components with data that are not bound yet, the one whose share of the definitions is
 * nearest to `percent`, among those that have `beside` if it is given. NULL if none is left. */
static const char *find_by_share(const game *self, const kith_registry *registry, size_t percent,
                                 const char *beside) {
    size_t type_count = kith_type_count(registry);
    const kith_type **types = bench_allocate(type_count, sizeof(void *));
    size_t *holders = bench_allocate(type_count, sizeof *holders);
    for (size_t i = 0; i < type_count; i++) {
        types[i] = kith_type_at(registry, i);
    }
    for (size_t index = 0; index < self->count; index++) {
        const kith_entity_static_data *data = self->definitions[index];
        size_t count = !beside || kith_static_data_find(data, beside) ? data->component_count : 0;
        for (size_t i = 0; i < count; i++) {
            const kith_type **found = bsearch(&data->components[i].type, types, type_count,
                                              sizeof(void *), compare_types);
            holders[found - types]++;
        }
    }
    const char *best = NULL;
    size_t nearest = SIZE_MAX;
    for (size_t i = 0; i < type_count; i++) {
        const kith_component_info *info =
            kith_component_describe(registry, kith_component_find(registry, types[i]->name));
        size_t off = distance(holders[i] * 100, percent * self->count);
        if (holders[i] > 0 && types[i]->size > 0 && !types[i]->provides && !info->bound &&
            off < nearest) {
            best = types[i]->name;
            nearest = off;
        }
    }
    free(holders);
    free(types);
    return best;
}

static void bind_standard(bench_input *input, size_t type, const char *name, bool sparse) {
    char unused[32];
    bench_format(unused, sizeof unused, "BenchPart%zu", type);
    kith_binding binding = {
        .name = name ? name : unused, .size = bench_field_count(type) * sizeof(float), .align = 4};
#ifdef BENCH_BASELINE
    (void)sparse;
#else
    binding.storage = sparse ? KITH_STORAGE_SPARSE : binding.storage;
#endif
    kith_component component = kith_bind(input->registry, &binding);
    if (!kith_component_describe(input->registry, component)) {
        bench_fail("cannot bind %s: %s", binding.name,
                   kith_registry_error(input->registry).message);
    }
    input->types[type] =
        (bench_type){.size = (uint32_t)binding.size, .align = 4, .component = component};
}

/* As a game binds the components that its systems use to its own structs. Five of the game's take
 * the standard types' layout, so the sets stay as they are. Returns the position's name. */
static const char *bind_game(bench_input *input, const game *self, bool sparse) {
    const kith_registry *registry = input->registry;
    const char *velocity = find_by_share(self, registry, 100, NULL);
    bind_standard(input, BENCH_VELOCITY, velocity, false);
    const char *position = find_by_share(self, registry, 100, velocity);
    if (!position) {
        bench_fail("%s has no two components with data to iterate over", input->folder);
    }
    bind_standard(input, BENCH_POSITION, position, false);
    bind_standard(input, BENCH_HEALTH, find_by_share(self, registry, 50, NULL), false);
    bind_standard(input, BENCH_TINT, find_by_share(self, registry, 25, NULL), false);
    bind_standard(input, BENCH_BOUNDS, find_by_share(self, registry, 10, position), false);
    bind_standard(input, BENCH_MASS, NULL, false);
    bind_standard(input, BENCH_BURNING, NULL, sparse);
    input->type_count = BENCH_STANDARD_TYPES;
    input->standard = true;
    input->probed = BENCH_VELOCITY;
    return position;
}

static uint32_t find_or_add_type(bench_input *input, kith_component component) {
    for (uint32_t type = 0; type < input->type_count; type++) {
        if (kith_component_equal(input->types[type].component, component)) {
            return type;
        }
    }
    const kith_component_info *info = kith_component_describe(input->registry, component);
    input->types[input->type_count] =
        (bench_type){.size = info->size, .align = info->align, .component = component};
    return (uint32_t)input->type_count++;
}

/* A second instance shows which components are never the same twice. */
static void copy_definition(bench_input *input, kith_world *world, kith_factory *factory,
                            const kith_entity_static_data *data) {
    kith_entity pair[2];
    if (kith_factory_spawn_many(factory, data->id, 2, pair) != KITH_OK) {
        bench_fail("cannot spawn: %s", kith_world_error(world).message);
    }
    size_t count = kith_components(world, pair[0], NULL, 0);
    kith_component *components = bench_allocate(count, sizeof *components);
    kith_components(world, pair[0], components, count);
    bench_entry *entries = bench_allocate(count, sizeof *entries);
    for (size_t i = 0; i < count; i++) {
        entries[i].type = find_or_add_type(input, components[i]);
        bench_type *type = &input->types[entries[i].type];
        entries[i].value = bench_allocate(type->size, 1);
        memcpy(entries[i].value, kith_get(world, pair[0], components[i]), type->size);
        type->varies |=
            memcmp(entries[i].value, kith_get(world, pair[1], components[i]), type->size) != 0;
    }
    input->definitions[input->definition_count++] = (bench_definition){entries, count, data->id};
    free(components);
}

/* Takes over the list. */
static void draw_entities(bench_input *input, const bench_source *source, game self, size_t size) {
    input->definitions = bench_allocate(self.count, sizeof *input->definitions);
    kith_world *world = kith_world_create(input->registry, NULL);
    kith_factory *factory = kith_factory_create(world);
    for (size_t i = 0; i < self.count; i++) {
        copy_definition(input, world, factory, self.definitions[i]);
    }
    kith_world_destroy(world);
    free(self.definitions);
    bench_make_entities(input, source, size);
    bench_random random = {source->seed + 1};
    for (size_t i = 0; i < size; i++) {
        input->picks[i] = bench_below(&random, input->definition_count);
    }
    input->seed = source->seed;
    /* A sparse set for each type spans every entity. */
    input->memory = size * ((input->standard_only ? 0 : input->type_count * 4) + 1024);
}

static int compare_widths(const void *left, const void *right) {
    const kith_entity_static_data *first = *(const kith_entity_static_data *const *)left;
    const kith_entity_static_data *second = *(const kith_entity_static_data *const *)right;
    if (first->component_count != second->component_count) {
        return first->component_count < second->component_count ? -1 : 1;
    }
    return strcmp(first->name, second->name);
}

static void keep_median(game *self) {
    qsort(self->definitions, self->count, sizeof(void *), compare_widths);
    self->definitions[0] = self->definitions[self->count / 2];
    self->count = 1;
}

static void keep_holders(game *self, const char *name) {
    size_t kept = 0;
    for (size_t i = 0; i < self->count; i++) {
        if (kith_static_data_find(self->definitions[i], name)) {
            self->definitions[kept++] = self->definitions[i];
        }
    }
    self->count = kept;
}

bool bench_definition_has(const bench_definition *definition, uint32_t type) {
    for (size_t i = 0; i < definition->count; i++) {
        if (definition->entries[i].type == type) {
            return true;
        }
    }
    return false;
}

static void list_holders(bench_input *input) {
    input->holders = bench_allocate(input->count, sizeof *input->holders);
    for (size_t i = 0; i < input->count; i++) {
        if (bench_definition_has(&input->definitions[input->picks[input->order[i]]],
                                 input->probed)) {
            input->holders[input->holder_count++] = input->order[i];
        }
    }
}

static void make_bound(bench_input *input, const bench_source *source, size_t size, bool sparse) {
    game self = load_game(input, source);
    bind_game(input, &self, sparse);
    draw_entities(input, source, self, size);
    list_holders(input);
}

void bench_make_mix(bench_input *input, const bench_source *source, size_t size) {
    draw_entities(input, source, load_game(input, source), size);
}

void bench_make_median(bench_input *input, const bench_source *source, size_t size) {
    game self = load_game(input, source);
    keep_median(&self);
    draw_entities(input, source, self, size);
}

void bench_make_frames(bench_input *input, const bench_source *source, size_t size) {
    make_bound(input, source, size, true);
}

void bench_make_statuses(bench_input *input, const bench_source *source, size_t size) {
    input->standard_only = true;
    make_bound(input, source, size, true);
    input->units = bench_status_count(input);
}

void bench_make_moves(bench_input *input, const bench_source *source, size_t size) {
    input->standard_only = true;
    make_bound(input, source, size, false);
    input->units = bench_status_count(input);
}

void bench_make_gets(bench_input *input, const bench_source *source, size_t size) {
    input->standard_only = true;
    make_bound(input, source, size, true);
    input->units = bench_most(input->holder_count, 1);
}

void bench_make_movers(bench_input *input, const bench_source *source, size_t size) {
    bench_make_gets(input, source, size);
    size_t movers = 0;
    for (size_t i = 0; i < input->holder_count; i++) {
        movers += bench_definition_has(&input->definitions[input->picks[input->holders[i]]],
                                       BENCH_POSITION);
    }
    input->units = bench_most(movers, 1);
}

void bench_make_median_movers(bench_input *input, const bench_source *source, size_t size) {
    game self = load_game(input, source);
    keep_holders(&self, bind_game(input, &self, true));
    keep_holders(
        &self,
        kith_component_describe(input->registry, input->types[BENCH_VELOCITY].component)->name);
    keep_median(&self);
    input->standard_only = true;
    draw_entities(input, source, self, size);
    list_holders(input);
}
