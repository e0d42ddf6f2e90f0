#include "commands/diff/compare.h"

#include "commands/diff/notes.h"
#include "commands/diff/schemas.h"
#include "registry/modes.h"
#include "registry/revision.h"
#include "registry/type.h"

#include <string.h>

/* The components and then the relations, each as a relation that may have no target. */
static kith_relation_static_data entry_at(const kith_entity_static_data *entity, size_t index) {
    return index < entity->component_count
               ? (kith_relation_static_data){NULL, entity->components[index]}
               : entity->relations[index - entity->component_count];
}

static bool became(kith_cli_comparing *self, kith_relation_static_data old,
                   kith_relation_static_data new) {
    const kith_type *type = kith_cli_type_successor(&self->pairs, old.fields.type->name);
    if (!type || strcmp(type->name, new.fields.type->name) != 0 || !old.target != !new.target) {
        return false;
    }
    return !old.target || strcmp(old.target, new.target) == 0 ||
           kith_cli_same_target(self, old.target, new.target);
}

/* An entry's match among the other entity's. The search starts where it nearly always ends. */
static kith_relation_static_data match_of(kith_cli_comparing *self,
                                          kith_relation_static_data *entry, size_t index,
                                          const kith_entity_static_data *other, bool other_is_new) {
    const size_t count = other->component_count + other->relation_count;
    for (size_t i = 0; i < count; i++) {
        const kith_relation_static_data found = entry_at(other, (index + i) % count);
        if (other_is_new ? became(self, *entry, found) : became(self, found, *entry)) {
            return found;
        }
    }
    return (kith_relation_static_data){0};
}

static void add_entry_name(kith_text *path, kith_relation_static_data entry) {
    kith_text_add(path, entry.fields.type ? entry.fields.type->name : "");
    if (entry.target) {
        kith_text_format(path, "(%s)", entry.target);
    }
}

/* One of them may be zeroed. */
static void compare_entry(kith_cli_comparing *self, kith_relation_static_data old,
                          kith_relation_static_data new) {
    kith_cli_go_to(self, "", NULL);
    add_entry_name(&self->old_path, old);
    add_entry_name(&self->path, new.fields.type ? new : old);
    kith_cli_compare_values(self, (kith_value){old.fields.type, old.fields.data},
                            (kith_value){new.fields.type, new.fields.data});
}

static void compare_entries(kith_cli_comparing *self, const kith_entity_static_data *old,
                            const kith_entity_static_data *new) {
    for (size_t i = 0; i < new->component_count + new->relation_count; i++) {
        kith_relation_static_data entry = entry_at(new, i);
        compare_entry(self, match_of(self, &entry, i, old, false), entry);
    }
    for (size_t i = 0; i < old->component_count + old->relation_count; i++) {
        kith_relation_static_data entry = entry_at(old, i);
        if (!match_of(self, &entry, i, new, true).fields.type) {
            compare_entry(self, entry, (kith_relation_static_data){0});
        }
    }
}

/* Whether a difference from that index on lies at the path or within it. */
static bool is_noted(const kith_cli_comparing *self, size_t first) {
    const size_t length = self->path.length;
    for (size_t i = first; i < self->comparison->list.count; i++) {
        const char *path = self->comparison->list.items[i].path;
        if (strncmp(path, kith_text_string(&self->path), length) == 0 &&
            (!path[length] || path[length] == '.')) {
            return true;
        }
    }
    return false;
}

typedef enum claim {
    LEAVES,
    SETS,
    REMOVES
} claim;

/* What a mode does to a component, or unless it is NULL to one field of it. */
static claim claim_of(const kith_mode_static_data *mode, const kith_type *type,
                      const kith_type_field *field) {
    for (size_t i = 0; i < mode->component_count; i++) {
        const kith_mode_component *component = &mode->components[i];
        bool sets = !field;
        for (size_t at = 0; component->value.type == type && !sets && at < component->field_count;
             at++) {
            sets = &type->fields[component->fields[at]] == field;
        }
        if (component->value.type == type && sets) {
            return SETS;
        }
    }
    for (size_t i = 0; i < mode->removed_count; i++) {
        if (mode->removed[i] == type) {
            return REMOVES;
        }
    }
    return LEAVES;
}

/* Two modes that are compared, and the index of the first difference of their values. */
typedef struct mode_pair {
    const kith_mode_static_data *was, *now;
    size_t first;
} mode_pair;

static void note_claims(kith_cli_comparing *self, const mode_pair *modes, claim old, claim new) {
    static const char *const words[] = {
        [LEAVES] = "\"none\"", [SETS] = "\"sets\"", [REMOVES] = "\"removes\""};
    if (old != new && !is_noted(self, modes->first)) {
        kith_text_add(&self->before, words[old]);
        kith_text_add(&self->after, words[new]);
        kith_cli_note_fact(self, "effect");
    }
}

static void compare_claims_on(kith_cli_comparing *self, const mode_pair *modes,
                              const kith_type *old, const kith_type *new) {
    if (!old || !new) {
        return;
    }
    const claim before = claim_of(modes->was, old, NULL);
    const claim after = claim_of(modes->now, new, NULL);
    kith_cli_go_to(self, new->name, NULL);
    note_claims(self, modes, before, after);
    for (size_t i = 0; before == after && i < old->field_count; i++) {
        const kith_type_field *field = kith_type_field_once_named(new, old->fields[i].name);
        if (field) {
            kith_cli_go_to(self, new->name, field->name);
            note_claims(self, modes, claim_of(modes->was, old, &old->fields[i]),
                        claim_of(modes->now, new, field));
        }
    }
}

/* Of the components that it sets, and then of those that it removes; NULL past the end. */
static const kith_type *claimed_at(const kith_mode_static_data *mode, size_t index) {
    if (index < mode->component_count) {
        return mode->components[index].value.type;
    }
    index -= mode->component_count;
    return index < mode->removed_count ? mode->removed[index] : NULL;
}

/* To set what is so already, or remove what is absent, changes no value of a mode on its own. It
 * still wins over an earlier mode. */
static void compare_claims(kith_cli_comparing *self, const mode_pair *modes) {
    const kith_type *type = NULL;
    for (size_t i = 0; (type = claimed_at(modes->was, i)); i++) {
        compare_claims_on(self, modes, type, kith_cli_type_successor(&self->pairs, type->name));
    }
    for (size_t i = 0; (type = claimed_at(modes->now, i)); i++) {
        compare_claims_on(self, modes, kith_cli_type_predecessor(&self->pairs, type), type);
    }
}

static void compare_mode(kith_cli_comparing *self, const kith_mode_static_data *was,
                         const kith_mode_static_data *now) {
    const kith_entity_static_data *old = self->where.old_entity;
    const kith_entity_static_data *new = self->where.entity;
    kith_cli_go_to(self, "group", NULL);
    kith_cli_note_texts(self, KITH_CLI_CHANGED, was->group ? was->group : "",
                        now->group ? now->group : "");
    if (kith_static_data_in_modes(self->comparison->old->registry, old, kith_mode_bit(old, was),
                                  &old, NULL) == KITH_OK &&
        kith_static_data_in_modes(self->comparison->new->registry, new, kith_mode_bit(new, now),
                                  &new, NULL) == KITH_OK) {
        const mode_pair modes = {was, now, self->comparison->list.count};
        compare_entries(self, old, new);
        compare_claims(self, &modes);
    } else {
        self->comparison->failed = true;
    }
}

static void compare_modes(kith_cli_comparing *self, const kith_entity_static_data *old,
                          const kith_entity_static_data *new) {
    uint64_t kept = 0;
    for (size_t i = 0; i < old->mode_count; i++) {
        const kith_mode_static_data *now = kith_static_data_find_mode(new, old->modes[i].name);
        self->where.old_mode = old->modes[i].name;
        self->where.mode = now ? now->name : old->modes[i].name;
        kith_cli_go_to(self, "", NULL);
        kith_cli_note_fate(self, old->modes[i].name, now ? now->name : NULL);
        if (now) {
            kept |= kith_mode_bit(new, now);
            compare_mode(self, &old->modes[i], now);
            kith_cli_add_kept(self, now->name, (size_t)(now - new->modes));
        }
    }
    self->where.old_mode = self->where.mode = NULL;
    kith_cli_go_to(self, "modes", NULL);
    kith_cli_note_order(self);
    for (size_t i = 0; i < new->mode_count; i++) {
        if (!(kept & kith_mode_bit(new, &new->modes[i]))) {
            self->where.mode = new->modes[i].name;
            kith_cli_go_to(self, "", NULL);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}

static void spell_parents(kith_text *out, const kith_entity_static_data *entity) {
    kith_text_add_char(out, '[');
    for (size_t i = 0; i < entity->parent_count; i++) {
        kith_text_add(out, i ? ", " : "");
        kith_text_add_json(out, kith_installed_data(entity->registry, entity->parents[i])->name);
    }
    kith_text_add_char(out, ']');
}

static void compare_standing(kith_cli_comparing *self, const kith_entity_static_data *old,
                             const kith_entity_static_data *new) {
    bool same = old->parent_count == new->parent_count;
    for (size_t i = 0; same && i < old->parent_count; i++) {
        const kith_entity_static_data *now =
            kith_cli_paired(&self->pairs.successors, old->parents[i]);
        same = now && kith_static_id_equal(now->id, new->parents[i]);
    }
    if (!same) {
        kith_cli_go_to(self, "extends", NULL);
        spell_parents(&self->before, old);
        spell_parents(&self->after, new);
        kith_cli_note_difference(self, KITH_CLI_CHANGED);
    }
    if (old->abstract != new->abstract && !new->child_name) {
        kith_cli_go_to(self, "abstract", NULL);
        kith_text_add(&self->before, old->abstract ? "true" : "false");
        kith_text_add(&self->after, new->abstract ? "true" : "false");
        kith_cli_note_difference(self, KITH_CLI_CHANGED);
    }
}

/* A child that comes or goes is a difference of its holder, so that descendants follow it. */
static void note_child(kith_cli_comparing *self, const kith_entity_static_data *old,
                       const kith_entity_static_data *new) {
    kith_cli_go_to(self, "children", new ? new->child_name : old->child_name);
    if (old) {
        kith_cli_note_fate(self, old->child_name, new ? new->child_name : NULL);
    } else {
        kith_cli_note_difference(self, KITH_CLI_ADDED);
    }
}

static void compare_child_order(kith_cli_comparing *self, const kith_entity_static_data *old,
                                const kith_entity_static_data *new) {
    for (size_t i = 0; i < old->child_count; i++) {
        const kith_entity_static_data *now =
            kith_cli_paired(&self->pairs.successors, old->children[i]->id);
        for (size_t tried = 0; now && tried < new->child_count; tried++) {
            const size_t at = (i + tried) % new->child_count;
            if (new->children[at] == now) {
                kith_cli_add_kept(self, now->child_name, at);
                break;
            }
        }
    }
    kith_cli_go_to(self, "children", NULL);
    kith_cli_note_order(self);
}

static void compare_entities(kith_cli_comparing *self, const kith_entity_static_data *old,
                             const kith_entity_static_data *new) {
    self->where = (kith_cli_difference){.old_entity = old, .entity = new};
    compare_standing(self, old, new);
    compare_entries(self, old, new);
    for (size_t i = 0; i < old->child_count; i++) {
        note_child(self, old->children[i],
                   kith_cli_paired(&self->pairs.successors, old->children[i]->id));
    }
    for (size_t i = 0; i < new->child_count; i++) {
        if (!kith_cli_paired(&self->pairs.predecessors, new->children[i]->id)) {
            note_child(self, NULL, new->children[i]);
        }
    }
    compare_child_order(self, old, new);
    compare_modes(self, old, new);
    for (size_t i = 0; i < new->child_count; i++) {
        const kith_entity_static_data *was =
            kith_cli_paired(&self->pairs.predecessors, new->children[i]->id);
        if (was) {
            compare_entities(self, was, new->children[i]);
        }
    }
}

static void compare_roots(kith_cli_comparing *self) {
    const kith_cli_pairs *pairs = &self->pairs;
    for (size_t i = 0; i < pairs->old_roots.count; i++) {
        const kith_entity_static_data *old = pairs->old_roots.items[i];
        const kith_entity_static_data *new = kith_cli_paired(&pairs->successors, old->id);
        self->where = (kith_cli_difference){.old_entity = old, .entity = new};
        kith_cli_go_to(self, "", NULL);
        kith_cli_note_fate(self, old->name, new ? new->name : NULL);
    }
    for (size_t i = 0; i < pairs->new_roots.count; i++) {
        const kith_entity_static_data *new = pairs->new_roots.items[i];
        const kith_entity_static_data *old = kith_cli_paired(&pairs->predecessors, new->id);
        if (old) {
            compare_entities(self, old, new);
        } else {
            self->where = (kith_cli_difference){.entity = new};
            kith_cli_go_to(self, "", NULL);
            kith_cli_note_difference(self, KITH_CLI_ADDED);
        }
    }
}

void kith_cli_compare(kith_cli_comparison *comparison) {
    const kith_allocator *allocator = comparison->arena.allocator;
    const kith_text empty = {.allocator = allocator};
    kith_cli_comparing self = {.comparison = comparison,
                               .pairs = {.allocator = allocator,
                                         .old = comparison->old->registry,
                                         .new = comparison->new->registry},
                               .path = empty,
                               .old_path = empty,
                               .before = empty,
                               .after = empty};
    if (kith_cli_pairs_make(&self.pairs)) {
        kith_cli_compare_schemas(&self);
        compare_roots(&self);
    } else {
        comparison->failed = true;
    }
    kith_cli_pairs_release(&self.pairs);
    KITH_VECTOR_RELEASE(allocator, &self.kept);
    kith_text_release(&self.path);
    kith_text_release(&self.old_path);
    kith_text_release(&self.before);
    kith_text_release(&self.after);
}
