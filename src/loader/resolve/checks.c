/* What can only be judged of an entity as a whole. */
#include "loader/resolve/finish.h"

#include <stdlib.h>

uint8_t kith_finishing_doubt(const kith_finishing *finishing) {
    for (size_t level = 0; level < finishing->depth; level++) {
        if (finishing->shapes[level]->doubt == KITH_DOUBT_ALL) {
            return KITH_DOUBT_ALL;
        }
    }
    return finishing->shapes[finishing->depth]->doubt;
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

static bool ancestor_has(const kith_project *project, const kith_lineage *lineage, uint64_t fault) {
    for (size_t i = lineage->ancestor_count; i > 0; i--) {
        const kith_definition *ancestor = kith_definition_of(project, lineage->ancestors[i - 1]);
        if (ancestor->fault_count && bsearch(&fault, ancestor->faults, ancestor->fault_count,
                                             sizeof fault, compare_hashes)) {
            return true;
        }
    }
    return false;
}

/* A fault is known by its message and the path to its entity, from whichever level inherited it. */
static bool is_inherited(kith_finishing *self, const char *message) {
    uint64_t fault = hash_text(0, message);
    bool inherited = false;
    for (size_t level = self->depth;; fault = hash_text(fault, self->names[--level])) {
        inherited = inherited || ancestor_has(self->project, &self->shapes[level]->lineage, fault);
        if (level == 0) {
            (void)KITH_APPEND(self->project, &self->faults, fault);
            return inherited;
        }
    }
}

void kith_keep_faults(kith_finishing *finishing) {
    kith_project *project = finishing->project;
    kith_definition *definition = finishing->definition;
    const size_t count = finishing->faults.count;
    if (count) {
        qsort(finishing->faults.items, count, sizeof(uint64_t), compare_hashes);
        definition->faults = kith_arena_copy(kith_definition_arena(project, definition),
                                             finishing->faults.items, count * sizeof(uint64_t));
        definition->fault_count = kith_check_memory(project, definition->faults) ? count : 0;
    }
    KITH_VECTOR_RELEASE(project->allocator, &finishing->faults);
}

kith_finding *kith_add_entity_error(kith_finishing *finishing, const char *code, const char *format,
                                    ...) {
    kith_project *project = finishing->project;
    kith_text text = {.allocator = project->allocator};
    va_list arguments;
    va_start(arguments, format);
    kith_text_format_list(&text, format, arguments);
    va_end(arguments);
    kith_finding *finding = NULL;
    if (kith_check_memory(project, !text.failed) && !is_inherited(finishing, text.bytes)) {
        finding = kith_add_error(project, finishing->definition, code, finishing->shapes[0]->site,
                                 "in '%s', %s", finishing->ids[finishing->depth], text.bytes);
    }
    if (finding && finishing->depth) {
        finding->note = "the child is written here";
        finding->note_site = finishing->shapes[finishing->depth]->site;
    }
    kith_text_release(&text);
    return finding;
}

static bool is_named(const char *name, const char *wanted) {
    return name && name[0] == wanted[0] && (name == wanted || strcmp(name, wanted) == 0);
}

static bool builds(const kith_type *type, const char *name) {
    return is_named(type->name, name) || is_named(type->provides, name);
}

const kith_type *kith_shape_provider(const kith_resolved *shape, const char *name,
                                     const kith_type *except) {
    for (size_t i = 0; i < shape->components.count; i++) {
        const kith_type *type = shape->components.items[i].key;
        if (type != except && builds(type, name)) {
            return type;
        }
    }
    return NULL;
}

static void note_patches_of(kith_finding *finding, const kith_definition *definition,
                            const char *first, const char *second) {
    for (size_t i = 1; i < definition->item_count; i++) {
        const kith_item *patch = definition->items[i];
        for (size_t at = 0; at < patch->body.components.count; at++) {
            const kith_edit *edit = &patch->body.components.items[at];
            if (builds(edit->key, first) || builds(edit->key, second)) {
                finding->note = "a patch has a part in this";
                finding->note_site = (kith_site){patch, edit->spot};
            }
        }
    }
}

/* The error stands at the id, in a file that the author of a mod never touched. A note leads to
 * the last patch that names either component, and makes the error count as one of that mod's. */
static void note_patch(kith_finishing *self, kith_finding *finding, const char *first,
                       const char *second) {
    if (self->depth) {
        return;
    }
    const kith_lineage *lineage = &self->shapes[0]->lineage;
    for (size_t i = 0; i < lineage->ancestor_count; i++) {
        note_patches_of(finding, kith_definition_of(self->project, lineage->ancestors[i]), first,
                        second);
    }
    note_patches_of(finding, self->definition, first, second);
}

static void check_needs(kith_finishing *self, const kith_resolved *shape, const kith_type *type) {
    for (size_t i = 0; i < type->needs.count; i++) {
        const char *needed = type->needs.items[i];
        kith_finding *finding =
            kith_shape_provider(shape, needed, NULL)
                ? NULL
                : kith_add_entity_error(self, "missing-component",
                                        "%s requires %s, which is not there", type->name, needed);
        if (finding) {
            finding->hint = "add that component or one that provides it, or mark the definition "
                            "'abstract: true'";
            note_patch(self, finding, type->name, needed);
        }
    }
}

/* The names are sorted, so that the fault is the same seen from either side. */
static void find_conflict(kith_finishing *self, const kith_type *left, const kith_type *right,
                          const char *provided) {
    const bool ordered = strcmp(left->name, right->name) < 0;
    const char *first = ordered ? left->name : right->name;
    const char *second = ordered ? right->name : left->name;
    kith_finding *finding =
        provided ? kith_add_entity_error(self, "conflict", "%s and %s both provide %s", first,
                                         second, provided)
                 : kith_add_entity_error(self, "conflict", "%s conflicts with %s", first, second);
    if (finding) {
        finding->hint = "leave one out; '$remove' takes away an inherited one";
        note_patch(self, finding, first, second);
    }
}

static void check_conflicts(kith_finishing *self, const kith_resolved *shape,
                            const kith_type *type) {
    for (size_t i = 0; i < type->conflicts.count; i++) {
        const kith_type *other = kith_shape_provider(shape, type->conflicts.items[i], type);
        if (other) {
            find_conflict(self, type, other, NULL);
        }
    }
    const kith_type *other =
        type->provides ? kith_shape_provider(shape, type->provides, type) : NULL;
    if (other) {
        find_conflict(self, type, other, type->provides);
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
    const kith_resolved *shape = finishing->shapes[finishing->depth];
    const uint8_t doubt = kith_finishing_doubt(finishing);
    for (size_t i = 0; i < shape->components.count; i++) {
        const kith_type *type = shape->components.items[i].key;
        if (type->needs.count && !finishing->abstract && !doubt) {
            check_needs(finishing, shape, type);
        }
        if (type->conflicts.count || type->provides) {
            check_conflicts(finishing, shape, type);
        }
    }
    if (shape->children.count > 1) {
        check_former_names(finishing, shape->children);
    }
}

typedef struct auditing {
    kith_finishing *finishing;
    const kith_type *type;
} auditing;

static void find_flaw(const kith_flaw *flaw, void *context) {
    const auditing *audit = context;
    kith_finishing *self = audit->finishing;
    const char *code = flaw->kind == KITH_FLAW_OUT_OF_RANGE ? "out-of-range" : "missing-field";
    if (!flaw->site.item) {
        kith_finding *finding =
            kith_add_entity_error(self, code, "%s %s", flaw->path, flaw->problem);
        if (finding) {
            finding->hint = "set it, or mark the definition 'abstract: true'";
            note_patch(self, finding, audit->type->name, audit->type->name);
        }
        return;
    }
    const char *holder = self->ids[self->depth];
    kith_finding *finding = kith_add_error(self->project, self->definition, code, flaw->site,
                                           "in '%s', %s %s", holder, flaw->path, flaw->problem);
    if (finding) {
        finding->holder = holder;
    }
}

void kith_check_value(kith_finishing *finishing, const kith_type *type, const char *target,
                      const kith_entry *entry) {
    kith_project *project = finishing->project;
    if (!entry->mark->parts || kith_finishing_doubt(finishing) == KITH_DOUBT_ALL) {
        return;
    }
    const char *name =
        target ? kith_finding_text(project, finishing->definition, "%s(%s)", type->name, target)
               : type->name;
    if (name) {
        kith_visit_flaws(project, name, kith_field_context_of(type, NULL), entry->data, entry->mark,
                         find_flaw, &(auditing){finishing, type});
    }
}
