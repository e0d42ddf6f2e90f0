#include "loader/model/field_context.h"

#include "loader/internal.h"

size_t kith_part_count(const kith_type *type) {
    return type->field_count ? type->field_count : kith_vector_parts(type->kind);
}

kith_value_part kith_part_at(const kith_project *project, kith_field_context whole,
                             size_t position) {
    KITH_ASSERT(position < kith_part_count(whole.type));
    if (kith_kind_is(whole.type->kind, KITH_TRAIT_VECTOR)) {
        static const char *const names[] = {"x", "y", "z", "w"};
        const size_t offset = position * sizeof(float);
        const kith_field_context where = {
            kith_type_primitive(project->registry, KITH_KIND_F32),
            whole.initial ? (const char *)whole.initial + offset : NULL, whole.field, NULL, NULL};
        return (kith_value_part){where, names[position], offset};
    }
    const kith_type_field *field = &whole.type->fields[position];
    return (kith_value_part){
        {field->type, field->initial, field, whole.type, NULL}, field->name, field->offset};
}
