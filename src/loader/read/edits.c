#include "loader/read/edits.h"

#include "base/text/suggest.h"
#include "loader/merge/apply.h"
#include "loader/read/ambiguous.h"
#include "loader/read/constants.h"
#include "loader/read/containers.h"
#include "loader/read/keys.h"
#include "loader/read/lists.h"
#include "loader/read/misplaced.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"
#include "registry/instance_fields.h"
#include "registry/reflect/range.h"

bool kith_edit_set(kith_reading *reading, kith_edit *edit, const void *bytes, size_t size,
                   const kith_value_state *state) {
    if (size <= sizeof edit->word && !state) {
        edit->kind = KITH_EDIT_SET;
        edit->word = 0;
        memcpy(&edit->word, bytes, size);
        return true;
    }
    kith_whole *whole = KITH_NEW(reading->project, reading->arena, kith_whole, 1);
    if (whole) {
        KITH_ASSERT(size <= sizeof whole->bytes);
        memcpy(whole->bytes, bytes, size);
        whole->state = state;
        edit->kind = KITH_EDIT_SET_WHOLE;
        edit->whole = whole;
    }
    return whole != NULL;
}

static bool read_plain(kith_reading *reading, const kith_node *node, kith_field_context where,
                       kith_edit *edit) {
    edit->word = 0;
    edit->kind = KITH_EDIT_SET;
    if (!kith_read_scalar(reading, node, where, &edit->word)) {
        return false;
    }
    if (where.type->kind != KITH_KIND_ENTITY && where.type->kind != KITH_KIND_MODE) {
        edit->sets_zero = kith_kind_is(where.type->kind, KITH_TRAIT_NUMBER) &&
                          kith_wide_load(where.type->kind, &edit->word).real == 0;
        return true;
    }
    const kith_value_state state = {.site = {reading->item, edit->spot}};
    const uint64_t path = edit->word;
    return kith_edit_set(reading, edit, &path, where.type->size,
                         kith_state_keep(reading->project, reading->arena, state, 0));
}

static bool read_operand(kith_reading *reading, const kith_node *value, kith_wide_number *out) {
    const kith_node *number = kith_read_operand(reading, value);
    return !value || (number && kith_read_wide_number(reading, number, value[-1].text, out));
}

static bool read_arithmetic(kith_reading *reading, const kith_node *node, kith_kind kind,
                            kith_edit *edit) {
    static const char *const names[] = {"$mul", "$add"};
    const kith_node *values[2];
    bool good =
        kith_read_keys(reading, node, (kith_keys){"an operator on a number", names, 2}, values);
    kith_operands operands = {kith_wide_of_real(1), kith_wide_of_real(0),
                              kith_spot_of(reading, values[0] ? values[0] - 1 : node->children)};
    good = read_operand(reading, values[0], &operands.factor) && good;
    good = read_operand(reading, values[1], &operands.addend) && good;
    if (good && values[1] && kith_node_is_scalar(values[1]) && kith_kind_is_integer(kind)) {
        kith_warn_of_thousands(reading, values[1]);
    }
    edit->kind = KITH_EDIT_ARITHMETIC;
    edit->operands =
        kith_project_copy(reading->project, reading->arena, &operands, sizeof operands);
    return good && edit->operands;
}

static bool read_vector_list(kith_reading *reading, const kith_node *node, kith_field_context where,
                             kith_edit *edit) {
    static const char *const wanted[] = {"[x, y]", "[x, y, z]", "[x, y, z, w]"};
    const size_t count = kith_part_count(where.type);
    const char *subject = kith_field_context_name(where);
    if (node->kind != KITH_NODE_LIST) {
        kith_read_error_type(reading, node, subject, wanted[count - 2]);
        return false;
    }
    if (node->count != count) {
        kith_read_error(reading, "wrong-type", node, "'%s' must be %zu numbers, not %zu", subject,
                        count, (size_t)node->count);
        for (size_t i = 1; node->count > count && i < node->count; i++) {
            if (node->children[i].kind == KITH_NODE_PLAIN &&
                kith_hint_punctuation(reading, &node->children[i])) {
                break;
            }
        }
        return false;
    }
    float parts[4] = {0};
    bool good = true;
    const kith_value_state *state = NULL;
    for (size_t i = 0; i < count; i++) {
        const kith_field_context part = kith_part_at(reading->project, where, i).where;
        const kith_node *number = kith_read_constant(reading, &node->children[i]);
        good = number && kith_read_scalar(reading, number, part, &parts[i]) && good;
        state = parts[i] == 0 ? &kith_state_deliberate : state;
        if (i && good) {
            kith_warn_of_comma(reading, &node->children[i - 1], &node->children[i]);
        }
    }
    return good && kith_edit_set(reading, edit, parts, where.type->size, state);
}

static bool read_end(kith_reading *reading, const kith_node *node, kith_field_context where,
                     void *out) {
    node = kith_read_constant(reading, node);
    return node && kith_read_scalar(reading, node, where, out);
}

static bool read_range(kith_reading *reading, const kith_node *node, kith_field_context where,
                       kith_edit *edit) {
    const kith_field_context end = kith_field_context_of(where.type->element, where.field);
    const char *subject = kith_field_context_name(where);
    const bool pair = node->kind == KITH_NODE_LIST && node->count == 2;
    double number = 0;
    if (!pair && (!kith_node_is_scalar(node) ||
                  kith_parse_f64(node->text, node->length, &number) == KITH_NUMBER_INVALID)) {
        kith_read_error_type(reading, node, subject, "[low, high] or one number");
        return false;
    }
    uint64_t ends[2] = {0};
    char *high = (char *)ends + end.type->size;
    bool good = read_end(reading, pair ? node->children : node, end, ends);
    memcpy(high, ends, end.type->size);
    good = (!pair || read_end(reading, node->children + 1, end, high)) && good;
    if (good && !kith_range_is_ordered((kith_value){where.type, ends})) {
        kith_read_error(reading, "out-of-range", node, "the low end of '%s' is above its high end",
                        subject);
        kith_report_hint(reading->diagnostics, "write the lower number first");
        return false;
    }
    if (good && pair) {
        kith_warn_of_comma(reading, node->children, node->children + 1);
    }
    const bool zero = kith_wide_load(end.type->kind, ends).real == 0;
    return good && kith_edit_set(reading, edit, ends, where.type->size,
                                 zero ? &kith_state_deliberate : NULL);
}

static bool read_optional(kith_reading *reading, const kith_node *node, kith_field_context where,
                          kith_edit *edit) {
    kith_edit *inner = KITH_NEW(reading->project, reading->arena, kith_edit, 1);
    if (!inner) {
        return false;
    }
    kith_read_edit(reading, node, kith_field_context_of(where.type->element, where.field), inner);
    edit->kind = KITH_EDIT_OPTIONAL;
    edit->edits = inner;
    edit->count = 1;
    return inner->kind != KITH_EDIT_INVALID;
}

static void report_instance_field(kith_reading *reading, const kith_node *key,
                                  const kith_type *type, const kith_type_field *field) {
    kith_read_error(reading, "unknown-key", key,
                    "'%s' belongs to each instance, so data cannot set it", key->text);
    const kith_type_field *origin = kith_field_origin(type, field);
    if (!origin->state) {
        kith_report_hint(reading->diagnostics, "it starts from '%s': set that", origin->name);
    } else {
        kith_report_hint(reading->diagnostics,
                         "it is state, which starts at its default in the schema");
    }
}

static void hint_operand(kith_reading *reading, const kith_node *key, const kith_type *type) {
    if (kith_part_count(type)) {
        kith_report_hint(reading->diagnostics, "it applies to one part, as in {%s: {%s: ...}}",
                         type->field_count ? type->fields[0].name : "x", key->text);
    }
}

static void report_unknown_field(kith_reading *reading, const kith_node *key,
                                 const kith_type *type) {
    static const char *const operators[] = {"$replace"};
    if (key->text[0] == '$') {
        kith_read_error_key(reading, key, (kith_keys){type->name, operators, 1});
        if (kith_node_is(key, "$mul") || kith_node_is(key, "$add")) {
            hint_operand(reading, key, type);
        }
        return;
    }
    if (kith_type_is_partial(reading, type)) {
        return;
    }
    kith_read_error(reading, "unknown-field", key, "%s has no field '%s'", type->name, key->text);
    const kith_type_field *renamed = kith_budget_spend(&reading->budget, type->field_count / 8)
                                         ? kith_type_field_once_named(type, key->text)
                                         : NULL;
    if (renamed) {
        kith_hint_renamed(reading, renamed->name);
    } else if (!kith_hint_punctuation(reading, key) && !kith_hint_misplaced(reading, key)) {
        kith_hint_field_or_case(reading, type, key->text);
        (void)kith_hint_cut_text(reading, key);
    }
}

/* The number of parts if there is none of that name. Fields are mostly written in the order of
 * their schema, so `likely` is tried first. */
static size_t find_part(const kith_type *type, const kith_node *key, size_t likely) {
    if (likely < type->field_count && kith_node_is(key, type->fields[likely].name)) {
        return likely;
    }
    const size_t count = kith_part_count(type);
    if (kith_kind_is(type->kind, KITH_TRAIT_VECTOR)) {
        const size_t position = key->length == 1 ? strcspn("xyzw", key->text) : count;
        return position < count ? position : count;
    }
    const kith_type_field *field = kith_type_field_named(type, key->text, key->length);
    return field ? (size_t)(field - type->fields) : count;
}

static bool read_parts(kith_reading *reading, const kith_node *node, kith_field_context where,
                       kith_edit *edit) {
    const size_t part_count = kith_part_count(where.type);
    kith_edit *edits = KITH_NEW(reading->project, reading->arena, kith_edit, node->count);
    edit->kind = KITH_EDIT_MERGE;
    edit->edits = edits;
    for (size_t i = 0; edits && i < node->count; i++) {
        const kith_node *key = kith_node_key(node, i);
        const size_t position =
            find_part(where.type, key, edit->count ? edits[edit->count - 1].position + 1 : 0);
        if (position == part_count) {
            report_unknown_field(reading, key, where.type);
            edit->unsure = true;
            continue;
        }
        if (where.type->field_count) {
            kith_note_name(reading,
                           (kith_name_use){KITH_NAME_FIELD, KITH_NAME_USES, where.type->name}, key);
        }
        if (where.type->field_count && kith_field_is_instances(&where.type->fields[position])) {
            report_instance_field(reading, key, where.type, &where.type->fields[position]);
            continue;
        }
        kith_edit *inner = &edits[edit->count++];
        inner->position = position;
        inner->kind = KITH_EDIT_INVALID;
        if (!kith_read_error_empty(reading, key, key + 1)) {
            kith_read_edit(reading, key + 1, kith_part_at(reading->project, where, position).where,
                           inner);
        }
    }
    return edits != NULL;
}

/* Shows how to write what a bare value was probably meant to be. */
static void hint_mapping(kith_reading *reading, const kith_node *node, const kith_type *type) {
    if (node->kind == KITH_NODE_PLAIN && kith_punctuation_hint(node->text)) {
        return; /* it has its hint */
    }
    if (type->field_count) {
        kith_report_hint(reading->diagnostics, "name the field, as in {%s: ...}",
                         type->fields[0].name);
    } else if (type->kind == KITH_KIND_COMPONENT) {
        kith_report_hint(reading->diagnostics,
                         "a tag takes no value: write '%s: {}', or '$remove: [%s]' to take it away",
                         type->name, type->name);
    }
}

static bool read_by_kind(kith_reading *reading, const kith_node *node, kith_field_context where,
                         kith_edit *edit) {
    const kith_kind kind = where.type->kind;
    const bool mapping = node->kind == KITH_NODE_MAPPING;
    if (kith_kind_has_fields(kind)) {
        /* An element goes by its type, since its field is rightly a list or a map. */
        const bool element = where.field && where.field->type != where.type;
        if (!kith_read_mapping(reading, node,
                               element ? where.type->name : kith_field_context_name(where))) {
            hint_mapping(reading, node, where.type);
            return false;
        }
        return read_parts(reading, node, where, edit);
    }
    if (kith_kind_is(kind, KITH_TRAIT_VECTOR)) {
        return mapping ? read_parts(reading, node, where, edit)
                       : read_vector_list(reading, node, where, edit);
    }
    if (mapping && (kith_kind_is(kind, KITH_TRAIT_NUMBER) || kind == KITH_KIND_RANGE) &&
        node->count && node->children->text[0] == '$') {
        return read_arithmetic(reading, node, kith_type_held_inline(where.type)->kind, edit);
    }
    switch (kind) {
    case KITH_KIND_LIST:
        return kith_read_list(reading, node, where, edit);
    case KITH_KIND_MAP:
        return kith_read_map(reading, node, where, edit);
    case KITH_KIND_RANGE:
        return read_range(reading, node, where, edit);
    case KITH_KIND_OPTIONAL:
        return read_optional(reading, node, where, edit);
    case KITH_KIND_VARIANT:
        return kith_read_variant(reading, node, where, edit);
    default:
        return read_plain(reading, node, where, edit);
    }
}

void kith_read_edit(kith_reading *reading, const kith_node *node, kith_field_context where,
                    kith_edit *edit) {
    KITH_ASSERT(node->kind != KITH_NODE_EMPTY);
    edit->spot = kith_spot_of(reading, node);
    const kith_node *replacement = NULL;
    if (node->kind == KITH_NODE_MAPPING && where.type->kind != KITH_KIND_ANY) {
        replacement = kith_read_replacement(reading, node);
        node = kith_read_constant(reading, node);
    }
    if (node && replacement) {
        edit->replace = true;
        edit->kind = KITH_EDIT_INVALID;
        if (!kith_read_error_empty(reading, replacement - 1, replacement)) {
            kith_read_edit(reading, replacement, where, edit);
        }
    } else if (node && node->kind == KITH_NODE_NULL) {
        edit->kind = KITH_EDIT_RESET;
    } else if (!node || !read_by_kind(reading, node, where, edit)) {
        edit->kind = KITH_EDIT_INVALID;
    }
}

void kith_read_fields(kith_reading *reading, const kith_node *node, const kith_type *type,
                      kith_edit *edit) {
    if (kith_node_is_nothing(node)) {
        edit->kind = KITH_EDIT_MERGE;
    } else {
        kith_read_edit(reading, node, kith_field_context_of(type, NULL), edit);
    }
}

/* Nothing is inherited here, so the remark holds in every definition. */
static void warn_of_remark(kith_reading *reading, const kith_remark *remark) {
    const kith_node at = {.offset = remark->site.spot.offset + reading->item->start,
                          .span = remark->site.spot.span};
    const kith_remark_words words = kith_remark_describe(reading->project, remark);
    kith_read_warning(reading, words.code, &at, "%s", words.message);
    kith_report_hint(reading->diagnostics, "%s",
                     remark->kind == KITH_REMARK_TIPPED_HALF
                         ? words.hint
                         : "this value starts from its default, as all does within a list's "
                           "element, a default, or a variant without '$merge'");
}

const kith_value_state *kith_read_value(kith_reading *reading, const kith_node *node,
                                        kith_field_context where, void *out) {
    kith_edit edit = {.kind = KITH_EDIT_MERGE};
    if (!kith_node_is_nothing(node) || !kith_kind_has_fields(where.type->kind)) {
        kith_read_edit(reading, node, where, &edit);
    }
    edit.replace = true;
    kith_applying applying = {.project = reading->project,
                              .unset_states = reading->unset_states,
                              .arena = reading->arena,
                              .item = reading->item,
                              .notes_removals = true};
    const kith_value_state *state = reading->project->out_of_memory
                                        ? NULL
                                        : kith_edit_apply(&applying, &edit, where, out, NULL);
    for (const kith_remark *remark = applying.remarks; remark; remark = remark->next) {
        warn_of_remark(reading, remark);
    }
    return state;
}
