#include "loader/read/scalars.h"

#include "base/text/suggest.h"
#include "loader/read/ambiguous.h"
#include "loader/read/any.h"
#include "loader/read/errors.h"
#include "loader/read/names.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"

bool kith_parse_flag(const char *text, bool *out) {
    static const char *const words[] = {"true", "false", "yes", "no", "on", "off"};
    for (size_t i = 0; i < KITH_COUNT(words); i++) {
        if (kith_same_letters(text, words[i])) {
            *out = i % 2 == 0;
            return true;
        }
    }
    return false;
}

bool kith_read_flag(kith_reading *reading, const kith_node *node, const char *subject, bool *out) {
    bool flag = false;
    const bool spelt = kith_node_is_scalar(node) && kith_parse_flag(node->text, &flag);
    if (spelt && node->kind != KITH_NODE_STRING) {
        *out = flag;
        return true;
    }
    kith_read_error_type(reading, node, subject, "true or false");
    if (spelt) {
        kith_report_hint(reading->diagnostics, "write %s, without quotes", flag ? "true" : "false");
    } else if (kith_node_is_text(node) && !kith_hint_value_punctuation(reading, node)) {
        kith_suggestion suggestion = {.typed = node->text};
        kith_suggest(&suggestion, "true");
        kith_suggest(&suggestion, "false");
        kith_report_suggestion(reading->diagnostics, suggestion.best);
    }
    return false;
}

bool kith_read_switch(kith_reading *reading, const kith_node *value_or_null, bool *out) {
    const kith_node *value = value_or_null;
    return !value || value->kind == KITH_NODE_NULL ||
           (!kith_read_error_empty(reading, value - 1, value) &&
            kith_read_flag(reading, value, value[-1].text, out));
}

static bool may_be_number(const kith_node *node) {
    return node->kind == KITH_NODE_PLAIN || node->kind == KITH_NODE_NUMBER;
}

static void report_not_number(kith_reading *reading, const kith_node *node, const char *subject,
                              const char *wanted) {
    kith_read_error_type(reading, node, subject, wanted);
    double number = 0;
    if (!kith_node_is_text(node)) {
        return;
    }
    if (kith_parse_f64(node->text, node->length, &number) == KITH_NUMBER_OK) {
        if (node->kind == KITH_NODE_STRING) {
            kith_report_hint(reading->diagnostics, "write it without quotes");
        }
    } else if (strpbrk(node->text, "0123456789") && !kith_hint_value_punctuation(reading, node)) {
        kith_report_hint(reading->diagnostics,
                         "write numbers as -1.5 and 1000: with a decimal point, and without "
                         "commas, spaces or units");
    }
}

bool kith_read_wide_number(kith_reading *reading, const kith_node *node, const char *subject,
                           kith_wide_number *out) {
    kith_integer integer = {0};
    double real = 0;
    const kith_number_result result =
        may_be_number(node) ? kith_parse_f64(node->text, node->length, &real) : KITH_NUMBER_INVALID;
    if (result == KITH_NUMBER_TOO_LARGE) {
        kith_read_error(reading, "out-of-range", node, "'%s' must be a finite number, not %s",
                        subject, kith_node_phrase(node).text);
    } else if (result != KITH_NUMBER_OK) {
        report_not_number(reading, node, subject, "a number");
    } else if (kith_parse_integer(node->text, node->length, &integer) == KITH_NUMBER_OK) {
        *out = kith_wide_of_integer(integer);
    } else {
        *out = (kith_wide_number){.real = real};
    }
    return result == KITH_NUMBER_OK;
}

static kith_number_result parse_number(const kith_node *node, kith_kind kind, void *out) {
    if (!may_be_number(node)) {
        return KITH_NUMBER_INVALID;
    }
    if (!kith_kind_is_integer(kind)) {
        return kind == KITH_KIND_F32 ? kith_parse_f32(node->text, node->length, out)
                                     : kith_parse_f64(node->text, node->length, out);
    }
    kith_integer integer = {0};
    const kith_number_result result = kith_parse_integer(node->text, node->length, &integer);
    return result != KITH_NUMBER_OK || kith_integer_store(kind, integer, out)
               ? result
               : KITH_NUMBER_TOO_LARGE;
}

static bool read_number(kith_reading *reading, const kith_node *node, kith_field_context where,
                        void *out) {
    const kith_kind kind = where.type->kind;
    const kith_number_result result = parse_number(node, kind, out);
    if (result == KITH_NUMBER_OK && kith_number_in_bounds(kind, out, where.field)) {
        if (kith_kind_is_integer(kind)) {
            kith_warn_of_thousands(reading, node);
        }
        return true;
    }
    if (result == KITH_NUMBER_INVALID || result == KITH_NUMBER_FRACTION) {
        report_not_number(reading, node, kith_field_context_name(where),
                          kith_kind_is_integer(kind) ? "a whole number" : "a number");
        if (node->kind == KITH_NODE_MAPPING &&
            (kith_node_find(node, "mul") || kith_node_find(node, "add"))) {
            kith_report_hint(reading->diagnostics, "an operator starts with '$': $mul, $add");
        }
        return false;
    }
    char bounds[128];
    kith_text text = {.bytes = bounds, .capacity = sizeof bounds};
    kith_text_add_bounds(&text, kind, where.field);
    kith_read_error(reading, "out-of-range", node, "'%s' must be %s, not %s",
                    kith_field_context_name(where), bounds, kith_node_phrase(node).text);
    return false;
}

static unsigned hex_digit(char character) {
    return (unsigned)(character <= '9' ? character - '0' : kith_lower(character) - 'a' + 10);
}

static bool is_hex_color(const char *digits) {
    const size_t length = strspn(digits, "0123456789abcdefABCDEF");
    return !digits[length] && (length == 3 || length == 6 || length == 8);
}

bool kith_parse_color(const char *text, uint8_t out[4]) {
    if (text[0] != '#' || !is_hex_color(text + 1)) {
        return false;
    }
    const size_t length = strlen(text + 1);
    const size_t width = length == 3 ? 1 : 2;
    out[3] = UINT8_MAX;
    for (size_t i = 0; i < length / width; i++) {
        const char *digits = text + 1 + i * width;
        out[i] = (uint8_t)(hex_digit(digits[0]) << 4 | hex_digit(digits[width - 1]));
    }
    return true;
}

static bool read_color(kith_reading *reading, const kith_node *node, kith_field_context where,
                       uint8_t *out) {
    if (!kith_node_is_text(node) || !kith_parse_color(node->text, out)) {
        kith_read_error_type(reading, node, kith_field_context_name(where),
                             "a color: \"#rgb\", \"#rrggbb\" or \"#rrggbbaa\"");
        if (kith_node_is_scalar(node) && is_hex_color(node->text)) {
            kith_report_hint(reading->diagnostics, "write \"#%s\"", node->text);
        }
        return false;
    }
    return true;
}

static bool read_string(kith_reading *reading, const kith_node *node, kith_field_context where,
                        void *out) {
    const char *text = kith_project_string(reading->project, node->text, node->length);
    kith_warn_of_text(reading, node);
    memcpy(out, (const void *)&text, sizeof text);
    if (text && where.type->kind == KITH_KIND_ASSET && node->length) {
        kith_use *use = kith_read_use(reading, node, KITH_USE_ASSET, NULL);
        if (use) {
            use->asset = text;
        }
    }
    return text != NULL;
}

/* Whether there is such a mode shows only in the finished definition. */
static bool read_mode(kith_reading *reading, const kith_node *node, kith_field_context where,
                      void *out) {
    kith_note_name(reading, (kith_name_use){KITH_NAME_MODE, KITH_NAME_USES, NULL}, node);
    return read_string(reading, node, where, out);
}

static bool read_reference(kith_reading *reading, const kith_node *node, kith_field_context where,
                           kith_static_id *out) {
    const kith_use *use = kith_read_reference(reading, node, where.type, where.field);
    if (use) {
        *out = use->target->id;
    }
    return use != NULL;
}

static bool read_entity(kith_reading *reading, const kith_node *node, kith_entity *out) {
    const char *path = kith_read_path(reading, node);
    if (path) {
        *out = kith_store_path(reading->project->registry, path, strlen(path));
    }
    return path && kith_check_memory(reading->project, out->bits);
}

bool kith_type_is_partial(kith_reading *reading, const kith_type *type) {
    const kith_declaration *declaration =
        kith_schemas_find(&reading->project->schemas, type->name, strlen(type->name));
    const bool partial = declaration && declaration->partial;
    reading->mistakes += partial;
    return partial;
}

const kith_type_case *kith_read_case(kith_reading *reading, const kith_node *name,
                                     const kith_type *type) {
    const kith_type_case *found = kith_type_case_named(type, name->text, name->length);
    kith_note_name(reading, (kith_name_use){KITH_NAME_CASE, KITH_NAME_USES, type->name}, name);
    if (!found && !kith_type_is_partial(reading, type)) {
        kith_read_error(reading, "unknown-value", name, "%s has no %s '%s'", type->name,
                        type->kind == KITH_KIND_ENUM ? "value" : "case", name->text);
        if (!kith_punctuation_hint_in_name(name->text) ||
            !kith_hint_value_punctuation(reading, name)) {
            kith_hint_field_or_case(reading, type, name->text);
        }
    }
    return found;
}

static bool read_enum(kith_reading *reading, const kith_node *node, const kith_type *type,
                      uint32_t *out) {
    const kith_type_case *found = kith_read_case(reading, node, type);
    *out = found ? (uint32_t)(found - type->cases) : 0;
    return found != NULL;
}

static bool expect_text(kith_reading *reading, const kith_node *node, kith_field_context where) {
    static const char *const wanted[KITH_KIND_LIMIT] = {
        [KITH_KIND_STRING] = "text",
        [KITH_KIND_ASSET] = "the path of an asset",
        [KITH_KIND_DEFINITION] = "the id of a definition",
        [KITH_KIND_ENTITY] = "the path of an entity",
        [KITH_KIND_ENUM] = "the name of a value",
        [KITH_KIND_RECORD] = "the id of a record",
        [KITH_KIND_MODE] = "the name of a mode",
    };
    if (kith_node_is_text(node)) {
        return true;
    }
    kith_read_error_type(reading, node, kith_field_context_name(where), wanted[where.type->kind]);
    if (where.type->kind == KITH_KIND_ENUM) {
        kith_hint_field_or_case(reading, where.type, kith_node_is_scalar(node) ? node->text : "");
    } else if (kith_node_is_scalar(node) || where.type->kind == KITH_KIND_STRING) {
        kith_report_hint(reading->diagnostics, "if it is meant as text, put it in quotes");
    }
    return false;
}

static bool read_by_kind(kith_reading *reading, const kith_node *node, kith_field_context where,
                         void *out) {
    switch (where.type->kind) {
    case KITH_KIND_BOOL:
        return kith_read_flag(reading, node, kith_field_context_name(where), out);
    case KITH_KIND_COLOR:
        return read_color(reading, node, where, out);
    case KITH_KIND_STRING:
    case KITH_KIND_ASSET:
        return expect_text(reading, node, where) && read_string(reading, node, where, out);
    case KITH_KIND_MODE:
        return expect_text(reading, node, where) && read_mode(reading, node, where, out);
    case KITH_KIND_DEFINITION:
    case KITH_KIND_RECORD:
        return expect_text(reading, node, where) && read_reference(reading, node, where, out);
    case KITH_KIND_ENTITY:
        return expect_text(reading, node, where) && read_entity(reading, node, out);
    case KITH_KIND_ENUM:
        return expect_text(reading, node, where) && read_enum(reading, node, where.type, out);
    default:
        return read_number(reading, node, where, out);
    }
}

bool kith_read_scalar(kith_reading *reading, const kith_node *node, kith_field_context where,
                      void *out) {
    if (where.type->kind == KITH_KIND_ANY) {
        *(const kith_any **)out = kith_read_any(reading, node);
        return true;
    }
    const bool read = read_by_kind(reading, node, where, out);
    /* An id that has taken in another item is unknown, and reported as that. */
    const bool id =
        where.type->kind == KITH_KIND_DEFINITION || where.type->kind == KITH_KIND_RECORD;
    if (read && (!id || !strchr(node->text, ' '))) {
        kith_warn_of_scalar(reading, node);
    }
    return read;
}
