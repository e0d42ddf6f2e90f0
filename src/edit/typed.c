#include "edit/typed.h"

#include "loader/model/path.h"
#include "loader/read/scalars.h"
#include "registry/reflect/values.h"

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
    const bool null = !is_text && strcmp(text, "null") == 0;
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
    value = kith_value_kind(value) == KITH_KIND_OPTIONAL ? kith_value_at(value, 0) : value;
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
