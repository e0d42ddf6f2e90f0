#include "loader/resolve/mods.h"

#include "loader/internal.h"
#include "loader/model/field_context.h"
#include "loader/resolve/problems.h"
#include "registry/reflect/walk.h"

/* The last mods to write at or beneath a path. */
typedef struct writers {
    kith_site last;  /* any edit */
    kith_site other; /* the same, by another mod than that */
    kith_site set;   /* of the path itself, outright, if it is a vector, a variant or a list */
    const kith_edit *setting; /* the edit at `set` */
    uintptr_t choice;         /* at `last`, if it is a switch, a parent or a group */
} writers;

enum {
    MOST_LEVELS = 2 * KITH_MAX_DEPTH
};

typedef struct comparing {
    kith_project *project;
    kith_definition *definition;
    const kith_item *item;
    kith_text path;
    kith_dictionary paths;
    KITH_VECTOR(writers) written;
    uint32_t trail[MOST_LEVELS]; /* the numbers of the path's prefixes */
    size_t lengths[MOST_LEVELS];
    size_t depth;
} comparing;

static bool is_other_mod(const comparing *self, kith_site site) {
    return site.item && site.item->file->layer != self->item->file->layer;
}

static bool enter(comparing *self, const char *before, const char *name) {
    kith_project *project = self->project;
    const size_t length = self->path.length;
    kith_text_format(&self->path, "%s%s", before, name);
    const char *kept = self->path.failed ? NULL
                                         : kith_arena_string(&project->scratch, self->path.bytes,
                                                             self->path.length);
    const uint32_t number =
        kept ? kith_dictionary_add(project->allocator, &self->paths, kept, self->path.length) : 0;
    if (!kith_check_memory(project, number) || project->out_of_memory ||
        (number > self->written.count && !KITH_APPEND(project, &self->written, (writers){0}))) {
        return false;
    }
    KITH_ASSERT(self->depth < MOST_LEVELS);
    self->lengths[self->depth] = length;
    self->trail[self->depth++] = number;
    return true;
}

static void leave(comparing *self) {
    kith_text_truncate(&self->path, self->lengths[--self->depth]);
}

static void warn(comparing *self, kith_site site, kith_site earlier) {
    kith_problem *problem = kith_add_error(
        self->project, self->definition, "mod-conflict", site,
        "the mods '%s' and '%s' both change %s%s; the later, '%s', wins", earlier.item->file->mod,
        site.item->file->mod, self->definition->name, self->path.bytes, site.item->file->mod);
    if (problem) {
        problem->severity = KITH_SEVERITY_WARNING;
        problem->note = "the earlier mod changes it here";
        problem->note_site = earlier;
    }
}

static void record(comparing *self, kith_site site) {
    for (size_t level = 0; level < self->depth; level++) {
        writers *at = &self->written.items[self->trail[level] - 1];
        at->other = is_other_mod(self, at->last) ? at->last : at->other;
        at->last = site;
    }
}

static void overwrite(comparing *self, const kith_edit *edit) {
    const kith_site site = {self->item, edit->spot};
    const writers *at = &self->written.items[self->trail[self->depth - 1] - 1];
    const kith_site earlier = is_other_mod(self, at->last) ? at->last : at->other;
    if (earlier.item) {
        warn(self, site, earlier);
    }
    /* Two mods that remove the same thing agree. */
    if (edit->kind != KITH_EDIT_REMOVE) {
        record(self, site);
    }
}

/* Two mods that make the same choice agree. A patch's first choice at a path stands. */
static void choose(comparing *self, const char *before, const char *name, kith_spot spot,
                   uintptr_t choice) {
    if (!enter(self, before, name)) {
        return;
    }
    const kith_site site = {self->item, spot};
    writers *at = &self->written.items[self->trail[self->depth - 1] - 1];
    if (is_other_mod(self, at->last) && at->choice != choice) {
        warn(self, site, at->last);
    }
    if (at->last.item != self->item) {
        at->choice = choice;
        record(self, site);
    }
    leave(self);
}

static void compare_edit(comparing *self, const kith_edit *edit, const kith_type *type,
                         kith_site around);

static void compare_parts(comparing *self, const kith_edit *edit, const kith_type *type,
                          kith_site around);

/* What `$merge` sets in a keyed list, but for the keys themselves. */
static void compare_elements(comparing *self, const kith_edit *splice, kith_field_context list) {
    const kith_type_field *key = kith_list_key(list);
    const kith_type *element = list.type->element;
    const kith_site around = self->written.items[self->trail[self->depth - 1] - 1].set;
    for (const kith_edit *edit = splice->edits; edit < splice->edits + splice->count; edit++) {
        if (edit->kind != KITH_EDIT_MERGE) {
            continue;
        }
        char name[256];
        (void)kith_value_format(self->project->registry, (kith_value){key->type, edit->key}, name,
                                sizeof name);
        if (!enter(self, ".", name)) {
            return;
        }
        for (size_t i = 0; i < edit->count; i++) {
            const kith_edit one = {.kind = KITH_EDIT_MERGE, .edits = &edit->edits[i], .count = 1};
            if (&element->fields[one.edits->position] != key) {
                compare_parts(self, &one, element, around);
            }
        }
        leave(self);
    }
}

static void compare_parts(comparing *self, const kith_edit *edit, const kith_type *type,
                          kith_site around) {
    for (size_t i = 0; i < edit->count; i++) {
        const kith_edit *inner = &edit->edits[i];
        kith_value_part part = {.where.type = type->element, .name = inner->key};
        if (edit->kind == KITH_EDIT_MERGE_CASE) {
            part.where.type = type->cases[inner->position].type;
            part.name = type->cases[inner->position].name;
        } else if (!type->element) {
            part = kith_part_at(self->project, kith_field_context_of(type, NULL), inner->position);
        }
        if (!enter(self, ".", part.name)) {
            return;
        }
        compare_edit(self, inner, part.where.type, around);
        if (inner->kind == KITH_EDIT_SPLICE && kith_list_key(part.where)) {
            compare_elements(self, inner, part.where);
        }
        leave(self);
    }
}

/* Whether a `$merge` changes nothing, since a patch before it chose another case. */
static bool misses_case(const kith_edit *merge, const kith_type *type, const kith_edit *setting) {
    return merge->kind == KITH_EDIT_MERGE_CASE && setting && setting->kind == KITH_EDIT_SET_WHOLE &&
           kith_case_fields((kith_value){type, setting->whole->bytes}).type !=
               type->cases[merge->edits->position].type;
}

static void compare_optional(comparing *self, const kith_edit *edit, const kith_type *type,
                             kith_site around) {
    kith_edit inner = *edit->edits;
    inner.replace = edit->replace;
    compare_edit(self, &inner, type->element, around);
}

/* `around` is where a vector, a variant or a list that holds the value was last set outright. */
static void compare_edit(comparing *self, const kith_edit *edit, const kith_type *type,
                         kith_site around) {
    if (edit->kind == KITH_EDIT_INVALID) {
        return;
    }
    if (edit->kind == KITH_EDIT_OPTIONAL) {
        compare_optional(self, edit, type, around);
        return;
    }
    const kith_site site = {self->item, edit->spot};
    const bool merges = edit->kind == KITH_EDIT_MERGE || edit->kind == KITH_EDIT_MERGE_CASE;
    writers *at = &self->written.items[self->trail[self->depth - 1] - 1];
    if (edit->replace || !(merges || kith_edit_is_operator(edit))) {
        if (is_other_mod(self, around)) {
            warn(self, site, around);
            return;
        }
        overwrite(self, edit);
    } else if (!merges) {
        record(self, site);
    }
    if (!merges &&
        (kith_kind_is(type->kind, KITH_TRAIT_VECTOR) || type->kind == KITH_KIND_VARIANT ||
         (type->kind == KITH_KIND_LIST && edit->kind != KITH_EDIT_SPLICE))) {
        at->set = site;
        at->setting = edit;
    }
    if (merges && !misses_case(edit, type, at->setting)) {
        compare_parts(self, edit, type, at->set.item ? at->set : around);
    }
}

static void compare_relation(comparing *self, const kith_edit *edit) {
    if (edit->kind == KITH_EDIT_REMOVE || edit->replace) {
        overwrite(self, edit);
    }
    for (size_t i = 0; i < edit->count && enter(self, ".", edit->edits[i].key); i++) {
        compare_edit(self, &edit->edits[i], edit->key, (kith_site){0});
        leave(self);
    }
}

static void compare_body(comparing *self, const kith_body *body);

/* Children or modes. */
static void compare_inner(comparing *self, kith_edits edits, const char *before) {
    for (size_t i = 0; i < edits.count && enter(self, before, edits.items[i].key); i++) {
        const kith_edit *edit = &edits.items[i];
        if (edit->kind == KITH_EDIT_REMOVE || edit->body->starts_over) {
            overwrite(self, edit);
        } else {
            if (edit->body->sets_group) {
                choose(self, "'s ", "'group'", edit->spot, (uintptr_t)edit->body->group);
            }
            compare_body(self, edit->body);
        }
        leave(self);
    }
}

static void compare_body(comparing *self, const kith_body *body) {
    for (size_t i = 0; i < body->components.count + body->relations.count; i++) {
        const bool component = i < body->components.count;
        const kith_edit *edit = component ? &body->components.items[i]
                                          : &body->relations.items[i - body->components.count];
        const kith_type *type = edit->key;
        if (!enter(self, "'s ", type->name)) {
            return;
        }
        if (component) {
            compare_edit(self, edit, type, (kith_site){0});
        } else {
            compare_relation(self, edit);
        }
        leave(self);
    }
    compare_inner(self, body->children, "/");
    compare_inner(self, body->modes, "'s mode ");
}

/* A parent that one patch both removes and adds is there, so those that it adds go first. */
static void compare_head(comparing *self) {
    const kith_item *patch = self->item;
    if (patch->sets_abstract) {
        choose(self, "'s ", "'abstract'", patch->id, patch->abstract);
    }
    for (const kith_use *use = patch->uses; use; use = use->next) {
        if (use->kind == KITH_USE_EXTENDS) {
            choose(self, "'s parent ", use->target->name, use->spot, true);
        }
    }
    for (size_t i = 0; i < patch->lost_parents.count; i++) {
        const kith_edit *removal = &patch->lost_parents.items[i];
        choose(self, "'s parent ", removal->parent->name, removal->spot, false);
    }
}

void kith_compare_patches(kith_project *project, kith_definition *definition) {
    comparing self = {
        .project = project, .definition = definition, .path = {.allocator = project->allocator}};
    for (size_t i = 1; i < definition->item_count && !project->out_of_memory; i++) {
        self.item = definition->items[i];
        if (self.item->file->mod) {
            compare_head(&self);
            compare_body(&self, &self.item->body);
        }
    }
    kith_text_release(&self.path);
    kith_dictionary_release(project->allocator, &self.paths);
    KITH_VECTOR_RELEASE(project->allocator, &self.written);
}
