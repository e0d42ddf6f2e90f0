#include "commands/diff/wording.h"

#include "edit/text/written.h"
#include "edit/typed.h"
#include "loader/internal.h"
#include "loader/source/files.h"
#include "registry/records.h"
#include "registry/reflect/kind.h"
#include "registry/revision.h"
#include "registry/type.h"

static kith_nodes children_of(const kith_node *node) {
    return kith_node_is_scalar(node) ? (kith_nodes){0}
                                     : (kith_nodes){node->children, kith_node_child_count(node)};
}

/* Quick, but it may miss where an alias or a `<<` has put nodes out of the source's order. */
static const kith_node *bisect(kith_nodes nodes, uint32_t offset) {
    size_t low = 0;
    for (size_t high = nodes.count; low < high;) {
        const size_t middle = low + (high - low) / 2;
        if (nodes.items[middle].offset <= offset) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    const kith_node *node = low ? &nodes.items[low - 1] : NULL;
    return !node || node->offset == offset ? node : bisect(children_of(node), offset);
}

static const kith_node *scan(kith_nodes nodes, uint32_t offset) {
    const kith_node *found = NULL;
    for (size_t i = 0; !found && i < nodes.count; i++) {
        const kith_node *node = &nodes.items[i];
        found = node->offset == offset ? node : scan(children_of(node), offset);
    }
    return found;
}

const kith_node *kith_cli_node_at(const kith_project *project, const kith_place *place) {
    if (!place->line) {
        return NULL;
    }
    const kith_document *document = &kith_project_find_file(project, place->file)->document;
    const kith_nodes roots = {document->roots, document->root_count};
    const uint32_t offset = kith_offset_of_place(document, place);
    const kith_node *found = bisect(roots, offset);
    return found ? found : scan(roots, offset);
}

/* What has that name in the new project, or once had, where the type is expected; else NULL. */
static const void *meaning_of(kith_cli_wording where, const kith_type *type, const char *name) {
    const kith_registry *registry = where.comparison->new->registry;
    if (!type) {
        return NULL;
    }
    if (type->row) {
        return kith_record_once_named(registry, type->name, name);
    }
    if (type->case_count) {
        return kith_type_case_once_named(type, name);
    }
    if (type->kind == KITH_KIND_DEFINITION) {
        return kith_static_data(registry, kith_static_id_once_named(registry, name));
    }
    if (type->kind == KITH_KIND_MODE) {
        return kith_static_data_find_mode(where.entity, name);
    }
    return kith_type_field_once_named(type, name);
}

static bool same_name(kith_cli_wording where, const kith_type *type, const kith_node *old,
                      const kith_node *new) {
    if (kith_node_is(old, new->text)) {
        return true;
    }
    const void *meaning = meaning_of(where, type, old->text);
    return meaning && meaning == meaning_of(where, type, new->text);
}

static bool same_scalar(kith_cli_wording where, const kith_node *old, const kith_node *new) {
    const kith_type *type = where.type;
    if (kith_node_is_nothing(old) || kith_node_is_nothing(new)) {
        return kith_node_is_nothing(old) && kith_node_is_nothing(new);
    }
    if (!type || type->kind == KITH_KIND_ANY) {
        return kith_same_typed(old, new);
    }
    if (kith_kind_is(type->kind, KITH_TRAIT_NUMBER | KITH_TRAIT_VECTOR) ||
        type->kind == KITH_KIND_RANGE) {
        return kith_node_is(old, new->text) || kith_same_number(old->text, new->text);
    }
    /* Under `$remove`, a key stands for an element or an entry. */
    const kith_type_field *key = where.key ? kith_type_find_field(type, where.key) : NULL;
    return same_name(where, key ? key->type : type->key ? type->key : type, old, new);
}

/* A renamed constant has no `formerly`, so it is known by its value. */
static bool same_constant(kith_cli_wording where, const kith_node *old, const kith_node *new) {
    const kith_constant *was =
        kith_constant_named(&where.comparison->old->source->constants, old->text);
    const kith_constant *now =
        kith_constant_named(&where.comparison->new->source->constants, new->text);
    return kith_node_is(old, new->text) ||
           (was && now && kith_cli_same_wording(where, &was->value, &now->value));
}

/* What the value under a key is written for. An operand is of the type that it works on. */
static kith_cli_wording under(kith_cli_wording where, const char *key) {
    const kith_type *type = where.type;
    if (!type || key[0] == '$' || kith_kind_is_vector(type->kind)) {
        return where;
    }
    const kith_type_field *field = kith_type_field_once_named(type, key);
    const kith_type_case *chosen = kith_type_case_once_named(type, key);
    where.type = field ? field->type : chosen ? chosen->type : type->element;
    where.key = field ? field->key : NULL;
    return where;
}

/* Whether the old mapping has one entry of the new. The search starts where it nearly always ends.
 */
static bool has_entry(kith_cli_wording where, const kith_node *old, const kith_node *new,
                      size_t entry) {
    const kith_node *key = kith_node_key(new, entry);
    const kith_type *names = where.type && where.type->key ? where.type->key : where.type;
    for (size_t i = 0; i < old->count; i++) {
        const kith_node *was = kith_node_key(old, (entry + i) % old->count);
        if (same_name(where, names, was, key)) {
            const bool constant = kith_node_is(key, "$const") && kith_node_is_text(was + 1) &&
                                  kith_node_is_text(key + 1);
            return constant ? same_constant(where, was + 1, key + 1)
                            : kith_cli_same_wording(under(where, key->text), was + 1, key + 1);
        }
    }
    return false;
}

bool kith_cli_same_wording(kith_cli_wording where, const kith_node *old, const kith_node *new) {
    where.type = where.type ? kith_without_optional(where.type) : NULL;
    if (kith_node_is_scalar(old) && kith_node_is_scalar(new)) {
        return same_scalar(where, old, new);
    }
    if (new->kind == KITH_NODE_LIST && where.type &&where.type->kind == KITH_KIND_LIST) {
        where.type = where.type->element;
    }
    bool same = old->kind == new->kind && old->count == new->count;
    for (size_t i = 0; same && i < new->count; i++) {
        same = new->kind == KITH_NODE_MAPPING
                   ? has_entry(where, old, new, i)
                   : kith_cli_same_wording(where, &old->children[i], &new->children[i]);
    }
    return same;
}
