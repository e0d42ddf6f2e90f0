#include "world/query/order.h"

#include "world/graph/node.h"

/* Two fresh marks; when they wrap round, old ones are wiped. */
static uint32_t take_marks(kith_world *world) {
    if (world->graph.visit_mark >= KITH_LAST_MARK - 2) {
        for (uint32_t number = 1; number <= world->graph.nodes.count; number++) {
            kith_node_at(world, number)->mark = 0;
        }
        world->graph.visit_mark = 0;
    }
    world->graph.visit_mark += 2;
    return world->graph.visit_mark - 1;
}

/* Writes the entity's listed ancestors that are not out yet, topmost first, and then itself. Each
 * node is walked once in all. */
static size_t emit_line(const kith_world *world, uint32_t node, uint32_t listed, kith_entity *out) {
    size_t count = 0;
    for (; node && kith_node_at(world, node)->mark != listed + 1;
         node = kith_node_at(world, node)->parent) {
        kith_entity_node *walked = kith_node_at(world, node);
        if (walked->mark == listed) {
            out[count++] = walked->entity;
        }
        walked->mark = (listed + 1) & KITH_LAST_MARK;
    }
    for (size_t i = 0; i < count / 2; i++) {
        const kith_entity lower = out[i];
        out[i] = out[count - 1 - i];
        out[count - 1 - i] = lower;
    }
    return count;
}

static bool order_parents_first(kith_world *world, kith_entities *list) {
    const size_t count = list->count;
    if (count == 0 || !KITH_RESERVE(&world->allocator, list, count)) {
        return count == 0;
    }
    const kith_entity *unordered =
        memcpy(list->items + count, list->items, count * sizeof(kith_entity));
    const uint32_t listed = take_marks(world);
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = kith_node_of(world, unordered[i]);
        if (node) {
            kith_node_at(world, node)->mark = listed & KITH_LAST_MARK;
        }
    }
    size_t done = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t node = kith_node_of(world, unordered[i]);
        if (node) {
            done += emit_line(world, node, listed, list->items + done);
        } else {
            list->items[done++] = unordered[i];
        }
    }
    return true;
}

static bool precedes(const kith_query *query, const kith_sort_item *left,
                     const kith_sort_item *right) {
    return query->compare(left->entity, left->value, right->entity, right->value,
                          query->compare_context) < 0;
}

/* A merge sort: it is stable, so every platform gives the same order, and a comparison that
 * contradicts itself does no harm. `spare` has room for half of them. */
static void sort(const kith_query *query, kith_sort_item *items, size_t count,
                 kith_sort_item *spare) {
    const size_t half = count / 2;
    if (!half) {
        return;
    }
    sort(query, items, half, spare);
    sort(query, items + half, count - half, spare);
    if (!precedes(query, &items[half], &items[half - 1])) {
        return;
    }
    memcpy(spare, items, half * sizeof *items);
    for (size_t left = 0, right = half, done = 0; left < half;) {
        items[done++] = right < count && precedes(query, &items[right], &spare[left])
                            ? items[right++]
                            : spare[left++];
    }
}

static bool order_by_comparison(kith_query *query, kith_entities *list) {
    if (!KITH_RESERVE(&query->world->allocator, &query->sorting, list->count + list->count / 2)) {
        return false;
    }
    kith_sort_item *items = query->sorting.items;
    for (size_t i = 0; i < list->count; i++) {
        const kith_entity entity = list->items[i];
        items[i] = (kith_sort_item){
            entity,
            query->term_count ? kith_query_value(query, query->compare_term, entity) : NULL};
    }
    kith_hook_enter(query->world);
    sort(query, items, list->count, items + list->count);
    kith_hook_leave(query->world);
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = items[i].entity;
    }
    return true;
}

bool kith_query_order(kith_query *query, kith_entities *list) {
    return (!query->compare || list->count < 2 || order_by_comparison(query, list)) &&
           (!query->parents_first || order_parents_first(query->world, list));
}
