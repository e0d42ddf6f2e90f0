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

/* An entity as it would be after some changes. */
typedef struct prospect {
    kith_world *world;
    kith_entity entity;
    const kith_turnover *changes;
    size_t count;
} prospect;

static party newcomer_of(const kith_part *part) {
    return (party){part->type->info.name, part->data ? part->data->type : NULL};
}

static bool stays(const prospect *after, kith_component component) {
    for (size_t i = 0; i < after->count; i++) {
        if (kith_component_equal(after->changes[i].component, component)) {
            return false;
        }
    }
    return true;
}

/* Goes through those that stay, and then the newcomers. */
typedef struct roll_call {
    kith_component_cursor present;
    bool past_present;
    size_t next_change;
    party member;
    kith_component component;
} roll_call;

static roll_call begin_roll_call(const prospect *after) {
    return (roll_call){.present = kith_components_begin(after->world, after->entity)};
}

static bool call_next(const prospect *after, roll_call *call) {
    while (!call->past_present && kith_components_next(&call->present)) {
        call->component = call->present.component;
        if (stays(after, call->component)) {
            call->member = party_of(after->world, after->entity, call->component);
            return true;
        }
    }
    call->past_present = true;
    while (call->next_change < after->count) {
        const kith_turnover *change = &after->changes[call->next_change++];
        if (change->part_or_null) {
            call->component = change->component;
            call->member = newcomer_of(change->part_or_null);
            return true;
        }
    }
    return false;
}

static bool is_offered(const prospect *after, const char *name) {
    for (roll_call call = begin_roll_call(after); call_next(after, &call);) {
        if (answers_to(call.member, name)) {
            return true;
        }
    }
    return false;
}

static kith_status check_gain(const prospect *after, const kith_part *part) {
    kith_world *world = after->world;
    const party newcomer = newcomer_of(part);
    for (size_t i = 0; newcomer.built_by && i < newcomer.built_by->needs.count; i++) {
        const char *needed = newcomer.built_by->needs.items[i];
        if (!is_offered(after, needed)) {
            return kith_world_fail(world, KITH_ERROR_RULE, "'%s' requires '%s', which %s lacks",
                                   newcomer.name, needed,
                                   kith_entity_label(world, after->entity).text);
        }
    }
    for (roll_call call = begin_roll_call(after); call_next(after, &call);) {
        if (!kith_component_equal(call.component, part->type->handle) &&
            (objects_to(newcomer, call.member) || objects_to(call.member, newcomer))) {
            return kith_world_fail(world, KITH_ERROR_RULE, "'%s' conflicts with '%s', which %s has",
                                   newcomer.name, call.member.name,
                                   kith_entity_label(world, after->entity).text);
        }
    }
    return KITH_OK;
}

static kith_status check_loss(const prospect *after, kith_component component) {
    kith_world *world = after->world;
    const party leaver = party_of(world, after->entity, component);
    for (roll_call call = begin_roll_call(after); call_next(after, &call);) {
        const kith_type *type = call.member.built_by;
        for (size_t i = 0; type && i < type->needs.count; i++) {
            const char *needed = type->needs.items[i];
            if (answers_to(leaver, needed) && !is_offered(after, needed)) {
                return kith_world_fail(world, KITH_ERROR_RULE,
                                       "cannot remove '%s' from %s: its '%s' requires '%s'",
                                       leaver.name, kith_entity_label(world, after->entity).text,
                                       call.member.name, needed);
            }
        }
    }
    return KITH_OK;
}

kith_status kith_check_rules(kith_world *world, kith_entity entity, const kith_turnover *changes,
                             size_t count) {
    const prospect after = {world, entity, changes, count};
    kith_status status = KITH_OK;
    for (size_t i = 0; status == KITH_OK && i < count; i++) {
        if (changes[i].part_or_null) {
            status = check_gain(&after, changes[i].part_or_null);
        }
        if (status == KITH_OK && kith_has(world, entity, changes[i].component)) {
            status = check_loss(&after, changes[i].component);
        }
    }
    return status;
}
