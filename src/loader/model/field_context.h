/* A type with the default and the bounds that hold where a value of it lives, and the same for
 * each part of a struct, a vector or a range. */
#ifndef KITH_LOADER_MODEL_FIELD_CONTEXT_H
#define KITH_LOADER_MODEL_FIELD_CONTEXT_H

#include "loader/model/item.h"
#include "registry/reflect/kind.h"

/* Where a value lives. */
typedef struct kith_field_context {
    const kith_type *type;
    const void *initial;
    const kith_type_field *field; /* that it is, or is in; may be NULL */
    const kith_type *holder;      /* if it is the field itself */
    const char *key;              /* if it is a map's entry that is being changed */
} kith_field_context;

/* For a value that is no field, such as a component or an element. */
static inline kith_field_context kith_field_context_of(const kith_type *type,
                                                       const kith_type_field *field) {
    return (kith_field_context){type, type->initial, field, NULL, NULL};
}

static inline const char *kith_field_context_name(kith_field_context where) {
    return where.field ? where.field->name : where.type->name;
}

/* The field, if the value is all of it: only then do its `key` and `unique` apply. */
static inline const kith_type_field *kith_whole_field(kith_field_context where) {
    return where.field && where.field->type == where.type ? where.field : NULL;
}

/* The field that tells a list's elements apart, or NULL. */
const kith_type_field *kith_list_key(kith_field_context list);

/* A struct's field, a vector's part or a range's end. */
typedef struct kith_value_part {
    kith_field_context where;
    const char *name;
    size_t offset;
} kith_value_part;

static inline size_t kith_part_count(const kith_type *type) {
    if (type->field_count) {
        return type->field_count;
    }
    return type->kind == KITH_KIND_RANGE ? 2 : kith_vector_parts(type->kind);
}

/* Of a vector or a range. */
kith_value_part kith_number_part_at(const kith_project *project, kith_field_context whole,
                                    size_t position);

static inline kith_value_part kith_part_at(const kith_project *project, kith_field_context whole,
                                           size_t position) {
    KITH_ASSERT(position < kith_part_count(whole.type));
    if (whole.type->field_count == 0) {
        return kith_number_part_at(project, whole, position);
    }
    const kith_type_field *field = &whole.type->fields[position];
    return (kith_value_part){
        {field->type, field->initial, field, whole.type, NULL}, field->name, field->offset};
}

#endif
