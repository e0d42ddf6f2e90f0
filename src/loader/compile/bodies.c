#include "loader/compile/bodies.h"

#include "base/text/utf8.h"
#include "loader/read/edits.h"
#include "loader/read/keys.h"
#include "loader/read/misplaced.h"
#include "loader/read/names.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"

static const char *const child_keys[KITH_KEY_COUNT] = {
    KITH_BODY_KEYS, [KITH_KEY_EXTENDS] = "extends", [KITH_KEY_FORMERLY] = "formerly"};
static const char *const mode_keys[KITH_KEY_COUNT] = {[KITH_KEY_COMPONENTS] = "components",
                                                      [KITH_KEY_GROUP] = "group",
                                                      [KITH_KEY_DOC] = "doc",
                                                      [KITH_KEY_FORMERLY] = "formerly"};

/* One of the mappings whose entries merge by key, and may be removed. */
typedef struct section {
    const char *name;
    uint8_t doubt; /* that an entry which is not understood leaves */
    const void *(*read_key)(kith_reading *reading, const kith_node *key);
    void (*read_value)(kith_reading *reading, const kith_node *value, kith_body *body,
                       const void *outer_key, kith_edit *edit);
} section;

static kith_edits read_section(kith_reading *reading, const kith_node *node, const section *kind,
                               kith_body *body, const void *outer_key) {
    if (!node || kith_node_is_nothing(node)) {
        return (kith_edits){0};
    }
    if (!kith_read_mapping(reading, node, kind->name)) {
        if (node->kind == KITH_NODE_LIST) {
            kith_report_hint(reading->diagnostics,
                             "write each entry as 'name: {...}', without dashes or [ ]");
        }
        body->doubt = KITH_DOUBT_ALL;
        return (kith_edits){0};
    }
    const kith_nodes removals = kith_read_removals(reading, node);
    const size_t total = removals.count + node->count;
    kith_edit *edits = KITH_NEW(reading->project, reading->arena, kith_edit, total);
    size_t count = 0;
    for (size_t i = 0; edits && i < total; i++) {
        const bool removal = i < removals.count;
        const kith_node *key =
            removal ? &removals.items[i] : kith_node_key(node, i - removals.count);
        if (!removal && kith_skip_operator(reading, key, kind->name)) {
            continue;
        }
        kith_edit *edit = &edits[count];
        reading->removing = removal;
        edit->key = kind->read_key(reading, key);
        reading->removing = false;
        if (!edit->key) {
            /* A key at the wrong depth may be the field or the parent that seems to be missing. */
            body->doubt |= kith_find_right_place(reading, key).key ? KITH_DOUBT_ALL : kind->doubt;
            continue;
        }
        edit->kind = KITH_EDIT_REMOVE;
        if (!removal) {
            kind->read_value(reading, key + 1, body, outer_key, edit);
        }
        edit->spot = kith_spot_of(reading, key);
        count++;
    }
    return (kith_edits){edits, count};
}

static void hint_type(kith_reading *reading, const kith_node *key, kith_kind kind) {
    kith_schemas *schemas = &reading->project->schemas;
    const kith_type *renamed = kith_budget_spend(&reading->budget, schemas->schema->count / 8)
                                   ? kith_schema_find_once_named(schemas->schema, key->text)
                                   : NULL;
    if (renamed) {
        kith_hint_renamed(reading, renamed->name);
    } else if (kith_dictionary_find(&schemas->provided, key->text, key->length)) {
        kith_report_hint(reading->diagnostics, "list a component that provides it instead");
    } else if (schemas->schema->count == 1) {
        kith_report_hint(reading->diagnostics, "the project has no schemas: declare it in one");
    } else if (!kith_hint_punctuation(reading, key) && !kith_hint_misplaced(reading, key)) {
        kith_hint_name(reading,
                       kind == KITH_KIND_COMPONENT ? &schemas->components : &schemas->relations,
                       key->text);
    }
}

static const kith_type *read_type(kith_reading *reading, const kith_node *key, kith_kind kind) {
    const kith_schemas *schemas = &reading->project->schemas;
    const kith_declaration *found = kith_schemas_find(schemas, key->text, key->length);
    kith_note_name(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_USES, NULL}, key);
    if (found && found->type.kind == kind) {
        return found->adopted;
    }
    const char *wanted = kith_traits_of(kind)->name;
    if (found) {
        kith_read_error(reading, "unknown-component", key, "'%s' is %s, not a %s", key->text,
                        kith_kind_phrase(found->type.kind), wanted);
        if (kith_kind_is(found->type.kind, KITH_TRAIT_ON_ENTITY)) {
            kith_report_hint(reading->diagnostics, "list it under '%s'",
                             kind == KITH_KIND_COMPONENT ? "relations" : "components");
        }
    } else if (kith_words_contain(&schemas->unsure, key->text)) {
        reading->mistakes++;
    } else {
        kith_read_error(reading, "unknown-component", key, "there is no %s '%s'", wanted,
                        key->text);
        hint_type(reading, key, kind);
    }
    return NULL;
}

static const void *read_component_key(kith_reading *reading, const kith_node *key) {
    return read_type(reading, key, KITH_KIND_COMPONENT);
}

static const void *read_relation_key(kith_reading *reading, const kith_node *key) {
    return read_type(reading, key, KITH_KIND_RELATION);
}

static const void *read_target_key(kith_reading *reading, const kith_node *key) {
    return kith_read_path(reading, key);
}

static const void *read_child_key(kith_reading *reading, const kith_node *key) {
    const char *problem = kith_child_name_problem(key->text, key->length);
    if (problem) {
        kith_read_error(reading, "bad-name", key, "%s cannot be a child's name: it %s",
                        kith_node_phrase(key).text, problem);
        return NULL;
    }
    const kith_name_role role = reading->removing ? KITH_NAME_REMOVES : KITH_NAME_DECLARES;
    kith_note_name(reading, (kith_name_use){KITH_NAME_CHILD, role, NULL}, key);
    return kith_project_string(reading->project, key->text, key->length);
}

/* A target's fields are its relation's. */
static void read_fields(kith_reading *reading, const kith_node *value, kith_body *body,
                        const void *relation, kith_edit *edit) {
    (void)body;
    kith_read_fields(reading, value, relation ? relation : edit->key, edit);
}

static void read_targets(kith_reading *reading, const kith_node *value, kith_body *body,
                         const void *outer_key, kith_edit *edit) {
    (void)outer_key;
    const kith_type *relation = edit->key;
    const section targets = {relation->name, 0, read_target_key, read_fields};
    const kith_node *replacement = kith_read_replacement(reading, value);
    const kith_edits edits =
        read_section(reading, replacement ? replacement : value, &targets, body, relation);
    if (kith_node_is_text(value)) {
        kith_report_hint(reading->diagnostics, "write {%s: {}}", value->text);
    }
    edit->kind = KITH_EDIT_MERGE;
    edit->replace = replacement != NULL;
    edit->edits = edits.items;
    edit->count = (uint32_t)edits.count;
}

static void read_parents(kith_reading *reading, const kith_node *node, kith_body *body) {
    const kith_nodes nodes = kith_one_or_many(node);
    if (nodes.count == 0) {
        if (node && kith_read_error_empty(reading, node - 1, node)) {
            body->doubt = KITH_DOUBT_ALL;
        }
        return;
    }
    body->parents = KITH_NEW(reading->project, reading->arena, kith_definition *, nodes.count);
    for (size_t i = 0; body->parents && i < nodes.count; i++) {
        const kith_use *use = kith_read_use(
            reading, &nodes.items[i], reading->depth ? KITH_USE_CHILD_EXTENDS : KITH_USE_EXTENDS,
            reading->record_type);
        if (use) {
            body->parents[body->parent_count++] = use->target;
        } else {
            body->doubt = KITH_DOUBT_ALL;
        }
    }
}

/* A removed parent need not exist any more, so it leaves no use behind. */
static void read_lost_parents(kith_reading *reading, const kith_node *operators) {
    const kith_nodes names = kith_read_removals(reading, operators);
    kith_edit *edits = KITH_NEW(reading->project, reading->arena, kith_edit, names.count);
    kith_item *item = reading->item;
    kith_use *uses = item->uses;
    reading->removing = true;
    for (size_t i = 0; edits && i < names.count; i++) {
        const kith_use *use =
            kith_read_use(reading, &names.items[i], KITH_USE_REFERS, reading->record_type);
        if (use) {
            edits[item->lost_parents.count++] =
                (kith_edit){.parent = use->target, .spot = use->spot, .kind = KITH_EDIT_REMOVE};
        }
    }
    reading->removing = false;
    item->lost_parents.items = edits;
    item->uses = uses;
}

static void read_parent_changes(kith_reading *reading, const kith_node *node, kith_body *body) {
    static const char *const names[] = {"$remove", "$add"};
    if (!node || kith_node_is_nothing(node)) {
        read_parents(reading, node, body);
        return;
    }
    if (!kith_read_mapping(reading, node, "extends")) {
        kith_report_hint(reading->diagnostics,
                         "a patch changes the parents with {$add: [...]} and {$remove: [...]}");
        body->doubt = KITH_DOUBT_ALL;
        return;
    }
    const kith_node *values[2];
    if (!kith_read_keys(reading, node, (kith_keys){"a patch's 'extends'", names, 2}, values)) {
        body->doubt = KITH_DOUBT_ALL;
    }
    read_lost_parents(reading, node);
    read_parents(reading, values[1], body);
}

/* Starts the body of a child or a mode, and finds its keys. NULL if it has none to read. */
static kith_body *open_body(kith_reading *reading, const kith_node *value, kith_keys keys,
                            kith_edit *edit, const kith_node **values) {
    kith_body *body = KITH_NEW(reading->project, reading->arena, kith_body, 1);
    if (!body) {
        return NULL;
    }
    edit->kind = KITH_EDIT_CHILD;
    edit->body = body;
    const kith_node *name = value - 1;
    const kith_node *replacement = kith_read_replacement(reading, value);
    body->starts_over = replacement != NULL;
    value = replacement ? replacement : value;
    if (kith_node_is_nothing(value)) {
        return NULL;
    }
    if (!kith_read_mapping(reading, value, edit->key)) {
        if (!kith_hint_misplaced(reading, name) && kith_node_is_text(value) &&
            keys.names[KITH_KEY_EXTENDS]) {
            kith_report_hint(reading->diagnostics, "write {extends: %s}", value->text);
        }
        body->doubt = KITH_DOUBT_ALL;
        return NULL;
    }
    if (!kith_read_keys(reading, value, keys, values)) {
        /* One named `components` is a misplaced key of the one before it. */
        (void)kith_hint_misplaced(reading, name);
        body->doubt = KITH_DOUBT_ALL;
    }
    return body;
}

static void read_child(kith_reading *reading, const kith_node *value, kith_body *body,
                       const void *outer_key, kith_edit *edit) {
    (void)body;
    (void)outer_key;
    const kith_node *values[KITH_KEY_COUNT];
    kith_body *child =
        open_body(reading, value, (kith_keys){"a child", child_keys, KITH_KEY_COUNT}, edit, values);
    if (!child) {
        return;
    }
    child->starts_over |=
        values[KITH_KEY_EXTENDS] && !kith_node_is_nothing(values[KITH_KEY_EXTENDS]);
    kith_note_names(reading, (kith_name_use){KITH_NAME_CHILD, KITH_NAME_FORMERLY, NULL},
                    values[KITH_KEY_FORMERLY]);
    KITH_ASSERT(reading->depth < KITH_COUNT(reading->holders));
    reading->holders[reading->depth++] = edit->key;
    kith_read_body(reading, values, child);
    reading->depth--;
}

static const section components = {"components", KITH_DOUBT_COMPONENTS, read_component_key,
                                   read_fields};

static const void *read_mode_key(kith_reading *reading, const kith_node *key) {
    if (!kith_read_key_name(reading, key, "a mode's name")) {
        return NULL;
    }
    const kith_name_role role = reading->removing ? KITH_NAME_REMOVES : KITH_NAME_DECLARES;
    kith_note_name(reading, (kith_name_use){KITH_NAME_MODE, role, NULL}, key);
    return kith_project_string(reading->project, key->text, key->length);
}

static void read_mode(kith_reading *reading, const kith_node *value, kith_body *body,
                      const void *outer_key, kith_edit *edit) {
    (void)body;
    (void)outer_key;
    const kith_node *values[KITH_KEY_COUNT];
    kith_body *mode =
        open_body(reading, value, (kith_keys){"a mode", mode_keys, KITH_KEY_COUNT}, edit, values);
    if (!mode) {
        return;
    }
    const kith_node *group = values[KITH_KEY_GROUP];
    mode->sets_group = group && !kith_read_error_empty(reading, group - 1, group);
    if (mode->sets_group && group->kind != KITH_NODE_NULL &&
        kith_read_name(reading, group, "a group's name")) {
        mode->group = kith_project_string(reading->project, group->text, group->length);
    }
    mode->doc = kith_read_doc(reading, values[KITH_KEY_DOC]);
    mode->formerly = kith_read_formerly(reading, values[KITH_KEY_FORMERLY]);
    kith_note_names(reading, (kith_name_use){KITH_NAME_MODE, KITH_NAME_FORMERLY, NULL},
                    values[KITH_KEY_FORMERLY]);
    mode->components = read_section(reading, values[KITH_KEY_COMPONENTS], &components, mode, NULL);
}

/* A record's fields are its one component. */
static void read_row(kith_reading *reading, const kith_node *fields, kith_body *body) {
    kith_edit *edit = KITH_NEW(reading->project, reading->arena, kith_edit, 1);
    if (!edit) {
        return;
    }
    *edit = (kith_edit){.key = reading->record_type->row, .kind = KITH_EDIT_MERGE};
    if (fields) {
        kith_read_fields(reading, fields, edit->key, edit);
    }
    edit->spot = fields ? kith_spot_of(reading, fields - 1) : reading->item->id;
    body->components = (kith_edits){edit, 1};
}

void kith_read_body(kith_reading *reading, const kith_node *const *values, kith_body *body) {
    static const section relations = {"relations", 0, read_relation_key, read_targets};
    static const section children = {"children", KITH_DOUBT_ALL, read_child_key, read_child};
    static const section modes = {"modes", KITH_DOUBT_ALL, read_mode_key, read_mode};
    if (reading->item->patch && reading->depth == 0) {
        read_parent_changes(reading, values[KITH_KEY_EXTENDS], body);
    } else {
        read_parents(reading, values[KITH_KEY_EXTENDS], body);
    }
    body->doc = kith_read_doc(reading, values[KITH_KEY_DOC]);
    if (reading->record_type) {
        body->formerly = kith_read_formerly(reading, values[KITH_KEY_FORMERLY]);
        read_row(reading, values[KITH_KEY_FIELDS], body);
        return;
    }
    kith_read_former_ids(reading, values[KITH_KEY_FORMERLY], body);
    body->components = read_section(reading, values[KITH_KEY_COMPONENTS], &components, body, NULL);
    body->relations = read_section(reading, values[KITH_KEY_RELATIONS], &relations, body, NULL);
    body->children = read_section(reading, values[KITH_KEY_CHILDREN], &children, body, NULL);
    if (values[KITH_KEY_MODES]) {
        body->modes = read_section(reading, values[KITH_KEY_MODES], &modes, body, NULL);
    }
}
