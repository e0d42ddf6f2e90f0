#include "loader/merge/state.h"

#include "loader/internal.h"
#include "loader/model/field_context.h"
#include "registry/instance_fields.h"

const kith_value_state *kith_state_keep(kith_project *project, kith_arena *arena,
                                        kith_value_state state, size_t part_count) {
    size_t first = 0;
    while (state.parts && first < part_count && !state.parts[first]) {
        first++;
    }
    state.parts = state.parts && first < part_count
                      ? kith_project_copy(project, arena, state.parts, part_count * sizeof(void *))
                      : NULL;
    if (!state.parts && !state.removals && !state.out_of_range && !state.site.item &&
        !state.missing && !state.estimate) {
        return state.deliberate ? &kith_state_deliberate : NULL;
    }
    return kith_project_copy(project, arena, &state, sizeof state);
}

/* A field that has bounds but no default may start outside them. It must then be set. */
static kith_value_state unset_field_state(kith_applying *applying, kith_field_context where,
                                          const kith_value_state **parts) {
    static const kith_wide_number zero = {.whole = true};
    static const kith_value_state left_out = {.out_of_range = &zero};
    const kith_kind kind = where.type->kind;
    if (kith_kind_is(kind, KITH_TRAIT_NUMBER) &&
        !kith_number_in_bounds(kind, where.initial, where.field)) {
        return left_out;
    }
    if (kith_kind_is(kind, KITH_TRAIT_VECTOR) || kind == KITH_KIND_RANGE) {
        for (size_t i = 0; i < kith_part_count(where.type); i++) {
            const kith_field_context part = kith_part_at(applying->project, where, i).where;
            parts[i] = kith_number_in_bounds(part.type->kind, part.initial, where.field)
                           ? NULL
                           : &left_out;
        }
        return (kith_value_state){.parts = parts};
    }
    const kith_value_state *inner =
        where.initial == where.type->initial ? kith_unset_state(applying, where.type) : NULL;
    return inner ? *inner : (kith_value_state){0};
}

const kith_value_state *kith_unset_field_state(kith_applying *applying, kith_field_context where) {
    const kith_value_state *parts[4] = {0};
    kith_value_state state =
        where.initial ? unset_field_state(applying, where, parts) : (kith_value_state){0};
    state.missing = where.field->required;
    return kith_state_keep(applying->project, &applying->unset_states->arena, state,
                           kith_part_count(where.type));
}

static const kith_value_state *make_unset_state(kith_applying *applying, const kith_type *type) {
    kith_arena *lasting = &applying->unset_states->arena;
    const kith_value_state **parts =
        KITH_SCRATCH(applying->project, const kith_value_state *, type->field_count);
    for (size_t i = 0; parts && i < type->field_count; i++) {
        const kith_field_context where =
            kith_part_at(applying->project, kith_field_context_of(type, NULL), i).where;
        parts[i] =
            kith_field_is_instances(where.field) ? NULL : kith_unset_field_state(applying, where);
    }
    return kith_state_keep(applying->project, lasting, (kith_value_state){.parts = parts},
                           type->field_count);
}

const kith_value_state *kith_unset_state(kith_applying *applying, const kith_type *type) {
    if (type->field_count == 0) {
        return NULL;
    }
    kith_project *project = applying->project;
    kith_unset_states *unset_states = applying->unset_states;
    const uint32_t hash = kith_hash_pointer(type);
    kith_probe probe = kith_table_probe(&unset_states->table, hash);
    for (uint32_t number; (number = kith_table_next(&unset_states->table, &probe));) {
        if (unset_states->list.items[number - 1].type == type) {
            return unset_states->list.items[number - 1].state;
        }
    }
    const kith_value_state *state =
        project->out_of_memory ? NULL : make_unset_state(applying, type);
    if (kith_check_memory(project,
                          kith_table_reserve(project->allocator, &unset_states->table, 1)) &&
        KITH_APPEND(project, &unset_states->list, (kith_unset_entry){type, state})) {
        kith_table_insert(&unset_states->table, hash, (uint32_t)unset_states->list.count);
    }
    return state;
}

void kith_unset_states_release(kith_unset_states *unset_states) {
    kith_table_release(unset_states->arena.allocator, &unset_states->table);
    KITH_VECTOR_RELEASE(unset_states->arena.allocator, &unset_states->list);
    kith_arena_release(&unset_states->arena);
}

const kith_removals *kith_removals_add(kith_applying *applying, const kith_removals *earlier,
                                       kith_edits edits) {
    for (size_t i = 0; i < edits.count; i++) {
        if (edits.items[i].kind == KITH_EDIT_REMOVE) {
            kith_removals *removals =
                KITH_NEW(applying->project, applying->arena, kith_removals, 1);
            if (removals) {
                *removals = (kith_removals){edits, earlier};
            }
            return removals;
        }
    }
    return earlier;
}

kith_remark *kith_add_remark(kith_applying *applying, kith_remark_kind kind, kith_spot spot,
                             const char *name) {
    kith_remark *remark = KITH_SCRATCH(applying->project, kith_remark, 1);
    if (remark) {
        *remark = (kith_remark){
            .kind = kind, .site = {applying->item, spot}, .name = name, .next = applying->remarks};
        applying->remarks = remark;
    }
    return remark;
}

static bool was_removed(const void *key, const kith_removals *earlier) {
    for (; earlier; earlier = earlier->earlier) {
        for (size_t i = 0; i < earlier->edits.count; i++) {
            const kith_edit *edit = &earlier->edits.items[i];
            if (edit->kind == KITH_EDIT_REMOVE && edit->key == key) {
                return true;
            }
        }
    }
    return false;
}

void kith_note_removal(kith_applying *applying, const kith_edit *removal, const char *name,
                       bool found, const kith_removals *earlier) {
    if (!applying->notes_removals) {
        return;
    }
    if (!found && !was_removed(removal->key, earlier)) {
        (void)kith_add_remark(applying, KITH_REMARK_NOT_REMOVED, removal->spot, name);
    } else if (applying->in_mixin) {
        (void)kith_add_remark(applying, KITH_REMARK_REMOVED, removal->spot, name);
    }
}
