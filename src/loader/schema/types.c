#include "loader/schema/types.h"

#include "base/text/suggest.h"
#include "loader/read/keys.h"
#include "loader/read/names.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"
#include "loader/read/scalars.h"
#include "loader/schema/fields.h"
#include "loader/schema/names.h"

enum {
    KEY_NAME,
    KEY_PARTS,
    KEY_DOC,
    KEY_FORMERLY,
    KEY_REQUIRES,
    KEY_CONFLICTS,
    KEY_PROVIDES,
    KEY_STORAGE,
    KEY_EXCLUSIVE,
    KEY_DESPAWN,
    KEY_DEFAULT,
    KEY_COUNT
};

typedef struct item_kind {
    kith_kind kind;
    const char *keys[KEY_COUNT];
} item_kind;

static const item_kind kinds[] = {
    {KITH_KIND_COMPONENT,
     {"component", "fields", "doc", "formerly", "requires", "conflicts", "provides", "storage"}},
    {KITH_KIND_RELATION,
     {"relation", "fields", "doc",
      "formerly", [KEY_EXCLUSIVE] = "exclusive", [KEY_DESPAWN] = "despawn_with_target"}},
    {KITH_KIND_RECORD, {"record", "fields", "doc", "formerly", [KEY_DEFAULT] = "default"}},
    {KITH_KIND_STRUCT, {"struct", "fields", "doc", "formerly"}},
    {KITH_KIND_ENUM, {"enum", "values", "doc", "formerly"}},
    {KITH_KIND_VARIANT, {"variant", "cases", "doc", "formerly"}},
};

static void be_unsure_of(kith_project *project, const kith_node *node) {
    if (kith_node_is_scalar(node)) {
        kith_project_add_key(project, &project->schemas.unsure.words, node->text, node->length);
    }
}

static void report_missing_kind(kith_reading *reading, const kith_node *item) {
    const char *names[KITH_COUNT(kinds)];
    for (size_t i = 0; i < KITH_COUNT(kinds); i++) {
        names[i] = kinds[i].keys[KEY_NAME];
    }
    for (size_t entry = 0; entry < item->count; entry++) {
        const kith_node *key = kith_node_key(item, entry);
        kith_suggestion suggestion = {.typed = key->text};
        for (size_t i = 0; i < KITH_COUNT(kinds); i++) {
            kith_suggest(&suggestion, names[i]);
        }
        if (suggestion.best && kith_node_is_text(key + 1)) {
            kith_read_error_key(reading, key, (kith_keys){"a schema", names, KITH_COUNT(kinds)});
            be_unsure_of(reading->project, key + 1);
            return;
        }
    }
    kith_read_error(
        reading, "missing-key", item,
        "this item has no 'component', 'relation', 'record', 'struct', 'enum' or 'variant'");
    if (kith_node_find(item, "id") || kith_node_find(item, "patch")) {
        kith_report_hint(reading->diagnostics, "a definition belongs in a data folder");
    } else if (kith_node_find(item, "constants")) {
        kith_report_hint(reading->diagnostics, "constants belong in a data folder");
    }
    for (size_t i = 0; i < 2 * (size_t)item->count; i++) {
        be_unsure_of(reading->project, &item->children[i]);
    }
}

/* The name lasts as long as the schemas. NULL if it is taken. */
static kith_declaration *declare(kith_reading *reading, kith_kind kind, const char *name,
                                 const kith_node *node) {
    kith_project *project = reading->project;
    kith_schemas *schemas = &project->schemas;
    kith_declaration *first = kith_schemas_find(schemas, name, strlen(name));
    if (first && first->file) {
        kith_read_error(reading, "duplicate-id", node, "the type '%s' is declared twice", name);
        kith_note_at(reading, first->file, first->name, "first declared here");
        first->partial = true;
        return NULL;
    }
    if (first || kith_type_find_primitive(project->registry, name, strlen(name))) {
        kith_read_error(reading, "duplicate-id", node, "the type '%s' is built in", name);
        return NULL;
    }
    kith_declaration *declaration = KITH_NEW(project, &schemas->arena, kith_declaration, 1);
    if (!declaration || !KITH_APPEND(project, &schemas->list, declaration) ||
        !kith_project_add_key(project, &schemas->names, name, strlen(name))) {
        return NULL;
    }
    declaration->type.kind = kind;
    declaration->type.name = name;
    declaration->file = reading->file;
    declaration->name = node;
    declaration->number = (uint32_t)schemas->list.count - 1;
    return declaration;
}

static bool read_type_name(kith_reading *reading, const kith_node *node) {
    if (!kith_read_name(reading, node, "a type's name")) {
        return false;
    }
    if (strpbrk(node->text, "<>")) {
        kith_read_error(reading, "bad-name", node, "a type's name cannot contain '<' or '>'");
        return false;
    }
    return true;
}

static const item_kind *kind_of(const kith_node *item) {
    for (size_t entry = 0; entry < item->count; entry++) {
        for (size_t i = 0; i < KITH_COUNT(kinds); i++) {
            if (kith_node_is(kith_node_key(item, entry), kinds[i].keys[KEY_NAME])) {
                return &kinds[i];
            }
        }
    }
    return NULL;
}

static kith_storage_kind read_storage(kith_reading *reading, const kith_node *node_or_null) {
    if (!node_or_null || kith_node_is_nothing(node_or_null)) {
        return KITH_STORAGE_ARCHETYPE;
    }
    if (!kith_node_is_text(node_or_null)) {
        kith_read_error_type(reading, node_or_null, "'storage'", "'archetype' or 'sparse'");
    } else if (kith_node_is(node_or_null, "sparse")) {
        return KITH_STORAGE_SPARSE;
    } else if (!kith_node_is(node_or_null, "archetype")) {
        kith_read_error(reading, "unknown-value", node_or_null,
                        "'storage' must be 'archetype' or 'sparse', not '%s'", node_or_null->text);
    }
    return KITH_STORAGE_ARCHETYPE;
}

static bool report_stray_record(kith_reading *reading, const kith_node *item) {
    const kith_node *id = kith_node_find(item, "id");
    id = id ? id : kith_node_find(item, "patch");
    if (id) {
        kith_read_error(reading, "unknown-key", id - 1, "a record type has no key '%s'",
                        id[-1].text);
        kith_report_hint(reading->diagnostics, "its records belong in a data folder");
    }
    return id != NULL;
}

void kith_declare_item(kith_reading *reading, const kith_node *item) {
    reading->root = item;
    if (item->kind != KITH_NODE_MAPPING) {
        kith_read_error(reading, "wrong-type", item,
                        "expected a schema, such as 'component: Health', not %s",
                        kith_node_phrase(item).text);
        (void)kith_hint_punctuation(reading, item);
        return;
    }
    const item_kind *kind = kind_of(item);
    if (!kind) {
        report_missing_kind(reading, item);
        return;
    }
    if (kind->kind == KITH_KIND_RECORD && report_stray_record(reading, item)) {
        return;
    }
    const kith_node *values[KEY_COUNT];
    const kith_keys keys = {kith_kind_phrase(kind->kind), kind->keys, KEY_COUNT};
    const bool known = kith_read_keys(reading, item, keys, values);
    const kith_node *name = values[KEY_NAME];
    if (kith_read_error_empty(reading, name - 1, name) || !read_type_name(reading, name)) {
        be_unsure_of(reading->project, name);
        return;
    }
    kith_declaration *declaration = declare(reading, kind->kind, name->text, name);
    if (declaration) {
        const kith_node *parts = values[KEY_PARTS];
        kith_note_name(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_DECLARES, NULL}, name);
        kith_note_names(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_FORMERLY, NULL},
                        values[KEY_FORMERLY]);
        declaration->item = item;
        declaration->parts = parts && !kith_node_is_nothing(parts) ? parts : NULL;
        declaration->partial = !known && !declaration->parts;
        declaration->type.doc = kith_read_doc(reading, values[KEY_DOC]);
        declaration->type.formerly = kith_read_formerly(reading, values[KEY_FORMERLY]);
        declaration->type.storage = read_storage(reading, values[KEY_STORAGE]);
        (void)kith_read_switch(reading, values[KEY_EXCLUSIVE], &declaration->type.exclusive);
        (void)kith_read_switch(reading, values[KEY_DESPAWN],
                               &declaration->type.despawn_with_target);
    }
}

static const kith_node *provision_of(const kith_declaration *declaration) {
    const kith_node *node = declaration->item && declaration->type.kind == KITH_KIND_COMPONENT
                                ? kith_node_find(declaration->item, "provides")
                                : NULL;
    const bool itself =
        node && kith_node_is_text(node) && kith_node_is(node, declaration->type.name);
    return node && !kith_node_is_nothing(node) && !itself ? node : NULL;
}

void kith_declare_provider(kith_reading *reading, kith_declaration *declaration) {
    kith_project *project = reading->project;
    const kith_node *node = provision_of(declaration);
    if (!node || !kith_read_name(reading, node, "the name of one component")) {
        return;
    }
    kith_note_name(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_USES, NULL}, node);
    const kith_declaration *other = kith_schemas_find(&project->schemas, node->text, node->length);
    if (other && (other->type.kind != KITH_KIND_COMPONENT || !other->file)) {
        kith_read_error(reading, "wrong-type", node, "'%s' cannot be provided: it is %s",
                        node->text, other->file ? kith_kind_phrase(other->type.kind) : "built in");
    } else if (other && provision_of(other)) {
        kith_read_error(reading, "conflict", node,
                        "'%s' cannot be provided: it provides another component itself",
                        node->text);
        kith_note_at(reading, other->file, provision_of(other), "provide this one instead");
    } else {
        declaration->type.provides = node->text;
        kith_project_add_key(project, &project->schemas.provided, node->text, node->length);
    }
}

/* A value or a case as written. */
typedef struct case_source {
    const kith_node *name, *doc, *formerly;
} case_source;

static case_source read_value(kith_reading *reading, const kith_node *node) {
    static const char *const names[] = {"name", "doc", "formerly"};
    if (node->kind != KITH_NODE_MAPPING) {
        return (case_source){.name = kith_read_name(reading, node, "a value's name") ? node : NULL};
    }
    const kith_node *values[3];
    if (kith_read_keys(reading, node, (kith_keys){"an enum's value", names, 3}, values) &&
        !values[0]) {
        kith_read_error(reading, "missing-key", node, "this value has no 'name'");
    }
    const bool named = values[0] && kith_read_name(reading, values[0], "a value's name");
    return (case_source){named ? values[0] : NULL, values[1], values[2]};
}

/* A struct named after its holder and the node. */
static kith_declaration *declare_inner(kith_reading *reading, const kith_declaration *holder,
                                       const char *between, const kith_node *node) {
    kith_project *project = reading->project;
    kith_text_truncate(&project->text, 0);
    kith_text_format(&project->text, "%s%s%s", holder->type.name, between, node->text);
    const char *name = kith_check_memory(project, !project->text.failed)
                           ? kith_project_string(project, project->text.bytes, project->text.length)
                           : NULL;
    kith_declaration *inner = name ? declare(reading, KITH_KIND_STRUCT, name, node) : NULL;
    if (inner) {
        inner->is_inner = true;
    }
    return inner;
}

/* A row has its record type's name, and is filed under one that nothing can write. */
static void declare_row(kith_reading *reading, kith_declaration *record) {
    kith_declaration *row = declare_inner(reading, record, "/", record->name);
    if (!row) {
        return;
    }
    row->is_row = true;
    row->type.name = record->type.name;
    row->item = record->item;
    row->parts = record->parts;
    kith_declare_fields(reading, row);
    record->partial |= row->partial;
    record->row = row;
    record->type.row = &row->type;
}

static case_source read_case(kith_reading *reading, const kith_declaration *variant,
                             const kith_node *key, kith_type_case *out) {
    if (!kith_read_key_name(reading, key, "a case's name")) {
        return (case_source){0};
    }
    kith_declaration *fields = declare_inner(reading, variant, ".", key);
    if (!fields) {
        return (case_source){0};
    }

    fields->parts = kith_node_is_nothing(key + 1) ? NULL : key + 1;
    kith_declare_fields(reading, fields);
    out->type = &fields->type;
    return (case_source){key, kith_node_find(key + 1, "$doc"),
                         kith_node_find(key + 1, "$formerly")};
}

static bool has_cases(kith_reading *reading, const kith_declaration *declaration) {
    const bool variant = declaration->type.kind == KITH_KIND_VARIANT;
    const char *key = variant ? "cases" : "values";
    const kith_node *parts = declaration->parts;
    if (parts && parts->kind != (variant ? KITH_NODE_MAPPING : KITH_NODE_LIST)) {
        kith_read_error_type(reading, parts, key, variant ? "a mapping" : "a list");
        return false;
    }
    if ((!parts || parts->count == 0) && !declaration->partial) {
        kith_read_error(reading, "missing-key", declaration->name, "'%s' has no %s",
                        declaration->type.name, key);
    }
    return parts && parts->count;
}

static void declare_cases(kith_reading *reading, kith_declaration *declaration) {
    kith_project *project = reading->project;
    const kith_node *parts = declaration->parts;
    kith_type_case *cases = KITH_NEW(project, reading->arena, kith_type_case, parts->count);
    case_source *sources = KITH_SCRATCH(project, case_source, parts->count);
    kith_dictionary present = {0};
    kith_dictionary taken = {0};
    size_t count = 0;
    for (size_t i = 0; cases && sources && i < parts->count; i++) {
        const case_source source =
            parts->kind == KITH_NODE_LIST
                ? read_value(reading, &parts->children[i])
                : read_case(reading, declaration, kith_node_key(parts, i), &cases[count]);
        const kith_node *name = source.name;
        declaration->partial |= !name;
        if (name && kith_dictionary_find(&present, name->text, name->length)) {
            kith_read_error(reading, "duplicate-key", name, "'%s' is listed twice", name->text);
        } else if (name) {
            kith_project_add_key(project, &present, name->text, name->length);
            kith_note_name(
                reading,
                (kith_name_use){KITH_NAME_CASE, KITH_NAME_DECLARES, declaration->type.name}, name);
            kith_note_names(
                reading,
                (kith_name_use){KITH_NAME_CASE, KITH_NAME_FORMERLY, declaration->type.name},
                source.formerly);
            cases[count].name = name->text;
            cases[count].doc = kith_read_doc(reading, source.doc);
            cases[count].formerly = kith_read_formerly(reading, source.formerly);
            sources[count++] = source;
        }
    }
    for (size_t i = 0; i < count; i++) {
        kith_claim_former_names(reading, sources[i].formerly, &present, &taken);
    }
    declaration->type.cases = cases;
    declaration->type.case_count = count;
    kith_dictionary_release(project->allocator, &present);
    kith_dictionary_release(project->allocator, &taken);
}

void kith_declare_parts(kith_reading *reading, kith_declaration *declaration) {
    kith_type *type = &declaration->type;
    if (type->kind == KITH_KIND_COMPONENT) {
        type->needs =
            kith_read_component_names(reading, kith_node_find(declaration->item, "requires"));
        type->conflicts =
            kith_read_component_names(reading, kith_node_find(declaration->item, "conflicts"));
    }
    if (kith_kind_has_fields(type->kind)) {
        kith_declare_fields(reading, declaration);
    } else if (type->kind == KITH_KIND_RECORD) {
        declare_row(reading, declaration);
    } else if (has_cases(reading, declaration)) {
        declare_cases(reading, declaration);
    } else {
        declaration->partial = true;
    }
}

void kith_declare_default(kith_reading *reading, kith_declaration *declaration) {
    const kith_node *node = declaration->row ? kith_node_find(declaration->item, "default") : NULL;
    kith_record record = {0};
    if (node && node->kind != KITH_NODE_NULL && !kith_read_error_empty(reading, node - 1, node) &&
        kith_read_scalar(reading, node, kith_field_context_of(&declaration->type, NULL), &record)) {
        declaration->type.initial = kith_project_bytes(reading->project, &record, sizeof record);
    }
}
