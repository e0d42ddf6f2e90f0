#include "loader/compile/items.h"

#include "base/text/suggest.h"
#include "base/text/utf8.h"
#include "loader/compile/bodies.h"
#include "loader/compile/constants.h"
#include "loader/read/keys.h"
#include "loader/read/names.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"

#define DECLARING                                                                                  \
    [KITH_KEY_ID] = "id", [KITH_KEY_EXTENDS] = "extends", [KITH_KEY_ABSTRACT] = "abstract",        \
    [KITH_KEY_FORMERLY] = "formerly"
#define PATCHING                                                                                   \
    [KITH_KEY_PATCH] = "patch", [KITH_KEY_EXTENDS] = "extends", [KITH_KEY_ABSTRACT] = "abstract",  \
    [KITH_KEY_OPTIONAL] = "optional"
#define ROW_KEYS [KITH_KEY_RECORD] = "record", [KITH_KEY_FIELDS] = "fields", [KITH_KEY_DOC] = "doc"

static kith_keys keys_of(bool record, bool patch) {
    static const char *const names[2][2][KITH_KEY_COUNT] = {
        {{KITH_BODY_KEYS, DECLARING}, {KITH_BODY_KEYS, PATCHING}},
        {{ROW_KEYS, DECLARING}, {ROW_KEYS, PATCHING}}};
    static const char *const owners[2][2] = {{"a definition", "a patch"},
                                             {"a record", "a record's patch"}};
    return (kith_keys){owners[record][patch], names[record][patch], KITH_KEY_COUNT};
}

/* The value under a misspelt `id`, which stands in for it so that its uses raise no errors. */
static const kith_node *find_misspelt_id(const kith_node *node) {
    for (size_t i = 0; i < node->count; i++) {
        kith_suggestion suggestion = {.typed = kith_node_key(node, i)->text};
        kith_suggest(&suggestion, "id");
        if (suggestion.best && kith_node_is_text(kith_node_value(node, i))) {
            return kith_node_value(node, i);
        }
    }
    const kith_node *name = kith_node_find(node, "name");
    return name && kith_node_is_text(name) && !kith_name_problem(name->text, name->length) ? name
                                                                                           : NULL;
}

/* False if it is better to say no more about the item. */
static bool report_missing_id(kith_reading *reading, const kith_node *node) {
    kith_read_error(reading, "missing-key", node, "this item has no 'id' and no 'patch'");
    if (kith_node_find(node, "record")) {
        kith_report_hint(reading->diagnostics,
                         "a record needs an id, and its type belongs in a schemas folder");
        return false;
    }
    for (unsigned kind = 0; kind != KITH_KIND_LIMIT; kind++) {
        const kith_node *name = kith_node_find(node, kith_traits_of(kind)->name);
        if (kith_kind_is(kind, KITH_TRAIT_DECLARED) && name && kith_node_is_text(name)) {
            kith_report_hint(reading->diagnostics, "a schema belongs in a schemas folder");
            return false;
        }
    }
    if (node->count && kith_hint_value_punctuation(reading, node->children)) {
        return false;
    }
    if (node->count && kith_node_value(node, 0)->kind == KITH_NODE_MAPPING &&
        !kith_node_find(node, "components")) {
        kith_report_hint(reading->diagnostics, "an id is no key: write 'id: %s'",
                         kith_node_key(node, 0)->text);
        return false;
    }
    return true;
}

static void read_identity(kith_reading *reading, const kith_node *name,
                          const kith_node *const *values) {
    kith_item *item = reading->item;
    if (name && !kith_read_error_empty(reading, name - 1, name)) {
        const kith_use *use =
            kith_read_use(reading, name, item->patch ? KITH_USE_PATCHES : KITH_USE_DECLARES,
                          reading->record_type);
        item->definition = use ? use->target : NULL;
        item->id = kith_spot_of(reading, name);
    }
    const kith_node *abstract = values[KITH_KEY_ABSTRACT];
    item->sets_abstract = abstract && abstract->kind != KITH_NODE_NULL;
    if (!kith_read_switch(reading, abstract, &item->abstract)) {
        item->body.doubt = KITH_DOUBT_ALL;
    }
    const kith_nodes formerly = kith_one_or_many(values[KITH_KEY_FORMERLY]);
    for (size_t i = 0; i < formerly.count; i++) {
        const kith_node *old = &formerly.items[i];
        if (kith_node_is_text(old) && !kith_name_problem(old->text, old->length)) {
            (void)kith_read_use(reading, old, KITH_USE_FORMERLY, reading->record_type);
        }
    }
}

static void hint_record_type(kith_reading *reading, const kith_node *name) {
    kith_project *project = reading->project;
    kith_schemas *schemas = &project->schemas;
    const kith_type *renamed = kith_budget_spend(&reading->budget, schemas->schema->count / 8)
                                   ? kith_schema_find_once_named(schemas->schema, name->text)
                                   : NULL;
    if (renamed && renamed->row) {
        kith_hint_renamed(reading, renamed->name);
        return;
    }
    if (schemas->record_types.names.count == 0) {
        kith_report_hint(reading->diagnostics, "declare it in a schema, as 'record: %s'",
                         name->text);
    }
    kith_hint_name(reading, &schemas->record_types, name->text);
}

/* False if there is no such type. */
static bool read_record_type(kith_reading *reading, const kith_node *name) {
    const kith_schemas *schemas = &reading->project->schemas;
    if (kith_read_error_empty(reading, name - 1, name) ||
        (!kith_node_is_text(name) && !kith_read_name(reading, name, "a record type's name"))) {
        return false;
    }
    kith_note_name(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_USES, NULL}, name);
    const kith_declaration *found = kith_schemas_find(schemas, name->text, name->length);
    if (found && found->row) {
        reading->record_type = found->adopted;
        return true;
    }
    if (found) {
        kith_read_error(reading, "unknown-type", name, "'%s' is %s, not a record type", name->text,
                        kith_kind_phrase(found->type.kind));
    } else if (kith_words_contain(&schemas->unsure, name->text)) {
        reading->mistakes++;
    } else {
        kith_read_error(reading, "unknown-type", name, "there is no record type '%s'", name->text);
        hint_record_type(reading, name);
    }
    return false;
}

/* The key that was meant to be `record`, by its spelling or as other tools call it; or NULL. */
static const kith_node *find_misspelt_record(const kith_schemas *schemas, const kith_node *node) {
    for (size_t i = 0; i < node->count; i++) {
        const kith_node *key = kith_node_key(node, i);
        const kith_node *value = kith_node_value(node, i);
        const kith_declaration *named = kith_node_is_text(value)
                                            ? kith_schemas_find(schemas, value->text, value->length)
                                            : NULL;
        if (!named || !named->row) {
            continue;
        }
        kith_suggestion suggestion = {.typed = key->text};
        kith_suggest(&suggestion, "record");
        if (suggestion.best || kith_node_is(key, "type") || kith_node_is(key, "kind")) {
            return key;
        }
    }
    return NULL;
}

/* Whether an item without the key `record` looks like a record all the same. */
static bool report_untyped_record(kith_reading *reading, const kith_node *node) {
    const kith_schemas *schemas = &reading->project->schemas;
    if (!schemas->record_types.names.count || kith_node_find(node, "components")) {
        return false;
    }
    const kith_node *misspelt = find_misspelt_record(schemas, node);
    const kith_node *fields = kith_node_find(node, "fields");
    if (misspelt) {
        kith_read_error(reading, "unknown-key", misspelt, "a record has no key '%s'",
                        misspelt->text);
        kith_report_suggestion(reading->diagnostics, "record");
    } else if (fields) {
        kith_read_error(reading, "unknown-key", fields - 1,
                        "this item has 'fields', but no 'record'");
        kith_report_hint(reading->diagnostics,
                         "a record names its type under 'record'; a definition has 'components'");
    }
    return misspelt || fields;
}

static void read_definition(kith_reading *reading, const kith_node *node, const kith_node *name) {
    kith_item *item = reading->item;
    const kith_node *record = kith_node_find(node, "record");
    if (record ? !read_record_type(reading, record) : report_untyped_record(reading, node)) {
        if (name && kith_node_is_text(name) && !item->patch) {
            item->stray_id =
                kith_project_copy(reading->project, reading->arena, name->text, name->length + 1);
        }
        return;
    }
    const kith_node *values[KITH_KEY_COUNT];
    if (!kith_read_keys(reading, node, keys_of(record != NULL, item->patch), values)) {
        item->body.doubt = KITH_DOUBT_ALL;
    }
    read_identity(reading, name, values);
    kith_read_body(reading, values, &item->body);
}

/* Whether the target exists is known only once all is compiled, so the diagnostics are set aside.
 */
static void read_optional_patch(kith_reading *reading, const kith_node *node,
                                const kith_node *name) {
    kith_project *project = reading->project;
    kith_diagnostics *of_file = reading->diagnostics;
    const kith_withheld withheld = {reading->item, kith_diagnostics_create(project->allocator)};
    reading->diagnostics = withheld.diagnostics;
    read_definition(reading, node, name);
    reading->diagnostics = of_file;
    if (!kith_check_diagnostics_memory(project, withheld.diagnostics) ||
        kith_diagnostics_count(withheld.diagnostics) == 0 ||
        !KITH_APPEND(project, &reading->file->withheld, withheld)) {
        kith_diagnostics_destroy(withheld.diagnostics);
    }
}

void kith_read_item(kith_reading *reading, const kith_node *node) {
    kith_item *item = reading->item;
    reading->root = node;
    reading->record_type = NULL;
    if (node->kind != KITH_NODE_MAPPING) {
        kith_read_error(reading, "wrong-type", node,
                        "expected a definition, which is a mapping with an 'id', not %s",
                        kith_node_phrase(node).text);
        (void)kith_hint_punctuation(reading, node);
        return;
    }
    const kith_node *name = kith_node_find(node, "id");
    if (!name) {
        name = kith_node_find(node, "patch");
        item->patch = name != NULL;
        if (kith_is_constants_item(node)) {
            return;
        }
        name = name ? name : find_misspelt_id(node);
    }
    if (!name && !report_missing_id(reading, node)) {
        return;
    }
    if (item->patch && kith_node_is_text(name) && !strchr(name->text, '/')) {
        (void)kith_read_switch(reading, kith_node_find(node, "optional"), &item->optional);
    }
    (item->optional ? read_optional_patch : read_definition)(reading, node, name);
}
