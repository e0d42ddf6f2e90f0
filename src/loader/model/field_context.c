#include "loader/model/field_context.h"

#include "loader/internal.h"

kith_value_part kith_number_part_at(const kith_project *project, kith_field_context whole,
                                    size_t position) {
    static const char *const names[2][4] = {{"x", "y", "z", "w"}, {"low", "high"}};
    const bool range = whole.type->kind == KITH_KIND_RANGE;
    const kith_type *number =
        range ? whole.type->element : kith_type_primitive(project->registry, KITH_KIND_F32);
    const size_t offset = position * number->size;
    const kith_field_context where = {number,
                                      whole.initial ? (const char *)whole.initial + offset : NULL,
                                      whole.field, NULL, NULL};
    return (kith_value_part){where, names[range][position], offset};
}

const kith_type_field *kith_list_key(kith_field_context list) {
    const kith_type_field *field = kith_whole_field(list);
    return field && field->key ? kith_type_find_field(list.type->element, field->key) : NULL;
}
