/* The typed reading of values that <kith/value.h> offers. */
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"
#include "registry/registry.h"

/* The key's position, or `count` if it is absent. */
static size_t key_position(const char *const *keys, size_t count, const char *key) {
    size_t low = 0;
    size_t high = key ? count : 0;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = strcmp(keys[middle], key);
        if (order == 0) {
            return middle;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return count;
}

const void *kith_map_find(kith_map map, const char *key, size_t value_size) {
    const size_t position = key_position(map.keys, map.count, key);
    return position < map.count ? (const char *)map.values + position * value_size : NULL;
}

kith_any_kind kith_any_kind_of(const kith_any *any) {
    return any ? any->kind : KITH_ANY_NULL;
}

const kith_any *kith_any_find(const kith_any *any, const char *key) {
    for (size_t i = 0; key && kith_any_kind_of(any) == KITH_ANY_MAP && i < any->count; i++) {
        if (strcmp(any->keys[i], key) == 0) {
            return any->as.items[i];
        }
    }
    return NULL;
}

kith_kind kith_value_kind(kith_value value) {
    return value.type && value.data ? value.type->kind : KITH_KIND_NONE;
}

static bool read_as(kith_value value, kith_kind kind, void *out) {
    if (!out || kith_value_kind(value) != kind) {
        return false;
    }
    memcpy(out, value.data, value.type->size);
    return true;
}

bool kith_value_case(kith_value value, const kith_type_case **out) {
    uint32_t position = 0;
    kith_variant variant;
    if (out && read_as(value, KITH_KIND_VARIANT, &variant)) {
        if (variant.which == 0) {
            *out = NULL;
            return true;
        }
        position = variant.which - 1;
    } else if (!out || !read_as(value, KITH_KIND_ENUM, &position)) {
        return false;
    }
    if (position >= value.type->case_count) {
        return false;
    }
    *out = &value.type->cases[position];
    return true;
}

size_t kith_value_count(kith_value value) {
    return kith_contents_of(value).count;
}

kith_value kith_value_at(kith_value value, size_t index) {
    const kith_contents contents = kith_contents_of(value);
    return index < contents.count ? kith_contents_at(&contents, index) : (kith_value){0};
}

const char *kith_value_key(kith_value value, size_t index) {
    const kith_contents contents = kith_contents_of(value);
    return index < contents.count ? kith_contents_key(&contents, index) : NULL;
}

kith_value kith_value_field(kith_value value, const char *name) {
    const kith_contents contents = kith_contents_of(value);
    if (contents.keys) {
        return kith_value_at(value, key_position(contents.keys, contents.count, name));
    }
    const kith_type *holder =
        kith_value_kind(value) == KITH_KIND_VARIANT ? kith_case_fields(value).type : value.type;
    const kith_type_field *field = contents.fields ? kith_type_find_field(holder, name) : NULL;
    return field ? kith_contents_at(&contents, (size_t)(field - contents.fields)) : (kith_value){0};
}

kith_value kith_static_field(const kith_component_static_data *entry, const char *name) {
    return kith_value_field(kith_static_value(entry), name);
}

static bool read_integer(kith_value value, kith_kind wanted, void *out) {
    return out && kith_kind_is_integer(kith_value_kind(value)) &&
           kith_integer_store(wanted, kith_integer_load(value.type->kind, value.data), out);
}

bool kith_value_int(kith_value value, int64_t *out) {
    return read_integer(value, KITH_KIND_I64, out);
}

bool kith_value_uint(kith_value value, uint64_t *out) {
    return read_integer(value, KITH_KIND_U64, out);
}

bool kith_value_number(kith_value value, double *out) {
    float single = 0;
    if (out && read_as(value, KITH_KIND_F32, &single)) {
        *out = single;
        return true;
    }
    if (out && kith_kind_is_integer(kith_value_kind(value))) {
        const kith_integer integer = kith_integer_load(value.type->kind, value.data);
        *out = integer.negative ? -(double)integer.magnitude : (double)integer.magnitude;
        return true;
    }
    return read_as(value, KITH_KIND_F64, out);
}

bool kith_value_bool(kith_value value, bool *out) {
    return read_as(value, KITH_KIND_BOOL, out);
}

bool kith_value_string(kith_value value, const char **out) {
    const kith_kind kind = kith_value_kind(value);
    return kith_kind_is(kind, KITH_TRAIT_TEXT) && read_as(value, kind, (void *)out);
}

bool kith_value_vec2(kith_value value, kith_vec2 *out) {
    return read_as(value, KITH_KIND_VEC2, out);
}

bool kith_value_vec3(kith_value value, kith_vec3 *out) {
    return read_as(value, KITH_KIND_VEC3, out);
}

bool kith_value_vec4(kith_value value, kith_vec4 *out) {
    return read_as(value, KITH_KIND_VEC4, out);
}

bool kith_value_color(kith_value value, kith_color *out) {
    return read_as(value, KITH_KIND_COLOR, out);
}

bool kith_value_definition(kith_value value, kith_static_id *out) {
    return read_as(value, KITH_KIND_DEFINITION, out);
}

bool kith_value_any(kith_value value, const kith_any **out) {
    return read_as(value, KITH_KIND_ANY, (void *)out);
}

bool kith_value_record(kith_value value, kith_record *out) {
    return read_as(value, KITH_KIND_RECORD, out);
}

bool kith_value_mode(kith_value value, const char **out) {
    return read_as(value, KITH_KIND_MODE, (void *)out);
}

bool kith_value_entity(kith_value value, kith_entity *out) {
    kith_entity entity;
    return read_as(value, KITH_KIND_ENTITY, &entity) && !kith_entity_is_path(entity) &&
           read_as(value, KITH_KIND_ENTITY, out);
}

bool kith_value_path(const kith_registry *registry, kith_value value, const char **out) {
    kith_entity entity;
    if (!out || !read_as(value, KITH_KIND_ENTITY, &entity)) {
        return false;
    }
    const char *path = kith_stored_path(registry, entity);
    if (entity.bits && !path) {
        return false;
    }
    *out = path;
    return true;
}
