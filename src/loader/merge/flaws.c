#include "loader/merge/flaws.h"

#include "loader/internal.h"
#include "registry/reflect/walk.h"

/* Each step of the walk has its value's state as its note. */
typedef struct flaw_search {
    kith_project *project;
    const char *name;
    const kith_type_field *field;
    const kith_value_state *state;
    kith_flaw_visitor visit;
    void *context;
} flaw_search;

/* Returns the site of the innermost list element on the way, if any. */
static kith_site add_path(kith_text *path, const kith_walk_step *step) {
    if (!step->outer) {
        return (kith_site){0};
    }
    const kith_site element = add_path(path, step->outer);
    if (step->outer->value.type->kind == KITH_KIND_OPTIONAL ||
        step->outer->value.type->kind == KITH_KIND_RANGE) {
        return element;
    }
    if (!step->key) {
        kith_text_format(path, "[%zu]", step->index);
        return ((const kith_value_state *)step->note)->site;
    }
    const kith_type_case *chosen = NULL;
    if (kith_value_case(step->outer->value, &chosen) && chosen) {
        kith_text_format(path, ".%s", chosen->name);
    }
    kith_text_format(path, ".%s", step->key);
    return element;
}

static void visit_flaw(const flaw_search *self, const kith_walk_step *step,
                       const kith_value_state *state) {
    kith_text path = {.allocator = self->project->allocator};
    kith_text_add(&path, self->name);
    const kith_site element = add_path(&path, step);
    char problem[256];
    kith_text text = {.bytes = problem, .capacity = sizeof problem};
    kith_flaw flaw = {KITH_FLAW_MISSING, kith_text_string(&path), problem, element};
    if (state->missing) {
        kith_text_add(&text, "is required, but not set");
    } else if (state->repeated) {
        flaw.kind = KITH_FLAW_REPEATED_KEY;
        kith_text_format(&text,
                         "has the same '%s' as an inherited element: change that one with '$merge'",
                         (step->field ? step->field : self->field)->key);
    } else {
        const kith_kind kind = step->value.type->kind;
        flaw.kind = state->site.item ? KITH_FLAW_OUT_OF_RANGE : KITH_FLAW_LEFT_OUT_OF_RANGE;
        flaw.site = state->site.item ? state->site : element;
        kith_text_add(&text, state->site.item ? "comes to " : "is not set, which leaves it at ");
        kith_text_add_wide_number(&text, kind, *state->out_of_range);
        kith_text_add(&text, ", but it must be ");
        kith_text_add_bounds(&text, kind, step->field ? step->field : self->field);
    }
    if (kith_check_memory(self->project, !path.failed)) {
        self->visit(&flaw, self->context);
    }
    kith_text_release(&path);
}

static kith_walk_order check(kith_walk_step *step, void *context) {
    const flaw_search *self = context;
    const kith_value_state *state =
        step->outer ? kith_state_part(step->outer->note, step->index) : self->state;
    step->note = state;
    if (!state || self->project->out_of_memory) {
        return KITH_WALK_OVER;
    }
    /* One end that is out of range says enough. */
    const bool range = step->outer && step->outer->value.type->kind == KITH_KIND_RANGE;
    const kith_value_state *low =
        range && step->index ? kith_state_part(step->outer->note, 0) : NULL;
    if (low && low->out_of_range) {
        return KITH_WALK_OVER;
    }
    if (state->missing || state->out_of_range || state->repeated) {
        visit_flaw(self, step, state);
        return KITH_WALK_OVER;
    }
    /* A walk takes a vector whole, but each of its parts has a state. */
    for (size_t i = 0; i < kith_vector_parts(step->value.type->kind); i++) {
        const kith_value_part part =
            kith_part_at(self->project, kith_field_context_of(step->value.type, NULL), i);
        (void)check(
            &(kith_walk_step){{part.where.type, NULL}, step, i, part.name, step->field, NULL},
            context);
    }
    return state->parts ? KITH_WALK_INTO : KITH_WALK_OVER;
}

const char *kith_flaw_code(kith_flaw_kind kind) {
    return kind == KITH_FLAW_OUT_OF_RANGE   ? "out-of-range"
           : kind == KITH_FLAW_REPEATED_KEY ? "duplicate-key"
                                            : "missing-field";
}

void kith_visit_flaws(kith_project *project, const char *name, kith_field_context where,
                      const void *data, const kith_value_state *state, kith_flaw_visitor visit,
                      void *context) {
    flaw_search self = {project, name, where.field, state, visit, context};
    (void)kith_value_walk((kith_value){where.type, data}, check, &self);
}
