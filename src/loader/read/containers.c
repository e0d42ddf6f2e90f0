#include "loader/read/containers.h"

#include "loader/merge/state.h"
#include "loader/read/ambiguous.h"
#include "loader/read/constants.h"
#include "loader/read/edits.h"
#include "loader/read/keys.h"
#include "loader/read/misplaced.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"
#include "registry/reflect/cursor.h"

#include <stdlib.h>

static bool may_be_null(kith_kind kind) {
    return kind == KITH_KIND_DEFINITION || kind == KITH_KIND_ENTITY || kind == KITH_KIND_ANY ||
           kind == KITH_KIND_VARIANT;
}

static const kith_value_state *read_element(kith_reading *reading, const kith_node *node,
                                            kith_field_context where, void *out) {
    node = where.type->kind == KITH_KIND_ANY ? node : kith_read_constant(reading, node);
    if (!node) {
        return NULL;
    }
    if (node->kind == KITH_NODE_EMPTY ||
        (node->kind == KITH_NODE_NULL && !may_be_null(where.type->kind))) {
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
    const kith_value_state *state = kith_read_value(reading, node, where, out);
    if (state == &kith_state_deliberate) {
        return NULL; /* no operator reaches into a list */
    }
    kith_value_state *placed =
        state ? KITH_NEW(reading->project, reading->arena, kith_value_state, 1) : NULL;
    if (placed) {
        *placed = *state;
        placed->site = (kith_site){reading->item, kith_spot_of(reading, node)};
    }
    return placed;
}

static bool read_elements(kith_reading *reading, kith_nodes nodes, kith_field_context where,
                          kith_edit *edit) {
    kith_project *project = reading->project;
    const kith_field_context element = kith_field_context_of(where.type->element, where.field);
    const size_t size = element.type->size;
    char *items = kith_project_new(project, &project->scratch, nodes.count, size);
    const kith_value_state **states = KITH_SCRATCH(project, const kith_value_state *, nodes.count);
    if (!items || !states) {
        return false;
    }
    for (size_t i = 0; i < nodes.count; i++) {
        states[i] = read_element(reading, &nodes.items[i], element, items + i * size);
        if (i && kith_kind_is(element.type->kind, KITH_TRAIT_NUMBER)) {
            kith_warn_of_comma(reading, &nodes.items[i - 1], &nodes.items[i]);
        }
    }
    kith_whole *whole = KITH_NEW(project, reading->arena, kith_whole, 1);
    kith_list list = {0};
    if (!whole || !kith_check_memory(project, kith_store_list(project->registry, items, nodes.count,
                                                              size, &list))) {
        return false;
    }
    memcpy(whole->bytes, &list, sizeof list);
    whole->state =
        kith_state_keep(project, reading->arena, (kith_value_state){.parts = states}, nodes.count);
    edit->kind = KITH_EDIT_SET_WHOLE;
    edit->whole = whole;
    return true;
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
    const size_t errors = reading->mistakes - reading->warnings;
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
    return kith_check_memory(project, edit->key) && reading->mistakes - reading->warnings == errors;
}

static bool read_splice(kith_reading *reading, const kith_node *node, kith_field_context where,
                        kith_edit *edit) {
    static const char *const names[] = {"$remove", "$add"};
    const kith_node *values[2];
    kith_nodes nodes[2] = {{0}, {0}};
    (void)kith_read_keys(reading, node, (kith_keys){"an operator on a list", names, 2}, values);
    for (size_t i = 0; i < 2; i++) {
        const kith_node *list = kith_read_operand(reading, values[i]);
        if (list && expect_list(reading, list, names[i])) {
            nodes[i] = kith_one_or_many(list);
        }
    }
    kith_edit *edits = KITH_NEW(reading->project, reading->arena, kith_edit, nodes[0].count + 1);
    if (!edits) {
        return false;
    }
    const kith_field_context element = kith_field_context_of(where.type->element, where.field);
    for (size_t i = 0; i < nodes[0].count; i++) {
        edit->count += read_removal(reading, &nodes[0].items[i], element, &edits[edit->count]);
    }
    edit->kind = KITH_EDIT_SPLICE;
    edit->edits = edits;
    return read_elements(reading, nodes[1], where, &edits[edit->count++]);
}

bool kith_read_list(kith_reading *reading, const kith_node *node, kith_field_context where,
                    kith_edit *edit) {
    if (node->kind == KITH_NODE_MAPPING && node->count && node->children->text[0] == '$') {
        return read_splice(reading, node, where, edit);
    }
    return expect_list(reading, node, kith_field_context_name(where)) &&
           read_elements(reading, kith_one_or_many(node), where, edit);
}

static int compare_entries(const void *left_item, const void *right_item) {
    const kith_edit *left = left_item;
    const kith_edit *right = right_item;
    const int order = strcmp(left->key, right->key);
    return order ? order : (right->kind == KITH_EDIT_REMOVE) - (left->kind == KITH_EDIT_REMOVE);
}

bool kith_read_map(kith_reading *reading, const kith_node *node, kith_field_context where,
                   kith_edit *edit) {
    kith_project *project = reading->project;
    if (!kith_read_mapping(reading, node, kith_field_context_name(where))) {
        return false;
    }
    const kith_nodes removals = kith_read_removals(reading, node);
    kith_edit *edits = KITH_NEW(project, reading->arena, kith_edit, removals.count + node->count);
    for (size_t i = 0; edits && i < removals.count + node->count; i++) {
        const bool removal = i < removals.count;
        const kith_node *key =
            removal ? &removals.items[i] : kith_node_key(node, i - removals.count);
        if (!removal && kith_skip_operator(reading, key, "a map")) {
            continue;
        }
        kith_edit *entry = &edits[edit->count++];
        entry->key = kith_project_string(project, key->text, key->length);
        entry->spot = kith_spot_of(reading, key);
        entry->kind = removal ? KITH_EDIT_REMOVE : KITH_EDIT_INVALID;
        if (!removal && !kith_read_error_empty(reading, key, key + 1)) {
            kith_read_edit(reading, key + 1,
                           kith_field_context_of(where.type->element, where.field), entry);
        } else if (!removal) {
            (void)kith_hint_punctuation(reading, key);
        }
    }
    if (!edits || project->out_of_memory) {
        return false;
    }
    qsort(edits, edit->count, sizeof *edits, compare_entries);
    edit->kind = KITH_EDIT_MERGE;
    edit->edits = edits;
    return true;
}

/* Reads `Case` or `{Case: fields}`. NULL if it is neither. */
static const kith_type_case *read_choice(kith_reading *reading, const kith_node *node,
                                         kith_field_context where, const kith_node **fields) {
    static const kith_node nothing = {.text = "", .kind = KITH_NODE_NULL};
    const bool with_fields = node->kind == KITH_NODE_MAPPING && node->count == 1;
    if (!with_fields && !kith_node_is_text(node)) {
        kith_read_error_type(reading, node, kith_field_context_name(where), "exactly one case");
        kith_report_hint(reading->diagnostics, "write it as Case, or as {Case: {field: value}}");
        if (node->kind == KITH_NODE_MAPPING && node->count > 1) {
            (void)kith_hint_misplaced(reading, kith_node_key(node, 1));
        }
        return NULL;
    }
    *fields = with_fields ? node->children + 1 : &nothing;
    return kith_read_case(reading, with_fields ? node->children : node, where.type);
}

static bool read_case_merge(kith_reading *reading, const kith_node *key, kith_field_context where,
                            kith_edit *edit) {
    const kith_node *fields = NULL;
    const kith_node *choice = kith_read_operand(reading, key + 1);
    const kith_type_case *chosen = choice ? read_choice(reading, choice, where, &fields) : NULL;
    kith_edit *inner = chosen ? KITH_NEW(reading->project, reading->arena, kith_edit, 1) : NULL;
    if (!inner) {
        return false;
    }
    kith_read_fields(reading, fields, chosen->type, inner);
    inner->position = (size_t)(chosen - where.type->cases);
    inner->spot = kith_spot_of(reading, key);
    edit->kind = KITH_EDIT_MERGE_CASE;
    edit->edits = inner;
    edit->count = 1;
    return true;
}

bool kith_read_variant(kith_reading *reading, const kith_node *node, kith_field_context where,
                       kith_edit *edit) {
    kith_project *project = reading->project;
    if (kith_node_find(node, "$merge") && node->count == 1) {
        return read_case_merge(reading, node->children, where, edit);
    }
    const kith_node *written = NULL;
    const kith_type_case *chosen = read_choice(reading, node, where, &written);
    if (!chosen) {
        return false;
    }
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, &project->scratch, chosen->type);
    void *fields = kith_cursor_add(&cursor, NULL);
    if (!kith_check_memory(project, fields)) {
        return false;
    }
    const kith_value_state *state =
        kith_read_value(reading, written, kith_field_context_of(chosen->type, NULL), fields);
    kith_variant variant;
    return !project->out_of_memory &&
           kith_check_memory(project, kith_cursor_finish_case(&cursor, project->registry,
                                                              where.type, chosen, &variant)) &&
           kith_edit_set(reading, edit, &variant, sizeof variant, state);
}
