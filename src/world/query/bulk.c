/* Changing every entity of a query. */
#include "world/component/build.h"
#include "world/entity/change.h"
#include "world/entity/relations.h"
#include "world/query/listing.h"

static kith_status list_entities(kith_query *query, const char *action, kith_entities *list) {
    const kith_status status = kith_check_unlocked(query->world, action);
    return status == KITH_OK ? kith_query_list(query, true, list) : status;
}

static void keep_those(const kith_world *world, kith_entities *list, kith_component component,
                       bool having) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        list->items[kept] = list->items[i];
        kept += kith_has(world, list->items[i], component) == having;
    }
    list->count = kept;
}

kith_status kith_query_add(kith_query *query, kith_component component, const void *value_or_null) {
    if (!query) {
        return KITH_ERROR_ARGUMENT;
    }
    kith_world *world = query->world;
    const kith_component_type *type = NULL;
    kith_entities list = {0};
    kith_status status = kith_check_kind(world, component, KITH_COMPONENT_DATA, &type);
    status = status == KITH_OK && value_or_null ? kith_check_shareable(world, type) : status;
    status = status == KITH_OK ? list_entities(query, "add a component", &list) : status;
    if (status == KITH_OK) {
        keep_those(world, &list, component, false);
        const kith_toggle toggle = {.part = kith_default_part(type),
                                    .add = true,
                                    .value = type->info.size ? value_or_null : NULL};
        status = kith_toggle_all(world, &toggle, list.items, list.count);
    }
    KITH_VECTOR_RELEASE(&world->allocator, &list);
    return status;
}

kith_status kith_query_remove(kith_query *query, kith_component component) {
    if (!query) {
        return KITH_ERROR_ARGUMENT;
    }
    kith_world *world = query->world;
    const kith_component_type *type = kith_component_type_of(world->components, component);
    if (!type) {
        return kith_check_kind(world, component, KITH_COMPONENT_DATA, &type);
    }
    kith_entities list = {0};
    kith_status status = list_entities(query, "remove a component", &list);
    if (status == KITH_OK) {
        keep_those(world, &list, component, true);
        const kith_toggle toggle = {.part = kith_default_part(type)};
        status = kith_is_stored_in_rows(type)
                     ? kith_toggle_all(world, &toggle, list.items, list.count)
                     : kith_remove_pairs(world, list.items, list.count, component);
    }
    KITH_VECTOR_RELEASE(&world->allocator, &list);
    return status;
}

kith_status kith_query_despawn(kith_query *query) {
    if (!query) {
        return KITH_ERROR_ARGUMENT;
    }
    kith_world *world = query->world;
    kith_entities list = {0};
    const kith_status status = list_entities(query, "despawn", &list);
    for (size_t i = 0; status == KITH_OK && i < list.count; i++) {
        kith_despawn(world, list.items[i]);
    }
    KITH_VECTOR_RELEASE(&world->allocator, &list);
    return status;
}
