#include "registry/schema.h"

#include "registry/registry.h"

const kith_schema *kith_registry_schema(const kith_registry *registry) {
    return registry->schema;
}

size_t kith_schema_position(const kith_schema *schema, const char *name, size_t length) {
    size_t low = 0;
    size_t high = schema->count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const int order = kith_name_compare(schema->types[middle]->name, name, length);
        if (order == 0) {
            return middle;
        }
        if (order < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return schema->count;
}

const kith_type *kith_schema_find(const kith_schema *schema, const char *name, size_t length) {
    const size_t position = kith_schema_position(schema, name, length);
    return position < schema->count ? schema->types[position] : NULL;
}

const kith_type *kith_schema_find_once_named(const kith_schema *schema, const char *name) {
    const kith_type *found = kith_schema_find(schema, name, strlen(name));
    for (size_t i = 0; !found && i < schema->count; i++) {
        found = kith_names_contain(schema->types[i]->formerly, name) ? schema->types[i] : NULL;
    }
    return found;
}

bool kith_schema_leaves_unsaved(const kith_schema *schema) {
    for (size_t i = 0; i < schema->count; i++) {
        const char *provides = schema->types[i]->provides;
        if (provides && strcmp(provides, KITH_UNSAVED_NAME) == 0) {
            return false;
        }
    }
    return !kith_schema_find_once_named(schema, KITH_UNSAVED_NAME);
}

size_t kith_type_count(const kith_registry *registry) {
    return registry ? registry->schema->count : 0;
}

const kith_type *kith_type_at(const kith_registry *registry, size_t index) {
    return index < kith_type_count(registry) ? registry->schema->types[index] : NULL;
}

const kith_type *kith_type_find(const kith_registry *registry, const char *name) {
    if (!registry || !name) {
        return NULL;
    }
    if (strcmp(name, KITH_UNSAVED_NAME) == 0 && kith_schema_leaves_unsaved(registry->schema)) {
        return kith_type_unsaved(registry);
    }
    const kith_type *primitive = kith_type_find_primitive(registry, name, strlen(name));
    const kith_type *type =
        primitive ? primitive : kith_schema_find(registry->schema, name, strlen(name));
    return type ? type : kith_type_find_yielding(registry, name, strlen(name));
}
