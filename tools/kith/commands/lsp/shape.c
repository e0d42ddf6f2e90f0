#include "commands/lsp/shape.h"

#include "edit/typed.h"
#include "registry/reflect/kind.h"

#include <kith/record.h>

typedef struct way {
    kith_lsp_form from;
    kith_lsp_form to;
    const char *keys; /* each between spaces; NULL for any that does not start with '$' */
} way;

static const way ways[] = {
    {KITH_LSP_ITEM, KITH_LSP_FLAG, " abstract optional "},
    {KITH_LSP_ITEM, KITH_LSP_BASE, " extends patch "},
    {KITH_LSP_ITEM, KITH_LSP_RECORD_TYPE, " record "},
    {KITH_LSP_ITEM, KITH_LSP_VALUE, " fields "},
    {KITH_LSP_ITEM, KITH_LSP_CONSTANTS, " constants "},
    {KITH_LSP_ITEM, KITH_LSP_COMPONENTS, " components "},
    {KITH_LSP_ITEM, KITH_LSP_RELATIONS, " relations "},
    {KITH_LSP_ITEM, KITH_LSP_CHILDREN, " children "},
    {KITH_LSP_ITEM, KITH_LSP_MODES, " modes "},
    {KITH_LSP_BASE, KITH_LSP_BASE, " $add $remove "},
    {KITH_LSP_CONSTANTS, KITH_LSP_CONSTANT, NULL},
    {KITH_LSP_CONSTANT, KITH_LSP_CONSTANT, NULL},
    {KITH_LSP_COMPONENTS, KITH_LSP_VALUE, NULL},
    {KITH_LSP_RELATIONS, KITH_LSP_TARGETS, NULL},
    {KITH_LSP_TARGETS, KITH_LSP_VALUE, NULL},
    {KITH_LSP_CHILDREN, KITH_LSP_CHILD, NULL},
    {KITH_LSP_MODES, KITH_LSP_MODE, NULL},
    {KITH_LSP_MODE, KITH_LSP_COMPONENTS, " components "},
    {KITH_LSP_MODE, KITH_LSP_GROUP, " group "},

    {KITH_LSP_DECLARATION, KITH_LSP_FLAG, " exclusive despawn_with_target "},
    {KITH_LSP_DECLARATION, KITH_LSP_COMPONENT_NAME, " requires conflicts provides "},
    {KITH_LSP_DECLARATION, KITH_LSP_STORAGE, " storage "},
    {KITH_LSP_DECLARATION, KITH_LSP_VALUE, " default "},
    {KITH_LSP_DECLARATION, KITH_LSP_FIELDS, " fields "},
    {KITH_LSP_DECLARATION, KITH_LSP_CASES, " cases "},
    {KITH_LSP_DECLARATION, KITH_LSP_ENUM_VALUE, " values "},
    {KITH_LSP_CASES, KITH_LSP_CASE, NULL},
    {KITH_LSP_CASE, KITH_LSP_FIELD, NULL},
    {KITH_LSP_FIELDS, KITH_LSP_FIELD, NULL},
    {KITH_LSP_FIELD, KITH_LSP_FLAG, " required unique abstract state owned "},
    {KITH_LSP_FIELD, KITH_LSP_FIELD_TYPE, " type "},
    {KITH_LSP_FIELD, KITH_LSP_VALUE, " default "},
    {KITH_LSP_FIELD, KITH_LSP_COMPONENT_NAME, " has "},
    {KITH_LSP_FIELD, KITH_LSP_FIELD_NAME, " from key "},

    {KITH_LSP_MANIFEST, KITH_LSP_FOLDER, " schemas data assets mods needs "},
};

static bool is(const char *key, const char *word) {
    return strcmp(key, word) == 0;
}

static bool is_among(const char *key, const char *keys) {
    const size_t length = strlen(key);
    for (const char *at = keys; length && (at = strstr(at + 1, key));) {
        if (at[-1] == ' ' && at[length] == ' ') {
            return true;
        }
    }
    return false;
}

static kith_lsp_form form_under(kith_lsp_form from, const char *key) {
    from = from == KITH_LSP_CHILD ? KITH_LSP_ITEM : from;
    for (size_t i = 0; i < KITH_COUNT(ways); i++) {
        if (ways[i].from == from && (ways[i].keys ? is_among(key, ways[i].keys) : *key != '$')) {
            return ways[i].to;
        }
    }
    return KITH_LSP_UNKNOWN;
}

static const kith_type *type_named(const kith_lsp_request *request, const char *name) {
    return name ? kith_type_find(request->game->registry, name) : NULL;
}

static kith_lsp_shape of_type(kith_lsp_shape shape, const kith_type *type) {
    shape.type = type ? kith_without_optional(type) : NULL;
    shape.form = type ? KITH_LSP_VALUE : KITH_LSP_UNKNOWN;
    return shape;
}

static kith_lsp_shape under_operator(kith_lsp_shape shape, const char *key) {
    const kith_type *type = shape.type;
    if (!is(key, "$remove")) {
        return of_type(shape, is_among(key, " $add $mul $merge ") ? type : NULL);
    }
    const kith_type_field *element_key =
        type->kind == KITH_KIND_LIST && shape.field && shape.field->key
            ? kith_type_find_field(type->element, shape.field->key)
            : NULL;
    shape.removal = type->kind == KITH_KIND_MAP;
    shape.field = element_key ? element_key : shape.field;
    return of_type(shape, element_key ? element_key->type : type);
}

static kith_lsp_shape within_value(const kith_lsp_request *request, kith_lsp_shape shape,
                                   const char *key) {
    const kith_type *type = shape.type;
    if (*key == '$') {
        return under_operator(shape, key);
    }
    const bool has_fields = kith_kind_has_fields(type->kind);
    shape.past_path |= !shape.path || (!has_fields && type->kind != KITH_KIND_MAP);
    if (!shape.past_path) {
        shape.path =
            kith_lsp_format(request->arena, "%s%s%s", shape.path, *shape.path ? "." : "", key);
    }
    if (has_fields) {
        shape.field = kith_type_find_field(type, key);
        return of_type(shape, shape.field ? shape.field->type : NULL);
    }
    const kith_type_case *chosen = kith_type_find_case(type, key);
    return of_type(shape, chosen                            ? chosen->type
                          : type->kind == KITH_KIND_MAP     ? type->element
                          : kith_kind_is_vector(type->kind) ? type_named(request, "f32")
                                                            : NULL);
}

static kith_lsp_shape holding(kith_lsp_shape shape, const kith_type *holder) {
    shape.holder = holder;
    shape.path = "";
    return of_type(shape, holder);
}

static kith_lsp_shape within_data(const kith_lsp_request *request, kith_lsp_form from,
                                  kith_lsp_shape shape, const char *key) {
    const kith_type *record = type_named(request, shape.record_type);
    switch (from) {
    case KITH_LSP_ITEM:
        return shape.form == KITH_LSP_VALUE ? holding(shape, record ? record->row : NULL) : shape;
    case KITH_LSP_COMPONENTS:
        return holding(shape, type_named(request, key));
    case KITH_LSP_RELATIONS:
        shape.holder = type_named(request, key);
        return shape;
    case KITH_LSP_TARGETS:
        shape.target = key;
        return holding(shape, shape.holder);
    case KITH_LSP_CHILDREN:
        shape.id = shape.id ? kith_lsp_format(request->arena, "%s/%s", shape.id, key) : NULL;
        return shape;
    case KITH_LSP_MODES:
        shape.mode = key;
        return shape;
    default:
        return shape.form == KITH_LSP_VALUE ? of_type(shape, NULL) : shape;
    }
}

static kith_lsp_shape within_schema(kith_lsp_shape shape, const char *key) {
    const kith_type *type = shape.type;
    const kith_type *field_type = shape.field ? shape.field->type : NULL;
    const kith_type_case *chosen = type ? kith_type_find_case(type, key) : NULL;
    if (shape.form == KITH_LSP_VALUE) {
        return of_type(shape, field_type ? field_type : type && type->row ? type : NULL);
    }
    if (shape.form == KITH_LSP_FIELDS && type && type->row) {
        shape.type = type->row;
    } else if (shape.form == KITH_LSP_CASE) {
        shape.type = chosen ? chosen->type : NULL;
    } else if (shape.form == KITH_LSP_FIELD) {
        shape.field = type ? kith_type_find_field(type, key) : NULL;
    } else if (shape.form == KITH_LSP_FIELD_NAME && is(key, "key")) {
        shape.type = field_type ? field_type->element : NULL;
    }
    return shape;
}

static kith_lsp_shape under_key(const kith_lsp_request *request, kith_lsp_shape shape,
                                const char *key) {
    const kith_lsp_form from = shape.form;
    if (is(key, "<<") || is(key, "$replace")) {
        return shape;
    }
    if (is(key, "$const") && (from == KITH_LSP_VALUE || shape.removal)) {
        shape.form = KITH_LSP_CONSTANT_NAME;
        shape.removal = false;
        return shape;
    }
    if (from == KITH_LSP_VALUE) {
        return within_value(request, shape, key);
    }
    if (is(key, "$remove") && from != KITH_LSP_BASE) {
        shape.removal = true;
        return shape;
    }
    shape.form = form_under(from, key);
    return shape.form == KITH_LSP_UNKNOWN       ? shape
           : request->role == KITH_ROLE_SCHEMAS ? within_schema(shape, key)
                                                : within_data(request, from, shape, key);
}

const kith_lsp_node *kith_lsp_declared_name(const kith_lsp_node *item) {
    for (const kith_lsp_node *part = item->first; part && part->key; part = part->next) {
        if (is_among(part->key->text, " component relation record struct enum variant ")) {
            return part;
        }
    }
    return NULL;
}

/* Any other list stands for several things of one shape. */
static kith_lsp_shape as_element(kith_lsp_shape shape) {
    if (shape.form != KITH_LSP_VALUE || shape.removal) {
        return shape;
    }
    const kith_kind kind = shape.type->kind;
    shape.past_path = true;
    return kind == KITH_KIND_LIST || kind == KITH_KIND_RANGE ? of_type(shape, shape.type->element)
                                                             : shape;
}

kith_lsp_shape kith_lsp_shape_within(const kith_lsp_request *request, kith_lsp_shape outer,
                                     const kith_lsp_node *node) {
    if (node->key) {
        return under_key(request, outer, node->key->text);
    }
    kith_lsp_shape shape = as_element(outer);
    if (shape.form == KITH_LSP_ITEM) {
        const char *id = kith_lsp_node_text(node, "id");
        shape.id = id ? id : kith_lsp_node_text(node, "patch");
        shape.record_type = kith_lsp_node_text(node, "record");
    } else if (shape.form == KITH_LSP_DECLARATION) {
        const kith_lsp_node *name = kith_lsp_declared_name(node);
        shape.type = type_named(request, name ? name->text : NULL);
    }
    return shape;
}

kith_lsp_shape kith_lsp_shape_at(const kith_lsp_request *request, const kith_lsp_node *node) {
    if (node->parent) {
        return kith_lsp_shape_within(request, kith_lsp_shape_at(request, node->parent), node);
    }
    return (kith_lsp_shape){.form = request->role == KITH_ROLE_DATA      ? KITH_LSP_ITEM
                                    : request->role == KITH_ROLE_SCHEMAS ? KITH_LSP_DECLARATION
                                                                         : KITH_LSP_MANIFEST};
}

static void visit_within(kith_lsp_request *request, kith_lsp_shape shape, const kith_lsp_node *node,
                         kith_lsp_node_visitor visit) {
    if (node->kind > KITH_NODE_LIST) {
        visit(request, shape, node);
    }
    for (const kith_lsp_node *part = node->first; part; part = part->next) {
        visit_within(request, kith_lsp_shape_within(request, shape, part), part, visit);
    }
}

void kith_lsp_visit_values(kith_lsp_request *request, kith_lsp_node_visitor visit) {
    visit_within(request, kith_lsp_shape_at(request, request->buffer->outline),
                 request->buffer->outline, visit);
}

const kith_entity_static_data *kith_lsp_entity(const kith_lsp_request *request,
                                               const char *record_type, const char *id) {
    const kith_registry *registry = request->game->registry;
    if (!id || !record_type) {
        return id ? kith_static_data(registry, kith_static_id_find(registry, id)) : NULL;
    }
    const kith_record record = kith_record_find(registry, record_type, id);
    return record.index ? kith_installed_data(registry, (kith_static_id){record.index}) : NULL;
}
