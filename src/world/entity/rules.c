#include "world/entity/rules.h"

#include "world/storage/storage.h"

/* A component as the rules see it: by its own name, and by the static-data type that built it. */
typedef struct party {
    const char *name;
    const kith_type *built_by; /* NULL in C alone */
} party;

static party party_of(const kith_world *world, kith_entity entity, kith_component component) {
    const kith_component_type *type = kith_type_at_index(world, component.index);
    const kith_component_static_data *data =
        kith_has_other_builders(type) ? kith_component_static_data_of(world, entity, component)
                                      : NULL;
    data = data ? data : type->mappings->defaults;
    return (party){type->info.name, data ? data->type : NULL};
}

static bool answers_to(party member, const char *name) {
    const kith_type *type = member.built_by;
    return strcmp(member.name, name) == 0 || (type && strcmp(type->name, name) == 0) ||
           (type && type->provides && strcmp(type->provides, name) == 0);
}

static bool objects_to(party member, party other) {
    for (size_t i = 0; member.built_by && i < member.built_by->conflicts.count; i++) {
        if (answers_to(other, member.built_by->conflicts.items[i])) {
            return true;
        }
    }
    return false;
}

static bool is_offered(const kith_world *world, kith_entity entity, const char *name,
                       kith_component left_out) {
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        if (!kith_component_equal(each.component, left_out) &&
            answers_to(party_of(world, entity, each.component), name)) {
            return true;
        }
    }
    return false;
}

kith_status kith_check_gain(kith_world *world, kith_entity entity, const kith_part *part) {
    const party newcomer = {part->type->info.name, part->data ? part->data->type : NULL};
    for (size_t i = 0; newcomer.built_by && i < newcomer.built_by->needs.count; i++) {
        const char *needed = newcomer.built_by->needs.items[i];
        if (!answers_to(newcomer, needed) &&
            !is_offered(world, entity, needed, (kith_component){0})) {
            return kith_world_fail(world, KITH_ERROR_RULE, "'%s' requires '%s', which %s lacks",
                                   newcomer.name, needed, kith_entity_label(world, entity).text);
        }
    }
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        const party present = party_of(world, entity, each.component);
        if (objects_to(newcomer, present) || objects_to(present, newcomer)) {
            return kith_world_fail(world, KITH_ERROR_RULE, "'%s' conflicts with '%s', which %s has",
                                   newcomer.name, present.name,
                                   kith_entity_label(world, entity).text);
        }
    }
    return KITH_OK;
}

kith_status kith_check_loss(kith_world *world, kith_entity entity, kith_component component) {
    const party leaver = party_of(world, entity, component);
    for (kith_component_cursor each = kith_components_begin(world, entity);
         kith_components_next(&each);) {
        const party stayer = party_of(world, entity, each.component);
        const bool has_needs = stayer.built_by && !kith_component_equal(each.component, component);
        for (size_t i = 0; has_needs && i < stayer.built_by->needs.count; i++) {
            const char *needed = stayer.built_by->needs.items[i];
            if (answers_to(leaver, needed) && !is_offered(world, entity, needed, component)) {
                return kith_world_fail(
                    world, KITH_ERROR_RULE, "cannot remove '%s' from %s: its '%s' requires '%s'",
                    leaver.name, kith_entity_label(world, entity).text, stayer.name, needed);
            }
        }
    }
    return KITH_OK;
}
