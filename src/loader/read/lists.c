#include "loader/read/lists.h"

#include "loader/merge/state.h"
#include "loader/read/ambiguous.h"
#include "loader/read/constants.h"
#include "loader/read/edits.h"
#include "loader/read/keys.h"

static size_t error_count(const kith_reading *reading) {
    return reading->mistakes - reading->warnings;
}

static const kith_value_state *place(kith_reading *reading, const kith_node *node,
                                     const kith_value_state *state) {
    kith_value_state placed = state ? *state : (kith_value_state){0};
    placed.site = (kith_site){reading->item, kith_spot_of(reading, node)};
    return kith_project_copy(reading->project, reading->arena, &placed, sizeof placed);
}

/* `out` is zeroed. */
static const kith_value_state *read_element(kith_reading *reading, const kith_node *node,
                                            kith_field_context where, void *out) {
    node = where.type->kind == KITH_KIND_ANY ? node : kith_read_constant(reading, node);
    if (!node) {
        return NULL;
    }
    if (node->kind == KITH_NODE_EMPTY ||
        (node->kind == KITH_NODE_NULL && !kith_kind_is(where.type->kind, KITH_TRAIT_NULLABLE))) {
        kith_read_error(reading, node->kind == KITH_NODE_EMPTY ? "empty-value" : "wrong-type", node,
                        "an element of '%s' must be of type %s, not %s",
                        kith_field_context_name(where), where.type->name,
                        kith_node_phrase(node).text);
        if (where.type->kind == KITH_KIND_COLOR || where.type->kind == KITH_KIND_STRING) {
            kith_report_hint(reading->diagnostics,
                             "quote text that starts with '#' or reads as null");
        }
        return NULL;
    }
    const kith_value_state *state =
        node->kind == KITH_NODE_NULL ? NULL : kith_read_value(reading, node, where, out);
    /* No operator reaches an element that is not a struct. */
    return state && state != &kith_state_deliberate ? place(reading, node, state) : NULL;
}

/* The elements of a list so far, by what tells them apart. */
typedef struct sifting {
    const kith_type_field *key;
    bool unique;
    kith_dictionary keys, values;
    const kith_node **firsts; /* by the number of the key */
} sifting;

static bool is_new(kith_project *project, kith_dictionary *known, const char *bytes, size_t size) {
    const size_t count = known->keys.count;
    return kith_project_add_key(project, known, bytes, size) > count;
}

/* False for an element that a set has already. */
static bool sift(kith_reading *reading, sifting *self, const kith_node *node, kith_value element,
                 const kith_value_state *state) {
    kith_project *project = reading->project;
    if (self->unique && !is_new(project, &self->values, element.data, element.type->size)) {
        return false;
    }
    const kith_type_field *key = self->key;
    const kith_value_state *of_key =
        key ? kith_state_part(state, (size_t)(key - element.type->fields)) : NULL;
    if (!key || (of_key && of_key->missing)) {
        return true;
    }
    const uint32_t number = kith_project_add_key(
        project, &self->keys, (const char *)element.data + key->offset, key->type->size);
    if (number && self->firsts[number]) {
        kith_read_error(reading, "duplicate-key", node, "an earlier element has the same '%s'",
                        key->name);
        kith_report_hint(reading->diagnostics, "make the two one, or give this one another '%s'",
                         key->name);
        kith_note_at(reading, reading->file, self->firsts[number], "the earlier element is here");
        return false;
    }
    self->firsts[number] = node;
    return true;
}

static bool set_list(kith_reading *reading, const void *items, const kith_value_state **states,
                     size_t count, size_t size, kith_edit *edit) {
    kith_project *project = reading->project;
    kith_whole *whole = KITH_NEW(project, reading->arena, kith_whole, 1);
    kith_list list = {0};
    if (!whole || !kith_check_memory(
                      project, kith_store_list(project->registry, items, count, size, &list))) {
        return false;
    }
    memcpy(whole->bytes, &list, sizeof list);
    whole->state =
        kith_state_keep(project, reading->arena,
                        (kith_value_state){.parts = states, .deliberate = edit->unsure}, count);
    edit->kind = KITH_EDIT_SET_WHOLE;
    edit->whole = whole;
    return true;
}

/* An element that is `added` to a keyed list has a site, as its key may turn out to be taken. */
static bool read_elements(kith_reading *reading, kith_nodes nodes, kith_field_context where,
                          bool added, kith_edit *edit) {
    kith_project *project = reading->project;
    const kith_field_context element = kith_field_context_of(where.type->element, where.field);
    const size_t size = element.type->size;
    char *items = kith_project_new(project, &project->scratch, nodes.count, size);
    const kith_value_state **states = KITH_SCRATCH(project, const kith_value_state *, nodes.count);
    sifting seen = {.key = kith_list_key(where),
                    .unique = kith_whole_field(where) && where.field->unique};
    seen.firsts = seen.key ? KITH_SCRATCH(project, const kith_node *, nodes.count + 1) : NULL;
    const size_t earlier_errors = error_count(reading);
    size_t count = 0;
    for (size_t i = 0; i < nodes.count && !project->out_of_memory; i++) {
        const kith_node *node = &nodes.items[i];
        const size_t errors = error_count(reading);
        char *item = items + count * size;
        states[count] = read_element(reading, node, element, item);
        if (i && kith_kind_is(element.type->kind, KITH_TRAIT_NUMBER)) {
            kith_warn_of_comma(reading, node - 1, node);
        }
        if (!(seen.key || seen.unique) || error_count(reading) != errors) {
            count++;
        } else if (sift(reading, &seen, node, (kith_value){element.type, item}, states[count])) {
            states[count] = added && seen.key ? place(reading, node, states[count]) : states[count];
            count++;
        } else {
            memset(item, 0, size);
        }
    }
    if (seen.key || seen.unique) {
        kith_dictionary_release(project->allocator, &seen.keys);
        kith_dictionary_release(project->allocator, &seen.values);
    }
    /* The mistake may be why a later `$merge` finds no element. */
    edit->unsure = seen.key && error_count(reading) != earlier_errors;
    return !project->out_of_memory && set_list(reading, items, states, count, size, edit);
}

static bool expect_list(kith_reading *reading, const kith_node *node, const char *subject) {
    if (node->kind == KITH_NODE_LIST) {
        return true;
    }
    kith_read_error_type(reading, node, subject, "a list");
    if (node->kind == KITH_NODE_MAPPING &&
        (kith_node_find(node, "add") || kith_node_find(node, "remove"))) {
        kith_report_hint(reading->diagnostics, "an operator starts with '$': $add, $remove");
    } else if (!kith_node_is_nothing(node)) {
        kith_report_hint(reading->diagnostics, "put it in [ ], even if there is only one");
    }
    return false;
}

/* What is being removed need not exist any more, so it leaves no uses behind. */
static bool read_removal(kith_reading *reading, const kith_node *node, kith_field_context element,
                         kith_edit *edit) {
    kith_project *project = reading->project;
    void *bytes = kith_project_new(project, &project->scratch, 1, element.type->size);
    const size_t errors = error_count(reading);
    kith_use *uses = reading->item->uses;
    if (bytes) {
        const bool outer = reading->removing;
        reading->removing = true;
        (void)read_element(reading, node, element, bytes);
        reading->removing = outer;
        edit->key = kith_store_bytes(project->registry, bytes, element.type->size);
    }
    reading->item->uses = uses;
    edit->kind = KITH_EDIT_REMOVE;
    edit->spot = kith_spot_of(reading, node);
    return kith_check_memory(project, edit->key) && error_count(reading) == errors;
}

static bool read_merge(kith_reading *reading, const kith_node *node, kith_field_context element,
                       const kith_type_field *key, kith_edit *edit) {
    const size_t errors = error_count(reading);
    *edit = (kith_edit){0};
    kith_read_fields(reading, node, element.type, edit);
    for (size_t i = 0; edit->kind == KITH_EDIT_MERGE && edit->edits && i < edit->count; i++) {
        const kith_edit *part = &edit->edits[i];
        if (&element.type->fields[part->position] == key && part->kind == KITH_EDIT_SET) {
            edit->key = kith_project_bytes(reading->project, &part->word, key->type->size);
            return edit->key != NULL;
        }
    }
    if (error_count(reading) == errors) {
        kith_read_error(reading, "missing-field", node,
                        "an element under '$merge' must set its key, '%s'", key->name);
    }
    return false;
}

enum {
    REMOVE,
    ADD,
    MERGE,
    OPERATOR_COUNT
};

static void read_operands(kith_reading *reading, const kith_node *node, bool keyed,
                          kith_nodes *out) {
    static const char *const names[OPERATOR_COUNT] = {"$remove", "$add", "$merge"};
    const kith_node *values[OPERATOR_COUNT] = {0};
    const kith_keys keys = {"an operator on a list", names, keyed ? OPERATOR_COUNT : MERGE};
    if (!kith_read_keys(reading, node, keys, values) && !keyed && kith_node_find(node, "$merge")) {
        kith_report_hint(reading->diagnostics, "'$merge' needs a list whose field has a 'key'");
    }
    for (size_t i = 0; i < OPERATOR_COUNT; i++) {
        const kith_node *list = kith_read_operand(reading, values[i]);
        out[i] =
            list && expect_list(reading, list, names[i]) ? kith_one_or_many(list) : (kith_nodes){0};
    }
}

/* Whether the operators find elements by a key. */
static bool needs_key(const kith_node *node) {
    const kith_node *removed = kith_node_find(node, "$remove");
    return kith_node_find(node, "$merge") ||
           (removed && removed->kind == KITH_NODE_LIST && removed->count &&
            kith_node_is_text(removed->children));
}

static bool read_splice(kith_reading *reading, const kith_node *node, kith_field_context where,
                        kith_edit *edit) {
    const kith_type_field *key = kith_list_key(where);
    if (!key && reading->project->schemas.lost_key &&
        where.type->element->kind == KITH_KIND_STRUCT && needs_key(node)) {
        reading->mistakes++;
        return false;
    }
    kith_nodes nodes[OPERATOR_COUNT];
    read_operands(reading, node, key != NULL, nodes);
    kith_edit *edits = KITH_NEW(reading->project, reading->arena, kith_edit,
                                nodes[REMOVE].count + nodes[MERGE].count + 1);
    if (!edits) {
        return false;
    }
    const kith_field_context element = kith_field_context_of(where.type->element, where.field);
    const kith_field_context removed = key ? kith_field_context_of(key->type, key) : element;
    for (size_t i = 0; i < nodes[REMOVE].count; i++) {
        edit->count += read_removal(reading, &nodes[REMOVE].items[i], removed, &edits[edit->count]);
    }
    for (size_t i = 0; key && i < nodes[MERGE].count; i++) {
        edit->count +=
            read_merge(reading, &nodes[MERGE].items[i], element, key, &edits[edit->count]);
    }
    edit->kind = KITH_EDIT_SPLICE;
    edit->edits = edits;
    edits[edit->count] = (kith_edit){0};
    kith_edit *added = &edits[edit->count++];
    const bool good = read_elements(reading, nodes[ADD], where, true, added);
    edit->unsure = added->unsure;
    return good;
}

bool kith_read_list(kith_reading *reading, const kith_node *node, kith_field_context where,
                    kith_edit *edit) {
    if (node->kind == KITH_NODE_MAPPING && node->count && node->children->text[0] == '$') {
        return read_splice(reading, node, where, edit);
    }
    return expect_list(reading, node, kith_field_context_name(where)) &&
           read_elements(reading, kith_one_or_many(node), where, false, edit);
}
