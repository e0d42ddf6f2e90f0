#include "inspector/api/worlds.h"

#include "world/storage/storage.h"

#include <inttypes.h>
#include <stdlib.h>

enum {
    SLOTS_PER_LOOK = 512 /* at the clock */
};

static uint64_t number_of(const kith_world *world) {
    return world->tag >> KITH_TAG_SHIFT;
}

kith_world *kith_api_find_world(const kith_api *api, uint64_t number) {
    const kith_world_link *link = api->registry->bindings->worlds;
    while (link && number_of(link->world) != number) {
        link = link->next;
    }
    return link ? link->world : NULL;
}

void kith_api_list_worlds(kith_call *call) {
    const kith_api *api = call->api;
    const kith_reload_report *report = kith_reloader_report(api->reloader);
    kith_text_add(&call->out, "{\"worlds\": [");
    const kith_world_link *first = api->registry->bindings->worlds;
    for (const kith_world_link *link = first; link; link = link->next) {
        kith_text_format(&call->out, "%s{\"id\": %" PRIu64 ", \"entities\": %zu}",
                         link == first ? "" : ", ", number_of(link->world),
                         kith_storage_alive(link->world));
    }
    kith_text_format(&call->out,
                     "], \"run\": \"%016" PRIx64 "\", \"revision\": %" PRIu64 ", \"errors\": %zu}",
                     api->run, kith_api_revision(api),
                     kith_diagnostics_error_count(report ? report->diagnostics : NULL));
}

static void write_component(kith_text *out, const kith_world *world,
                            const kith_component_stats *stats) {
    const kith_component_type *type = kith_type_at_index(world, stats->component.index);
    kith_text_add(out, "{\"name\": ");
    kith_text_add_json(out, type->info.name);
    kith_text_format(out,
                     ", \"storage\": \"%s\", \"entities\": %zu, \"bytes\": %zu, \"moves\": %" PRIu64
                     ", \"moved_bytes\": %" PRIu64 "}",
                     kith_is_sparse(type) ? "sparse" : "archetype", stats->entities, stats->bytes,
                     stats->moves, stats->moved_bytes);
}

void kith_api_measure_world(kith_call *call) {
    kith_component_stats *components =
        KITH_ARENA_NEW(&call->arena, kith_component_stats, KITH_CALL_MOST_ITEMS);
    if (!components) {
        kith_call_no_memory(call);
        return;
    }
    const kith_world_stats stats = kith_world_measure(call->world);
    const size_t count =
        kith_world_measure_components(call->world, components, KITH_CALL_MOST_ITEMS);
    kith_text_format(
        &call->out,
        "{\"entities\": %zu, \"archetypes\": %zu, \"bytes\": %zu, \"spare_bytes\": %zu, "
        "\"polls\": %" PRIu64 ", \"components\": [",
        stats.entities, stats.archetypes, stats.bytes, stats.spare_bytes, call->api->polls);
    for (size_t i = 0; i < count && i < KITH_CALL_MOST_ITEMS; i++) {
        kith_text_add(&call->out, i ? ", " : "");
        write_component(&call->out, call->world, &components[i]);
    }
    kith_text_add(&call->out, "]}");
}

typedef struct group {
    const char *label; /* JSON members */
    size_t entities, bytes;
    size_t each; /* of an archetype: the bytes of one row's values */
} group;

/* Groups by their label. The vectors lie in the call's arena, so nothing needs releasing. */
typedef struct grouping {
    kith_dictionary labels;
    KITH_VECTOR(group) groups;
    KITH_VECTOR(uint32_t) known; /* by a static id or a key of components: the group, from 1 */
} grouping;

typedef struct census {
    kith_allocator allocator;
    uint32_t next;
    grouping definitions, archetypes;
} census;

static void *allocate_in(size_t size, size_t align, void *arena) {
    return kith_arena_allocate_aligned(arena, size, align);
}

static void release_never(void *memory, void *arena) {
    (void)memory;
    (void)arena;
}

/* Each writes a label, and returns what group's `each` is to be. */
typedef size_t (*labeller)(kith_text *out, const kith_world *world, kith_entity entity);

static size_t label_definition(kith_text *out, const kith_world *world, kith_entity entity) {
    const char *name = kith_static_id_name(world->registry, kith_storage_origin(world, entity));
    kith_text_add(out, "\"definition\": ");
    (name ? kith_text_add_json : kith_text_add)(out, name ? name : "null");
    return 0;
}

static size_t label_archetype(kith_text *out, const kith_world *world, kith_entity entity) {
    size_t bytes = 0;
    const char *separator = "";
    kith_text_add(out, "\"components\": [");
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        const kith_component_type *type = kith_type_at_index(world, each.component.index);
        if (!kith_is_sparse(type)) {
            kith_text_add(out, separator);
            kith_text_add_json(out, type->info.name);
            separator = ", ";
            bytes += type->info.size;
        }
    }
    kith_text_add_char(out, ']');
    return bytes;
}

/* NULL when memory runs out. */
static group *group_of(census *self, grouping *set, uint32_t key, labeller label,
                       const kith_world *world, kith_entity entity) {
    while (set->known.count <= key) {
        if (!KITH_PUSH(&self->allocator, &set->known, 0)) {
            return NULL;
        }
    }
    if (!set->known.items[key]) {
        kith_text text = {.allocator = &self->allocator};
        const size_t each = label(&text, world, entity);
        const uint32_t number = text.failed ? 0
                                            : kith_dictionary_add(&self->allocator, &set->labels,
                                                                  text.bytes, text.length);
        if (!number || (number > set->groups.count &&
                        !KITH_PUSH(&self->allocator, &set->groups,
                                   (group){.label = text.bytes, .each = each}))) {
            return NULL;
        }
        set->known.items[key] = number;
    }
    return &set->groups.items[set->known.items[key] - 1];
}

static bool count_entity(census *self, const kith_world *world, kith_entity entity) {
    group *archetype = group_of(self, &self->archetypes, kith_components_key(world, entity),
                                label_archetype, world, entity);
    group *definition = group_of(self, &self->definitions, kith_storage_origin(world, entity).index,
                                 label_definition, world, entity);
    if (!archetype || !definition) {
        return false;
    }
    archetype->entities++;
    archetype->bytes += archetype->each;
    definition->entities++;
    definition->bytes += archetype->each;
    for (kith_component_cursor each = kith_components_beyond_key(world, entity);
         kith_components_next(&each);) {
        definition->bytes += kith_type_at_index(world, each.component.index)->info.size;
    }
    return true;
}

static int compare_groups(const void *left, const void *right) {
    const group *one = left;
    const group *other = right;
    if (one->entities != other->entities) {
        return one->entities > other->entities ? -1 : 1;
    }
    return strcmp(one->label, other->label);
}

static void write_groups(kith_text *out, const grouping *set) {
    if (set->groups.count) {
        qsort(set->groups.items, set->groups.count, sizeof(group), compare_groups);
    }
    for (size_t i = 0; i < set->groups.count && i < KITH_CALL_MOST_ITEMS; i++) {
        const group *each = &set->groups.items[i];
        kith_text_format(out, "%s{%s, \"entities\": %zu, \"bytes\": %zu}", i ? ", " : "",
                         each->label, each->entities, each->bytes);
    }
}

void kith_api_take_census(kith_call *call) {
    census *self = kith_call_progress(call, sizeof *self);
    if (!self) {
        return;
    }
    self->allocator = (kith_allocator){allocate_in, release_never, &call->arena};
    self->archetypes.known.count =
        0; /* the game has run since the last step, so keys have changed */
    while (self->next < kith_storage_limit(call->world)) {
        const kith_entity entity = kith_storage_entity(call->world, self->next++);
        if (entity.bits && !count_entity(self, call->world, entity)) {
            kith_call_no_memory(call);
            return;
        }
        if (self->next % SLOTS_PER_LOOK == 0 && kith_call_out_of_time(call)) {
            return;
        }
    }
    kith_text_add(&call->out, "{\"definitions\": [");
    write_groups(&call->out, &self->definitions);
    kith_text_add(&call->out, "], \"archetypes\": [");
    write_groups(&call->out, &self->archetypes);
    kith_text_add(&call->out, "]}");
}
