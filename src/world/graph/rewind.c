/* The tape starts with the graph's own struct, which says how long each later piece is. */
#include "world/graph/rewind.h"

#include "world/storage/storage.h"

/* Where the graph keeps its stores of each sort. */
static const size_t slabs[] = {offsetof(kith_entity_graph, nodes),
                               offsetof(kith_entity_graph, pairs),
                               offsetof(kith_entity_graph, memos)};
static const size_t tables[] = {
    offsetof(kith_entity_graph, pair_index), offsetof(kith_entity_graph, object_index),
    offsetof(kith_entity_graph, uid_index), offsetof(kith_entity_graph, name_index),
    offsetof(kith_entity_graph, memo_index)};
static const size_t by_entity[] = {offsetof(kith_entity_graph, node_numbers),
                                   offsetof(kith_entity_graph, memo_heads)};

static void *store_of(kith_entity_graph *graph, size_t offset) {
    return (char *)graph + offset;
}

static size_t table_bytes(const kith_table *table) {
    return table->count ? table->capacity * sizeof *table->entries : 0;
}

void kith_graph_write_tape(const kith_world *world, kith_tape *tape) {
    kith_entity_graph graph = world->graph;
    kith_tape_write(tape, &graph, sizeof graph);
    for (size_t i = 0; i < KITH_COUNT(slabs); i++) {
        const kith_slab *slab = store_of(&graph, slabs[i]);
        kith_tape_write(tape, slab->items, slab->count * slab->item_size);
    }
    for (size_t i = 0; i < KITH_COUNT(tables); i++) {
        const kith_table *table = store_of(&graph, tables[i]);
        kith_tape_write(tape, table->entries, table_bytes(table));
    }
    for (size_t i = 0; i < KITH_COUNT(by_entity); i++) {
        const kith_chunks *numbers = store_of(&graph, by_entity[i]);
        kith_chunks_write(numbers, sizeof(uint32_t), numbers->capacity, tape);
    }
}

kith_status kith_graph_reserve_for(kith_world *world, kith_tape tape) {
    const kith_allocator *allocator = &world->allocator;
    kith_entity_graph *taped = kith_tape_next(&tape, sizeof *taped);
    bool done = true;
    for (size_t i = 0; done && i < KITH_COUNT(slabs); i++) {
        kith_slab *slab = store_of(&world->graph, slabs[i]);
        const kith_slab *wanted = store_of(taped, slabs[i]);
        slab->item_size = wanted->item_size ? wanted->item_size : slab->item_size;
        done = wanted->count <= slab->capacity ||
               kith_slab_grow(allocator, slab, wanted->count - slab->used);
    }
    for (size_t i = 0; done && i < KITH_COUNT(tables); i++) {
        kith_table *table = store_of(&world->graph, tables[i]);
        const kith_table *wanted = store_of(taped, tables[i]);
        done = wanted->count <= table->count ||
               kith_table_reserve(allocator, table, wanted->count - table->count);
    }
    for (size_t i = 0; done && i < KITH_COUNT(by_entity); i++) {
        kith_chunks *numbers = store_of(&world->graph, by_entity[i]);
        const kith_chunks *wanted = store_of(taped, by_entity[i]);
        done = wanted->capacity <= numbers->capacity ||
               kith_chunks_resize(allocator, numbers, sizeof(uint32_t), wanted->capacity, true);
    }
    return done ? KITH_OK : kith_world_no_memory(world);
}

static void read_slab(kith_slab *slab, const kith_slab *taped, kith_tape *tape) {
    kith_tape_read(tape, slab->items, taped->count * taped->item_size);
    slab->count = taped->count;
    slab->used = taped->used;
    slab->first_free = taped->first_free;
}

/* The order of a table's entries shows nowhere, so one of another capacity does as well. */
static void read_table(kith_table *table, const kith_table *taped, kith_tape *tape) {
    if (taped->count && table->capacity == taped->capacity) {
        kith_tape_read(tape, table->entries, table_bytes(taped));
        table->count = taped->count;
        return;
    }
    kith_table_clear(table);
    const kith_table_entry *entries = kith_tape_next(tape, table_bytes(taped));
    for (size_t i = 0; table->count < taped->count; i++) {
        if (entries[i].number) {
            kith_table_insert(table, entries[i].hash, entries[i].number);
        }
    }
}

void kith_graph_read_tape(kith_world *world, kith_tape tape) {
    kith_entity_graph *graph = &world->graph;
    kith_entity_graph *taped = kith_tape_next(&tape, sizeof *taped);
    for (size_t i = 0; i < KITH_COUNT(slabs); i++) {
        read_slab(store_of(graph, slabs[i]), store_of(taped, slabs[i]), &tape);
    }
    for (size_t i = 0; i < KITH_COUNT(tables); i++) {
        read_table(store_of(graph, tables[i]), store_of(taped, tables[i]), &tape);
    }
    for (size_t i = 0; i < KITH_COUNT(by_entity); i++) {
        kith_chunks *numbers = store_of(graph, by_entity[i]);
        const size_t count = ((const kith_chunks *)store_of(taped, by_entity[i]))->capacity;
        kith_chunks_read(numbers, sizeof(uint32_t), count, &tape);
        for (size_t index = count; index < numbers->capacity; index++) {
            *(uint32_t *)kith_chunks_item(numbers, sizeof(uint32_t), (uint32_t)index) = 0;
        }
    }
    graph->visit_mark = taped->visit_mark;
    graph->dealer = taped->dealer;
    graph->pair_changes++;
}
