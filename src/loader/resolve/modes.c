#include "loader/resolve/modes.h"

#include "loader/merge/entries.h"
#include "loader/resolve/inherit.h"
#include "loader/resolve/values.h"

/* What a mode's bodies do to one component. */
typedef struct touch {
    bool removed;
    bool sets[]; /* by field */
} touch;

static void note_edit(touch *self, const kith_edit *edit) {
    const kith_type *type = edit->key;
    self->removed = edit->kind == KITH_EDIT_REMOVE;
    if (self->removed || edit->replace) {
        memset(self->sets, true, type->field_count);
    }
    for (size_t i = 0; edit->kind == KITH_EDIT_MERGE && i < edit->count; i++) {
        self->sets[edit->edits[i].position] = true;
    }
}

/* Entries of touches, by type. */
static void gather_touches(kith_project *project, const kith_mode *mode,
                           kith_entry_draft *touches) {
    const kith_mode **bodies = kith_mode_bodies(project, mode);
    if (!bodies || !kith_entries_open(project, touches, (size_t)mode->weight)) {
        return;
    }
    for (size_t i = 0; i < mode->body_count; i++) {
        const kith_edits edits = bodies[i]->body->components;
        for (size_t at = 0; at < edits.count && !project->out_of_memory; at++) {
            const kith_type *type = edits.items[at].key;
            kith_entry *entry = kith_entries_take(touches, type);
            touch *found = entry->data ? (touch *)(uintptr_t)entry->data
                                       : kith_project_new(project, &project->scratch, 1,
                                                          sizeof *found + type->field_count);
            entry->data = found;
            if (found) {
                note_edit(found, &edits.items[at]);
            }
        }
    }
}

static kith_mode_component finish_component(kith_finishing *self, const kith_entry *entry,
                                            const touch *touched) {
    const kith_type *type = entry->key;
    uint32_t *fields = KITH_SCRATCH(self->project, uint32_t, type->field_count);
    size_t count = 0;
    for (uint32_t i = 0; fields && i < type->field_count; i++) {
        if (touched->sets[i]) {
            fields[count++] = i;
        }
    }
    return (kith_mode_component){kith_finish_value(self, type, NULL, entry), fields, count};
}

static void finish_components(kith_finishing *self, const kith_entry_draft *touches,
                              kith_mode_static_data *out) {
    kith_project *project = self->project;
    const kith_entries entries = self->resolved[self->depth]->components;
    kith_mode_component *components = KITH_SCRATCH(project, kith_mode_component, touches->count);
    const kith_type **removed = KITH_SCRATCH(project, const kith_type *, touches->count);
    for (size_t i = 0; i < touches->count && !project->out_of_memory; i++) {
        if (((const touch *)touches->items[i].data)->removed) {
            removed[out->removed_count++] = touches->items[i].key;
        }
    }
    for (size_t i = 0; i < entries.count && !project->out_of_memory; i++) {
        const kith_entry *touched = kith_entries_find(touches, entries.items[i].key);
        if (touched) {
            components[out->component_count++] =
                finish_component(self, &entries.items[i], touched->data);
        }
    }
    out->components = components;
    out->removed = removed;
}

static bool some_mode_adds(kith_entries modes, const char *type_name) {
    for (size_t i = 0; i < modes.count; i++) {
        for (const kith_mode *mode = modes.items[i].data; mode; mode = mode->earlier) {
            const kith_edits edits = mode->body->components;
            for (size_t at = 0; at < edits.count; at++) {
                const kith_type *type = edits.items[at].key;
                if (type->name == type_name && edits.items[at].kind != KITH_EDIT_REMOVE) {
                    return true;
                }
            }
        }
    }
    return false;
}

/* A mode may remove a component that only another mode brings. */
static void excuse_removals(kith_resolved *in_mode) {
    for (kith_remark **at = &in_mode->remarks; *at;) {
        const kith_remark *remark = *at;
        if (remark->kind == KITH_REMARK_NOT_REMOVED && !remark->component &&
            some_mode_adds(in_mode->modes, remark->name)) {
            *at = remark->next;
        } else {
            at = &(*at)->next;
        }
    }
}

static void finish_mode(kith_finishing *self, const kith_resolved *in_mode,
                        kith_mode_static_data *out) {
    kith_project *project = self->project;
    const kith_mode *mode = self->mode->data;
    *out = (kith_mode_static_data){.name = self->mode->key,
                                   .group = mode->group,
                                   .doc = mode->doc,
                                   .formerly = mode->formerly};
    if (in_mode->components.count > KITH_MAX_COMPONENTS) {
        (void)kith_add_entity_error(self, "limit", (kith_site){0},
                                    "there are more than %d components", KITH_MAX_COMPONENTS);
        return;
    }
    kith_entry_draft touches = {0};
    kith_check_entity(self);
    gather_touches(project, mode, &touches);
    finish_components(self, &touches, out);
    kith_table_release(project->allocator, &touches.index);
}

void kith_finish_modes(kith_finishing *finishing, kith_entity_static_data *draft) {
    kith_project *project = finishing->project;
    const kith_resolved *entity = finishing->resolved[finishing->depth];
    const size_t count = entity->modes.count;
    kith_mode_static_data *modes = KITH_SCRATCH(project, kith_mode_static_data, count);
    kith_resolved *in_modes = KITH_SCRATCH(project, kith_resolved, count);
    for (size_t i = 0; i < count && !project->out_of_memory; i++) {
        finishing->mode = &entity->modes.items[i];
        in_modes[i] =
            kith_apply_mode(project, finishing->definition, entity, finishing->mode->data);
        excuse_removals(&in_modes[i]);
        finishing->resolved[finishing->depth] = &in_modes[i];
        if (!project->out_of_memory) {
            finish_mode(finishing, &in_modes[i], &modes[i]);
        }
    }
    finishing->mode = NULL;
    finishing->resolved[finishing->depth] = entity;
    draft->modes = modes;
    draft->mode_count = count;
}
