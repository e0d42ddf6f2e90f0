#include "loader/read/containers.h"

#include "loader/read/constants.h"
#include "loader/read/edits.h"
#include "loader/read/keys.h"
#include "loader/read/misplaced.h"
#include "loader/read/names.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"
#include "registry/reflect/cursor.h"

#include <stdlib.h>

static int compare_entries(const void *left_item, const void *right_item) {
    const kith_edit *left = left_item;
    const kith_edit *right = right_item;
    const int order = strcmp(left->key, right->key);
    return order ? order : (right->kind == KITH_EDIT_REMOVE) - (left->kind == KITH_EDIT_REMOVE);
}

/* Of a map<K, V>. An id that is being removed need not exist any more, so it leaves no use. */
static bool read_key(kith_reading *reading, const kith_node *key, kith_field_context map,
                     bool removal) {
    const kith_type *type = map.type->key;
    kith_use *uses = reading->item->uses;
    const bool outer = reading->removing;
    reading->removing |= removal;
    const bool good = type->kind == KITH_KIND_ENUM
                          ? kith_read_case(reading, key, type) != NULL
                          : kith_read_reference(reading, key, type, map.field) != NULL;
    reading->removing = outer;
    reading->item->uses = removal ? uses : reading->item->uses;
    return good;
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
        if (where.type->key && !read_key(reading, key, where, removal)) {
            edit->unsure = true;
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
