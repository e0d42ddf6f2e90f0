#include "edit/data_path.h"

#include "base/text/number.h"
#include "base/text/suggest.h"
#include "edit/typed.h"
#include "registry/records.h"
#include "registry/reflect/walk.h"
#include "registry/registry.h"
#include "registry/revision.h"
#include "registry/schema.h"
#include "registry/type.h"

enum {
    MOST_STEPS = 32,
    LONGEST_FITTED = 1024 /* bytes of a path that following alone fits to an entity */
};

typedef struct reading {
    const kith_registry *registry;
    kith_data_step *steps;
    size_t count;
    const kith_type *stuck_in; /* where the reading got furthest, and what was left there */
    const char *stuck_at;
    const char
        *known;     /* the entity must have each step that starts before this; NULL without one */
    size_t to_pass; /* readings that are passed over before one counts */
    bool renews;    /* a former name reads as the present one */
} reading;

static bool is_container(const kith_type *type) {
    return type->kind == KITH_KIND_MAP || type->kind == KITH_KIND_LIST;
}

static bool read_position(const char *text, size_t *out) {
    kith_integer position = {0};
    const bool read = text[strspn(text, "0123456789")] == '\0' &&
                      kith_parse_integer(text, strlen(text), &position) == KITH_NUMBER_OK &&
                      position.magnitude < UINT32_MAX;
    *out = (size_t)position.magnitude;
    return read;
}

/* Of a type's field or case, or of the definition or record that is its value. */
static const char *present_name(const kith_registry *registry, const kith_type *type,
                                const char *name) {
    const kith_type_field *field = kith_type_field_once_named(type, name);
    const kith_type_case *chosen = kith_type_case_once_named(type, name);
    const kith_entity_static_data *entity =
        type->kind == KITH_KIND_RECORD ? kith_record_once_named(registry, type->name, name)
        : type->kind == KITH_KIND_DEFINITION
            ? kith_static_data(registry, kith_static_id_once_named(registry, name))
            : NULL;
    return field ? field->name : chosen ? chosen->name : entity ? entity->name : name;
}

static void renew_step(const kith_registry *registry, kith_data_step *step) {
    const kith_type *from = step->from;
    const kith_type *names = from->kind == KITH_KIND_MAP ? from->key
                             : from->kind == KITH_KIND_LIST && step->key
                                 ? kith_type_find_field(from->element, step->key)->type
                             : from->kind == KITH_KIND_VARIANT || kith_kind_has_fields(from->kind)
                                 ? from
                                 : NULL;
    step->name = names ? present_name(registry, names, step->name) : step->name;
}

/* Completes a step that has its name and `from`. False if it leads nowhere. */
static bool take_step(const reading *self, kith_data_step *step) {
    const kith_type *from = step->from;
    const kith_type_case *chosen = kith_type_find_case(from, step->name);
    step->field = kith_type_find_field(from, step->name);
    if (step->field || chosen) {
        step->to = step->field ? step->field->type : chosen->type;
    } else if (kith_kind_is_vector(from->kind)) {
        step->index = kith_vector_position(step->name);
        step->to = step->index < kith_vector_parts(from->kind)
                       ? kith_type_find(self->registry, "f32")
                       : NULL;
    } else if (from->kind == KITH_KIND_LIST && !step->key) {
        step->to = read_position(step->name, &step->index) ? from->element : NULL;
    } else if (is_container(from)) {
        step->to = step->name[0] && step->name[0] != '$' ? from->element : NULL;
    }
    return step->to != NULL;
}

size_t kith_position_of_key(const kith_registry *registry, kith_value list, const char *key,
                            const char *text) {
    size_t position = 0;
    for (; position < kith_value_count(list); position++) {
        char buffer[256];
        kith_text typed = {.bytes = buffer, .capacity = sizeof buffer};
        if (kith_write_typed(&typed, registry,
                             kith_value_field(kith_value_at(list, position), key)) &&
            typed.length == strlen(text) &&
            strncmp(kith_text_string(&typed), text, sizeof buffer - 1) == 0) {
            break;
        }
    }
    return position;
}

static kith_value follow_step(const kith_registry *registry, kith_value value,
                              const kith_data_step *step) {
    value = kith_unwrapped(value);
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
        const bool by_key = step->key && !step->by_position;
        return kith_value_at(value,
                             by_key ? kith_position_of_key(registry, value, step->key, step->name)
                                    : step->index);
    }
    return kith_value_field(value, step->name);
}

/* Digits that are no element's key are a position, unless the keys are numbers. */
static void find_element(const reading *self, kith_value list, kith_data_step *step) {
    const kith_type *key = kith_type_find_field(step->to, step->key)->type;
    step->index = kith_position_of_key(self->registry, list, step->key, step->name);
    step->by_position =
        step->index < kith_value_count(list) ||
        (!kith_kind_is_integer(key->kind) && read_position(step->name, &step->index));
}

/* Whether the step may be taken from the value, which becomes what it leads to. */
static bool pass_value(const reading *self, kith_data_step *step, kith_value *value) {
    if (!self->known) {
        return true;
    }
    if (step->key && step->from->kind == KITH_KIND_LIST) {
        find_element(self, kith_unwrapped(*value), step);
    }
    *value = follow_step(self->registry, *value, step);
    return value->type || step->name >= self->known;
}

static bool accept_reading(reading *self) {
    const bool accepted = !self->to_pass;
    self->to_pass -= !accepted;
    return accepted;
}

static bool read_steps(reading *self, const kith_type *from, kith_value value, char *rest);

/* Tries the name that ends at `end`, and leaves the text cut there if the rest then reads. */
static bool read_step(reading *self, const kith_type *from, kith_value value, char *name,
                      char *end) {
    const kith_type_field *field = self->count ? self->steps[self->count - 1].field : NULL;
    const char separator = *end;
    kith_data_step *step = &self->steps[self->count++];
    *step = (kith_data_step){.name = name, .from = from, .key = field ? field->key : NULL};
    *end = '\0';
    if (self->renews) {
        renew_step(self->registry, step);
    }
    if (take_step(self, step) && pass_value(self, step, &value) &&
        (separator ? read_steps(self, step->to, value, end + 1) : accept_reading(self))) {
        return true;
    }
    *end = separator;
    self->count--;
    return false;
}

/* A key, which could be any text, is the shortest that fits. */
static bool read_steps(reading *self, const kith_type *from, kith_value value, char *rest) {
    from = kith_without_optional(from);
    if (rest > self->stuck_at) {
        self->stuck_in = from;
        self->stuck_at = rest;
    }
    const size_t length = strlen(rest);
    for (size_t i = 0; self->count < MOST_STEPS && i <= length; i++) {
        char *end = rest + (is_container(from) ? i : length - i);
        if ((*end == '.' || !*end) && read_step(self, from, value, rest, end)) {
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
static char *read_holder(const kith_registry *registry, char *text, bool renews,
                         kith_data_path *out) {
    for (char *end = text + strlen(text); end > text; end--) {
        const char separator = *end;
        if (!separator || separator == '.' || separator == '(') {
            *end = '\0';
            out->holder = kith_type_find(registry, text);
            if (!out->holder && renews) {
                out->holder = kith_schema_find_once_named(registry->schema, text);
            }
            *end = separator;
            if (is_on_entity(out->holder)) {
                return end;
            }
        }
    }
    return NULL;
}

static kith_status read_path(kith_arena *arena, const kith_registry *registry, const kith_type *row,
                             const char *text, bool renews, kith_diagnostics *diagnostics,
                             kith_data_path *out) {
    kith_data_step steps[MOST_STEPS];
    char *copy = kith_arena_string(arena, text, strlen(text));
    *out = (kith_data_path){.holder = row, .text = kith_arena_string(arena, text, strlen(text))};
    if (!copy || !out->text) {
        return KITH_ERROR_MEMORY;
    }
    char *rest = row ? copy : read_holder(registry, copy, renews, out);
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
    reading self = {.registry = registry,
                    .steps = steps,
                    .stuck_in = out->holder,
                    .stuck_at = rest,
                    .renews = renews};
    if (!whole && !read_steps(&self, out->holder, (kith_value){0}, rest)) {
        return report_stuck(&self, diagnostics);
    }
    out->steps = kith_arena_copy(arena, steps, self.count * sizeof *steps);
    out->count = self.count;
    return out->steps ? KITH_OK : KITH_ERROR_MEMORY;
}

kith_status kith_data_path_read(kith_arena *arena, const kith_registry *registry,
                                const kith_type *row, const char *text,
                                kith_diagnostics *diagnostics, kith_data_path *out) {
    return read_path(arena, registry, row, text, false, diagnostics, out);
}

bool kith_data_path_renew(kith_arena *arena, const kith_registry *registry, const kith_type *row,
                          const char *text, kith_text *out) {
    kith_data_path path;
    kith_diagnostics *unheard = kith_diagnostics_create(arena->allocator);
    const kith_status status =
        unheard ? read_path(arena, registry, row, text, true, unheard, &path) : KITH_ERROR_MEMORY;
    kith_diagnostics_destroy(unheard);
    if (status != KITH_OK) {
        kith_text_add(out, text);
        out->failed |= status == KITH_ERROR_MEMORY;
        return false;
    }
    kith_text_add(out, row ? "" : path.holder->name);
    if (path.target) {
        kith_text_format(out, "(%s)", path.target);
    }
    for (size_t i = 0; i < path.count; i++) {
        kith_text_format(out, "%s%s", i || !row ? "." : "", path.steps[i].name);
    }
    return true;
}

static bool is_same_step(const kith_data_step *left, const kith_data_step *right) {
    const bool by_index = left->from->kind == KITH_KIND_LIST &&
                          (!left->key || (left->by_position && right->by_position));
    return by_index ? left->index == right->index : strcmp(left->name, right->name) == 0;
}

bool kith_data_path_holds(const kith_data_path *whole, const kith_data_path *part) {
    bool holds = whole->holder == part->holder && whole->count <= part->count &&
                 (!whole->target || strcmp(whole->target, part->target) == 0);
    for (size_t i = 0; holds && i < whole->count; i++) {
        holds = is_same_step(&whole->steps[i], &part->steps[i]);
    }
    return holds;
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

const char *kith_data_path_field(const kith_data_path *path) {
    size_t length = 0;
    for (size_t i = 0; i < path->count; i++) {
        length += strlen(path->steps[i].name) + (i > 0);
    }
    return path->text + strlen(path->text) - length;
}

/* Reads the field's text as far as it can by what the entity has. `steps` has MOST_STEPS, and
 * `room` is large enough for that text. */
static kith_data_path fit(const kith_data_path *path, const kith_entity_static_data *entity,
                          kith_data_step *steps, char *room) {
    const char *field = kith_data_path_field(path);
    const size_t size = strlen(field) + 1;
    const kith_value holder = find_holder(path, entity);
    reading self = {.registry = entity->registry, .steps = steps, .stuck_at = room};
    kith_data_path fitted = *path;
    fitted.fitted = true;
    memcpy(room, field, size);
    for (size_t known = size; path->count && known-- > 0;) {
        self.known = room + known;
        const bool boundary = !known || !field[known] || field[known] == '.';
        if (boundary && read_steps(&self, path->holder, holder, room)) {
            fitted.steps = steps;
            fitted.count = self.count;
            break;
        }
    }
    return fitted;
}

static bool has_keys(const kith_data_path *path) {
    bool found = false;
    for (size_t i = 0; i < path->count; i++) {
        found |= path->steps[i].key || path->steps[i].from->kind == KITH_KIND_MAP;
    }
    return found;
}

kith_value kith_data_path_follow(const kith_data_path *path,
                                 const kith_entity_static_data *entity) {
    kith_data_step steps[MOST_STEPS];
    char room[LONGEST_FITTED];
    const bool fits = !path->fitted && has_keys(path) && strlen(path->text) < sizeof room;
    const kith_data_path way = fits ? fit(path, entity, steps, room) : *path;
    kith_value value = find_holder(path, entity);
    for (size_t i = 0; i < way.count; i++) {
        value = follow_step(entity->registry, value, &way.steps[i]);
    }
    return value;
}

/* Whether the entity has two values that the text leads to. `room` is as for `fit`. */
static bool reads_twice(const kith_data_path *path, const kith_entity_static_data *entity,
                        char *room) {
    kith_data_step steps[MOST_STEPS];
    const char *field = kith_data_path_field(path);
    const size_t size = strlen(field) + 1;
    reading self = {.registry = entity->registry,
                    .steps = steps,
                    .stuck_at = room,
                    .known = room + size,
                    .to_pass = 1};
    return read_steps(&self, path->holder, find_holder(path, entity), memcpy(room, field, size));
}

/* Whether a number that would be a new element's key is also the position of another. */
static bool names_position_too(const kith_data_path *path, const kith_entity_static_data *entity) {
    kith_value value = find_holder(path, entity);
    for (const kith_data_step *step = path->steps; step < path->steps + path->count; step++) {
        size_t position = 0;
        if (step->key && !step->by_position && read_position(step->name, &position) &&
            position < kith_value_count(kith_unwrapped(value))) {
            return true;
        }
        value = follow_step(entity->registry, value, step);
    }
    return false;
}

bool kith_data_path_fit(kith_arena *arena, const kith_data_path *path,
                        const kith_entity_static_data *entity, kith_data_path *out) {
    *out = *path;
    if (!has_keys(path)) {
        return true;
    }
    kith_data_step steps[MOST_STEPS];
    char *room = kith_arena_allocate(arena, strlen(path->text) + 1);
    if (!room) {
        return false;
    }
    const bool twice = reads_twice(path, entity, room);
    *out = fit(path, entity, steps, room);
    out->ambiguous = twice || names_position_too(out, entity);
    out->steps = kith_arena_copy(arena, out->steps, out->count * sizeof *steps);
    return out->steps != NULL;
}
