#include "binding/field.h"

#include "base/text/suggest.h"

static bool skip_prefix(const char **text, const char *prefix) {
    const size_t length = strlen(prefix);
    const bool found = strncmp(*text, prefix, length) == 0;
    *text += found ? length : 0;
    return found;
}

static const kith_type *named_type(const kith_fitting *fitting, const char *name, size_t length) {
    const kith_type *type = kith_type_find_primitive(fitting->registry, name, length);
    if (type || !fitting->schema) {
        return type;
    }
    const kith_type *yielding = kith_type_find_yielding(fitting->registry, name, length);
    const char *kept = kith_store_string(fitting->registry, name, length);
    if (!kept) {
        kith_report_no_memory(fitting->diagnostics);
        return NULL;
    }
    type = kith_schema_find_once_named(fitting->schema, kept);
    return type && !kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY) ? type : yielding;
}

/* Moves past an opening such as "list<" and gives its kind; else KITH_KIND_NONE. */
static kith_kind skip_container(const char **text) {
    for (kith_kind kind = KITH_KIND_NONE; (int)kind != KITH_KIND_LIMIT; kind++) {
        const char *rest = *text;
        if (kith_kind_is_container(kind) && skip_prefix(&rest, kith_traits_of(kind)->name) &&
            skip_prefix(&rest, "<")) {
            *text = rest;
            return kind;
        }
    }
    return KITH_KIND_NONE;
}

/* Moves past a map's "K," if that is a key's type; else NULL. */
static const kith_type *skip_key(const kith_fitting *fitting, const char **text, const char *end) {
    const char *comma = memchr(*text, ',', (size_t)(end - *text));
    const kith_type *key = comma ? named_type(fitting, *text, (size_t)(comma - *text)) : NULL;
    if (!key || !kith_map_takes_key(key)) {
        return NULL;
    }
    *text = comma + 1 + (comma[1] == ' ');
    return key;
}

static const kith_type *parse_nested(const kith_fitting *fitting, const char *text, const char *end,
                                     size_t depth) {
    const bool closed = end > text && end[-1] == '>' && depth < KITH_MAX_DEPTH;
    const char *inner = text;
    const kith_kind kind = closed ? skip_container(&inner) : KITH_KIND_NONE;
    if (kind == KITH_KIND_NONE || inner >= end) {
        return end > text ? named_type(fitting, text, (size_t)(end - text)) : NULL;
    }
    const kith_type *key = kind == KITH_KIND_MAP ? skip_key(fitting, &inner, end - 1) : NULL;
    const kith_type *element = parse_nested(fitting, inner, end - 1, depth + 1);
    if (!element || !kith_container_takes(kind, element)) {
        return NULL;
    }
    const kith_type *type = kith_type_container(fitting->registry, kind, key, element);
    if (!type) {
        kith_report_no_memory(fitting->diagnostics);
    }
    return type;
}

const kith_type *kith_parse_type(const kith_fitting *fitting, const char *text, size_t length) {
    return parse_nested(fitting, text, text + length, 0);
}

/* Whether what a macro says of a C type can stand for that kind; for KITH_KIND_NONE, for any. */
static bool is_loosely(const char *text, kith_kind kind) {
    static const struct {
        const char *text;
        kith_kind kind;
    } kinds[] = {{"list", KITH_KIND_LIST},       {"map", KITH_KIND_MAP},
                 {"variant", KITH_KIND_VARIANT}, {"record", KITH_KIND_RECORD},
                 {"string", KITH_KIND_ASSET},    {"string", KITH_KIND_MODE},
                 {"i32", KITH_KIND_ENUM},        {"u32", KITH_KIND_ENUM}};
    for (size_t i = 0; i < KITH_COUNT(kinds); i++) {
        if ((kind == KITH_KIND_NONE || kind == kinds[i].kind) && strcmp(kinds[i].text, text) == 0) {
            return true;
        }
    }
    return false;
}

static bool has_size(const kith_field *field, const kith_type *type) {
    return field->adapter || type->size == field->size;
}

/* Kith can rewrite the entities of an adapted member only where they are a list's items. */
static bool hides_entities(const kith_member *member) {
    const bool list = member->type->kind == KITH_KIND_LIST;
    return member->adapter && !list
               ? member->type->holds_entities
               : kith_type_hides_entities(member->type, member->owned || member->adapter);
}

static void check_state(const kith_fitting *fitting, const kith_binding *binding,
                        const kith_field *field, const char *text, const kith_member *member) {
    const kith_subject subject = {.type_name =
                                      member->type ? member->type->name : binding->static_type};
    if (!member->type && is_loosely(text, KITH_KIND_NONE)) {
        kith_binding_error(fitting, subject,
                           "the state field %s.%s is some %s: name its whole type with "
                           "KITH_STATE_AS",
                           binding->name, field->name, text);
    } else if (!member->type && fitting->schema) {
        kith_binding_error(fitting, subject,
                           "the C field %s.%s has the type '%s', which no schema declares",
                           binding->name, field->name, text);
    } else if (member->type && !has_size(field, member->type)) {
        kith_binding_error(
            fitting, subject, "the C field %s.%s is %zu bytes, but its type '%s' takes %u",
            binding->name, field->name, field->size, text, (unsigned)member->type->size);
    } else if (member->owned && strncmp(text, "list<", 5) != 0) {
        kith_binding_error(fitting, subject, "the C field %s.%s is owned, but only a list can be",
                           binding->name, field->name);
    } else if (member->type && hides_entities(member)) {
        kith_binding_error(fitting, subject,
                           "the C field %s.%s has entities beneath a list or map that "
                           "it does not own",
                           binding->name, field->name);
    }
}

static const kith_type_field *find_source(const kith_fitting *fitting, const kith_binding *binding,
                                          const kith_field *field, const kith_type *static_type) {
    const kith_type_field *source = kith_type_field_once_named(static_type, field->source);
    if (!source) {
        kith_binding_error(
            fitting, (kith_subject){.type_name = static_type->name},
            "the C field %s.%s starts from '%s', but the schema's '%s' has no such field",
            binding->name, field->name, field->source, static_type->name);
        kith_suggestion suggestion = {.typed = field->source};
        for (size_t i = 0; i < static_type->field_count; i++) {
            kith_suggest(&suggestion, static_type->fields[i].name);
        }
        kith_report_suggestion(fitting->diagnostics, suggestion.best);
    }
    return source;
}

static void fit_copy(const kith_fitting *fitting, const kith_binding *binding,
                     const kith_field *field, const kith_type *static_type,
                     const kith_type_field *source, bool type_fits) {
    const kith_subject subject = {static_type->name, source->name, NULL};
    if (!type_fits) {
        kith_binding_error(fitting, subject,
                           "the C field %s.%s is %s, but the schema's %s.%s is %s%s", binding->name,
                           field->name, field->type, static_type->name, source->name,
                           source->owned ? "owned " : "", source->type->name);
    } else if (!has_size(field, source->type)) {
        kith_binding_error(
            fitting, subject,
            "the C field %s.%s is %zu bytes, but the schema's %s.%s is %s, which takes %u",
            binding->name, field->name, field->size, static_type->name, source->name,
            source->type->name, (unsigned)source->type->size);
    }
}

static void check_items(const kith_fitting *fitting, const kith_binding *binding,
                        const kith_field *field, const kith_type *type, kith_subject subject) {
    const size_t size = field->adapter && type ? field->adapter->item_size : 0;
    if (size && type->kind != KITH_KIND_LIST) {
        kith_binding_error(fitting, subject, "the C field %s.%s has items, but %s is no list",
                           binding->name, field->name, type->name);
    } else if (size && type->element->size != size) {
        kith_binding_error(fitting, subject,
                           "the C field %s.%s has items of %zu bytes, but the schema's %s takes %u",
                           binding->name, field->name, size, type->element->name,
                           (unsigned)type->element->size);
    }
}

const kith_type_field *kith_fit_field(const kith_fitting *fitting, const kith_binding *binding,
                                      const kith_field *field, const kith_type *static_type,
                                      kith_member *member) {
    const char *text = field->role == KITH_FIELD_DERIVED ? "" : field->type;
    member->owned = skip_prefix(&text, "owned ") && !field->adapter;
    member->type = kith_parse_type(fitting, text, strlen(text));
    if (field->role == KITH_FIELD_STATE) {
        check_state(fitting, binding, field, text, member);
        check_items(fitting, binding, field, member->type,
                    (kith_subject){.type_name = binding->static_type});
        return NULL;
    }
    const kith_type_field *source =
        static_type && field->source ? find_source(fitting, binding, field, static_type) : NULL;
    if (source && field->role == KITH_FIELD_COPIED) {
        const bool alike = member->type == source->type || is_loosely(text, source->type->kind);
        fit_copy(fitting, binding, field, static_type, source,
                 alike && (field->adapter || member->owned == source->owned));
        member->type = source->type;
        const kith_subject subject = {static_type->name, source->name, NULL};
        check_items(fitting, binding, field, alike ? source->type : NULL, subject);
        if (field->adapter && hides_entities(member)) {
            kith_binding_error(
                fitting, subject,
                "the C field %s.%s has an adapter, so only as a list can it hold entities",
                binding->name, field->name);
        }
    }
    /* Until its type is known, a member is only bytes. */
    member->type = member->type && has_size(field, member->type) ? member->type : NULL;
    return source;
}
