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
    static const char *const phrases[] = {[KITH_KIND_ENUM] = "an enum",
                                          [KITH_KIND_VARIANT] = "a variant",
                                          [KITH_KIND_STRUCT] = "a struct",
                                          [KITH_KIND_COMPONENT] = "a component",
                                          [KITH_KIND_RELATION] = "a relation"};
    return phrases[kind];
}
