#include "registry/instance_fields.h"

#include "registry/type.h"

#include <string.h>

static bool is_range_of(const kith_type *range, const kith_type *number) {
    return range->kind == KITH_KIND_RANGE && range->element->kind == number->kind;
}

/* Each mention of a container is a draft of its own. */
static bool same_type(const kith_type *left, const kith_type *right) {
    for (; left->element && left->kind == right->kind; left = left->element) {
        if (left->key != right->key &&
            !(left->key && right->key && same_type(left->key, right->key))) {
            return false;
        }
        right = right->element;
    }
    return left->kind == right->kind && strcmp(left->name, right->name) == 0;
}

bool kith_field_can_start_from(const kith_type_field *field, const kith_type_field *source) {
    return is_range_of(source->type, field->type) || same_type(source->type, field->type);
}

bool kith_from_chain_ends(const kith_type *type, const kith_type_field *field) {
    for (size_t steps = 0; field->from; steps++) {
        const kith_type_field *source = kith_type_find_field(type, field->from);
        if (!source || steps == KITH_MAX_DEPTH || !kith_field_can_start_from(field, source)) {
            return false;
        }
        field = source;
    }
    return true;
}

const kith_type_field *kith_field_origin(const kith_type *type, const kith_type_field *field) {
    while (field->from) {
        field = kith_type_find_field(type, field->from);
    }
    return field;
}

const kith_type_field *kith_field_draw(const kith_type *type, const kith_type_field *field) {
    while (field->from) {
        const kith_type_field *source = kith_type_find_field(type, field->from);
        if (is_range_of(source->type, field->type)) {
            return field;
        }
        field = source;
    }
    return NULL;
}

void kith_fill_from_fields(const kith_type *type, void *data) {
    char *bytes = data;
    for (size_t i = 0; i < type->field_count; i++) {
        const kith_type_field *field = &type->fields[i];
        if (field->from) {
            memcpy(bytes + field->offset, bytes + kith_field_origin(type, field)->offset,
                   field->type->size);
        }
    }
}
