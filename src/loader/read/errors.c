#include "loader/read/errors.h"

#include "base/text/suggest.h"
#include "base/text/utf8.h"
#include "loader/read/constants.h"
#include "loader/read/misplaced.h"
#include "loader/read/punctuation.h"

enum {
    LONGEST_QUOTE = 48,
    MOST_LISTED = 12
};

kith_phrase kith_node_phrase(const kith_node *node) {
    static const char *const names[] = {[KITH_NODE_MAPPING] = "a mapping",
                                        [KITH_NODE_LIST] = "a list",
                                        [KITH_NODE_NULL] = "null",
                                        [KITH_NODE_EMPTY] = "nothing"};
    kith_phrase phrase;
    kith_text text = {.bytes = phrase.text, .capacity = sizeof phrase.text};
    if (node->kind <= KITH_NODE_EMPTY) {
        kith_text_add(&text, names[node->kind]);
        return phrase;
    }
    size_t length = node->length < LONGEST_QUOTE ? node->length : LONGEST_QUOTE;
    while (((unsigned char)node->text[length] & 0xc0) == 0x80) {
        length--;
    }
    kith_text_format(&text, node->kind == KITH_NODE_STRING ? "the text \"%.*s%s\"" : "'%.*s%s'",
                     (int)length, node->text, length < node->length ? "..." : "");
    return phrase;
}

KITH_PRINTF(5, 0)
static void report(kith_reading *reading, kith_severity severity, const char *code,
                   const kith_node *node, const char *format, va_list arguments) {
    kith_source_line source_line;
    const kith_place place = kith_document_place(&reading->file->document, node, &source_line);
    kith_report_list(reading->diagnostics, severity, code, &place, format, arguments);
    const kith_constant_use *use = kith_constant_use_of(reading, node);
    if (use) {
        kith_note_constant(reading->project, use->name, reading->diagnostics);
    }
    reading->blames_constant = use != NULL;
    reading->mistakes++;
}

void kith_read_error(kith_reading *reading, const char *code, const kith_node *node,
                     const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reading, KITH_SEVERITY_ERROR, code, node, format, arguments);
    va_end(arguments);
}

void kith_read_warning(kith_reading *reading, const char *code, const kith_node *node,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    report(reading, KITH_SEVERITY_WARNING, code, node, format, arguments);
    va_end(arguments);
    reading->warnings++;
}

void kith_note_at(kith_reading *reading, const kith_project_file *file, const kith_node *node,
                  const char *message) {
    kith_source_line source_line;
    const kith_place place = kith_document_place(&file->document, node, &source_line);
    kith_report_note(reading->diagnostics, &place, "%s", message);
}

/* The name in `$speed` or `{const: speed}`, or NULL. */
static const char *constant_meant(const kith_node *node) {
    if (node->kind == KITH_NODE_MAPPING) {
        const kith_node *name = node->count == 1 ? kith_node_find(node, "const") : NULL;
        return name && kith_node_is_text(name) ? name->text : NULL;
    }
    const bool marked = kith_node_is_text(node) && node->text[0] == '$' &&
                        !kith_name_problem(node->text + 1, node->length - 1) &&
                        !strpbrk(node->text, ":0123456789");
    return marked ? node->text + 1 : NULL;
}

void kith_read_error_type(kith_reading *reading, const kith_node *node, const char *subject,
                          const char *wanted) {
    kith_read_error(reading, "wrong-type", node, "'%s' must be %s, not %s", subject, wanted,
                    kith_node_phrase(node).text);
    const char *constant = constant_meant(node);
    if (!kith_hint_value_punctuation(reading, node) && constant &&
        reading->file->role == KITH_ROLE_DATA) {
        kith_report_hint(reading->diagnostics, "a constant is used as {$const: %s}", constant);
    }
}

bool kith_read_error_empty(kith_reading *reading, const kith_node *key, const kith_node *value) {
    if (value->kind != KITH_NODE_EMPTY) {
        return false;
    }
    kith_read_error(reading, "empty-value", key, "'%s' has no value", key->text);
    const char *after = reading->file->document.source + key->offset + key->span;
    after += strspn(after, ": \t");
    if (after[0] == '#' && after[1] != ' ') {
        kith_report_hint(reading->diagnostics, "'#' starts a comment: put the value in quotes");
    } else {
        kith_report_hint(reading->diagnostics,
                         "give it a value, write null for the default, or leave the key out");
    }
    return true;
}

void kith_hint_renamed(kith_reading *reading, const char *present) {
    kith_report_new_name(reading->diagnostics, present, reading->blames_constant);
}

void kith_report_new_name(kith_diagnostics *diagnostics, const char *present, bool in_constant) {
    if (in_constant) {
        kith_report_hint(diagnostics, "it was renamed to '%s': change the constant", present);
    } else {
        kith_report_renamed(diagnostics, present);
    }
}

const char *kith_hint_name(kith_reading *reading, kith_speller *speller, const char *typed) {
    const char *near = NULL;
    reading->project->out_of_memory |=
        !kith_speller_find(reading->project->allocator, speller, typed, &reading->budget, &near);
    kith_report_suggestion(reading->diagnostics, near);
    return near;
}

static void hint_choices(kith_reading *reading, const char *const *names, size_t count) {
    char list[400];
    kith_text text = {.bytes = list, .capacity = sizeof list};
    for (size_t i = 0; i < count; i++) {
        if (names[i]) {
            kith_text_format(&text, "%s%s", text.length ? ", " : "", names[i]);
        }
    }
    if (text.length && text.length < sizeof list) {
        kith_report_hint(reading->diagnostics, "the choices are: %s", list);
    }
}

void kith_hint_field_or_case(kith_reading *reading, const kith_type *type, const char *typed) {
    const size_t count = type->field_count + type->case_count;
    if (count > 4 * (size_t)MOST_LISTED && !kith_budget_spend(&reading->budget, count)) {
        return;
    }
    const char *names[MOST_LISTED];
    kith_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < count; i++) {
        const char *name = type->field_count ? type->fields[i].name : type->cases[i].name;
        if (kith_names_contain(
                type->field_count ? type->fields[i].formerly : type->cases[i].formerly, typed)) {
            kith_hint_renamed(reading, name);
            return;
        }
        kith_suggest(&suggestion, name);
        names[i % MOST_LISTED] = name;
    }
    if (suggestion.best) {
        kith_report_suggestion(reading->diagnostics, suggestion.best);
    } else if (count <= MOST_LISTED) {
        hint_choices(reading, names, count);
    }
}

/* What other tools call Kith's keys. */
static const char *familiar_key(const char *typed) {
    static const char *const pairs[][2] = {
        {"name", "id"},           {"parent", "extends"},  {"parents", "extends"},
        {"base", "extends"},      {"inherit", "extends"}, {"inherits", "extends"},
        {"description", "doc"},   {"comment", "doc"},     {"components", "fields"},
        {"properties", "fields"}, {"minimum", "min"},     {"maximum", "max"}};
    return kith_translate(pairs, KITH_COUNT(pairs), typed);
}

static bool has_key(kith_keys keys, const char *name) {
    for (size_t i = 0; name && i < keys.count; i++) {
        if (keys.names[i] && strcmp(keys.names[i], name) == 0) {
            return true;
        }
    }
    return false;
}

void kith_read_error_key(kith_reading *reading, const kith_node *key, kith_keys keys) {
    kith_read_error(reading, "unknown-key", key, "%s has no key '%s'", keys.owner, key->text);
    if (kith_node_is(key, "$const")) {
        kith_report_hint(reading->diagnostics, "{$const: name} stands alone, in place of a value");
        return;
    }
    if (kith_hint_punctuation(reading, key) || kith_hint_misplaced(reading, key)) {
        return;
    }
    kith_suggestion suggestion = {.typed = key->text};
    for (size_t i = 0; i < keys.count; i++) {
        if (keys.names[i]) {
            kith_suggest(&suggestion, keys.names[i]);
        }
    }
    if (has_key(keys, familiar_key(key->text))) {
        suggestion.best = familiar_key(key->text);
    }
    const kith_declaration *declared =
        has_key(keys, "components")
            ? kith_schemas_find(&reading->project->schemas, key->text, key->length)
            : NULL;
    if (declared && kith_kind_is(declared->type.kind, KITH_TRAIT_ON_ENTITY)) {
        kith_report_hint(reading->diagnostics, "list it under '%s'",
                         declared->type.kind == KITH_KIND_COMPONENT ? "components" : "relations");
    } else if (reading->record_type && has_key(keys, "fields") &&
               kith_type_find_field(reading->record_type->row, key->text)) {
        kith_report_hint(reading->diagnostics, "list it under 'fields'");
    } else if (suggestion.best) {
        kith_report_suggestion(reading->diagnostics, suggestion.best);
    } else if (!kith_hint_cut_text(reading, key)) {
        hint_choices(reading, keys.names, keys.count);
    }
}
