#include "loader/model/declaration.h"

#include "registry/type.h"

kith_declaration *kith_schemas_find(const kith_schemas *schemas, const char *name, size_t length) {
    const uint32_t number = kith_dictionary_find(&schemas->names, name, length);
    if (number) {
        return schemas->list.items[number - 1];
    }
    return kith_name_compare(KITH_UNSAVED_NAME, name, length) == 0 ? schemas->unsaved : NULL;
}

const char *kith_kind_phrase(kith_kind kind) {
    static const char *const phrases[] = {
        [KITH_KIND_ENUM] = "an enum",        [KITH_KIND_VARIANT] = "a variant",
        [KITH_KIND_STRUCT] = "a struct",     [KITH_KIND_COMPONENT] = "a component",
        [KITH_KIND_RELATION] = "a relation", [KITH_KIND_RECORD] = "a record type"};
    return phrases[kind];
}

bool kith_field_lacks_type(const kith_declaration *owner, size_t position) {
    const kith_node *written = owner->sources[position].type;
    return owner->fields[position].type->kind == KITH_KIND_ANY &&
           !(written && kith_node_is_text(written) && kith_node_is(written, "any"));
}
