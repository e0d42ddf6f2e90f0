#include "edit/data_path.h"

#include "base/text/number.h"
#include "base/text/suggest.h"
#include "edit/typed.h"
#include "registry/reflect/walk.h"

enum {
    MOST_STEPS = 32
};

typedef struct reading {
    const kith_registry *registry;
    kith_data_step *steps;
    size_t count;
    const kith_type *stuck_in; /* where the reading got furthest, and what was left there */
    const char *stuck_at;
} reading;

static bool is_container(const kith_type *type) {
    return type->kind == KITH_KIND_MAP || type->kind == KITH_KIND_LIST;
}

/* Completes a step that has its name and `from`. False if it leads nowhere. */
static bool take_step(const reading *self, kith_data_step *step) {
    const kith_type *from = step->from;
    const kith_type_case *chosen = kith_type_find_case(from, step->name);
    const char *part = step->name[0] && !step->name[1] ? strchr("xyzw", step->name[0]) : NULL;
    kith_integer position = {0};
    step->field = kith_type_find_field(from, step->name);
    if (step->field || chosen) {
        step->to = step->field ? step->field->type : chosen->type;
    } else if (part && kith_kind_is_vector(from->kind)) {
        step->index = *part == 'w' ? 3 : (size_t)(*part - 'x');
        step->to = step->index < kith_vector_parts(from->kind)
                       ? kith_type_find(self->registry, "f32")
                       : NULL;
    } else if (from->kind == KITH_KIND_LIST && !step->key) {
        const bool number =
            step->name[strspn(step->name, "0123456789")] == '\0' &&
            kith_parse_integer(step->name, strlen(step->name), &position) == KITH_NUMBER_OK;
        step->index = (size_t)position.magnitude;
        step->to = number && position.magnitude < UINT32_MAX ? from->element : NULL;
    } else if (is_container(from)) {
        step->to = step->name[0] && step->name[0] != '$' ? from->element : NULL;
    }
    return step->to != NULL;
}

static bool read_steps(reading *self, const kith_type *from, char *rest);

/* Tries the name that ends at `end`, and leaves the text cut there if the rest then reads. */
static bool read_step(reading *self, const kith_type *from, char *name, char *end) {
    const kith_type_field *field = self->count ? self->steps[self->count - 1].field : NULL;
    const char separator = *end;
    kith_data_step *step = &self->steps[self->count++];
    *step = (kith_data_step){.name = name, .from = from, .key = field ? field->key : NULL};
    *end = '\0';
    if (take_step(self, step) && (!separator || read_steps(self, step->to, end + 1))) {
        return true;
    }
    *end = separator;
    self->count--;
    return false;
}

/* A key, which could be any text, is the shortest that fits. */
static bool read_steps(reading *self, const kith_type *from, char *rest) {
    from = kith_without_optional(from);
    if (rest > self->stuck_at) {
        self->stuck_in = from;
        self->stuck_at = rest;
    }
    const size_t length = strlen(rest);
    for (size_t i = 0; self->count < MOST_STEPS && i <= length; i++) {
        char *end = rest + (is_container(from) ? i : length - i);
        if ((*end == '.' || !*end) && read_step(self, from, rest, end)) {
            return true;
        }
    }
    return false;
}

static kith_status report_stuck(const reading *self, kith_diagnostics *diagnostics) {
    const kith_type *type = self->stuck_in;
    kith_suggestion suggestion = {.typed = self->stuck_at};
    for (size_t i = 0; i < type->field_count + type->case_count; i++) {
        kith_suggest(&suggestion, type->field_count ? type->fields[i].name : type->cases[i].name);
    }
    kith_report(diagnostics, KITH_SEVERITY_ERROR, "unknown-field", NULL, "%s has no %s '%s'",
                type->name, type->field_count ? "field" : "part", self->stuck_at);
    kith_report_suggestion(diagnostics, suggestion.best);
    return KITH_ERROR_UNKNOWN;
}

static bool is_on_entity(const kith_type *type) {
    return type && kith_kind_is(type->kind, KITH_TRAIT_ON_ENTITY);
}

static kith_status report_holder(const kith_registry *registry, char *text,
                                 kith_diagnostics *diagnostics) {
    text[strcspn(text, ".(")] = '\0';
    kith_suggestion suggestion = {.typed = text};
    for (size_t i = 0; i < kith_type_count(registry); i++) {
        if (is_on_entity(kith_type_at(registry, i))) {
            kith_suggest(&suggestion, kith_type_at(registry, i)->name);
        }
    }
    kith_report(diagnostics, KITH_SEVERITY_ERROR, "unknown-component", NULL,
                "there is no component '%s'", text);
    kith_report_suggestion(diagnostics, suggestion.best);
    return KITH_ERROR_UNKNOWN;
}

/* Finds the component or relation that the text starts with, and returns what follows its name. */
static char *read_holder(const kith_registry *registry, char *text, kith_data_path *out) {
    for (char *end = text + strlen(text); end > text; end--) {
        const char separator = *end;
        if (!separator || separator == '.' || separator == '(') {
            *end = '\0';
            out->holder = kith_type_find(registry, text);
            *end = separator;
            if (is_on_entity(out->holder)) {
                return end;
            }
        }
    }
    return NULL;
}

kith_status kith_data_path_read(kith_arena *arena, const kith_registry *registry,
                                const kith_type *row, const char *text,
                                kith_diagnostics *diagnostics, kith_data_path *out) {
    kith_data_step steps[MOST_STEPS];
    char *copy = kith_arena_string(arena, text, strlen(text));
    *out = (kith_data_path){.holder = row, .text = kith_arena_string(arena, text, strlen(text))};
    if (!copy || !out->text) {
        return KITH_ERROR_MEMORY;
    }
    char *rest = row ? copy : read_holder(registry, copy, out);
    if (!rest) {
        return report_holder(registry, copy, diagnostics);
    }
    char *closer = !row && *rest == '(' ? strchr(rest, ')') : NULL;
    if (closer) {
        out->target = rest + 1;
        *closer = '\0';
        rest = closer + 1;
    }
    if ((out->holder->kind == KITH_KIND_RELATION) != (closer != NULL)) {
        kith_report(diagnostics, KITH_SEVERITY_ERROR, "unknown-field", NULL,
                    closer ? "%s is no relation, so it has no target"
                           : "%s is a relation: give its target in ( ) after its name",
                    out->holder->name);
        return KITH_ERROR_UNKNOWN;
    }
    const bool whole = !row && !*rest;
    rest += !row && *rest == '.';
    reading self = {registry, steps, 0, out->holder, rest};
    if (!whole && !read_steps(&self, out->holder, rest)) {
        return report_stuck(&self, diagnostics);
    }
    out->steps = kith_arena_copy(arena, steps, self.count * sizeof *steps);
    out->count = self.count;
    return out->steps ? KITH_OK : KITH_ERROR_MEMORY;
}

static kith_value find_holder(const kith_data_path *path, const kith_entity_static_data *entity) {
    for (size_t i = 0; !path->target && i < entity->component_count; i++) {
        if (strcmp(entity->components[i].type->name, path->holder->name) == 0) {
            return kith_static_value(&entity->components[i]);
        }
    }
    for (size_t i = 0; path->target && i < entity->relation_count; i++) {
        const kith_relation_static_data *relation = &entity->relations[i];
        if (strcmp(relation->fields.type->name, path->holder->name) == 0 &&
            strcmp(relation->target, path->target) == 0) {
            return kith_static_value(&relation->fields);
        }
    }
    return (kith_value){0};
}

static kith_value find_by_key(const kith_registry *registry, kith_value list,
                              const kith_data_step *step) {
    for (size_t i = 0; i < kith_value_count(list); i++) {
        char buffer[256];
        kith_text key = {.bytes = buffer, .capacity = sizeof buffer};
        if (kith_write_typed(&key, registry, kith_value_field(kith_value_at(list, i), step->key)) &&
            key.length == strlen(step->name) &&
            strncmp(buffer, step->name, sizeof buffer - 1) == 0) {
            return kith_value_at(list, i);
        }
    }
    return (kith_value){0};
}

static kith_value follow_step(const kith_registry *registry, kith_value value,
                              const kith_data_step *step) {
    value = kith_value_kind(value) == KITH_KIND_OPTIONAL ? kith_value_at(value, 0) : value;
    const kith_type_case *chosen = NULL;
    if (step->from->kind == KITH_KIND_VARIANT) {
        const bool has =
            kith_value_case(value, &chosen) && chosen && strcmp(chosen->name, step->name) == 0;
        return has ? kith_case_fields(value) : (kith_value){0};
    }
    if (kith_kind_is_vector(step->from->kind)) {
        return step->index < kith_vector_parts(kith_value_kind(value))
                   ? (kith_value){step->to, (const float *)value.data + step->index}
                   : (kith_value){0};
    }
    if (step->from->kind == KITH_KIND_LIST) {
        return step->key ? find_by_key(registry, value, step) : kith_value_at(value, step->index);
    }
    return kith_value_field(value, step->name);
}

kith_value kith_data_path_follow(const kith_data_path *path,
                                 const kith_entity_static_data *entity) {
    kith_value value = find_holder(path, entity);
    for (size_t i = 0; i < path->count; i++) {
        value = follow_step(entity->registry, value, &path->steps[i]);
    }
    return value;
}
