#include "loader/resolve/checks.h"

#include "loader/merge/flaws.h"
#include "loader/resolve/problems.h"

static void note_patches_of(kith_problem *problem, const kith_definition *definition,
                            const char *first, const char *second) {
    for (size_t i = 1; i < definition->item_count; i++) {
        const kith_item *patch = definition->items[i];
        for (size_t at = 0; at < patch->body.components.count; at++) {
            const kith_edit *edit = &patch->body.components.items[at];
            if (kith_type_stands_for(edit->key, first) || kith_type_stands_for(edit->key, second)) {
                problem->note = "a patch has a part in this";
                problem->note_site = (kith_site){patch, edit->spot};
            }
        }
    }
}

/* The error stands at the id, in a file that the author of a mod never touched. A note leads to
 * the last patch that names either component, and makes the error count as one of that mod's. */
static void note_patch(kith_finishing *self, kith_problem *problem, const char *first,
                       const char *second) {
    if (self->depth || self->mode) {
        return;
    }
    const kith_ancestry *ancestry = &self->resolved[0]->ancestry;
    for (size_t i = 0; i < ancestry->ancestor_count; i++) {
        note_patches_of(problem, kith_definition_of(self->project, ancestry->ancestors[i]), first,
                        second);
    }
    note_patches_of(problem, self->definition, first, second);
}

static void check_needs(kith_finishing *self, const kith_resolved *resolved,
                        const kith_type *type) {
    for (size_t i = 0; i < type->needs.count; i++) {
        const char *needed = type->needs.items[i];
        kith_problem *problem =
            kith_resolved_provider(resolved, needed, NULL)
                ? NULL
                : kith_add_entity_error(self, "missing-component", (kith_site){0},
                                        "%s requires %s, which is not there", type->name, needed);
        if (problem) {
            problem->hint = "add that component or one that provides it, or mark the definition "
                            "'abstract: true'";
            note_patch(self, problem, type->name, needed);
        }
    }
}

/* The names are sorted, so that the error is the same seen from either side. */
static void add_conflict(kith_finishing *self, const kith_type *left, const kith_type *right,
                         const char *provided) {
    const bool ordered = strcmp(left->name, right->name) < 0;
    const char *first = ordered ? left->name : right->name;
    const char *second = ordered ? right->name : left->name;
    kith_problem *problem =
        provided ? kith_add_entity_error(self, "conflict", (kith_site){0},
                                         "%s and %s both provide %s", first, second, provided)
                 : kith_add_entity_error(self, "conflict", (kith_site){0}, "%s conflicts with %s",
                                         first, second);
    if (problem) {
        problem->hint = "leave one out; '$remove' takes away an inherited one";
        note_patch(self, problem, first, second);
    }
}

static void check_conflicts(kith_finishing *self, const kith_resolved *resolved,
                            const kith_type *type) {
    for (size_t i = 0; i < type->conflicts.count; i++) {
        const kith_type *other = kith_resolved_provider(resolved, type->conflicts.items[i], type);
        if (other) {
            add_conflict(self, type, other, NULL);
        }
    }
    const kith_type *other =
        type->provides ? kith_resolved_provider(resolved, type->provides, type) : NULL;
    if (other) {
        add_conflict(self, type, other, type->provides);
    }
}

static kith_names former_names_of(const kith_entry *entry, bool mode) {
    return mode ? ((const kith_mode *)entry->data)->formerly
                : ((const kith_resolved *)entry->data)->formerly;
}

/* Most often the file is older than the rename, and means to change the renamed one. */
static void warn_of_former_name(kith_finishing *self, const kith_entry *entry, const char *present,
                                bool mode) {
    const kith_site site =
        mode ? ((const kith_mode *)entry->data)->site : ((const kith_resolved *)entry->data)->site;
    kith_problem *problem = kith_add_entity_error(
        self, "former-name", site, "'%s' is still in use, so it has no effect as a former name",
        (const char *)entry->key);
    if (problem) {
        problem->severity = KITH_SEVERITY_WARNING;
        problem->hint = kith_problem_text(self->project, self->definition,
                                          "to change the %s that had this name, write '%s'",
                                          mode ? "mode" : "child", present);
    }
}

/* A save finds a child or a mode by its former names, so each must lead to one. */
static void check_former_names(kith_finishing *self, kith_entries entries, bool modes) {
    kith_project *project = self->project;
    kith_dictionary taken = {0};
    KITH_VECTOR(const char *) claimants = {0}; /* by the former name's number */
    for (size_t i = 0; i < entries.count; i++) {
        const kith_names formerly = former_names_of(&entries.items[i], modes);
        for (size_t at = 0; at < formerly.count; at++) {
            const char *name = formerly.items[at];
            const uint32_t number = kith_project_add_key(project, &taken, name, strlen(name));
            if (number > claimants.count) {
                (void)KITH_APPEND(project, &claimants, entries.items[i].key);
            } else if (number && !strchr(name, '/')) {
                (void)kith_add_entity_error(self, "former-name", (kith_site){0},
                                            "'%s' is given as a %s's former name twice", name,
                                            modes ? "mode" : "child");
            }
        }
    }
    for (size_t i = 0; claimants.count && !project->out_of_memory && i < entries.count; i++) {
        const char *name = entries.items[i].key;
        const uint32_t number = kith_dictionary_find(&taken, name, strlen(name));
        if (number) {
            warn_of_former_name(self, &entries.items[i], claimants.items[number - 1], modes);
        }
    }
    KITH_VECTOR_RELEASE(project->allocator, &claimants);
    kith_dictionary_release(project->allocator, &taken);
}

static void report_remark(kith_finishing *self, const kith_remark *remark) {
    const kith_resolved *resolved = self->resolved[self->depth];
    const bool clears = remark->kind == KITH_REMARK_REMOVED;
    const bool gone =
        remark->component && !kith_resolved_provider(resolved, remark->component->name, NULL);
    if (!clears && (gone || kith_finishing_doubt(self))) {
        return;
    }
    const kith_remark_words words = kith_remark_describe(self->project, remark);
    kith_problem *problem =
        kith_add_entity_error(self, words.code, remark->site, "%s", words.message);
    if (problem) {
        problem->severity = KITH_SEVERITY_WARNING;
        problem->hint = words.hint;
        problem->clears = clears;
    }
}

void kith_check_entity(kith_finishing *finishing) {
    const kith_resolved *resolved = finishing->resolved[finishing->depth];
    const uint8_t doubt = kith_finishing_doubt(finishing);
    for (size_t i = 0; i < resolved->components.count; i++) {
        const kith_type *type = resolved->components.items[i].key;
        if (type->needs.count && !finishing->definition->abstract && !doubt) {
            check_needs(finishing, resolved, type);
        }
        /* The mistake may have cost the mode the body that removes one of the two. */
        if ((type->conflicts.count || type->provides) &&
            !(finishing->mode && doubt == KITH_DOUBT_ALL)) {
            check_conflicts(finishing, resolved, type);
        }
    }
    for (const kith_remark *at = resolved->remarks; at && !finishing->abstract; at = at->next) {
        report_remark(finishing, at);
    }
    if (resolved->children.count > 1 && !finishing->mode) {
        check_former_names(finishing, resolved->children, false);
    }
    if (resolved->modes.count > 1 && !finishing->mode) {
        check_former_names(finishing, resolved->modes, true);
    }
}

typedef struct value_check {
    kith_finishing *finishing;
    const kith_type *type;
} value_check;

static void add_flaw(const kith_flaw *flaw, void *context) {
    const value_check *check = context;
    kith_finishing *self = check->finishing;
    const char *code = kith_flaw_code(flaw->kind);
    kith_problem *problem =
        kith_add_entity_error(self, code, flaw->site, "%s %s", flaw->path, flaw->problem);
    if (problem && !flaw->site.item) {
        problem->hint = self->definition->abstract
                            ? "set it: a field names this definition, so it must be whole"
                        : self->mode ? "set it in the mode"
                        : self->definition->record_type
                            ? "set it, or mark the record 'abstract: true'"
                            : "set it, or mark the definition 'abstract: true'";
        note_patch(self, problem, check->type->name, check->type->name);
    }
}

void kith_check_value(kith_finishing *finishing, const kith_type *type, const char *target,
                      const kith_entry *entry) {
    kith_project *project = finishing->project;
    if (!entry->state->parts || kith_finishing_doubt(finishing) == KITH_DOUBT_ALL) {
        return;
    }
    const char *name =
        target ? kith_problem_text(project, finishing->definition, "%s(%s)", type->name, target)
               : type->name;
    if (name) {
        kith_visit_flaws(project, name, kith_field_context_of(type, NULL), entry->data,
                         entry->state, add_flaw, &(value_check){finishing, type});
    }
}
