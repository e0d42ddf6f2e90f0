#include "world/access/path.h"

#include "base/text/number.h"
#include "base/text/utf8.h"
#include "binding/member.h"
#include "registry/reflect/walk.h"

typedef struct segment {
    const char *text;
    size_t length;
    char typed[64]; /* its start, for a suggestion */
} segment;

/* ".name", "[text]", or at the start "name". False if it is none of these. */
static bool take_segment(kith_field_path *path, segment *out) {
    const bool first = path->rest == path->whole;
    const bool bracket = !first && *path->rest == '[';
    out->text = path->rest + !first;
    out->length = strcspn(out->text, bracket ? "]" : ".[");
    const char *end = out->text + out->length;
    if (!out->length || (bracket && !*end) || (!first && !bracket && *path->rest != '.')) {
        kith_world_fail(path->world, KITH_ERROR_ARGUMENT,
                        "'%s' is no path to a field of '%s'; write it like 'drops[2].chance'",
                        path->whole, path->type->info.name);
        return false;
    }
    kith_text_add_bytes(&(kith_text){.bytes = out->typed, .capacity = sizeof out->typed}, out->text,
                        out->length);
    path->rest = end + bracket;
    return true;
}

static bool spells(const segment *step, const char *name) {
    return kith_name_compare(name, step->text, step->length) == 0;
}

const kith_member *kith_path_member(kith_field_path *path) {
    const kith_component_info *info = &path->type->info;
    const kith_member *named = kith_member_named(path->type, path->whole);
    if (named && named->type) {
        path->rest += strlen(path->whole); /* whatever characters its name has */
        return named;
    }
    segment step = {.text = ""};
    if (*path->whole && !take_segment(path, &step)) {
        return NULL;
    }
    kith_suggestion suggestion = {.typed = step.typed};
    for (size_t i = 0; i < info->member_count; i++) {
        if (info->members[i].type && spells(&step, info->members[i].name)) {
            return &info->members[i];
        }
    }
    for (size_t i = 0; i < info->member_count; i++) {
        if (info->members[i].type) {
            kith_suggest(&suggestion, info->members[i].name);
        }
    }
    kith_world_fail(path->world, KITH_ERROR_ABSENT, "'%s' has no copied or state field '%.*s'%s",
                    info->name, (int)step.length, step.text, kith_hint_from(&suggestion).text);
    return NULL;
}

/* The parts of a vector, a colour or a range, which have names but are no fields. */
static kith_contents named_parts(const kith_registry *registry, kith_value value) {
    static const char *const channels[] = {"r", "g", "b", "a"};
    static const char *const ends[] = {"low", "high"};
    const kith_kind kind = value.type->kind;
    if (kith_kind_is_vector(kind)) {
        return (kith_contents){kith_vector_parts(kind), NULL, kith_type_find(registry, "f32"),
                               kith_vector_part_names, value.data};
    }
    if (kind == KITH_KIND_COLOR) {
        return (kith_contents){4, NULL, kith_type_find(registry, "u8"), channels, value.data};
    }
    kith_contents contents = kith_contents_of(value);
    contents.keys = kind == KITH_KIND_RANGE ? ends : contents.keys;
    return contents;
}

/* The count if there is none. */
static size_t position_of(const kith_contents *contents, const segment *step) {
    if (contents->element && !contents->keys) {
        kith_integer index;
        const bool valid = kith_parse_integer(step->text, step->length, &index) == KITH_NUMBER_OK &&
                           !index.negative && index.magnitude < contents->count;
        return valid ? (size_t)index.magnitude : contents->count;
    }
    size_t position = 0;
    while (position < contents->count && !spells(step, kith_contents_key(contents, position))) {
        position++;
    }
    return position;
}

kith_value kith_path_step(kith_field_path *path, kith_value value) {
    const int walked = (int)(path->rest - path->whole);
    segment step;
    if (!take_segment(path, &step)) {
        return (kith_value){0};
    }
    if (value.type->kind == KITH_KIND_OPTIONAL && kith_value_count(value)) {
        value = kith_value_at(value, 0);
    }
    const kith_contents contents = named_parts(path->world->registry, value);
    const size_t position = position_of(&contents, &step);
    if (position < contents.count) {
        return kith_contents_at(&contents, position);
    }
    if (value.type->kind == KITH_KIND_LIST) {
        kith_world_fail(path->world, KITH_ERROR_ABSENT, "%s.%.*s has %zu items, and none at '%.*s'",
                        path->type->info.name, walked, path->whole, contents.count,
                        (int)step.length, step.text);
        return (kith_value){0};
    }
    kith_suggestion suggestion = {.typed = step.typed};
    for (size_t i = 0; i < contents.count; i++) {
        kith_suggest(&suggestion, kith_contents_key(&contents, i));
    }
    kith_world_fail(path->world, KITH_ERROR_ABSENT, "%s.%.*s (%s) has no '%.*s'%s",
                    path->type->info.name, walked, path->whole, value.type->name, (int)step.length,
                    step.text, kith_hint_from(&suggestion).text);
    return (kith_value){0};
}

static kith_value view_member(kith_world *world, const kith_member *member, const void *component) {
    if (!member->adapter) {
        return (kith_value){member->type, (const char *)component + member->offset};
    }
    if (world->parallel) {
        (void)kith_check_unlocked(world, "read an adapted field by name");
        return (kith_value){0};
    }
    kith_arena_reset(&world->field_view);
    const kith_value view = kith_member_view(member, component, &world->field_view);
    if (!view.data) {
        kith_world_no_memory(world);
    }
    return view.data ? view : (kith_value){0};
}

kith_value kith_get_field(kith_world *world, kith_entity entity, kith_component component,
                          const char *name) {
    const void *data = kith_get(world, entity, component);
    if (!data) {
        return (kith_value){0};
    }
    name = name ? name : "";
    kith_field_path path = {world, kith_type_at_index(world, component.index), name, name};
    const kith_member *member = kith_path_member(&path);
    kith_value value = member ? view_member(world, member, data) : (kith_value){0};
    while (value.type && *path.rest) {
        value = kith_path_step(&path, value);
    }
    return value;
}
