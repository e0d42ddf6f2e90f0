/* What can only be judged of an entity as a whole. */
#include "loader/resolve/finish.h"

#include <stdlib.h>

uint8_t kith_finishing_doubt(const kith_finishing *finishing) {
    for (size_t level = 0; level < finishing->depth; level++) {
        if (finishing->resolved[level]->doubt == KITH_DOUBT_ALL) {
            return KITH_DOUBT_ALL;
        }
    }
    return finishing->resolved[finishing->depth]->doubt;
}

static uint64_t hash_text(uint64_t state, const char *text) {
    for (; *text; text++) {
        state = kith_mix(state + (unsigned char)*text);
    }
    return kith_mix(state + 1);
}

static int compare_hashes(const void *left, const void *right) {
    const uint64_t first = *(const uint64_t *)left;
    const uint64_t second = *(const uint64_t *)right;
    return (first > second) - (first < second);
}

static bool ancestor_has(const kith_project *project, const kith_ancestry *ancestry, uint64_t hash) {
    for (size_t i = ancestry->ancestor_count; i > 0; i--) {
        const kith_definition *ancestor = kith_definition_of(project, ancestry->ancestors[i - 1]);
        if (ancestor->error_hash_count && bsearch(&hash, ancestor->error_hashes, ancestor->error_hash_count,
                                             sizeof hash, compare_hashes)) {
            return true;
        }
    }
    return false;
}

/* A fault is known by its message and the path to its entity, from whichever level inherited it. */
static bool is_inherited(kith_finishing *self, const char *message) {
    uint64_t hash = hash_text(0, message);
    bool inherited = false;
    for (size_t level = self->depth;; hash = hash_text(hash, self->names[--level])) {
        inherited = inherited || ancestor_has(self->project, &self->resolved[level]->ancestry, hash);
        if (level == 0) {
            (void)KITH_APPEND(self->project, &self->error_hashes, hash);
            return inherited;
        }
    }
}

void kith_keep_error_hashes(kith_finishing *finishing) {
    kith_project *project = finishing->project;
    kith_definition *definition = finishing->definition;
    const size_t count = finishing->error_hashes.count;
    if (count) {
        qsort(finishing->error_hashes.items, count, sizeof(uint64_t), compare_hashes);
        definition->error_hashes = kith_arena_copy(kith_definition_arena(project, definition),
                                             finishing->error_hashes.items, count * sizeof(uint64_t));
        definition->error_hash_count = kith_check_memory(project, definition->error_hashes) ? count : 0;
    }
    KITH_VECTOR_RELEASE(project->allocator, &finishing->error_hashes);
}

kith_problem *kith_add_entity_error(kith_finishing *finishing, const char *code, const char *format,
                                    ...) {
    kith_project *project = finishing->project;
    kith_text text = {.allocator = project->allocator};
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&text, format, arguments);
    va_end(arguments);
    kith_problem *problem = NULL;
    if (kith_check_memory(project, !text.failed) && !is_inherited(finishing, text.bytes)) {
        problem = kith_add_error(project, finishing->definition, code, finishing->resolved[0]->site,
                                 "in '%s', %s", finishing->ids[finishing->depth], text.bytes);
    }
    if (problem && finishing->depth) {
        problem->note = "the child is written here";
        problem->note_site = finishing->resolved[finishing->depth]->site;
    }
    kith_text_release(&text);
    return problem;
}

static bool is_named(const char *name, const char *wanted) {
    return name && name[0] == wanted[0] && (name == wanted || strcmp(name, wanted) == 0);
}

static bool builds(const kith_type *type, const char *name) {
    return is_named(type->name, name) || is_named(type->provides, name);
}

const kith_type *kith_resolved_provider(const kith_resolved *resolved, const char *name,
                                     const kith_type *except) {
    for (size_t i = 0; i < resolved->components.count; i++) {
        const kith_type *type = resolved->components.items[i].key;
        if (type != except && builds(type, name)) {
            return type;
        }
    }
    return NULL;
}

static void note_patches_of(kith_problem *problem, const kith_definition *definition,
                            const char *first, const char *second) {
    for (size_t i = 1; i < definition->item_count; i++) {
        const kith_item *patch = definition->items[i];
        for (size_t at = 0; at < patch->body.components.count; at++) {
            const kith_edit *edit = &patch->body.components.items[at];
            if (builds(edit->key, first) || builds(edit->key, second)) {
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
    if (self->depth) {
        return;
    }
    const kith_ancestry *ancestry = &self->resolved[0]->ancestry;
    for (size_t i = 0; i < ancestry->ancestor_count; i++) {
        note_patches_of(problem, kith_definition_of(self->project, ancestry->ancestors[i]), first,
                        second);
    }
    note_patches_of(problem, self->definition, first, second);
}

static void check_needs(kith_finishing *self, const kith_resolved *resolved, const kith_type *type) {
    for (size_t i = 0; i < type->needs.count; i++) {
        const char *needed = type->needs.items[i];
        kith_problem *problem =
            kith_resolved_provider(resolved, needed, NULL)
                ? NULL
                : kith_add_entity_error(self, "missing-component",
                                        "%s requires %s, which is not there", type->name, needed);
        if (problem) {
            problem->hint = "add that component or one that provides it, or mark the definition "
                            "'abstract: true'";
            note_patch(self, problem, type->name, needed);
        }
    }
}

/* The names are sorted, so that the fault is the same seen from either side. */
static void add_conflict(kith_finishing *self, const kith_type *left, const kith_type *right,
                          const char *provided) {
    const bool ordered = strcmp(left->name, right->name) < 0;
    const char *first = ordered ? left->name : right->name;
    const char *second = ordered ? right->name : left->name;
    kith_problem *problem =
        provided ? kith_add_entity_error(self, "conflict", "%s and %s both provide %s", first,
                                         second, provided)
                 : kith_add_entity_error(self, "conflict", "%s conflicts with %s", first, second);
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

/* A save finds a child by its former names, so each must lead to one child. */
static void check_former_names(kith_finishing *self, kith_entries children) {
    kith_project *project = self->project;
    kith_dictionary taken = {0};
    for (size_t i = 0; i < children.count; i++) {
        const kith_names formerly = ((const kith_resolved *)children.items[i].data)->formerly;
        for (size_t at = 0; at < formerly.count; at++) {
            const char *name = formerly.items[at];
            if (kith_dictionary_find(&taken, name, strlen(name))) {
                (void)kith_add_entity_error(self, "former-name",
                                            "'%s' is given as a child's former name twice", name);
            }
            project->out_of_memory |=
                !kith_dictionary_add(project->allocator, &taken, name, strlen(name));
        }
    }
    kith_dictionary_release(project->allocator, &taken);
}

void kith_check_entity(kith_finishing *finishing) {
    const kith_resolved *resolved = finishing->resolved[finishing->depth];
    const uint8_t doubt = kith_finishing_doubt(finishing);
    for (size_t i = 0; i < resolved->components.count; i++) {
        const kith_type *type = resolved->components.items[i].key;
        if (type->needs.count && !finishing->abstract && !doubt) {
            check_needs(finishing, resolved, type);
        }
        if (type->conflicts.count || type->provides) {
            check_conflicts(finishing, resolved, type);
        }
    }
    if (resolved->children.count > 1) {
        check_former_names(finishing, resolved->children);
    }
}

typedef struct value_check {
    kith_finishing *finishing;
    const kith_type *type;
} value_check;

static void add_flaw(const kith_flaw *flaw, void *context) {
    const value_check *check = context;
    kith_finishing *self = check->finishing;
    const char *code = flaw->kind == KITH_FLAW_OUT_OF_RANGE ? "out-of-range" : "missing-field";
    if (!flaw->site.item) {
        kith_problem *problem =
            kith_add_entity_error(self, code, "%s %s", flaw->path, flaw->problem);
        if (problem) {
            problem->hint = "set it, or mark the definition 'abstract: true'";
            note_patch(self, problem, check->type->name, check->type->name);
        }
        return;
    }
    const char *holder = self->ids[self->depth];
    kith_problem *problem = kith_add_error(self->project, self->definition, code, flaw->site,
                                           "in '%s', %s %s", holder, flaw->path, flaw->problem);
    if (problem) {
        problem->holder = holder;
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
        kith_visit_flaws(project, name, kith_field_context_of(type, NULL), entry->data, entry->state,
                         add_flaw, &(value_check){finishing, type});
    }
}
