#include "commands/diff/causes.h"

#include "commands/diff/wording.h"
#include "edit/lineage.h"
#include "edit/typed.h"
#include "loader/internal.h"
#include "loader/origins/explain.h"
#include "loader/source/parse.h"
#include "registry/modes.h"

#include <string.h>

/* What an entity's own body and its patches do to one value; in a mode, that mode's bodies. */
typedef struct part {
    kith_cli_comparison *comparison;
    kith_project *project;
    const kith_entity_static_data *entity;
    const char *mode, *path; /* as that project names them */
    bool found, sets;
    KITH_VECTOR(const kith_node *) steps; /* as they are written */
    const kith_type *type;                /* of the value */
    uint32_t constant;                    /* the difference of one that they use, or 0 */
    kith_place place;                     /* of the last step */
} part;

/* Passes over a word if the text starts with it; else NULL. */
static const char *past(const char *text, const char *word) {
    return text && strncmp(text, word, strlen(word)) == 0 ? text + strlen(word) : NULL;
}

static bool is_about(const kith_history *history, const char *path) {
    path = past(path, history->type->name);
    path = history->target ? past(past(past(path, "("), history->target), ")") : path;
    path = history->path[0] ? past(past(path, "."), history->path) : path;
    return path && !*path;
}

static void take_own_step(part *self, const kith_history_step *step) {
    self->comparison->failed |= !KITH_PUSH(self->comparison->arena.allocator, &self->steps,
                                           kith_cli_node_at(self->project, &step->origin.place));
    for (size_t i = 0; i < step->constants.count && !self->constant; i++) {
        const kith_cli_difference like = {.path = step->constants.items[i], .constant = true};
        self->constant = kith_cli_comparison_find(self->comparison, &like, NULL);
    }
}

static void take_history(const kith_history *history, void *context) {
    part *self = context;
    if (!is_about(history, self->path)) {
        return;
    }
    self->found = true;
    self->type = history->value.type;
    const size_t length = strcspn(self->entity->name, "/");
    for (size_t i = 0; i < history->step_count; i++) {
        const kith_history_step *step = &history->steps[i];
        const char *id = step->origin.definition;
        const bool own = id && strlen(id) == length &&
                         memcmp(id, self->entity->name, length) == 0 && !step->mode == !self->mode;
        self->place = step->origin.place;
        if (step->kind != KITH_STEP_OPERATOR) {
            self->sets = own;
            self->steps.count = self->constant = 0;
        }
        if (own) {
            take_own_step(self, step);
        }
    }
}

/* In the old project or the new. Release its steps. */
static part part_of(kith_cli_comparison *comparison, const kith_cli_project *project,
                    const kith_cli_difference *difference) {
    const bool old = project == comparison->old;
    const kith_entity_static_data *entity = old ? difference->old_entity : difference->entity;
    part self = {.comparison = comparison,
                 .project = project->source,
                 .entity = entity,
                 .mode = old ? difference->old_mode : difference->mode,
                 .path = old ? difference->old_path : difference->path};
    const kith_mode_static_data *mode = entity && difference->mode && self.mode
                                            ? kith_static_data_find_mode(entity, self.mode)
                                            : NULL;
    if (!project->source || !entity || (difference->mode && !mode)) {
        return self;
    }
    kith_status status = kith_static_data_in_modes(
        project->registry, entity, mode ? kith_mode_bit(entity, mode) : 0, &entity, NULL);
    status = status == KITH_OK ? kith_explain_in_modes(project->source, entity, take_history, &self)
                               : status;
    comparison->failed |= status == KITH_ERROR_MEMORY;
    return self;
}

static bool same_steps(const part *old, const part *new, const char *key) {
    const kith_cli_wording where = {new->comparison, new->entity, new->type, key};
    bool same = old->steps.count == new->steps.count;
    for (size_t i = 0; same && i < new->steps.count; i++) {
        same = old->steps.items[i] && new->steps.items[i] &&
               kith_cli_same_wording(where, old->steps.items[i], new->steps.items[i]);
    }
    return same;
}

/* The number of what it follows directly, be that `source` or a constant; 0 if it is an edit. */
static uint32_t leader_of(kith_cli_comparison *comparison, const kith_cli_difference *difference,
                          uint32_t source) {
    const bool equal =
        source && kith_cli_same_values(difference, &comparison->list.items[source - 1]);
    const bool has_constants = comparison->list.items[comparison->list.count - 1].constant;
    if (difference->kind != KITH_CLI_CHANGED || (!source && !has_constants)) {
        return equal || difference->kind == KITH_CLI_REMOVED ? source : 0;
    }
    part old = part_of(comparison, comparison->old, difference);
    part new = part_of(comparison, comparison->new, difference);
    const bool edited = !same_steps(&old, &new, difference->key);
    KITH_VECTOR_RELEASE(comparison->arena.allocator, &old.steps);
    KITH_VECTOR_RELEASE(comparison->arena.allocator, &new.steps);
    if (!old.found || !new.found) {
        return equal && !old.sets && !new.sets ? source : 0;
    }
    return edited ? 0 : new.constant ? new.constant : old.sets || new.sets ? 0 : source;
}

/* As JSON. */
static void spell_constant(kith_text *out, kith_arena *arena, const kith_node *value) {
    kith_node read;
    if (!kith_node_is_scalar(value)) {
        const bool mapping = value->kind == KITH_NODE_MAPPING;
        kith_text_add(out, mapping ? "{" : "[");
        for (size_t i = 0; i < value->count; i++) {
            kith_text_add(out, i ? ", " : "");
            if (mapping) {
                kith_text_add_json(out, kith_node_key(value, i)->text);
                kith_text_add(out, ": ");
            }
            spell_constant(out, arena, mapping ? kith_node_value(value, i) : &value->children[i]);
        }
        kith_text_add(out, mapping ? "}" : "]");
    } else if (kith_node_is_nothing(value)) {
        kith_text_add(out, "null");
    } else if (value->kind != KITH_NODE_STRING &&
               kith_read_typed(arena, &(kith_type){.kind = KITH_KIND_ANY}, value->text, &read) ==
                   KITH_OK &&
               (read.kind == KITH_NODE_NUMBER || read.kind == KITH_NODE_BOOL)) {
        kith_text_add(out, read.text);
    } else {
        kith_text_add_json(out, value->text);
    }
}

static void add_constants(kith_cli_comparison *comparison, const kith_constants *old,
                          const kith_constants *new) {
    for (size_t i = 0; i < new->list.count; i++) {
        const kith_constant *now = new->list.items[i];
        const kith_constant *was = kith_constant_named(old, now->name.text);
        if (was && !kith_same_typed(&was->value, &now->value)) {
            kith_text before = {.allocator = comparison->arena.allocator};
            kith_text after = before;
            spell_constant(&before, &comparison->arena, &was->value);
            spell_constant(&after, &comparison->arena, &now->value);
            comparison->failed |= before.failed || after.failed;
            kith_cli_comparison_add(comparison, (kith_cli_difference){.path = now->name.text,
                                                                      .before = before.bytes,
                                                                      .after = after.bytes,
                                                                      .constant = true});
            kith_text_release(&before);
            kith_text_release(&after);
        }
    }
}

typedef struct search {
    kith_cli_comparison *comparison;
    const kith_cli_difference *difference;
    uint32_t source; /* the last to apply, unless an earlier one has equal values and it has not */
    bool equal;
} search;

static void try_source(const kith_entity_static_data *entity, void *context) {
    search *self = context;
    const uint32_t number = kith_cli_comparison_find(self->comparison, self->difference, entity);
    const bool equal =
        number && kith_cli_same_values(self->difference, &self->comparison->list.items[number - 1]);
    if (number && (equal || !self->equal)) {
        self->source = number;
        self->equal = equal;
    }
}

/* Recursion is bounded by the limit on ancestors. */
static uint32_t cause_of(kith_cli_comparison *comparison, uint32_t number) {
    kith_cli_difference *difference = &comparison->list.items[number - 1];
    if (difference->cause) {
        return difference->cause;
    }
    difference->cause = number;
    if (!difference->old_entity || !difference->entity ||
        !(difference->path[0] || difference->mode)) {
        return number;
    }
    kith_cli_difference plain = *difference;
    plain.mode = NULL;
    search self = {.comparison = comparison, .difference = difference};
    if (difference->mode && difference->path[0]) {
        self.source = kith_cli_comparison_find(comparison, &plain, difference->entity);
    }
    if (!self.source) {
        kith_visit_sources(difference->entity, try_source, &self);
    }
    if (!self.source && difference->kind == KITH_CLI_CHANGED) {
        self.source = kith_cli_comparison_find(comparison, &plain, NULL);
    }
    const uint32_t leader = leader_of(comparison, difference, self.source);
    difference->cause = leader ? cause_of(comparison, leader) : number;
    return difference->cause;
}

/* An entity counts once, though it follows in several modes or fields: those come together. */
static void add_follower(kith_cli_comparison *comparison, kith_cli_difference *cause,
                         uint32_t number) {
    kith_cli_difference *follower = &comparison->list.items[number - 1];
    const uint32_t next = cause->first_follower;
    cause->follower_count += follower->entity != cause->entity &&
                             (!next || follower->entity != comparison->list.items[next - 1].entity);
    follower->next_follower = next;
    cause->first_follower = number;
}

void kith_cli_find_causes(kith_cli_comparison *comparison) {
    if (comparison->list.count && comparison->old->source && comparison->new->source) {
        add_constants(comparison, &comparison->old->source->constants,
                      &comparison->new->source->constants);
    }
    for (uint32_t number = (uint32_t)comparison->list.count; number > 0; number--) {
        const kith_cli_difference *difference = &comparison->list.items[number - 1];
        kith_cli_difference *cause = &comparison->list.items[cause_of(comparison, number) - 1];
        if (cause != difference) {
            add_follower(comparison, cause, number);
        }
    }
}

kith_place kith_cli_place_of(kith_cli_comparison *comparison,
                             const kith_cli_difference *difference) {
    kith_project *project = comparison->new->source;
    if (difference->constant) {
        const kith_constant *constant = kith_constant_named(&project->constants, difference->path);
        return kith_file_place(project, constant->file,
                               (kith_spot){constant->name.offset, constant->name.span},
                               &project->source_line);
    }
    part new = part_of(comparison, comparison->new, difference);
    KITH_VECTOR_RELEASE(comparison->arena.allocator, &new.steps);
    kith_origin origin = {.place = new.place};
    if (!new.found && project && difference->entity) {
        comparison->failed |=
            kith_explain_declaration(project, difference->entity->id, &origin) == KITH_ERROR_MEMORY;
    }
    return origin.place;
}
