/* Kith on the rows that load, pack and reload, through its public headers alone. */
#include "contenders/contender.h"

#include <kith/kith.h>
#include <kith/pack.h>
#include <kith/reload.h>
#include <stdlib.h>

typedef struct state {
    const bench_input *input;
    kith_registry *registry;
    kith_reloader *reloader;
    kith_world *world;
    uint32_t edits;
} state;

static void *open_nothing(const bench_input *input) {
    state *self = bench_allocate(1, sizeof *self);
    self->input = input;
    return self;
}

static void unload(state *self) {
    kith_world_destroy(self->world);
    kith_reloader_destroy(self->reloader);
    kith_registry_destroy(self->registry);
    *self = (state){.input = self->input, .edits = self->edits};
}

/* A reloader stays for the next edit, as it does in a game. */
static void clear(void *opaque) {
    state *self = opaque;
    if (!self->reloader) {
        unload(self);
    }
}

static void close_project(void *opaque) {
    unload(opaque);
    free(opaque);
}

static uint64_t load(void *opaque) {
    state *self = opaque;
    self->registry = bench_load(self->input->folder);
    return 0;
}

static uint64_t load_on_one_thread(void *opaque) {
    state *self = opaque;
    self->registry = kith_registry_create(NULL);
    const kith_load_options options = {.folder = self->input->folder, .threads = 1};
    kith_diagnostics *problems = NULL;
    kith_status status = kith_load_with(self->registry, &options, &problems);
    if (status != KITH_OK) {
        bench_fail("%s: %s", self->input->folder, kith_status_text(status));
    }
    kith_diagnostics_destroy(problems);
    return 0;
}

static uint64_t load_pack(void *opaque) {
    state *self = opaque;
    self->registry = kith_registry_create(NULL);
    kith_status status = kith_pack_load(self->registry, self->input->pack, NULL);
    if (status != KITH_OK) {
        bench_fail("%s: %s", self->input->pack, kith_status_text(status));
    }
    return 0;
}

static const kith_entity_static_data *definition_at(const state *self, size_t index) {
    return kith_static_data(self->registry, kith_static_id_at(self->registry, index));
}

static bool has_plain_values(const kith_entity_static_data *definition) {
    size_t number = strtoul(definition->name + strlen("plain_"), NULL, 10);
    bool right = definition->component_count == BENCH_SIX;
    for (size_t type = 0; right && type < BENCH_SIX; type++) {
        right = bench_is_plain(definition->components[type].data, number, type);
    }
    return right;
}

static uint64_t sum_ids(void *opaque) {
    const state *self = opaque;
    uint64_t sum = 0;
    for (size_t i = 0; i < kith_static_id_count(self->registry); i++) {
        const kith_entity_static_data *definition = definition_at(self, i);
        if (self->input->plain_count == 0 || has_plain_values(definition)) {
            sum += bench_hash_id(definition->name);
        }
    }
    return sum;
}

/* Every resolved value, where Kith is compared with itself. */
static uint64_t sum_values(void *opaque) {
    const state *self = opaque;
    uint64_t sum = 0;
    for (size_t index = 0; index < kith_static_id_count(self->registry); index++) {
        const kith_entity_static_data *definition = definition_at(self, index);
        uint64_t hash = bench_hash_id(definition->name) + definition->tree_size;
        for (size_t i = 0; i < definition->component_count; i++) {
            char text[1024];
            size_t length = kith_value_format(
                self->registry, kith_static_value(&definition->components[i]), text, sizeof text);
            hash = bench_hash(hash + length, text, strlen(text));
        }
        sum += hash;
    }
    return sum;
}

/* The concrete definitions in turn, until there are enough instances. */
static void spawn_instances(state *self) {
    self->world = kith_world_create(self->registry, NULL);
    kith_factory *factory = kith_factory_create(self->world);
    size_t definitions = kith_static_id_count(self->registry);
    for (size_t spawned = 0, i = 0; spawned < self->input->count; i++) {
        const kith_entity_static_data *definition = definition_at(self, i % definitions);
        if (!definition->abstract) {
            kith_factory_spawn(factory, definition->id);
            spawned++;
        }
    }
}

static void edit(void *opaque) {
    state *self = opaque;
    bench_edit(self->input, bench_edited_value(++self->edits));
}

#if KITH_HOT_RELOAD
static void watch_and_edit(void *opaque) {
    state *self = opaque;
    if (!self->reloader) {
        bench_edit(self->input, bench_edited_value(0));
        self->registry = kith_registry_create(NULL);
        self->reloader = kith_reloader_create(self->registry, self->input->folder, NULL);
        if (!self->reloader || !kith_reloader_report(self->reloader)->ok) {
            bench_fail("cannot watch %s", self->input->folder);
        }
        spawn_instances(self);
    }
    edit(self);
}

/* A game's poll, unless the watcher has yet to notice: waiting for it is not the work. */
static uint64_t reload(void *opaque) {
    const state *self = opaque;
    const kith_reload_report *report = kith_reloader_poll(self->reloader);
    report = report ? report : kith_reloader_reload(self->reloader);
    if (!report->ok) {
        kith_diagnostics_print(report->diagnostics, stderr);
        bench_fail("cannot reload: %s", kith_status_text(report->status));
    }
    return 0;
}
#endif

static uint64_t sum_tuning(void *opaque) {
    const state *self = opaque;
    const kith_term terms[] = {
        {.component = kith_component_find(self->registry, bench_edited_component(self->input))}};
    kith_query *query = kith_query_create(self->world, &(kith_query_options){KITH_TERMS(terms)});
    uint64_t sum = kith_world_measure(self->world).entities;
    for (kith_rows rows = kith_query_begin(query); kith_query_next(&rows);) {
        const uint32_t *values = KITH_COLUMN(&rows, 0, uint32_t);
        for (size_t i = 0; i < rows.count; i++) {
            sum += values[i];
        }
    }
    kith_query_destroy(query);
    return sum;
}

static uint64_t spawn_and_sum_tuning(void *opaque) {
    spawn_instances(opaque);
    return sum_tuning(opaque);
}

static uint64_t count_missing_definitions(void *opaque) {
    const state *self = opaque;
    return self->input->units - kith_static_id_count(self->registry);
}

static uint64_t count_missing_fields(void *opaque) {
    const state *self = opaque;
    const kith_component_static_data *part = &definition_at(self, 0)->components[0];
    size_t right = 0;
    for (size_t field = 0; field < part->type->field_count; field++) {
        right += ((const float *)part->data)[field] == bench_plain_value(0, 0, field);
    }
    return self->input->units - right;
}

static uint64_t load_and_spawn(void *opaque) {
    state *self = opaque;
    load(self);
    self->world = kith_world_create(self->registry, NULL);
    kith_factory_spawn(kith_factory_create(self->world), definition_at(self, 0)->id);
    return 0;
}

static uint64_t count_missing_entities(void *opaque) {
    const state *self = opaque;
    return self->input->count - kith_world_measure(self->world).entities;
}

static const bench_engine engine = {.open = open_nothing, .close = close_project, .clear = clear};

const bench_task bench_kith_project_tasks[] = {
    {BENCH_LOAD, "kith", &engine, load, NULL, sum_ids},
    {BENCH_VALIDATE, "kith", &engine, load_on_one_thread, NULL, sum_ids},
    {BENCH_LOAD_PLAIN_JSON, "kith", &engine, load, NULL, sum_ids},
    {BENCH_LOAD_ALONE, "kith", &engine, load, NULL, sum_ids},
    {BENCH_PACK_PLAIN, "kith", &engine, load_pack, NULL, sum_ids},
    {BENCH_PACK, "kith", &engine, load_pack, NULL, sum_values},
    {BENCH_PACK, "kith/load", &engine, load, NULL, sum_values},
#if KITH_HOT_RELOAD
    {BENCH_RELOAD, "kith", &engine, reload, watch_and_edit, sum_tuning},
    {BENCH_RELOAD_INSTANCES, "kith", &engine, reload, watch_and_edit, sum_tuning},
#endif
    {BENCH_RELOAD, "kith/load", &engine, load, edit, spawn_and_sum_tuning},
    {BENCH_GROW_DEFINITIONS, "kith", &engine, load, NULL, count_missing_definitions},
    {BENCH_GROW_DEFINITIONS, BENCH_TENTH, &engine, load, NULL, count_missing_definitions},
    {BENCH_GROW_FIELDS, "kith", &engine, load, NULL, count_missing_fields},
    {BENCH_GROW_FIELDS, BENCH_TENTH, &engine, load, NULL, count_missing_fields},
    {BENCH_GROW_CHILDREN, "kith", &engine, load_and_spawn, NULL, count_missing_entities},
    {BENCH_GROW_CHILDREN, BENCH_TENTH, &engine, load_and_spawn, NULL, count_missing_entities},
    {0}};
