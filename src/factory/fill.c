/* Spawning entities that are only bytes, a column at a time. */
#include "factory/factory.h"
#include "factory/override.h"

/* Large enough for memcpy's fastest way, and small enough to stay in the nearest cache. */
enum {
    PATTERN_BYTES = 8192
};

/* Doubles the first value until it makes a pattern, then repeats that. */
static void repeat(char *to, const char *value, size_t size, size_t count) {
    const size_t total = size * count;
    kith_copy(to, value, size);
    size_t pattern = size;
    for (size_t done = size; done < total;) {
        const size_t step = pattern < total - done ? pattern : total - done;
        memcpy(to + done, to, step);
        done += step;
        pattern = pattern < PATTERN_BYTES ? done : pattern;
    }
}

static void write_override(const kith_archetype *archetype, const kith_override *override,
                           size_t first, size_t count) {
    const kith_cells *cells = kith_archetype_cells(archetype, override->component);
    char *to = kith_cell(cells, first) + (override->field ? override->offset : 0);
    for (size_t i = 0; i < count; i++) {
        kith_copy(to + i * cells->size, kith_override_value(override, i), override->size);
    }
}

static void write_columns(const kith_spawn_order *order, size_t first) {
    const kith_plan_member *root = order->plan->members;
    const kith_archetype *archetype = root->archetype;
    const char *image = root->image;
    for (uint32_t i = 0; order->count > 1 && i < archetype->data_count; i++) {
        const kith_cells *cells = &archetype->columns[i];
        repeat(kith_cell(cells, first), image, cells->size, order->count);
        image += kith_align_up(cells->size, KITH_COPY_UNIT);
    }
    if (order->count == 1) {
        kith_write_image(root, first);
    }
    for (int fields = 0; fields <= 1; fields++) {
        for (size_t i = 0; i < order->overrides.count; i++) {
            if (order->overrides.items[i].field == fields) {
                write_override(archetype, &order->overrides.items[i], first, order->count);
            }
        }
    }
}

void kith_fill(kith_world *world, const kith_spawn_order *order, kith_entity *out_or_null) {
    const kith_plan_member *root = order->plan->members;
    kith_archetype *archetype = root->archetype;
    const uint32_t first = archetype->count;
    const uint32_t end = first + (uint32_t)order->count;
    kith_slots_take(world, root->origin, archetype, (uint32_t)order->count);
    write_columns(order, first);
    archetype->count = end;
    world->alive += order->count;
    if (out_or_null) {
        kith_copy((char *)out_or_null, (const char *)(archetype->entities + first),
                  order->count * sizeof(kith_entity));
    }
}
