#include "edit/typed.h"

#include "loader/model/path.h"
#include "loader/read/scalars.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"

#include <float.h>
#include <inttypes.h>
#include <kith/record.h>

bool kith_is_typed_bare(const kith_type *type) {
    switch (kith_without_optional(type)->kind) {
    case KITH_KIND_STRING:
    case KITH_KIND_ASSET:
    case KITH_KIND_COLOR:
    case KITH_KIND_ENUM:
    case KITH_KIND_DEFINITION:
    case KITH_KIND_RECORD:
    case KITH_KIND_ENTITY:
    case KITH_KIND_MODE:
        return true;
    default:
        return false;
    }
}

static const char *skip_digits(const char *text) {
    const size_t count = strspn(text, "0123456789");
    return count ? text + count : NULL;
}

static bool is_json_number(const char *text) {
    text += *text == '-';
    text = *text == '0' ? text + 1 : skip_digits(text);
    text = text && *text == '.' ? skip_digits(text + 1) : text;
    if (text && (*text == 'e' || *text == 'E')) {
        text = skip_digits(text + 1 + (text[1] == '+' || text[1] == '-'));
    }
    return text && !*text;
}

/* A number as JSON can spell it, or else the text as a string. */
static kith_node read_number(const char *text, kith_text *spelling) {
    kith_integer integer;
    double real = 0;
    if (is_json_number(text)) {
        return kith_scalar_node(KITH_NODE_NUMBER, text);
    }
    if (kith_parse_integer(text, strlen(text), &integer) == KITH_NUMBER_OK) {
        kith_text_format(spelling, "%s%" PRIu64, integer.negative ? "-" : "", integer.magnitude);
    } else if (kith_parse_f64(text, strlen(text), &real) == KITH_NUMBER_OK) {
        kith_text_add_f64(spelling, real);
    } else {
        return kith_scalar_node(KITH_NODE_STRING, text);
    }
    return kith_scalar_node(KITH_NODE_NUMBER, spelling->bytes);
}

/* `type` is NULL where nothing says what it is. */
static bool read_scalar(kith_arena *arena, const kith_type *type, const kith_node *from,
                        kith_node *out) {
    char buffer[40];
    kith_text spelling = {.bytes = buffer, .capacity = sizeof buffer};
    const bool any_flag =
        kith_same_letters(from->text, "true") || kith_same_letters(from->text, "false");
    bool flag = false;
    if (kith_node_is_nothing(from)) {
        *out = kith_scalar_node(KITH_NODE_NULL, "null");
    } else if (from->kind == KITH_NODE_STRING || (type && kith_is_typed_bare(type))) {
        *out = kith_scalar_node(KITH_NODE_STRING, from->text);
    } else if ((any_flag || (type && type->kind == KITH_KIND_BOOL)) &&
               kith_parse_flag(from->text, &flag)) {
        *out = kith_scalar_node(KITH_NODE_BOOL, flag ? "true" : "false");
    } else {
        *out = read_number(from->text, &spelling);
    }
    out->text = kith_arena_string(arena, out->text, out->length);
    return out->text != NULL;
}

/* Of an entry, or with a NULL key of an element. NULL if nothing says. */
static const kith_type *type_of_part(const kith_type *type, const char *key) {
    if (!type || type->kind == KITH_KIND_ANY || (key && strcmp(key, "$const") == 0)) {
        return NULL;
    }
    if (key && key[0] == '$') {
        return strcmp(key, "$remove") == 0 && type->kind != KITH_KIND_LIST ? NULL : type;
    }
    if (!key || type->element) {
        return type->element;
    }
    const kith_type_field *field = kith_type_find_field(type, key);
    const kith_type_case *chosen = kith_type_find_case(type, key);
    return field ? field->type : chosen ? chosen->type : NULL;
}

static bool read_node(kith_arena *arena, const kith_type *type, const kith_node *from,
                      kith_node *out) {
    type = type ? kith_without_optional(type) : NULL;
    if (kith_node_is_scalar(from)) {
        return read_scalar(arena, type, from, out);
    }
    const size_t each = from->kind == KITH_NODE_MAPPING ? 2 : 1;
    kith_node *children = KITH_ARENA_NEW(arena, kith_node, each * from->count);
    *out = kith_container_node(from->kind, children, from->count);
    bool read = children != NULL;
    for (size_t i = 0; read && i < each * from->count; i += each) {
        const char *key = each == 2 ? from->children[i].text : NULL;
        const kith_node name = kith_scalar_node(KITH_NODE_STRING, key ? key : "");
        read = (!key || read_scalar(arena, NULL, &name, &children[i])) &&
               read_node(arena, type_of_part(type, key), &from->children[i + each - 1],
                         &children[i + each - 1]);
    }
    return read;
}

static kith_status parse(kith_arena *arena, const kith_type *type, const char *text,
                         kith_node *out) {
    const kith_document_input input = {
        .bytes = text, .size = strlen(text), .syntax = KITH_SYNTAX_YAML, .file = "", .path = ""};
    kith_diagnostics *found = kith_diagnostics_create(arena->allocator);
    kith_document document = {0};
    kith_status status =
        found ? kith_document_parse(arena->allocator, &input, found, &document) : KITH_ERROR_MEMORY;
    status = status == KITH_OK ? kith_diagnostics_status(found) : status;
    if (status == KITH_OK && document.root_count != 1) {
        status = KITH_ERROR_DATA;
    } else if (status == KITH_OK && !read_node(arena, type, document.roots, out)) {
        status = KITH_ERROR_MEMORY;
    }
    kith_document_release(&document);
    kith_diagnostics_destroy(found);
    return status;
}

kith_status kith_read_typed(kith_arena *arena, const kith_type *type, const char *text,
                            kith_node *out) {
    const bool is_text = kith_kind_is(type->kind, KITH_TRAIT_TEXT) && type->kind != KITH_KIND_MODE;
    const bool is_case = type->kind == KITH_KIND_ENUM && kith_type_find_case(type, text);
    const bool null = !is_text && !is_case && strcmp(text, "null") == 0;
    const bool bare = kith_is_typed_bare(type) && strncmp(text, "{$", 2) != 0;
    if (!null && !bare && !is_json_number(text)) {
        return parse(arena, type, text, out);
    }
    const kith_node node = kith_scalar_node(null ? KITH_NODE_NULL : KITH_NODE_PLAIN, text);
    return read_node(arena, type, &node, out) ? KITH_OK : KITH_ERROR_MEMORY;
}

/* Of a value that is typed bare and is no colour; NULL for null. */
static const char *name_of(const kith_registry *registry, kith_value value) {
    const char *name = NULL;
    const kith_type_case *chosen = NULL;
    kith_static_id id;
    kith_record record;
    if (kith_value_case(value, &chosen)) {
        return chosen ? chosen->name : NULL;
    }
    if (kith_value_definition(value, &id)) {
        return kith_static_id_name(registry, id);
    }
    if (kith_value_record(value, &record)) {
        return kith_record_name(registry, record);
    }
    (void)(kith_value_string(value, &name) || kith_value_mode(value, &name) ||
           kith_value_path(registry, value, &name));
    return name;
}

bool kith_write_typed(kith_text *out, const kith_registry *registry, kith_value value) {
    value = kith_unwrapped(value);
    const kith_kind kind = kith_value_kind(value);
    const kith_any *any = NULL;
    kith_color color;
    if (kind == KITH_KIND_NONE || (kith_value_any(value, &any) && !any) ||
        (kind == KITH_KIND_VARIANT && !name_of(registry, value))) {
        return false;
    }
    if (kith_value_color(value, &color)) {
        kith_text_format(out, "#%02x%02x%02x%02x", color.r, color.g, color.b, color.a);
    } else if (kith_is_typed_bare(value.type)) {
        const char *name = name_of(registry, value);
        kith_text_add(out, name ? name : "");
        return name != NULL;
    } else {
        kith_write_json(out, value, &(kith_json_style){.registry = registry});
    }
    return true;
}

bool kith_same_typed(const kith_node *left, const kith_node *right) {
    if (left->kind != right->kind) {
        return false;
    }
    if (kith_node_is_scalar(left)) {
        return left->kind == KITH_NODE_NUMBER ? kith_same_number(left->text, right->text)
                                              : strcmp(left->text, right->text) == 0;
    }
    bool same = left->count == right->count;
    const size_t each = left->kind == KITH_NODE_MAPPING ? 2 : 1;
    for (size_t i = 0; same && i < each * left->count; i++) {
        same = kith_same_typed(&left->children[i], &right->children[i]);
    }
    return same;
}

/* But for the rounding noise that the loader forgives at a bound. */
static bool is_near(double number, const kith_node *node) {
    double asked = 0;
    if (!node || node->kind != KITH_NODE_NUMBER ||
        kith_parse_f64(node->text, node->length, &asked) != KITH_NUMBER_OK) {
        return true;
    }
    const double margin = (asked < 0 ? -asked : asked) * 4 * FLT_EPSILON + FLT_MIN;
    return number >= asked - margin && number <= asked + margin;
}

static bool is_scalar_as_typed(const kith_registry *registry, kith_value value,
                               const kith_node *node) {
    const kith_kind kind = value.type->kind;
    double number = 0;
    kith_color color;
    uint8_t asked[4];
    if (kith_value_color(value, &color)) {
        return kith_parse_color(node->text, asked) && memcmp(asked, &color, sizeof asked) == 0;
    }
    if (kind == KITH_KIND_BOOL || kith_kind_is_integer(kind)) {
        char buffer[32];
        (void)kith_value_format(registry, value, buffer, sizeof buffer);
        return node->kind == KITH_NODE_STRING || strcmp(buffer, node->text) == 0 ||
               kith_same_number(buffer, node->text);
    }
    if (kith_value_number(value, &number)) {
        return is_near(number, node);
    }
    const char *name = name_of(registry, value);
    return strcmp(name ? name : "", node->text) == 0;
}

static bool is_vector_as_typed(kith_value value, const kith_node *node) {
    bool same = true;
    for (size_t i = 0; same && i < kith_vector_parts(value.type->kind); i++) {
        const kith_node *part =
            node->kind == KITH_NODE_MAPPING ? kith_node_find(node, kith_vector_part_names[i])
            : node->kind == KITH_NODE_LIST && i < node->count ? &node->children[i]
                                                              : NULL;
        same = is_near((double)((const float *)value.data)[i], part);
    }
    return same;
}

static bool are_entries_as_typed(const kith_registry *registry, kith_value value,
                                 const kith_node *node) {
    bool same = true;
    for (size_t i = 0; same && i < node->count; i++) {
        const char *key = kith_node_key(node, i)->text;
        const kith_node *part = kith_node_value(node, i);
        if (value.type->kind == KITH_KIND_VARIANT) {
            const char *name = name_of(registry, value);
            same = name && strcmp(name, key) == 0 &&
                   (part->kind != KITH_NODE_MAPPING || kith_is_operator_node(part) ||
                    are_entries_as_typed(registry, kith_case_fields(value), part));
        } else {
            same = key[0] == '$' || kith_is_as_typed(registry, kith_value_field(value, key), part);
        }
    }
    return same;
}

bool kith_is_as_typed(const kith_registry *registry, kith_value value, const kith_node *node) {
    value = kith_unwrapped(value);
    const kith_kind kind = kith_value_kind(value);
    if (kith_node_is_nothing(node) || kith_is_operator_node(node) || kind == KITH_KIND_ANY ||
        kind == KITH_KIND_ENTITY) {
        return true;
    }
    if (kind == KITH_KIND_NONE) {
        return false;
    }
    if (kith_kind_is_vector(kind)) {
        return is_vector_as_typed(value, node);
    }
    if (node->kind == KITH_NODE_MAPPING) {
        return are_entries_as_typed(registry, value, node);
    }
    const bool list = node->kind == KITH_NODE_LIST;
    if (!list && kind != KITH_KIND_RANGE) {
        return is_scalar_as_typed(registry, value, node);
    }
    const kith_contents contents = kith_contents_of(value);
    bool same = !list || contents.count == node->count;
    for (size_t i = 0; same && i < contents.count; i++) {
        same = kith_is_as_typed(registry, kith_contents_at(&contents, i),
                                list ? &node->children[i] : node);
    }
    return same;
}

/* Turns `[1, 2]` into `{x: 1, y: 2}` or back. One that lacks a part stays as it is. */
static bool respell_vector(kith_arena *arena, size_t count, kith_node *node) {
    const bool to_name = node->kind == KITH_NODE_LIST;
    kith_node *children = KITH_ARENA_NEW(arena, kith_node, 2 * count);
    size_t made = 0;
    for (size_t i = 0; children && node->count == count && i < count; i++) {
        const kith_node *part =
            to_name ? &node->children[i] : kith_node_find(node, kith_vector_part_names[i]);
        if (!part || part->kind != KITH_NODE_NUMBER) {
            return true;
        }
        if (to_name) {
            children[made++] = kith_scalar_node(KITH_NODE_STRING, kith_vector_part_names[i]);
        }
        children[made++] = *part;
    }
    if (made) {
        *node = kith_container_node(to_name ? KITH_NODE_MAPPING : KITH_NODE_LIST, children, count);
    }
    return children != NULL;
}

bool kith_spell_typed_like(kith_arena *arena, const kith_type *type, const kith_written *written,
                           kith_node *node) {
    if (!type || !written || kith_written_is_scalar(written) || kith_node_is_scalar(node) ||
        !node->count) {
        return true;
    }
    type = kith_without_optional(type);
    if (written->kind != node->kind) {
        const char *first =
            written->first && written->first->key ? written->first->key->text : NULL;
        const bool is_operator = first && first[0] == '$';
        return !kith_kind_is_vector(type->kind) || is_operator ||
               respell_vector(arena, kith_vector_parts(type->kind), node);
    }
    const size_t each = node->kind == KITH_NODE_MAPPING ? 2 : 1;
    kith_node *children = kith_arena_copy(arena, node->children, each * node->count * sizeof *node);
    bool spelt = children != NULL;
    const kith_written *element = kith_written_kept(written->first);
    for (size_t i = 0; spelt && i < node->count; i++) {
        const char *key = each == 2 ? children[2 * i].text : NULL;
        spelt = kith_spell_typed_like(arena, type_of_part(type, key),
                                      key ? kith_written_find(written, key) : element,
                                      &children[each * (i + 1) - 1]);
        element = element ? kith_written_kept(element->next) : NULL;
    }
    node->children = spelt ? children : node->children;
    return spelt;
}
