#include "edit/rename.h"

#include "base/text/utf8.h"
#include "edit/families.h"
#include "loader/model/definition.h"
#include "loader/model/file.h"

typedef struct renaming {
    kith_rewrite *rewrite;
    const kith_meaning *meaning;
    const char *name;
    bool keep_former;
    kith_dictionary declared; /* the holders whose declaration has been seen */
    kith_dictionary starts; /* the places of the keys at which some holder's child or mode starts */
} renaming;

static bool share_holder(renaming *self, const kith_meaning *other) {
    kith_rewrite *rewrite = self->rewrite;
    const kith_names own = self->meaning->holders;
    kith_dictionary holders = {0};
    bool shared = false;
    for (size_t i = 0; i < own.count && rewrite->status == KITH_OK; i++) {
        if (!kith_dictionary_add(rewrite->allocator, &holders, own.items[i],
                                 strlen(own.items[i]))) {
            (void)kith_rewrite_no_memory(rewrite);
        }
    }
    for (size_t i = 0; i < other->holders.count && !shared; i++) {
        const char *id = other->holders.items[i];
        shared = kith_dictionary_find(&holders, id, strlen(id)) != 0;
    }
    kith_dictionary_release(rewrite->allocator, &holders);
    return shared;
}

static bool collides(renaming *self, const kith_meaning *other) {
    const kith_meaning *meaning = self->meaning;
    if (other->kind != meaning->kind || strcmp(other->name, self->name) != 0) {
        return false;
    }
    if (meaning->holders.count) {
        return share_holder(self, other);
    }
    /* A mere use of another name is an error or a mod's leftover, but a type may be only provided.
     */
    return (kith_meaning_declaration(other) || other->kind == KITH_NAME_TYPE) &&
           (!meaning->owner || strcmp(meaning->owner, other->owner) == 0);
}

/* The loader would take some collisions for an override, so they are looked for here. */
static void check_name(renaming *self) {
    kith_rewrite *rewrite = self->rewrite;
    const size_t length = strlen(self->name);
    const char *problem = self->meaning->kind == KITH_NAME_CHILD
                              ? kith_child_name_problem(self->name, length)
                              : kith_name_problem(self->name, length);
    if (problem) {
        (void)kith_rewrite_refuse(rewrite, "bad-name", NULL, "the name '%s' %s", self->name,
                                  problem);
        return;
    }
    kith_meanings others;
    if (!kith_find_meanings(rewrite->project, self->name, &others)) {
        (void)kith_rewrite_no_memory(rewrite);
    }
    for (size_t i = 0; i < others.list.count && rewrite->status == KITH_OK; i++) {
        const kith_meaning *other = &others.list.items[i];
        if (collides(self, other)) {
            const kith_occurrence *declaration = kith_meaning_declaration(other);
            const kith_place place = kith_occurrence_place(
                rewrite->project, declaration ? declaration : other->occurrences);
            (void)kith_rewrite_refuse(rewrite, "duplicate-id", &place, "there is already a %s '%s'",
                                      kith_name_kind_word(other->kind), self->name);
        }
    }
    kith_meanings_release(&others);
}

static bool is_word(const kith_written *node, const char *text) {
    return node->text && strcmp(node->text, text) == 0;
}

/* Adds the old name to those under a key, in place of the new one if that is among them. */
static void list_former(renaming *self, kith_draft *draft, kith_written *mapping,
                        kith_written *after, const char *key) {
    kith_node names[2] = {kith_scalar_node(KITH_NODE_STRING, self->meaning->name)};
    kith_written *list = kith_written_find(mapping, key);
    if (!list) {
        const kith_node value = kith_container_node(KITH_NODE_LIST, names, 1);
        if (kith_written_find_merged(mapping, key)) {
            kith_draft_enter(draft, mapping, key);
        } else {
            kith_draft_add(draft, mapping, after, key, &value);
        }
    } else if (list->kind == KITH_NODE_LIST) {
        KITH_EACH_WRITTEN(former, list) {
            if (is_word(former, self->name)) {
                kith_draft_replace(draft, former, names);
                return;
            }
        }
        kith_draft_add(draft, list, NULL, NULL, names);
    } else if (kith_draft_own(draft, list) && list->text) {
        const bool alone = kith_written_is_nothing(list) || is_word(list, self->name);
        names[1] = names[0];
        names[0] = alone ? names[0] : kith_scalar_node(KITH_NODE_STRING, list->text);
        const kith_node value = kith_container_node(KITH_NODE_LIST, names, alone ? 1 : 2);
        kith_draft_replace(draft, list, &value);
    }
}

/* Turns a short form, `f32` or `red`, into a mapping that has it under a key. */
static kith_written *spell_out(kith_draft *draft, kith_written *node, const char *key) {
    if (!kith_draft_own(draft, node) || !kith_written_is_scalar(node)) {
        return node->means ? NULL : node;
    }
    const kith_node entry[2] = {kith_scalar_node(KITH_NODE_STRING, key),
                                kith_scalar_node(KITH_NODE_STRING, node->text)};
    const kith_node mapping =
        kith_container_node(KITH_NODE_MAPPING, entry, !kith_written_is_nothing(node));
    return kith_draft_replace(draft, node, &mapping);
}

static void add_former(renaming *self, kith_draft *draft, kith_written *name) {
    if (name->key) {
        list_former(self, draft, name->parent, name, "formerly");
    } else if (!kith_written_is_key(name)) {
        list_former(self, draft, spell_out(draft, name, "name"), NULL, "formerly");
    } else {
        kith_written *body = spell_out(draft, kith_written_value_of(name), "type");
        if (self->meaning->holders.count && kith_written_find(body, "$replace")) {
            body = kith_draft_enter(draft, body, "$replace");
        }
        list_former(self, draft, body, NULL,
                    self->meaning->kind == KITH_NAME_CASE ? "$formerly" : "formerly");
    }
}

/* The key of the first body that counts in a holder's child or mode; nowhere if it has none. */
static kith_site find_start(const renaming *self, const char *id) {
    const char *name = self->meaning->name;
    const kith_definition *root = NULL;
    const kith_resolved *holder = kith_resolved_named(self->rewrite->project, id, &root);
    if (holder && self->meaning->kind == KITH_NAME_CHILD) {
        const kith_entry *child = kith_resolved_child(holder, name, strlen(name));
        return child ? ((const kith_resolved *)child->data)->site : (kith_site){0};
    }
    for (size_t i = 0; holder && i < holder->modes.count; i++) {
        if (strcmp(holder->modes.items[i].key, name) == 0) {
            const kith_mode *mode = holder->modes.items[i].data;
            while (mode->earlier) {
                mode = mode->earlier;
            }
            return mode->site;
        }
    }
    return (kith_site){0};
}

/* A place as a key of `starts`. NULL when memory runs out. */
static const char *spell_place(const renaming *self, const char *file, uint32_t offset) {
    kith_text text = {.allocator = self->rewrite->allocator};
    kith_text_format(&text, "%s:%zu", file, (size_t)offset);
    const char *place =
        text.failed ? NULL : kith_arena_string(&self->rewrite->arena, text.bytes, text.length);
    kith_text_release(&text);
    if (!place) {
        (void)kith_rewrite_no_memory(self->rewrite);
    }
    return place;
}

/* Only the resolver knows whether a `$remove` or a `$replace` came before a body, be it in that
 * item, in an ancestor or in a patch. */
static void gather_starts(renaming *self) {
    const kith_names holders = self->meaning->holders;
    for (size_t i = 0; i < holders.count && self->rewrite->status == KITH_OK; i++) {
        const kith_site site = find_start(self, holders.items[i]);
        const char *place = site.item ? spell_place(self, site.item->file->path,
                                                    site.item->start + site.spot.offset)
                                      : NULL;
        if (place &&
            !kith_dictionary_add(self->rewrite->allocator, &self->starts, place, strlen(place))) {
            (void)kith_rewrite_no_memory(self->rewrite);
        }
    }
}

static bool is_start(const renaming *self, const kith_occurrence *occurrence) {
    const char *place = spell_place(self, occurrence->file, occurrence->offset);
    return place && kith_dictionary_find(&self->starts, place, strlen(place));
}

/* Of the bodies of a child or a mode, those that bring it in or start it afresh take `formerly`. So
 * do those that have one, which hides the inherited one. */
static bool takes_former(renaming *self, const kith_occurrence *occurrence,
                         const kith_written *name) {
    kith_rewrite *rewrite = self->rewrite;
    if (!self->keep_former || occurrence->role != KITH_NAME_DECLARES ||
        occurrence->kind == KITH_NAME_CONSTANT) {
        return false;
    }
    if (!self->meaning->holders.count) {
        return true;
    }
    const kith_written *body = kith_written_value_of(name);
    const kith_entity_static_data *holder = kith_static_data(
        rewrite->registry, kith_static_id_find(rewrite->registry, occurrence->owner));
    const size_t known = self->declared.keys.count;
    const uint32_t number = kith_dictionary_add(rewrite->allocator, &self->declared,
                                                occurrence->owner, strlen(occurrence->owner));
    if (!number) {
        (void)kith_rewrite_no_memory(rewrite);
    }
    return kith_written_find(body, "extends") || kith_written_find(body, "$replace") ||
           kith_written_find(body, "formerly") || is_start(self, occurrence) ||
           (number > known && holder &&
            !kith_entity_inherits(holder, occurrence->name, occurrence->kind == KITH_NAME_MODE));
}

/* The entry under `constants` that a node lies in the value of, or NULL. */
static const kith_written *constant_around(const kith_written *node) {
    for (; node->parent; node = node->parent) {
        const kith_written *section = node->parent;
        if (node->key && section->key && is_word(section->key, "constants") &&
            kith_written_is_item(section->parent)) {
            return node;
        }
    }
    return NULL;
}

/* A constant is typed where it is used, so one use may take it for a name and another for text. */
static kith_written *check_constant(renaming *self, kith_draft *draft, kith_written *scalar,
                                    size_t uses) {
    const kith_written *constant =
        self->meaning->kind == KITH_NAME_CONSTANT ? NULL : constant_around(scalar);
    if (!constant) {
        return scalar;
    }
    kith_meanings meanings;
    const bool found = kith_find_meanings(self->rewrite->project, constant->key->text, &meanings);
    size_t all = 0;
    for (size_t i = 0; i < meanings.list.count; i++) {
        const kith_meaning *meaning = &meanings.list.items[i];
        for (size_t at = 0; meaning->kind == KITH_NAME_CONSTANT && at < meaning->count; at++) {
            all += meaning->occurrences[at].role == KITH_NAME_USES;
        }
    }
    kith_meanings_release(&meanings);
    if (found && all > uses) {
        return kith_draft_refuse(draft, scalar,
                                 "the constant '%s' is also used where it is not this %s",
                                 constant->key->text, kith_name_kind_word(self->meaning->kind));
    }
    return found ? scalar : kith_draft_no_memory(draft);
}

/* Renames those that lie in one scalar, and returns how many they are. */
static size_t rename_in_scalar(renaming *self, const kith_occurrence *first, size_t most) {
    size_t count = 1;
    while (count < most && first[count].offset == first->offset &&
           strcmp(first[count].file, first->file) == 0) {
        count++;
    }
    kith_draft *draft = kith_rewrite_file(self->rewrite, first->file);
    kith_written *tree = draft ? kith_draft_tree(draft) : NULL;
    kith_written *scalar = tree ? kith_written_at(tree, first->offset) : NULL;
    scalar = scalar ? check_constant(self, draft, scalar, count) : NULL;
    const char *former = self->meaning->name;
    /* From the last, which leaves the others where they are. */
    for (size_t end = count, start = count; scalar && end; end = start) {
        const kith_occurrence *occurrence = &first[end - 1];
        while (start && first[start - 1].start == occurrence->start) {
            start--;
        }
        const bool found = scalar->text && strlen(scalar->text) >= occurrence->start &&
                           strncmp(scalar->text + occurrence->start, former, strlen(former)) == 0;
        scalar = found ? kith_draft_rename(draft, scalar, occurrence->start, strlen(former),
                                           self->name, end - start)
                       : kith_draft_refuse(draft, scalar, "cannot find '%s' in this text", former);
    }
    for (size_t i = 0; scalar && i < count; i++) {
        if (takes_former(self, &first[i], scalar)) {
            add_former(self, draft, scalar);
            break;
        }
    }
    return count;
}

kith_status kith_rewrite_rename(kith_rewrite *rewrite, const kith_meaning *meaning,
                                const char *name, bool keep_former) {
    renaming self = {
        .rewrite = rewrite, .meaning = meaning, .name = name, .keep_former = keep_former};
    if (!kith_meaning_declaration(meaning)) {
        return kith_rewrite_refuse(rewrite, "unsafe-edit", NULL, "no file declares the %s '%s'",
                                   kith_name_kind_word(meaning->kind), meaning->name);
    }
    check_name(&self);
    gather_starts(&self);
    for (size_t i = 0; i < meaning->count && rewrite->status == KITH_OK;) {
        i += rename_in_scalar(&self, &meaning->occurrences[i], meaning->count - i);
    }
    kith_dictionary_release(rewrite->allocator, &self.declared);
    kith_dictionary_release(rewrite->allocator, &self.starts);
    return kith_rewrite_settle(rewrite);
}
