#include "edit/text/edits.h"

#include "base/text/number.h"
#include "edit/text/emit.h"

static kith_written *refuse_shared(kith_draft *draft, const kith_written *where,
                                   const kith_written *alias) {
    const bool at_alias = where == alias;
    kith_source_line source_line;
    kith_draft_refuse(draft, where, "this value is shared through the alias '%s'", alias->text);
    kith_report_hint(draft->diagnostics,
                     "change it by hand, or write the value out in place of the alias");
    const kith_place place = kith_draft_place(draft, at_alias ? alias->means : alias, &source_line);
    kith_report_note(draft->diagnostics, &place,
                     at_alias ? "its anchor is here" : "it is used here");
    return NULL;
}

kith_written *kith_draft_own(kith_draft *draft, kith_written *node) {
    const kith_written *shared = kith_written_shared(node);
    if (node && (node->means || shared)) {
        return refuse_shared(draft, node, node->means ? node : shared->alias);
    }
    return node;
}

/* A node within this one that an alias stands for, or NULL. */
static const kith_written *find_anchor(const kith_written *node) {
    const kith_written *found = node->alias ? node : node->key ? find_anchor(node->key) : NULL;
    KITH_EACH_WRITTEN(part, node) {
        found = found ? found : find_anchor(part);
    }
    return found;
}

/* Refuses a node that cannot go as a whole. */
static kith_written *own_whole(kith_draft *draft, kith_written *node) {
    const kith_written *anchor = find_anchor(node);
    return anchor ? refuse_shared(draft, anchor, anchor->alias) : node;
}

static kith_written *touch(kith_written *node) {
    for (kith_written *outer = node; outer; outer = outer->parent) {
        outer->touched = true;
    }
    return node;
}

static kith_written *attach(kith_draft *draft, kith_written *container, kith_written *after,
                            const char *key, const kith_node *value);

static kith_written *fill(kith_draft *draft, kith_written *node, const kith_node *value) {
    node->kind = value->kind;
    node->first = node->last = NULL;
    node->text = NULL;
    if (kith_node_is_scalar(value)) {
        node->text = kith_arena_string(&draft->document.arena, value->text, value->length);
        return node->text ? touch(node) : kith_draft_no_memory(draft);
    }
    const bool keyed = value->kind == KITH_NODE_MAPPING;
    for (size_t i = 0; i < value->count; i++) {
        if (!attach(draft, node, NULL, keyed ? kith_node_key(value, i)->text : NULL,
                    keyed ? kith_node_value(value, i) : &value->children[i])) {
            return NULL;
        }
    }
    return touch(node);
}

static kith_written *attach(kith_draft *draft, kith_written *container, kith_written *after,
                            const char *key, const kith_node *value) {
    kith_written *part = KITH_ARENA_NEW(&draft->document.arena, kith_written, key ? 2 : 1);
    if (!part) {
        return kith_draft_no_memory(draft);
    }
    if (key) {
        const kith_node name = kith_scalar_node(KITH_NODE_STRING, key);
        part[1].parent = container;
        if (!(part->key = fill(draft, &part[1], &name))) {
            return NULL;
        }
    }
    after = after ? after : container->last;
    kith_written **link = after ? &after->next : &container->first;
    part->parent = container;
    part->next = *link;
    *link = part;
    container->last = part->next ? container->last : part;
    return fill(draft, part, value);
}

bool kith_same_number(const char *left, const char *right) {
    kith_integer whole[2];
    double real[2];
    if (kith_parse_integer(left, strlen(left), &whole[0]) == KITH_NUMBER_OK &&
        kith_parse_integer(right, strlen(right), &whole[1]) == KITH_NUMBER_OK) {
        return whole[0].magnitude == whole[1].magnitude && whole[0].negative == whole[1].negative;
    }
    return kith_parse_f64(left, strlen(left), &real[0]) == KITH_NUMBER_OK &&
           kith_parse_f64(right, strlen(right), &real[1]) == KITH_NUMBER_OK &&
           !(real[0] < real[1] || real[0] > real[1]);
}

static bool says_scalar(const kith_written *node, const kith_node *value) {
    if (kith_written_is_nothing(node) || kith_node_is_nothing(value)) {
        return node->kind == KITH_NODE_NULL && kith_node_is_nothing(value);
    }
    if (value->kind == KITH_NODE_NUMBER && node->kind != KITH_NODE_STRING) {
        return kith_same_number(node->text, value->text);
    }
    const bool unquoted = node->kind == KITH_NODE_PLAIN &&
                          (value->kind != KITH_NODE_STRING || kith_is_plainly_text(value->text));
    return (node->kind == value->kind || unquoted) && strcmp(node->text, value->text) == 0;
}

/* Whether the node already says what the value does, in the same order. */
static bool says(const kith_written *node, const kith_node *value) {
    node = node->means ? node->means : node;
    if (kith_written_is_scalar(node) || kith_node_is_scalar(value)) {
        return kith_written_is_scalar(node) && kith_node_is_scalar(value) &&
               says_scalar(node, value);
    }
    if (node->kind != value->kind || kith_written_count(node) != value->count) {
        return false;
    }
    const kith_node *next = value->children;
    KITH_EACH_WRITTEN(part, node) {
        if ((part->key && strcmp(part->key->text, next++->text) != 0) || !says(part, next++)) {
            return false;
        }
    }
    return true;
}

static kith_written *replace_entries(kith_draft *draft, kith_written *node,
                                     const kith_node *value) {
    KITH_EACH_WRITTEN(part, node) {
        if (!kith_node_find(value, part->key->text) && !kith_draft_remove(draft, part)) {
            return NULL;
        }
    }
    for (size_t i = 0; i < value->count; i++) {
        if (!kith_draft_set(draft, node, kith_node_key(value, i)->text,
                            kith_node_value(value, i))) {
            return NULL;
        }
    }
    return node;
}

/* Adds an element after `done`, or if that is NULL, first. */
static kith_written *insert(kith_draft *draft, kith_written *list, kith_written *done,
                            const kith_node *value) {
    kith_written *first = list->first;
    kith_written *last = list->last;
    if (done || !first) {
        return attach(draft, list, done, NULL, value);
    }
    list->first = list->last = NULL;
    kith_written *part = attach(draft, list, NULL, NULL, value);
    *(list->first ? &list->first->next : &list->first) = first;
    list->last = last;
    return part;
}

static bool says_one_of(const kith_written *node, const kith_node *values, size_t count) {
    while (count && !says(node, &values[count - 1])) {
        count--;
    }
    return count != 0;
}

/* Where one list is the longer, an element that differs counts as removed or added. */
static kith_written *replace_elements(kith_draft *draft, kith_written *node,
                                      const kith_node *value) {
    kith_written *part = kith_written_kept(node->first);
    kith_written *done = NULL;
    size_t present = kith_written_count(node);
    for (size_t wanted = value->count; present || wanted;) {
        const kith_node *next = wanted ? &value->children[value->count - wanted] : NULL;
        const bool same = present != wanted && part && next && says(part, next);
        const bool removes = present > wanted && !same;
        const bool adds = wanted > present && !same &&
                          (done || !part || says_one_of(part, next + 1, wanted - present));
        kith_written *result = removes ? kith_draft_remove(draft, part)
                               : adds  ? insert(draft, node, done, next)
                                       : kith_draft_replace(draft, part, next);
        if (!result) {
            return NULL;
        }
        done = removes ? done : result;
        part = adds ? part : kith_written_kept(result->next);
        present -= !adds;
        wanted -= !removes;
    }
    return node;
}

kith_written *kith_draft_replace(kith_draft *draft, kith_written *node, const kith_node *value) {
    if (!node || says(node, value)) {
        return node;
    }
    if (!kith_draft_own(draft, node)) {
        return NULL;
    }
    if (node->kind == value->kind && !kith_node_is_scalar(value)) {
        return node->kind == KITH_NODE_LIST ? replace_elements(draft, node, value)
                                            : replace_entries(draft, node, value);
    }
    if (!own_whole(draft, node)) {
        return NULL;
    }
    node->replaced = true;
    return fill(draft, node, value);
}

kith_written *kith_draft_add(kith_draft *draft, kith_written *container, kith_written *after,
                             const char *key, const kith_node *value) {
    if (!kith_draft_own(draft, container)) {
        return NULL;
    }
    if (container->kind != (key ? KITH_NODE_MAPPING : KITH_NODE_LIST) || !container->parent) {
        return kith_draft_refuse(draft, container, "cannot add to this, which is not a %s",
                                 key ? "mapping" : "list");
    }
    return attach(draft, container, after, key, value);
}

kith_written *kith_draft_set(kith_draft *draft, kith_written *mapping, const char *key,
                             const kith_node *value) {
    kith_written *entry = kith_written_find(mapping, key);
    return entry ? kith_draft_replace(draft, entry, value)
                 : kith_draft_add(draft, mapping, NULL, key, value);
}

kith_written *kith_draft_enter(kith_draft *draft, kith_written *mapping, const char *key) {
    kith_written *entry = kith_written_find(mapping, key);
    if (!entry && kith_written_find_merged(mapping, key)) {
        kith_draft_refuse(draft, kith_written_find(mapping, "<<"),
                          "'%s' is shared through '<<', and an entry here would hide all of it",
                          key);
        kith_report_hint(draft->diagnostics, "change it by hand, or write '%s' out here", key);
        return NULL;
    }
    if (!entry || kith_written_is_nothing(entry)) {
        const kith_node empty = kith_container_node(KITH_NODE_MAPPING, NULL, 0);
        return kith_draft_set(draft, mapping, key, &empty);
    }
    if (entry->kind != KITH_NODE_MAPPING && kith_draft_own(draft, entry)) {
        return kith_draft_refuse(draft, entry, "expected a mapping under '%s'", key);
    }
    return entry->means ? NULL : entry;
}

kith_written *kith_draft_wrap(kith_draft *draft, kith_written *mapping, const char *key) {
    if (!kith_draft_own(draft, mapping)) {
        return NULL;
    }
    KITH_ASSERT(mapping->kind == KITH_NODE_MAPPING && mapping->key);
    kith_written moved = *mapping;
    const kith_node empty = kith_container_node(KITH_NODE_MAPPING, NULL, 0);
    mapping->first = mapping->last = NULL;
    kith_written *entry = attach(draft, mapping, NULL, key, &empty);
    if (!entry) {
        return NULL;
    }
    moved.key = entry->key;
    moved.parent = mapping;
    moved.next = NULL;
    *entry = moved;
    for (kith_written *part = entry->first; part; part = part->next) {
        part->parent = part->key->parent = entry;
    }
    mapping->wraps = true;
    return touch(entry);
}

kith_written *kith_draft_remove(kith_draft *draft, kith_written *part) {
    if (!part || !kith_draft_own(draft, part->parent) || !own_whole(draft, part)) {
        return NULL;
    }
    if (!part->parent->parent) {
        return kith_draft_refuse(draft, part, "cannot remove a whole document");
    }
    part->removed = true;
    return touch(part);
}

kith_written *kith_draft_rename(kith_draft *draft, kith_written *scalar, size_t start,
                                size_t length, const char *name, size_t uses) {
    if (!scalar) {
        return NULL;
    }
    KITH_ASSERT(kith_written_is_scalar(scalar) && start + length <= strlen(scalar->text));
    if (scalar->means || (scalar->was && kith_draft_copies(draft, scalar) > uses)) {
        return kith_draft_own(draft, scalar);
    }
    kith_text text = {.allocator = draft->arena.allocator};
    kith_text_add_bytes(&text, scalar->text, start);
    kith_text_format(&text, "%s%s", name, scalar->text + start + length);
    const kith_node value = kith_scalar_node(KITH_NODE_STRING, kith_text_string(&text));
    scalar->replaced = true;
    scalar = text.failed ? kith_draft_no_memory(draft) : fill(draft, scalar, &value);
    kith_text_release(&text);
    return scalar;
}
