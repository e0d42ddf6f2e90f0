#include "loader/resolve/values.h"

#include "base/text/suggest.h"
#include "loader/resolve/problems.h"
#include "registry/reflect/walk.h"

typedef struct mode_search {
    kith_finishing *finishing;
    const kith_value_state *state;
} mode_search;

static void hint_mode(kith_finishing *self, kith_problem *problem, const char *name,
                      kith_site site) {
    const kith_entries modes = self->resolved[self->depth]->modes;
    kith_suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < modes.count; i++) {
        kith_suggest(&suggestion, modes.items[i].key);
        if (kith_names_contain(((const kith_mode *)modes.items[i].data)->formerly, name)) {
            suggestion = (kith_suggestion){.typed = name, .best = modes.items[i].key};
            problem->renamed = problem->holder ? suggestion.best : NULL;
            break;
        }
    }
    problem->hint = suggestion.best
                        ? kith_problem_text(self->project, self->definition, "did %s mean '%s'?",
                                            kith_site_author(site), suggestion.best)
                        : "add it under 'modes', or set the field to null";
}

static void check_name(kith_finishing *self, const char *name, kith_site site) {
    const kith_entries modes = self->resolved[self->depth]->modes;
    for (size_t i = 0; i < modes.count; i++) {
        if (modes.items[i].key == name) {
            return;
        }
    }
    kith_problem *problem =
        kith_add_entity_error(self, "unknown-value", site, "there is no mode '%s'%s", name,
                              site.item ? "" : ", which a default names");
    if (problem) {
        hint_mode(self, problem, name, site);
    }
}

/* Each step has its value's state as its note. */
static kith_walk_order find_modes(kith_walk_step *step, void *context) {
    const mode_search *self = context;
    const kith_value_state *state =
        step->outer ? kith_state_part(step->outer->note, step->index) : self->state;
    step->note = state;
    if (!step->value.type->holds_modes || (step->field && step->field->from)) {
        return KITH_WALK_OVER;
    }
    const char *name = NULL;
    if (kith_value_mode(step->value, &name) && name) {
        check_name(self->finishing, name, state ? state->site : (kith_site){0});
    }
    return KITH_WALK_INTO;
}

void kith_check_mode_names(kith_finishing *finishing, const kith_type *type,
                           const kith_entry *entry) {
    if (kith_finishing_doubt(finishing) != KITH_DOUBT_ALL && !finishing->project->out_of_memory) {
        (void)kith_value_walk((kith_value){type, entry->data}, find_modes,
                              &(mode_search){finishing, entry->state});
    }
}
