#include "loader/read/misplaced.h"

#include "loader/model/field_context.h"

enum {
    LONGEST_LOOK_BACK =
        16 /* entries, which keeps a long run of unknown keys from being quadratic */
};

typedef enum level_kind {
    LEVEL_UNKNOWN,
    LEVEL_LEAF,
    LEVEL_BODY,
    LEVEL_COMPONENTS,
    LEVEL_CHILDREN,
    LEVEL_MODES,
    LEVEL_MODE,
    LEVEL_RELATIONS,
    LEVEL_TARGETS,
    LEVEL_VALUE,
    LEVEL_SCHEMA,
    LEVEL_CASES,
    LEVEL_FIELDS,
    LEVEL_OPTIONS
} level_kind;

/* What a mapping stands for. */
typedef struct level {
    level_kind kind;
    const kith_type *type; /* of a value, or of a relation's targets */
} level;

static level beneath_keyword(level_kind outer, const kith_node *key) {
    static const struct {
        const char *key;
        level_kind outer, inner;
    } keywords[] = {{"components", LEVEL_BODY, LEVEL_COMPONENTS},
                    {"children", LEVEL_BODY, LEVEL_CHILDREN},
                    {"relations", LEVEL_BODY, LEVEL_RELATIONS},
                    {"modes", LEVEL_BODY, LEVEL_MODES},
                    {"components", LEVEL_MODE, LEVEL_COMPONENTS},
                    {"group", LEVEL_MODE, LEVEL_LEAF},
                    {"doc", LEVEL_MODE, LEVEL_LEAF},
                    {"formerly", LEVEL_MODE, LEVEL_LEAF},
                    {"extends", LEVEL_BODY, LEVEL_LEAF},
                    {"abstract", LEVEL_BODY, LEVEL_LEAF},
                    {"doc", LEVEL_BODY, LEVEL_LEAF},
                    {"formerly", LEVEL_BODY, LEVEL_LEAF},
                    {"fields", LEVEL_SCHEMA, LEVEL_FIELDS},
                    {"cases", LEVEL_SCHEMA, LEVEL_CASES},
                    {"requires", LEVEL_SCHEMA, LEVEL_LEAF},
                    {"conflicts", LEVEL_SCHEMA, LEVEL_LEAF},
                    {"provides", LEVEL_SCHEMA, LEVEL_LEAF},
                    {"doc", LEVEL_SCHEMA, LEVEL_LEAF},
                    {"type", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"default", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"required", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"min", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"max", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"has", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"doc", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"owned", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"key", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"unique", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"abstract", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"from", LEVEL_OPTIONS, LEVEL_LEAF},
                    {"state", LEVEL_OPTIONS, LEVEL_LEAF}};
    for (size_t i = 0; i < KITH_COUNT(keywords); i++) {
        if (keywords[i].outer == outer && kith_node_is(key, keywords[i].key)) {
            return (level){keywords[i].inner, NULL};
        }
    }
    return (level){LEVEL_UNKNOWN, NULL};
}

static level beneath_value(const kith_type *type, const kith_node *key) {
    const kith_type *inner = NULL;
    type = type->kind == KITH_KIND_OPTIONAL ? type->element : type;
    if (kith_kind_is(type->kind, KITH_TRAIT_VECTOR)) {
        const bool part = key->length == 1 && strcspn("xyzw", key->text) < kith_part_count(type);
        return (level){part ? LEVEL_LEAF : LEVEL_UNKNOWN, NULL};
    }
    if (type->kind == KITH_KIND_MAP) {
        inner = type->element;
    } else if (type->kind == KITH_KIND_VARIANT && kith_node_is(key, "$merge")) {
        inner = type;
    } else if (type->kind == KITH_KIND_VARIANT) {
        const kith_type_case *found = kith_type_case_named(type, key->text, key->length);
        inner = found ? found->type : NULL;
    } else if (kith_kind_has_fields(type->kind)) {
        const kith_type_field *field = kith_type_field_named(type, key->text, key->length);
        inner = field ? field->type : NULL;
    }
    return (level){inner ? LEVEL_VALUE : LEVEL_UNKNOWN, inner};
}

static level beneath_type_name(const kith_reading *reading, const kith_node *key, kith_kind kind) {
    const kith_declaration *found =
        kith_schemas_find(&reading->project->schemas, key->text, key->length);
    if (!found || found->type.kind != kind || !found->adopted) {
        return (level){LEVEL_UNKNOWN, NULL};
    }
    return (level){kind == KITH_KIND_COMPONENT ? LEVEL_VALUE : LEVEL_TARGETS, found->adopted};
}

/* What the key's value stands for. LEVEL_UNKNOWN if the level has no such key. */
static level beneath(const kith_reading *reading, level outer, const kith_node *key) {
    switch (outer.kind) {
    case LEVEL_COMPONENTS:
        return beneath_type_name(reading, key, KITH_KIND_COMPONENT);
    case LEVEL_RELATIONS:
        return beneath_type_name(reading, key, KITH_KIND_RELATION);
    case LEVEL_CHILDREN:
        return (level){LEVEL_BODY, NULL};
    case LEVEL_MODES:
        return (level){LEVEL_MODE, NULL};
    case LEVEL_BODY:
        return reading->record_type && kith_node_is(key, "fields")
                   ? (level){LEVEL_VALUE, reading->record_type->row}
                   : beneath_keyword(outer.kind, key);
    case LEVEL_TARGETS:
        return (level){LEVEL_VALUE, outer.type};
    case LEVEL_VALUE:
        return beneath_value(outer.type, key);
    case LEVEL_CASES:
        return (level){LEVEL_FIELDS, NULL};
    case LEVEL_FIELDS:
        return (level){LEVEL_OPTIONS, NULL};
    default:
        return beneath_keyword(outer.kind, key);
    }
}

static level element_of(level list) {
    const bool typed = list.kind == LEVEL_VALUE && list.type->kind == KITH_KIND_LIST;
    return typed ? (level){LEVEL_VALUE, list.type->element} : (level){LEVEL_UNKNOWN, NULL};
}

/* A level whose keys the author makes up takes any, so that says nothing unless it has none. */
static bool wants(const kith_reading *reading, level at, const kith_node *node,
                  const kith_node *key) {
    const bool free_keys = at.kind == LEVEL_CHILDREN || at.kind == LEVEL_MODES ||
                           at.kind == LEVEL_TARGETS || at.kind == LEVEL_CASES ||
                           at.kind == LEVEL_FIELDS ||
                           (at.kind == LEVEL_VALUE && at.type->kind == KITH_KIND_MAP);
    if (node->kind == KITH_NODE_EMPTY) {
        return beneath(reading, at, key).kind != LEVEL_UNKNOWN;
    }
    return node->kind == KITH_NODE_MAPPING && !free_keys &&
           beneath(reading, at, key).kind != LEVEL_UNKNOWN;
}

/* Follows an entry down its last lines, for a key beneath which `key` belongs. */
static const kith_node *search_entry(const kith_reading *reading, level at, const kith_node *entry,
                                     const kith_node *key) {
    while (at.kind > LEVEL_LEAF) {
        const kith_node *value = entry + 1;
        for (; value->kind == KITH_NODE_LIST && value->count; at = element_of(at)) {
            value = &value->children[value->count - 1];
        }
        if (wants(reading, at, value, key)) {
            return entry;
        }
        if (value->kind != KITH_NODE_MAPPING || value->count == 0) {
            break;
        }
        entry = kith_node_key(value, value->count - 1);
        at = beneath(reading, at, entry);
    }
    return NULL;
}

/* The entries in between are those that lost their indentation together with the key. */
static const kith_node *search_before(const kith_reading *reading, level at,
                                      const kith_node *mapping, const kith_node *key) {
    const size_t position = (size_t)(key - mapping->children) / 2;
    for (size_t back = 1; back <= position && back <= LONGEST_LOOK_BACK; back++) {
        const kith_node *entry = kith_node_key(mapping, position - back);
        const level inner = beneath(reading, at, entry);
        const kith_node *found = search_entry(reading, inner, entry, key);
        const bool misplaced = inner.kind == LEVEL_UNKNOWN ||
                               (inner.kind == LEVEL_OPTIONS &&
                                beneath_keyword(LEVEL_OPTIONS, entry).kind != LEVEL_UNKNOWN);
        if (found || !misplaced) {
            return found;
        }
    }
    return NULL;
}

/* The last element or key that starts at or before the offset. Aliases and `<<` break the order,
 * and then the walk merely fails to arrive. */
static const kith_node *child_towards(const kith_node *node, uint32_t offset) {
    const size_t stride = node->kind == KITH_NODE_MAPPING ? 2 : 1;
    size_t low = 0;
    for (size_t high = node->count; high - low > 1;) {
        const size_t middle = low + (high - low) / 2;
        if (node->children[middle * stride].offset <= offset) {
            low = middle;
        } else {
            high = middle;
        }
    }
    return &node->children[low * stride];
}

kith_right_place kith_find_right_place(const kith_reading *reading, const kith_node *key) {
    kith_right_place outer = {0};
    level at = {reading->file->role == KITH_ROLE_SCHEMAS ? LEVEL_SCHEMA : LEVEL_BODY, NULL};
    for (const kith_node *node = reading->root;
         node && !kith_node_is_scalar(node) && node->count && at.kind > LEVEL_LEAF;) {
        const kith_node *next = child_towards(node, key->offset);
        if (node->kind == KITH_NODE_LIST) {
            at = element_of(at);
            node = next;
            continue;
        }
        if (next == key) {
            const kith_node *holder = search_before(reading, at, node, key);
            return holder ? (kith_right_place){holder, true} : outer;
        }
        if (wants(reading, at, node, key)) {
            outer.key = next;
        }
        at = beneath(reading, at, next);
        node = next + 1;
    }
    return (kith_right_place){0};
}

static bool starts_line(const char *source, size_t offset) {
    while (offset && source[offset - 1] == ' ') {
        offset--;
    }
    return offset == 0 || source[offset - 1] == '\n';
}

bool kith_hint_misplaced(kith_reading *reading, const kith_node *key) {
    const kith_right_place right = kith_find_right_place(reading, key);
    if (!right.key) {
        return false;
    }
    const kith_document *document = &reading->file->document;
    const char *advice = "";
    if (document->syntax == KITH_SYNTAX_YAML && starts_line(document->source, key->offset)) {
        advice = right.beneath ? ": indent it further" : ": it is indented too far";
    }
    kith_report_hint(reading->diagnostics, "'%s' belongs %s '%s'%s", key->text,
                     right.beneath ? "under" : "beside", right.key->text, advice);
    return true;
}
