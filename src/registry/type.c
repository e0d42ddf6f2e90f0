#include "registry/type.h"

#include "registry/instance_fields.h"
#include "registry/registry.h"

#include <stdio.h>
#include <stdlib.h>

/* As large as the largest value without fields. */
static const uint64_t zeros[3] = {0};

bool kith_types_init(kith_registry *registry) {
    registry->empty = kith_store_string(registry, "", 0);
    if (!registry->empty) {
        return false;
    }
    for (kith_kind kind = KITH_KIND_NONE; (int)kind != KITH_KIND_LIMIT; kind++) {
        const kith_kind_traits *traits = kith_traits_of(kind);
        KITH_ASSERT(traits->name && traits->size <= sizeof zeros);
        if (!kith_kind_is(kind, KITH_TRAIT_PRIMITIVE)) {
            continue;
        }
        const void *initial =
            kith_kind_is(kind, KITH_TRAIT_TEXT) ? (const void *)&registry->empty : zeros;
        registry->primitives[kind] = (kith_type){
            .kind = kind,
            .size = traits->size,
            .align = traits->align,
            .holds_entities = kind == KITH_KIND_ENTITY,
            .holds_modes = kind == KITH_KIND_MODE,
            .name = traits->name,
            .doc = registry->empty,
            .initial = kith_store_bytes(registry, initial, traits->size),
        };
        if (!registry->primitives[kind].initial) {
            return false;
        }
    }
    registry->identifier = (kith_type){.kind = KITH_KIND_COMPONENT,
                                       .align = 1,
                                       .name = KITH_IDENTIFIER_NAME,
                                       .doc = "Gives each instance a persistent UID.",
                                       .initial = registry->empty};
    registry->unsaved = registry->identifier;
    registry->unsaved.name = KITH_UNSAVED_NAME;
    registry->unsaved.doc = "Leaves an entity, and all beneath it, out of saves.";
    return true;
}

const kith_type *kith_type_primitive(const kith_registry *registry, kith_kind kind) {
    return kith_kind_is(kind, KITH_TRAIT_PRIMITIVE) ? &registry->primitives[kind] : NULL;
}

int kith_name_compare(const char *name, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        if (name[i] != text[i] || !name[i]) {
            return (unsigned char)name[i] > (unsigned char)text[i] ? 1 : -1;
        }
    }
    return name[length] != '\0';
}

static const kith_type *primitive_named(const kith_registry *registry, const char *name,
                                        size_t length, bool yields) {
    for (kith_kind kind = KITH_KIND_NONE; (int)kind != KITH_KIND_LIMIT; kind++) {
        if (kith_kind_is(kind, KITH_TRAIT_PRIMITIVE) &&
            kith_kind_is(kind, KITH_TRAIT_YIELDS) == yields &&
            kith_name_compare(kith_traits_of(kind)->name, name, length) == 0) {
            return &registry->primitives[kind];
        }
    }
    return NULL;
}

const kith_type *kith_type_find_primitive(const kith_registry *registry, const char *name,
                                          size_t length) {
    return primitive_named(registry, name, length, false);
}

const kith_type *kith_type_find_yielding(const kith_registry *registry, const char *name,
                                         size_t length) {
    return primitive_named(registry, name, length, true);
}

const kith_type *kith_type_unsaved(const kith_registry *registry) {
    return &registry->unsaved;
}

const kith_type *kith_type_identifier(const kith_registry *registry) {
    return &registry->identifier;
}

typedef struct footprint {
    uint32_t size, align;
} footprint;

/* Of a type without fields, also before it is laid out. */
static footprint footprint_of(const kith_type *type) {
    if (kith_kind_is(type->kind, KITH_TRAIT_INLINE)) {
        const footprint element = footprint_of(type->element);
        const uint32_t align = element.align ? element.align : 1;
        return (footprint){element.size + (type->kind == KITH_KIND_RANGE ? element.size : align),
                           align};
    }
    const kith_kind_traits *traits = kith_traits_of(type->kind);
    return kith_kind_has_fields(type->kind) ? (footprint){type->size, type->align}
                                            : (footprint){traits->size, traits->align};
}

const kith_type *kith_type_held_inline(const kith_type *type) {
    while (kith_kind_is(type->kind, KITH_TRAIT_INLINE)) {
        type = type->element;
    }
    return type;
}

bool kith_container_takes(kith_kind kind, const kith_type *element) {
    if (kind == KITH_KIND_RANGE) {
        return kith_kind_is(element->kind, KITH_TRAIT_NUMBER);
    }
    return !kith_kind_is(element->kind, KITH_TRAIT_ON_ENTITY |
                                            (kind == KITH_KIND_OPTIONAL ? KITH_TRAIT_NULLABLE : 0));
}

bool kith_map_takes_key(const kith_type *key) {
    return key->kind == KITH_KIND_STRING || kith_kind_is(key->kind, KITH_TRAIT_KEY);
}

static kith_type *draft_container(kith_arena *arena, kith_kind kind, const kith_type *key,
                                  const kith_type *element) {
    KITH_ASSERT(kith_kind_is_container(kind));
    const char *word = kith_traits_of(kind)->name;
    const char *key_name = key ? key->name : "";
    const size_t size = strlen(word) + strlen(key_name) + strlen(element->name) + sizeof "<, >";
    kith_type *type = KITH_ARENA_NEW(arena, kith_type, 1);
    char *name = type ? kith_arena_allocate(arena, size) : NULL;
    if (!name) {
        return NULL;
    }
    (void)snprintf(name, size, "%s<%s%s%s>", word, key_name, key ? ", " : "", element->name);
    type->kind = kind;
    type->element = element;
    type->key = key;
    type->size = footprint_of(type).size;
    type->align = footprint_of(type).align;
    type->holds_entities = element->holds_entities;
    type->holds_modes = element->holds_modes;
    type->name = name;
    type->doc = "";
    type->initial = type->size <= sizeof zeros ? zeros : kith_arena_zeroed(arena, 1, type->size);
    return type->initial ? type : NULL;
}

kith_type *kith_type_draft_container(kith_arena *arena, kith_kind kind, const kith_type *element) {
    return draft_container(arena, kind, NULL, element);
}

kith_type *kith_type_draft_map(kith_arena *arena, const kith_type *key, const kith_type *element) {
    return draft_container(arena, KITH_KIND_MAP, key && key->kind != KITH_KIND_STRING ? key : NULL,
                           element);
}

const kith_type *kith_type_container(kith_registry *registry, kith_kind kind, const kith_type *key,
                                     const kith_type *element) {
    kith_arena arena = {.allocator = &registry->allocator};
    kith_type *type = kind == KITH_KIND_MAP ? kith_type_draft_map(&arena, key, element)
                                            : kith_type_draft_container(&arena, kind, element);
    const kith_type *stored = NULL;
    if (type) {
        type->name = kith_store_text(registry, type->name);
        type->doc = registry->empty;
        type->initial = kith_store_bytes(registry, type->initial, type->size);
        stored =
            type->name && type->initial ? kith_store_bytes(registry, type, sizeof *type) : NULL;
    }
    kith_arena_release(&arena);
    return stored;
}

static const char *part_name(const kith_type *type, size_t position) {
    return type->field_count ? type->fields[position].name : type->cases[position].name;
}

typedef struct named_part {
    const char *name;
    uint32_t position;
} named_part;

static int compare_parts(const void *left, const void *right) {
    return strcmp(((const named_part *)left)->name, ((const named_part *)right)->name);
}

static bool index_by_name(kith_registry *registry, kith_type *draft) {
    const size_t count = draft->field_count + draft->case_count;
    draft->by_name = NULL;
    if (count == 0) {
        return true;
    }
    named_part *parts =
        kith_allocate_zeroed(&registry->allocator, count, sizeof *parts + sizeof(uint32_t));
    if (!parts) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        parts[i] = (named_part){part_name(draft, i), (uint32_t)i};
    }
    qsort(parts, count, sizeof *parts, compare_parts);
    uint32_t *positions = (uint32_t *)(parts + count);
    for (size_t i = 0; i < count; i++) {
        positions[i] = parts[i].position;
    }
    draft->by_name = kith_store_bytes(registry, positions, count * sizeof *positions);
    kith_release(&registry->allocator, parts);
    return draft->by_name != NULL;
}

static bool place_fields(kith_type *draft, kith_type_field *fields) {
    size_t size = 0;
    draft->align = 1;
    for (size_t i = 0; i < draft->field_count; i++) {
        const footprint field = footprint_of(fields[i].type);
        const uint32_t align = field.align ? field.align : 1;
        size = kith_align_up(size, align);
        fields[i].offset = (uint32_t)size;
        size += field.size;
        draft->align = align > draft->align ? align : draft->align;
        if (size > KITH_MAX_TYPE_SIZE) {
            return false;
        }
    }
    draft->size = (uint32_t)kith_align_up(size, draft->align);
    return true;
}

static const void *store_zeros(kith_registry *registry, size_t size) {
    void *bytes = kith_allocate_zeroed(&registry->allocator, 1, size);
    const void *stored = bytes ? kith_store_bytes(registry, bytes, size) : NULL;
    kith_release(&registry->allocator, bytes);
    return stored;
}

kith_status kith_type_lay_out(kith_registry *registry, kith_type *draft, kith_type_field *fields) {
    if (kith_kind_has_fields(draft->kind)) {
        draft->fields = fields;
        if (!place_fields(draft, fields)) {
            return KITH_ERROR_LIMIT;
        }
    } else {
        draft->size = footprint_of(draft).size;
        draft->align = footprint_of(draft).align;
        draft->initial = draft->size <= sizeof zeros ? zeros : store_zeros(registry, draft->size);
        if (!draft->initial) {
            return KITH_ERROR_MEMORY;
        }
    }
    return index_by_name(registry, draft) ? KITH_OK : KITH_ERROR_MEMORY;
}

bool kith_type_gather_initial(kith_registry *registry, kith_type *draft) {
    char *bytes = kith_allocate_zeroed(&registry->allocator, 1, draft->size);
    if (!bytes) {
        return false;
    }
    for (size_t i = 0; i < draft->field_count; i++) {
        const kith_type_field *field = &draft->fields[i];
        memcpy(bytes + field->offset, field->initial, footprint_of(field->type).size);
    }
    kith_fill_from_fields(draft, bytes);
    draft->initial = kith_store_bytes(registry, bytes, draft->size);
    kith_release(&registry->allocator, bytes);
    return draft->initial != NULL;
}

/* The part's position, or `count` if there is none. */
static size_t find_part(const kith_type *type, size_t count, const char *name, size_t length) {
    size_t low = 0;
    size_t high = count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = kith_name_compare(part_name(type, type->by_name[middle]), name, length);
        if (order == 0) {
            return type->by_name[middle];
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return count;
}

const kith_type_field *kith_type_field_named(const kith_type *type, const char *name,
                                             size_t length) {
    const size_t position = find_part(type, type->field_count, name, length);
    return position < type->field_count ? &type->fields[position] : NULL;
}

const kith_type_case *kith_type_case_named(const kith_type *type, const char *name, size_t length) {
    const size_t position = find_part(type, type->case_count, name, length);
    return position < type->case_count ? &type->cases[position] : NULL;
}

const kith_type_field *kith_type_find_field(const kith_type *type, const char *name) {
    return type && name ? kith_type_field_named(type, name, strlen(name)) : NULL;
}

const kith_type_case *kith_type_find_case(const kith_type *type, const char *name) {
    return type && name ? kith_type_case_named(type, name, strlen(name)) : NULL;
}

bool kith_type_hides_entities(const kith_type *type, bool owned) {
    type = owned ? type->element : type;
    return type->holds_entities && type->kind != KITH_KIND_ENTITY && type->kind != KITH_KIND_STRUCT;
}

bool kith_names_contain_text(kith_names names, const char *text, size_t length) {
    for (size_t i = 0; i < names.count; i++) {
        if (kith_name_compare(names.items[i], text, length) == 0) {
            return true;
        }
    }
    return false;
}

bool kith_names_contain(kith_names names, const char *name) {
    return names.count && kith_names_contain_text(names, name, strlen(name));
}

const kith_type_field *kith_type_field_once_named(const kith_type *type, const char *name) {
    const kith_type_field *found = kith_type_find_field(type, name);
    for (size_t i = 0; !found && i < type->field_count; i++) {
        found = kith_names_contain(type->fields[i].formerly, name) ? &type->fields[i] : NULL;
    }
    return found;
}

const kith_type_case *kith_type_case_once_named(const kith_type *type, const char *name) {
    const kith_type_case *found = kith_type_find_case(type, name);
    for (size_t i = 0; !found && i < type->case_count; i++) {
        found = kith_names_contain(type->cases[i].formerly, name) ? &type->cases[i] : NULL;
    }
    return found;
}
