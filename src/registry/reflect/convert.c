#include "registry/reflect/convert.h"

#include "registry/reflect/values.h"
#include "registry/store.h"
#include "registry/type.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Data nests no deeper than KITH_MAX_DEPTH, and defaults as much again; a game's own values may. */
enum {
    DEEPEST = 2 * KITH_MAX_DEPTH
};

static bool carry(kith_migration *migration, kith_value value, const kith_type *type, void *out,
                  size_t depth);

static bool carry_integer(kith_value value, kith_kind kind, void *out) {
    if (kith_kind_is_integer(value.type->kind)) {
        return kith_integer_store(kind, kith_integer_load(value.type->kind, value.data), out);
    }
    double number = 0;
    if (!kith_value_number(value, &number)) {
        return false;
    }
    const double whole = round(number);
    return fabs(whole) < 0x1p64 &&
           kith_integer_store(kind, (kith_integer){(uint64_t)fabs(whole), whole < 0}, out);
}

static bool carry_float(kith_value value, kith_kind kind, void *out) {
    double number = 0;
    if (!kith_value_number(value, &number)) {
        return false;
    }
    if (kind == KITH_KIND_F64) {
        memcpy(out, &number, sizeof number);
        return true;
    }
    if (fabs(number) > FLT_MAX && fabs(number) <= DBL_MAX) {
        return false;
    }
    const float narrow = (float)number;
    memcpy(out, &narrow, sizeof narrow);
    return true;
}

static bool carry_enum(kith_value value, const kith_type *type, void *out) {
    const kith_type_case *old = NULL;
    const kith_type_case *now =
        kith_value_case(value, &old) ? kith_type_case_once_named(type, old->name) : NULL;
    if (now) {
        const uint32_t position = (uint32_t)(now - type->cases);
        memcpy(out, &position, sizeof position);
    }
    return now != NULL;
}

static void carry_fields(kith_migration *migration, kith_value value, const kith_type *type,
                         void *out, size_t depth) {
    for (size_t i = 0; i < value.type->field_count; i++) {
        const kith_type_field *old = &value.type->fields[i];
        const kith_type_field *now = kith_type_field_once_named(type, old->name);
        /* A field that was there all along is not also another's new name. */
        if (now &&
            (strcmp(now->name, old->name) == 0 || !kith_type_find_field(value.type, now->name))) {
            const kith_value part = {old->type, (const char *)value.data + old->offset};
            carry(migration, part, now->type, (char *)out + now->offset, depth + 1);
        }
    }
}

static void *borrow(kith_migration *migration, size_t count, size_t size) {
    void *memory = kith_arena_zeroed(migration->scratch, count, size);
    migration->failed = migration->failed || !memory;
    return memory;
}

static bool carry_variant(kith_migration *migration, kith_value value, const kith_type *type,
                          void *out, size_t depth) {
    const kith_type_case *old = NULL;
    if (!kith_value_case(value, &old)) {
        return false;
    }
    const kith_type_case *now = old ? kith_type_case_once_named(type, old->name) : NULL;
    if (old && !now) {
        return false;
    }
    kith_variant variant;
    memcpy(&variant, value.data, sizeof variant);
    kith_variant result = {.which = now ? (uint32_t)(now - type->cases) + 1 : 0};
    void *fields = now && now->type->size ? borrow(migration, 1, now->type->size) : NULL;
    if (fields) {
        memcpy(fields, now->type->initial, now->type->size);
        if (variant.fields) {
            carry_fields(migration, (kith_value){old->type, variant.fields}, now->type, fields,
                         depth);
        }
        result.fields = kith_store_bytes(migration->registry, fields, now->type->size);
        migration->failed = migration->failed || !result.fields;
    }
    memcpy(out, &result, sizeof result);
    return true;
}

/* The elements of a list or the entries of a map, with their keys if `keys` is not NULL. */
static kith_list carry_parts(kith_migration *migration, kith_value value, const kith_type *element,
                             const char **keys, size_t depth) {
    const size_t count = kith_value_count(value);
    char *items = borrow(migration, count, element->size);
    uint32_t kept = 0;
    for (size_t i = 0; !migration->failed && i < count; i++) {
        void *item = items + (size_t)kept * element->size;
        memcpy(item, element->initial, element->size);
        if (carry(migration, kith_value_at(value, i), element, item, depth + 1)) {
            if (keys) {
                keys[kept] = kith_value_key(value, i);
            }
            kept++;
        }
    }
    return (kith_list){.items = kept ? items : NULL, .count = kept};
}

static void carry_list(kith_migration *migration, kith_value value, const kith_type *element,
                       void *out, size_t depth) {
    const kith_list parts = carry_parts(migration, value, element, NULL, depth);
    kith_list list = {0};
    migration->failed = migration->failed || !kith_store_list(migration->registry, parts.items,
                                                              parts.count, element->size, &list);
    memcpy(out, &list, sizeof list);
}

static void carry_map(kith_migration *migration, kith_value value, const kith_type *element,
                      void *out, size_t depth) {
    const char **keys = (const char **)borrow(migration, kith_value_count(value), sizeof *keys);
    const kith_list parts = carry_parts(migration, value, element, keys, depth);
    kith_map map = {0};
    migration->failed = migration->failed || !kith_store_map(migration->registry, keys, parts.items,
                                                             parts.count, element->size, &map);
    memcpy(out, &map, sizeof map);
}

/* Kinds of one family hold the same sort of thing. */
static kith_kind family(kith_kind kind) {
    if (kith_kind_is_integer(kind) || kind == KITH_KIND_F32) {
        return KITH_KIND_F64;
    }
    if (kind == KITH_KIND_VEC3 || kind == KITH_KIND_VEC4) {
        return KITH_KIND_VEC2;
    }
    if (kith_kind_has_fields(kind)) {
        return KITH_KIND_STRUCT;
    }
    return kind == KITH_KIND_ASSET ? KITH_KIND_STRING : kind;
}

static bool carry_within_family(kith_migration *migration, kith_value value, const kith_type *type,
                                void *out, size_t depth) {
    switch (family(type->kind)) {
    case KITH_KIND_F64:
        return kith_kind_is_integer(type->kind) ? carry_integer(value, type->kind, out)
                                                : carry_float(value, type->kind, out);
    case KITH_KIND_ENUM:
        return carry_enum(value, type, out);
    case KITH_KIND_VARIANT:
        return carry_variant(migration, value, type, out, depth);
    case KITH_KIND_STRUCT:
        carry_fields(migration, value, type, out, depth);
        return true;
    case KITH_KIND_LIST:
        carry_list(migration, value, type->element, out, depth);
        return true;
    case KITH_KIND_MAP:
        carry_map(migration, value, type->element, out, depth);
        return true;
    default:
        memcpy(out, value.data, type->size < value.type->size ? type->size : value.type->size);
        return true;
    }
}

/* Containers are related only if what they hold is. */
static bool related(const kith_type *from, const kith_type *to) {
    while (from->element && from->kind == to->kind) {
        from = from->element;
        to = to->element;
    }
    return family(from->kind) == family(to->kind);
}

static bool carry(kith_migration *migration, kith_value value, const kith_type *type, void *out,
                  size_t depth) {
    /* A list may be an owned one, whose items must not be shared. */
    if (value.type == type && (depth > 0 || type->kind != KITH_KIND_LIST)) {
        memcpy(out, value.data, type->size);
        return true;
    }
    const bool fits = depth < DEEPEST && related(value.type, type) &&
                      carry_within_family(migration, value, type, out, depth);
    migration->lost += !fits;
    return fits;
}

bool kith_migrate(kith_migration *migration, kith_value value, const kith_type *type, void *out) {
    return carry(migration, value, type, out, 0);
}

bool kith_migrate_items(kith_migration *migration, kith_value value, const kith_type *type,
                        kith_list *out) {
    if (!related(value.type, type)) {
        migration->lost++;
        return false;
    }
    *out = carry_parts(migration, value, type->element, NULL, 0);
    return true;
}
