#include "registry/reflect/walk.h"

#include <string.h>

static kith_contents fields_of(const kith_type *type, const void *data) {
    return (kith_contents){.count = type->field_count, .fields = type->fields, .data = data};
}

static kith_contents list_contents(kith_value value) {
    kith_list list;
    memcpy(&list, value.data, sizeof list);
    return (kith_contents){.count = list.count, .element = value.type->element, .data = list.items};
}

static kith_contents map_contents(kith_value value) {
    kith_map map;
    memcpy(&map, value.data, sizeof map);
    return (kith_contents){
        .count = map.count, .element = value.type->element, .keys = map.keys, .data = map.values};
}

static kith_contents inline_contents(kith_value value, size_t count) {
    return (kith_contents){.count = count, .element = value.type->element, .data = value.data};
}

kith_value kith_case_fields(kith_value variant) {
    KITH_ASSERT(variant.type->kind == KITH_KIND_VARIANT);
    kith_variant head;
    memcpy(&head, variant.data, sizeof head);
    const bool known = head.which != 0 && head.which <= variant.type->case_count;
    return known ? (kith_value){variant.type->cases[head.which - 1].type, head.fields}
                 : (kith_value){0};
}

static kith_contents variant_contents(kith_value value) {
    const kith_value fields = kith_case_fields(value);
    return fields.type ? fields_of(fields.type, fields.data ? fields.data : fields.type->initial)
                       : (kith_contents){0};
}

kith_contents kith_contents_of(kith_value value) {
    const kith_kind kind = value.type && value.data ? value.type->kind : KITH_KIND_NONE;
    switch (kind) {
    case KITH_KIND_LIST:
        return list_contents(value);
    case KITH_KIND_MAP:
        return map_contents(value);
    case KITH_KIND_VARIANT:
        return variant_contents(value);
    case KITH_KIND_RANGE:
        return inline_contents(value, 2);
    case KITH_KIND_OPTIONAL:
        return inline_contents(value, ((const char *)value.data)[value.type->element->size] != 0);
    default:
        return kith_kind_has_fields(kind) ? fields_of(value.type, value.data) : (kith_contents){0};
    }
}

static bool walk(kith_walk_step *step, kith_walk_visitor visit, void *context) {
    const kith_walk_order order = visit(step, context);
    if (order != KITH_WALK_INTO || !kith_kind_is(step->value.type->kind, KITH_TRAIT_NESTED)) {
        return order != KITH_WALK_STOP;
    }
    const kith_contents contents = kith_contents_of(step->value);
    for (size_t i = 0; i < contents.count; i++) {
        kith_walk_step inner = {.value = kith_contents_at(&contents, i),
                                .outer = step,
                                .index = i,
                                .key = kith_contents_key(&contents, i),
                                .field = contents.fields ? &contents.fields[i] : step->field};
        if (!walk(&inner, visit, context)) {
            return false;
        }
    }
    return true;
}

bool kith_value_walk(kith_value value, kith_walk_visitor visit, void *context) {
    return !value.type || walk(&(kith_walk_step){.value = value}, visit, context);
}
