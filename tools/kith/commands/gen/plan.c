#include "plan.h"

#include "registry/reflect/kind.h"
#include "registry/type.h"

#include <stdlib.h>

static const char *const c_types[KITH_KIND_LIMIT] = {
    [KITH_KIND_BOOL] = "bool",          [KITH_KIND_I8] = "int8_t",
    [KITH_KIND_I16] = "int16_t",        [KITH_KIND_I32] = "int32_t",
    [KITH_KIND_I64] = "int64_t",        [KITH_KIND_U8] = "uint8_t",
    [KITH_KIND_U16] = "uint16_t",       [KITH_KIND_U32] = "uint32_t",
    [KITH_KIND_U64] = "uint64_t",       [KITH_KIND_F32] = "float",
    [KITH_KIND_F64] = "double",         [KITH_KIND_STRING] = "const char *",
    [KITH_KIND_VEC2] = "kith_vec2",     [KITH_KIND_VEC3] = "kith_vec3",
    [KITH_KIND_VEC4] = "kith_vec4",     [KITH_KIND_COLOR] = "kith_color",
    [KITH_KIND_ASSET] = "const char *", [KITH_KIND_DEFINITION] = "kith_static_id",
    [KITH_KIND_ENTITY] = "kith_entity", [KITH_KIND_ANY] = "const kith_any *",
    [KITH_KIND_LIST] = "kith_list",     [KITH_KIND_MAP] = "kith_map",
    [KITH_KIND_MODE] = "const char *",
};

/* The struct that <kith/value.h> has for a range or an optional of a number. */
static const char *number_struct(const kith_type *type) {
    static const char *const rows[][3] = {
#define NUMBER_ROW(Type, name) {#name, "kith_range_" #name, "kith_optional_" #name},
        KITH_NUMBER_TYPES(NUMBER_ROW)
#undef NUMBER_ROW
    };
    size_t row = 0;
    while (row + 1 < KITH_COUNT(rows) && strcmp(rows[row][0], type->element->name) != 0) {
        row++;
    }
    KITH_ASSERT(strcmp(rows[row][0], type->element->name) == 0);
    return rows[row][type->kind == KITH_KIND_RANGE ? 1 : 2];
}

static int compare_name(const void *name, const void *type) {
    return strcmp(name, ((const kith_gen_type *)type)->type->name);
}

kith_gen_type *kith_gen_find(const kith_gen_header *header, const char *name) {
    return bsearch(name, header->types, header->type_count, sizeof(kith_gen_type), compare_name);
}

kith_gen_optional *kith_gen_find_optional(const kith_gen_header *header, const kith_type *type) {
    const uint32_t number =
        type->kind == KITH_KIND_OPTIONAL
            ? kith_dictionary_find(&header->optional_names, type->name, strlen(type->name))
            : 0;
    return number ? &header->optionals.items[number - 1] : NULL;
}

const char *kith_gen_c_type(const kith_gen_header *header, const kith_type *type) {
    if (kith_kind_is(type->kind, KITH_TRAIT_INLINE)) {
        const kith_gen_optional *own = kith_gen_find_optional(header, type);
        return own ? own->name : number_struct(type);
    }
    const bool declared = kith_kind_is(type->kind, KITH_TRAIT_DECLARED);
    KITH_ASSERT(declared || c_types[type->kind]);
    return declared ? kith_gen_find(header, type->name)->name : c_types[type->kind];
}

/* Whether C++ sees it through a kith::List or a kith::Map. An optional that is not a field's own or
 * its elements' has no struct to name. */
static bool has_view(const kith_gen_header *header, const kith_type *type) {
    if (!header->cpp || (type->kind != KITH_KIND_LIST && type->kind != KITH_KIND_MAP)) {
        return false;
    }
    const kith_type *item = type->element;
    return item->size != 0 && (item->kind != KITH_KIND_OPTIONAL ||
                               kith_kind_is(item->element->kind, KITH_TRAIT_NUMBER) ||
                               kith_gen_find_optional(header, item));
}

static const kith_type *innermost_item(const kith_gen_header *header, const kith_type *type) {
    while (has_view(header, type)) {
        type = type->element;
    }
    return type;
}

const char *kith_gen_field_type(kith_gen_header *header, const kith_type_field *field) {
    if (!has_view(header, field->type)) {
        return field->owned ? "kith_array" : kith_gen_c_type(header, field->type);
    }
    kith_text text = {.allocator = header->arena.allocator};
    size_t depth = 0;
    const kith_type *type = field->type;
    for (; has_view(header, type); type = type->element, depth++) {
        const char *list = field->owned && depth == 0 ? "Array" : "List";
        kith_text_format(&text, "kith::%s<", type->kind == KITH_KIND_MAP ? "Map" : list);
    }
    kith_text_add(&text, kith_gen_c_type(header, type));
    while (depth--) {
        kith_text_add_char(&text, '>');
    }
    const char *kept = kith_arena_string(&header->arena, kith_text_string(&text), text.length);
    header->failed |= text.failed || !kept;
    kith_text_release(&text);
    return kept ? kept : "";
}

kith_text *kith_gen_scratch(kith_gen_header *header) {
    header->failed |= header->scratch.failed;
    kith_text_truncate(&header->scratch, 0);
    return &header->scratch;
}

void kith_gen_heading(kith_gen_header *header, const char *title) {
    kith_text_format(header->out, "/* ---- %s ---- */\n\n", title);
}

static bool name_types(kith_gen_header *header, const char *prefix) {
    kith_gen_request *requests =
        KITH_ARENA_NEW(&header->arena, kith_gen_request, header->type_count);
    if (!requests) {
        return false;
    }
    for (size_t i = 0; i < header->type_count; i++) {
        requests[i] = (kith_gen_request){prefix, header->types[i].type->name, !*prefix, NULL};
    }
    kith_gen_name_all(&header->scope, requests, header->type_count);
    for (size_t i = 0; i < header->type_count; i++) {
        header->types[i].name = requests[i].result;
    }
    return true;
}

static bool name_handles(kith_gen_header *header) {
    kith_gen_request *requests =
        KITH_ARENA_NEW(&header->arena, kith_gen_request, header->type_count);
    if (!requests) {
        return false;
    }
    size_t count = 0;
    for (size_t i = 0; i < header->type_count; i++) {
        if (kith_kind_is(header->types[i].type->kind, KITH_TRAIT_ON_ENTITY)) {
            requests[count++] = (kith_gen_request){"", header->types[i].type->name, false, NULL};
        }
    }
    kith_gen_scope scope = {.arena = &header->arena};
    kith_gen_name_all(&scope, requests, count);
    kith_gen_scope_release(&scope);
    for (size_t i = 0; i < header->type_count; i++) {
        if (kith_kind_is(header->types[i].type->kind, KITH_TRAIT_ON_ENTITY)) {
            header->types[i].handle = (requests++)->result;
        }
    }
    return !scope.failed;
}

/* That of a field, or of its elements: only those have a C type in the header. */
static bool name_optional(kith_gen_header *header, const kith_type *type) {
    if (type->kind != KITH_KIND_OPTIONAL || kith_kind_is(type->element->kind, KITH_TRAIT_NUMBER) ||
        kith_gen_find_optional(header, type)) {
        return true;
    }
    const kith_gen_optional optional = {type,
                                        kith_gen_name(&header->scope, "%s%.*s", header->prefix,
                                                      (int)strlen(type->name) - 1, type->name),
                                        false};
    const kith_allocator *allocator = header->arena.allocator;
    return KITH_PUSH(allocator, &header->optionals, optional) &&
           kith_dictionary_add(allocator, &header->optional_names, type->name, strlen(type->name));
}

static bool name_members(kith_gen_header *header, kith_gen_type *owner) {
    const kith_type *type = owner->type;
    owner->parts = KITH_ARENA_NEW(&header->arena, kith_gen_request, type->field_count);
    bool ok = owner->parts != NULL;
    for (size_t i = 0; ok && i < type->field_count; i++) {
        const kith_type *held = type->fields[i].type;
        ok =
            name_optional(header, held) && (!held->element || name_optional(header, held->element));
    }
    if (!ok) {
        return false;
    }
    kith_gen_scope scope = {.arena = &header->arena};
    for (size_t i = 0; i < type->field_count; i++) {
        /* In C++ a member would hide the type of its name. */
        const kith_type_field *field = &type->fields[i];
        kith_gen_keep_free(&scope,
                           has_view(header, field->type)
                               ? kith_gen_c_type(header, innermost_item(header, field->type))
                               : kith_gen_field_type(header, field));
        owner->parts[i] = (kith_gen_request){"", type->fields[i].name, false, NULL};
    }
    kith_gen_name_all(&scope, owner->parts, type->field_count);
    kith_gen_scope_release(&scope);
    return !scope.failed;
}

/* An identifier for each value or case: the type's, then `joint`, then its own name. */
static kith_gen_request *name_cases(kith_gen_header *header, const kith_gen_type *owner,
                                    const char *joint) {
    const kith_type *type = owner->type;
    const size_t length = strlen(owner->name);
    kith_text *text = kith_gen_scratch(header);
    kith_text_format(text, "%s%s", owner->name, joint + (length && owner->name[length - 1] == '_'));
    kith_gen_request *requests = KITH_ARENA_NEW(&header->arena, kith_gen_request, type->case_count);
    if (requests) {
        for (size_t i = 0; i < type->case_count; i++) {
            requests[i] =
                (kith_gen_request){kith_text_string(text), type->cases[i].name, false, NULL};
        }
        kith_gen_name_all(&header->scope, requests, type->case_count);
    }
    return requests;
}

static bool name_variant(kith_gen_header *header, kith_gen_type *variant) {
    const kith_type *type = variant->type;
    const kith_gen_request *structs = name_cases(header, variant, "_");
    variant->parts = name_cases(header, variant, "_is_");
    variant->case_enum = kith_gen_name(&header->scope, "%s_case", variant->name);
    variant->null_case = kith_gen_name(&header->scope, "%s_is_null", variant->name);
    variant->cases = KITH_ARENA_NEW(&header->arena, kith_gen_type, type->case_count);
    bool ok = structs && variant->parts && variant->cases;
    for (size_t i = 0; ok && i < type->case_count; i++) {
        variant->cases[i] = (kith_gen_type){.type = type->cases[i].type,
                                            .name = structs[i].result,
                                            .own_name = type->cases[i].name};
        ok = name_members(header, &variant->cases[i]);
    }
    return ok;
}

static bool name_row(kith_gen_header *header, kith_gen_type *record) {
    record->row = KITH_ARENA_NEW(&header->arena, kith_gen_type, 1);
    if (record->row) {
        *record->row =
            (kith_gen_type){.type = record->type->row,
                            .name = kith_gen_name(&header->scope, "%s_fields", record->name),
                            .own_name = ""};
    }
    return record->row && name_members(header, record->row);
}

static bool name_parts(kith_gen_header *header, kith_gen_type *type) {
    switch (type->type->kind) {
    case KITH_KIND_RECORD:
        return name_row(header, type);
    case KITH_KIND_ENUM:
        type->parts = name_cases(header, type, "_");
        return type->parts != NULL;
    case KITH_KIND_VARIANT:
        return name_variant(header, type);
    default:
        return name_members(header, type);
    }
}

static kith_gen_type *first_unordered_part(const kith_gen_header *header, const kith_type *type) {
    for (size_t i = 0; i < type->field_count; i++) {
        const kith_type *held = kith_type_held_inline(type->fields[i].type);
        if (kith_kind_has_fields(held->kind)) {
            kith_gen_type *part = kith_gen_find(header, held->name);
            if (!part->ordered) {
                return part;
            }
        }
    }
    return NULL;
}

/* Appends a struct to the order, after what it holds. */
static bool order(kith_gen_header *header, kith_gen_type *root) {
    const kith_allocator *allocator = header->arena.allocator;
    KITH_VECTOR(kith_gen_type *) path = {0};
    bool ok = root->ordered || KITH_PUSH(allocator, &path, root);
    while (ok && path.count) {
        kith_gen_type *last = path.items[path.count - 1];
        last->ordered = true;
        kith_gen_type *part = first_unordered_part(header, last->type);
        if (part) {
            ok = KITH_PUSH(allocator, &path, part);
        } else {
            ok = KITH_PUSH(allocator, &header->structs, last);
            path.count--;
        }
    }
    KITH_VECTOR_RELEASE(allocator, &path);
    return ok;
}

static bool order_structs(kith_gen_header *header) {
    static const kith_kind kinds[] = {KITH_KIND_STRUCT, KITH_KIND_VARIANT, KITH_KIND_RECORD,
                                      KITH_KIND_COMPONENT, KITH_KIND_RELATION};
    bool ok = true;
    for (size_t kind = 0; kind < KITH_COUNT(kinds); kind++) {
        for (size_t i = 0; i < header->type_count; i++) {
            kith_gen_type *type = &header->types[i];
            if (type->type->kind != kinds[kind]) {
                continue;
            }
            for (size_t which = 0; which < type->type->case_count; which++) {
                ok = ok && order(header, &type->cases[which]);
            }
            ok = ok && (type->type->kind == KITH_KIND_VARIANT ||
                        order(header, type->row ? type->row : type));
        }
    }
    return ok;
}

static void name_entry_points(kith_gen_header *header, const char *prefix) {
    static const char *const locals[] = {"binder", "binding", "fields",   "found", "item",
                                         "key",    "out",     "registry", "self",  "world"};
    for (size_t i = 0; i < KITH_COUNT(locals); i++) {
        kith_gen_keep_free(&header->scope, locals[i]);
    }
    const char *stem = *prefix ? prefix : "schema";
    header->handles = kith_gen_name(&header->scope, "%s_components", stem);
    header->bind = kith_gen_name(&header->scope, "%s_bind", stem);
    header->guard = kith_gen_name(&header->scope, "KITH_GENERATED_%s_H", stem);
}

bool kith_gen_plan(kith_gen_header *header, const kith_registry *registry, const char *prefix) {
    header->arena.allocator = header->out->allocator;
    header->scratch.allocator = header->out->allocator;
    header->prefix = prefix;
    header->scope.arena = &header->arena;
    header->type_count = kith_type_count(registry);
    header->types = KITH_ARENA_NEW(&header->arena, kith_gen_type, header->type_count);
    if (!header->types) {
        return false;
    }
    for (size_t i = 0; i < header->type_count; i++) {
        const kith_type *type = kith_type_at(registry, i);
        header->types[i].type = type;
        header->types[i].own_name = type->name;
        header->types[i].skipped = type == kith_type_identifier(registry);
    }
    name_entry_points(header, prefix);
    bool ok = name_types(header, prefix) && name_handles(header);
    for (size_t i = 0; ok && i < header->type_count; i++) {
        ok = name_parts(header, &header->types[i]);
    }
    return ok && order_structs(header);
}

bool kith_gen_release(kith_gen_header *header) {
    const bool ok = !header->failed && !header->scope.failed && !header->scratch.failed;
    KITH_VECTOR_RELEASE(header->arena.allocator, &header->structs);
    KITH_VECTOR_RELEASE(header->arena.allocator, &header->optionals);
    kith_dictionary_release(header->arena.allocator, &header->optional_names);
    kith_gen_scope_release(&header->scope);
    kith_text_release(&header->scratch);
    kith_arena_release(&header->arena);
    return ok;
}
