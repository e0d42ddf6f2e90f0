#include "loader/schema/field_types.h"

#include "loader/read/errors.h"
#include "loader/read/occurrences.h"
#include "loader/read/punctuation.h"
#include "loader/schema/names.h"

/* What other languages call Kith's types. */
static const char *familiar_name(const char *name) {
    static const char *const pairs[][2] = {
        {"int", "i32"},      {"integer", "i32"},    {"uint", "u32"},
        {"long", "i64"},     {"short", "i16"},      {"byte", "u8"},
        {"float", "f32"},    {"double", "f64"},     {"number", "f64"},
        {"boolean", "bool"}, {"str", "string"},     {"text", "string"},
        {"list", "list<T>"}, {"array", "list<T>"},  {"map", "map<T>"},
        {"dict", "map<T>"},  {"int8_t", "i8"},      {"int16_t", "i16"},
        {"int32_t", "i32"},  {"int64_t", "i64"},    {"uint8_t", "u8"},
        {"uint16_t", "u16"}, {"uint32_t", "u32"},   {"uint64_t", "u64"},
        {"unsigned", "u32"}, {"range", "range<T>"}, {"optional", "optional<T>"},
        {"vector2", "vec2"}, {"vector3", "vec3"},   {"vector4", "vec4"}};
    return kith_translate(pairs, KITH_COUNT(pairs), name);
}

/* A hint gives all of the node's text, so that an editor can put it in the node's place. This has
 * `other` for the name that begins at `start`. NULL if `other` is, or without memory. */
static const char *respell(kith_reading *reading, const kith_node *node, size_t start,
                           const char *name, const char *other) {
    kith_text *text = &reading->project->text;
    if (!other) {
        return NULL;
    }
    kith_text_truncate(text, 0);
    kith_text_format(text, "%.*s%s%s", (int)start, node->text, other,
                     node->text + start + strlen(name));
    return kith_check_memory(reading->project, !text->failed) ? text->bytes : NULL;
}

static void hint_type(kith_reading *reading, const kith_node *node, size_t start,
                      const char *name) {
    const char *renamed =
        respell(reading, node, start, name, kith_present_type_name(reading, name));
    const char *guess = NULL;
    if (renamed) {
        kith_hint_renamed(reading, renamed);
    } else if (strpbrk(name, "<>[],")) {
        kith_report_hint(
            reading->diagnostics,
            "containers are written list<T>, map<T>, map<K, V>, range<T> and optional<T>");
    } else if (familiar_name(name)) {
        guess = familiar_name(name);
    } else if (*name && strchr("-0123456789", *name)) {
        kith_report_hint(reading->diagnostics, "a default is written {type: f32, default: %s}",
                         name);
    } else if (!kith_punctuation_hint_in_name(name) ||
               !kith_hint_value_punctuation(reading, node)) {
        guess = kith_hint_name(reading, &reading->project->schemas.field_types, name);
    }
    kith_report_suggestion(reading->diagnostics, respell(reading, node, start, name, guess));
}

static const kith_type *find_named_type(kith_reading *reading, const kith_node *node, size_t start,
                                        const char *name) {
    kith_schemas *schemas = &reading->project->schemas;
    const kith_type *type =
        kith_type_find_primitive(reading->project->registry, name, strlen(name));
    const kith_declaration *found = type ? NULL : kith_schemas_find(schemas, name, strlen(name));
    if (!type && !found) {
        type = kith_type_find_yielding(reading->project->registry, name, strlen(name));
    }
    if (type ||
        (found && !found->is_inner && !kith_kind_is(found->type.kind, KITH_TRAIT_ON_ENTITY))) {
        return type ? type : &found->type;
    }
    if (found && !found->is_inner) {
        kith_read_error(reading, "unknown-type", node, "'%s' is %s, which a field cannot hold",
                        name, kith_kind_phrase(found->type.kind));
        kith_report_hint(reading->diagnostics, "declare a struct for it");
    } else if (!kith_words_contain(&schemas->unsure, name)) {
        kith_read_error(reading, "unknown-type", node, "there is no type '%s'", name);
        hint_type(reading, node, start, name);
    }
    return NULL;
}

static char *trim(char *text) {
    text += strspn(text, " \t\n");
    for (size_t length = strlen(text); length && strchr(" \t\n", text[length - 1]);) {
        text[--length] = '\0';
    }
    return text;
}

/* One container around the rest of the text. */
typedef struct wrapping {
    kith_kind kind;
    char *key; /* of a map, or NULL */
} wrapping;

/* A declared name may have a comma itself. */
static char *take_key(const kith_schemas *schemas, char **text) {
    char *key = *text;
    char *comma = key + strcspn(key, ",<");
    if (*comma != ',' || kith_schemas_find(schemas, key, strlen(key))) {
        return NULL;
    }
    *comma = '\0';
    *text = trim(comma + 1);
    return trim(key);
}

/* Takes `list<` and `>`, or the same of another container, off the text. */
static wrapping unwrap(const kith_schemas *schemas, char **text) {
    static const kith_kind kinds[] = {KITH_KIND_LIST, KITH_KIND_MAP, KITH_KIND_RANGE,
                                      KITH_KIND_OPTIONAL};
    const size_t length = strcspn(*text, " <");
    char *open = *text + length + strspn(*text + length, " ");
    if (*open != '<' || open[strlen(open) - 1] != '>') {
        return (wrapping){0};
    }
    for (size_t i = 0; i < KITH_COUNT(kinds); i++) {
        if (kith_name_compare(kith_traits_of(kinds[i])->name, *text, length) == 0) {
            open[strlen(open) - 1] = '\0';
            *text = trim(open + 1);
            return (wrapping){kinds[i], kinds[i] == KITH_KIND_MAP ? take_key(schemas, text) : NULL};
        }
    }
    return (wrapping){0};
}

/* The name lies in a copy of the node's text, which begins at `start`. */
static const kith_type *read_name(kith_reading *reading, const kith_node *node, const char *start,
                                  const char *name) {
    const kith_type *type = find_named_type(reading, node, (size_t)(name - start), name);
    if (!type || kith_kind_is(type->kind, KITH_TRAIT_DECLARED)) {
        kith_note_name_within(reading, (kith_name_use){KITH_NAME_TYPE, KITH_NAME_USES, NULL}, node,
                              (size_t)(name - start), strlen(name));
    }
    return type;
}

static bool check_container(kith_reading *reading, const kith_node *node, kith_kind kind,
                            const kith_type *key, const kith_type *element) {
    if (key && !kith_map_takes_key(key)) {
        kith_read_error(reading, "unknown-type", node, "a map's keys cannot be of type %s",
                        key->name);
        kith_report_hint(reading->diagnostics, "use string, an enum, a record type or definition");
        return false;
    }
    if (kith_container_takes(kind, element)) {
        return true;
    }
    if (kind == KITH_KIND_RANGE) {
        kith_read_error(reading, "unknown-type", node, "there is no range of %s", element->name);
        kith_report_hint(reading->diagnostics, "use a number type, as in range<i32>");
    } else {
        kith_read_error(reading, "unknown-type", node,
                        "%s can be null already, so it cannot be optional", element->name);
        kith_report_hint(reading->diagnostics, "write %s alone", element->name);
    }
    return false;
}

static const kith_type *wrap(kith_reading *reading, const kith_node *node, const char *start,
                             wrapping outer, const kith_type *element) {
    kith_project *project = reading->project;
    const kith_type *key = outer.key ? read_name(reading, node, start, outer.key) : NULL;
    if ((outer.key && !key) || !check_container(reading, node, outer.kind, key, element)) {
        return NULL;
    }
    kith_type *type = key ? kith_type_draft_map(reading->arena, key, element)
                          : kith_type_draft_container(reading->arena, outer.kind, element);
    if (kith_check_memory(project, type) && kith_kind_is(outer.kind, KITH_TRAIT_INLINE)) {
        (void)KITH_APPEND(project, &project->schemas.inline_types, type);
    }
    return type;
}

static bool report_cut_type(kith_reading *reading, const kith_node *node) {
    const char *after = reading->file->document.source + node->offset + node->span;
    if (node->kind != KITH_NODE_PLAIN || !strchr(node->text, '<') || strchr(node->text, '>') ||
        after[strspn(after, " ")] != ',') {
        return false;
    }
    kith_read_error(reading, "unknown-type", node, "the type '%s' ends at its comma", node->text);
    kith_report_hint(reading->diagnostics, "within { }, put quotes around it: \"%s, ...>\"",
                     node->text);
    return true;
}

const kith_type *kith_read_field_type(kith_reading *reading, const kith_node *node) {
    kith_project *project = reading->project;
    if (!kith_node_is_text(node)) {
        kith_read_error_type(reading, node, "type", "the name of a type, such as i32 or list<f32>");
        return NULL;
    }
    char *start = kith_arena_string(&project->scratch, node->text, node->length);
    if (!kith_check_memory(project, start) || report_cut_type(reading, node)) {
        return NULL;
    }
    char *text = trim(start);
    wrapping containers[KITH_MAX_DEPTH];
    size_t depth = 0;
    for (wrapping next; (next = unwrap(&project->schemas, &text)).kind;
         containers[depth++] = next) {
        if (depth == KITH_MAX_DEPTH) {
            kith_read_error(reading, "limit", node, "types may be nested at most %d deep",
                            KITH_MAX_DEPTH);
            return NULL;
        }
    }
    const kith_type *type = read_name(reading, node, start, text);
    while (type && depth) {
        type = wrap(reading, node, start, containers[--depth], type);
    }
    return type;
}
