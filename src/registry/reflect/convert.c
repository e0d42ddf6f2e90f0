#include "registry/reflect/convert.h"

#include "registry/records.h"
#include "registry/reflect/cursor.h"
#include "registry/reflect/values.h"
#include "registry/reflect/walk.h"
#include "registry/store.h"
#include "registry/type.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Data nests no deeper than KITH_MAX_DEPTH, and defaults as much again; a game's own values may. */
enum {
    DEEPEST = 2 * KITH_MAX_DEPTH
};

static bool has_field(const kith_type *type, const char *name) {
    if (type->by_name) {
        return kith_type_find_field(type, name) != NULL;
    }
    for (size_t i = 0; i < type->field_count; i++) {
        if (strcmp(type->fields[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool kith_former_name_gives_way(const kith_type *from, const char *former, const char *present,
                                kith_names formerly) {
    bool rivalled = has_field(from, present);
    for (size_t i = 0; i < formerly.count && strcmp(formerly.items[i], former) != 0; i++) {
        rivalled = rivalled || has_field(from, formerly.items[i]);
    }
    return rivalled;
}

/* Names are interned, so most match by their address. */
const kith_type_field *kith_convert_match_field(kith_convert_policy policy, const kith_type *from,
                                                size_t position, const kith_type *to) {
    const char *name = from->fields[position].name;
    if (position < to->field_count && to->fields[position].name == name) {
        return &to->fields[position];
    }
    const kith_type_field *found = kith_type_field_once_named(to, name);
    if (!found || strcmp(found->name, name) == 0) {
        return found;
    }
    const kith_names rivals = policy == KITH_CONVERT_EXACTLY ? found->formerly : (kith_names){0};
    return kith_former_name_gives_way(from, name, found->name, rivals) ? NULL : found;
}

const kith_type_case *kith_convert_match_case(const kith_type *from, size_t position,
                                              const kith_type *to) {
    const char *name = from->cases[position].name;
    return position < to->case_count && to->cases[position].name == name
               ? &to->cases[position]
               : kith_type_case_once_named(to, name);
}

const char *kith_convert_match_name(const kith_registry *registry, const kith_type *to,
                                    const char *name, uint32_t *handle) {
    if (to->kind == KITH_KIND_ENUM) {
        const kith_type_case *value = kith_type_case_once_named(to, name);
        *handle = value ? (uint32_t)(value - to->cases) : 0;
        return value ? value->name : NULL;
    }
    const kith_entity_static_data *record = kith_record_once_named(registry, to->name, name);
    *handle = record && !record->abstract ? record->id.index : 0;
    return *handle ? record->name : NULL;
}

/* An empty string is a null mode, and the reverse. */
static void convert_text(kith_value value, const kith_type *to, void *out) {
    const char *text = NULL;
    memcpy((void *)&text, value.data, sizeof text);
    const bool modes = (value.type->kind == KITH_KIND_MODE) != (to->kind == KITH_KIND_MODE);
    memcpy(out, modes && (!text || !*text) ? to->initial : value.data, sizeof text);
}

static bool convert_number(kith_convert_policy policy, kith_value value, kith_kind to, void *out) {
    if (kith_kind_is_integer(value.type->kind) && kith_kind_is_integer(to)) {
        return kith_integer_store(to, kith_integer_load(value.type->kind, value.data), out);
    }
    double number = 0;
    (void)kith_value_number(value, &number);
    if (to == KITH_KIND_F64) {
        memcpy(out, &number, sizeof number);
        return true;
    }
    if (to == KITH_KIND_F32) {
        if (isfinite(number) && fabs(number) > FLT_MAX) {
            return false;
        }
        const float narrow = (float)number;
        memcpy(out, &narrow, sizeof narrow);
        return true;
    }
    const double whole = round(number);
    return fabs(whole) < 0x1p64 && (policy == KITH_CONVERT_NEARLY || whole == number) &&
           kith_integer_store(to, (kith_integer){(uint64_t)fabs(whole), whole < 0}, out);
}

static bool cuts_only_zeros(kith_value value, const kith_type *to) {
    for (size_t i = kith_vector_parts(to->kind); i < kith_vector_parts(value.type->kind); i++) {
        float part = 0;
        memcpy(&part, (const char *)value.data + i * sizeof part, sizeof part);
        if (part != 0) {
            return false;
        }
    }
    return true;
}

bool kith_convert_scalar(kith_convert_policy policy, kith_value value, const kith_type *to,
                         void *out) {
    KITH_ASSERT(kith_kind_is(to->kind, KITH_TRAIT_PRIMITIVE));
    KITH_ASSERT(kith_kinds_related(value.type->kind, to->kind));
    if (kith_kind_is(to->kind, KITH_TRAIT_NUMBER)) {
        return convert_number(policy, value, to->kind, out);
    }
    if (kith_kinds_related(to->kind, KITH_KIND_STRING)) {
        convert_text(value, to, out);
        return true;
    }
    if (policy == KITH_CONVERT_EXACTLY && !cuts_only_zeros(value, to)) {
        return false;
    }
    memcpy(out, value.data, to->size < value.type->size ? to->size : value.type->size);
    return true;
}

static bool carry(kith_migration *migration, kith_value value, const kith_type *type, void *out,
                  size_t depth);

/* Whether a later field of `from` fills the same one. */
static bool is_overwritten(const kith_type *from, size_t position, const kith_type *to,
                           const kith_type_field *now) {
    for (size_t i = position + 1; now->formerly.count > 1 && i < from->field_count; i++) {
        if (kith_convert_match_field(KITH_CONVERT_NEARLY, from, i, to) == now) {
            return true;
        }
    }
    return false;
}

/* Without a type, every field is gone. One that has its default holds nothing to lose. */
static void carry_fields(kith_migration *migration, kith_value value, const kith_type *type_or_null,
                         char *out, size_t depth) {
    const kith_contents contents = kith_contents_of(value);
    for (size_t i = 0; i < contents.count; i++) {
        const kith_value old = kith_contents_at(&contents, i);
        const kith_type_field *now =
            type_or_null
                ? kith_convert_match_field(KITH_CONVERT_NEARLY, value.type, i, type_or_null)
                : NULL;
        if (now) {
            carry(migration, old, now->type, out + now->offset, depth + 1);
        }
        if (!now || is_overwritten(value.type, i, type_or_null, now)) {
            migration->altered +=
                !kith_values_equal(old.type, old.data, value.type->fields[i].initial);
        }
    }
}

/* The cursor's next part, with its defaults. */
static void *add_part(kith_migration *migration, kith_cursor *cursor, const kith_type *type,
                      const char *key) {
    void *part = kith_cursor_add(cursor, key);
    migration->failed |= !part;
    return part ? memcpy(part, type->initial, type->size) : NULL;
}

static bool carry_case(kith_migration *migration, kith_value value, const kith_type *type,
                       void *out, size_t depth) {
    const kith_type_case *old = NULL;
    if (!kith_value_case(value, &old)) {
        return false;
    }
    const kith_type_case *now =
        old ? kith_convert_match_case(value.type, (size_t)(old - value.type->cases), type) : NULL;
    if (old && !now) {
        return false;
    }
    kith_cursor cursor = {0};
    if (now && now->type) {
        kith_cursor_begin(&cursor, migration->scratch, now->type);
        void *fields = add_part(migration, &cursor, now->type, NULL);
        if (!fields) {
            return true;
        }
        carry_fields(migration, kith_case_fields(value), now->type, fields, depth);
    } else if (old && old->type) {
        carry_fields(migration, kith_case_fields(value), NULL, NULL, depth);
    }
    migration->failed |= !kith_cursor_finish_case(&cursor, migration->registry, type, now, out);
    return true;
}

/* Between enums and record types, but for one enum to another. A handle within one record type
 * stays, even that of a deleted record. */
static bool carry_name(kith_migration *migration, kith_value value, const kith_type *type,
                       void *out) {
    kith_record record = {0};
    const kith_type_case *chosen = NULL;
    const char *name = kith_value_case(value, &chosen) ? chosen->name : NULL;
    if (kith_value_record(value, &record)) {
        name = kith_record_name(migration->registry, record);
    }
    uint32_t handle = 0;
    if (name && kith_convert_match_name(migration->registry, type, name, &handle)) {
        migration->renamed += record.index && record.index != handle;
        return memcpy(out, &handle, sizeof handle);
    }
    const bool stays = value.type->row && type->row && (!name || value.type->name == type->name);
    return stays && memcpy(out, &record, sizeof record);
}

/* NULL if the key is gone. */
static const char *carry_key(kith_migration *migration, const kith_type *from, const kith_type *to,
                             const char *key) {
    const char *name = key;
    uint32_t handle = 0;
    if (to && to->kind == KITH_KIND_DEFINITION) {
        const kith_static_id id = kith_stored_id(migration->registry, NULL, key, strlen(key));
        const kith_static_id now =
            id.index && migration->successor ? migration->successor(id, migration->context) : id;
        name = kith_static_id_name(migration->registry, now.index ? now : id);
    } else if (to) {
        name = kith_convert_match_name(migration->registry, to, key, &handle);
        name = !name && from && from->row && to->row && from->name == to->name ? key : name;
    }
    const char *stored = name && name != key ? kith_store_text(migration->registry, name) : name;
    migration->failed |= name && !stored;
    migration->lost += !name;
    return stored;
}

static kith_cursor carry_elements(kith_migration *migration, kith_value value,
                                  const kith_type *type, size_t depth) {
    const kith_contents contents = kith_contents_of(value);
    const kith_type *element = type->element;
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, migration->scratch, element);
    migration->failed |= !kith_cursor_reserve(&cursor, contents.count, contents.keys != NULL);
    for (size_t i = 0; !migration->failed && i < contents.count; i++) {
        const char *key = contents.keys
                              ? carry_key(migration, value.type->key, type->key, contents.keys[i])
                              : NULL;
        void *part = key || !contents.keys ? add_part(migration, &cursor, element, key) : NULL;
        if (part && !carry(migration, kith_contents_at(&contents, i), element, part, depth + 1)) {
            kith_cursor_drop(&cursor);
        } else if (part && key) {
            migration->failed |= !kith_cursor_note_former_key(&cursor, contents.keys[i]);
        }
    }
    migration->failed |= type->key && !kith_cursor_sort(&cursor, &migration->lost);
    return cursor;
}

/* Into a range or an optional, from one of its kind or from a lone value. It fits whole or not at
 * all, and what does not has been counted. */
static bool carry_into(kith_migration *migration, kith_value value, const kith_type *type,
                       void *out, size_t depth) {
    const bool lone = value.type->kind != type->kind;
    const size_t count = lone ? 1 : kith_value_count(value);
    kith_cursor cursor = {0};
    kith_cursor_begin(&cursor, migration->scratch, type->element);
    for (size_t i = 0; i < count; i++) {
        void *part = add_part(migration, &cursor, type->element, NULL);
        if (!part || !carry(migration, lone ? value : kith_value_at(value, i), type->element, part,
                            depth + 1)) {
            return false;
        }
    }
    if (lone && type->kind == KITH_KIND_RANGE) {
        void *high = add_part(migration, &cursor, type->element, NULL);
        if (!high) {
            return false;
        }
        memcpy(high, cursor.parts, type->element->size);
    }
    return kith_cursor_finish(&cursor, migration->registry, type, out);
}

/* Out of a range, its low end; out of an optional, its value, or the new type's null. */
static bool carry_out_of(kith_migration *migration, kith_value value, const kith_type *type,
                         void *out, size_t depth) {
    const kith_value first = kith_value_at(value, 0);
    const kith_value second = kith_value_at(value, 1);
    if (!first.type) {
        const bool nullable = kith_kind_is(type->kind, KITH_TRAIT_NULLABLE);
        migration->lost += !nullable;
        return nullable && memset(out, 0, type->size);
    }
    migration->altered += second.type && !kith_values_equal(first.type, first.data, second.data);
    return carry(migration, first, type, out, depth + 1);
}

/* Whether a converted primitive is worth the same. */
static bool is_exact(kith_value value, kith_value converted) {
    if (!kith_kind_is(value.type->kind, KITH_TRAIT_NUMBER)) {
        return cuts_only_zeros(value, converted.type);
    }
    uint64_t back = 0;
    double before = 0;
    double after = 0;
    (void)kith_value_number(value, &before);
    (void)kith_value_number(converted, &after);
    if (!kith_kind_is_integer(value.type->kind)) {
        return before == after || isnan(before);
    }
    return convert_number(KITH_CONVERT_EXACTLY, converted, value.type->kind, &back) &&
           memcmp(&back, value.data, value.type->size) == 0;
}

static bool carry_related(kith_migration *migration, kith_value value, const kith_type *type,
                          void *out, size_t depth) {
    if (kith_kind_is(type->kind, KITH_TRAIT_PRIMITIVE)) {
        const bool fits = kith_convert_scalar(KITH_CONVERT_NEARLY, value, type, out);
        migration->altered += fits && !is_exact(value, (kith_value){type, out});
        return fits;
    }
    if (type->row || value.type->row) {
        return carry_name(migration, value, type, out);
    }
    if (kith_kind_is(type->kind, KITH_TRAIT_CASES)) {
        return carry_case(migration, value, type, out, depth);
    }
    if (kith_kind_is_container(type->kind)) {
        const kith_cursor cursor = carry_elements(migration, value, type, depth);
        migration->failed =
            migration->failed || !kith_cursor_finish(&cursor, migration->registry, type, out);
    } else {
        KITH_ASSERT(kith_kind_has_fields(type->kind));
        carry_fields(migration, value, type, out, depth);
    }
    return true;
}

/* Containers are related only if what they hold is. */
static bool related(const kith_type *from, const kith_type *to) {
    from = kith_type_held_inline(from);
    to = kith_type_held_inline(to);
    while (from->element && from->kind == to->kind) {
        from = kith_type_held_inline(from->element);
        to = kith_type_held_inline(to->element);
    }
    return kith_kinds_related(from->kind, to->kind);
}

static bool carry(kith_migration *migration, kith_value value, const kith_type *type, void *out,
                  size_t depth) {
    /* A list may be an owned one, whose items must not be shared. */
    const bool rekeyed = migration->successor && kith_kind_is(type->kind, KITH_TRAIT_NESTED);
    if (value.type == type && !rekeyed && (depth > 0 || type->kind != KITH_KIND_LIST)) {
        memcpy(out, value.data, type->size);
        return true;
    }
    if (kith_convert_unwraps(value.type, type)) {
        return carry_out_of(migration, value, type, out, depth);
    }
    if (kith_kind_is(type->kind, KITH_TRAIT_INLINE)) {
        return carry_into(migration, value, type, out, depth);
    }
    const bool fits = depth < DEEPEST && related(value.type, type) &&
                      carry_related(migration, value, type, out, depth);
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
    const kith_cursor cursor = carry_elements(migration, value, type, 0);
    *out = kith_cursor_view(&cursor);
    return true;
}
