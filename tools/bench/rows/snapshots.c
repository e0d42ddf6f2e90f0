/* Snapshots of a game's world, beside one memcpy of as many bytes as its entities have. */
#include "contenders/kith_world.h"
#include "run/row.h"

#include <stdlib.h>

enum {
    ENTITY_BYTES = 20 /* a handle and a slot */
};

/* Each contender runs alone, so one of these does. */
static struct {
    kith_snapshot *snapshot;
    char *from, *to;
    size_t bytes;
} kept;

static void take_first(void *opaque) {
    kept.snapshot = kith_snapshot_take(((bench_kith *)opaque)->world);
}

static uint64_t refill(void *opaque) {
    return kith_snapshot_refill(((bench_kith *)opaque)->world, kept.snapshot);
}

static uint64_t restore(void *opaque) {
    return kith_snapshot_restore(((bench_kith *)opaque)->world, kept.snapshot);
}

static void make_blocks(void *opaque) {
    const bench_input *input = ((bench_kith *)opaque)->input;
    kept.bytes = input->count * ENTITY_BYTES;
    for (size_t i = 0; i < input->count; i++) {
        const bench_definition *definition = &input->definitions[input->picks[i]];
        for (size_t entry = 0; entry < definition->count; entry++) {
            kept.bytes += input->types[definition->entries[entry].type].size;
        }
    }
    kept.from = bench_allocate_touched(kept.bytes, 1);
    kept.to = bench_allocate_touched(kept.bytes, 1);
}

static uint64_t copy_block(void *opaque) {
    (void)opaque;
    memcpy(kept.to, kept.from, kept.bytes);
    return 0;
}

static uint64_t release(void *opaque) {
    (void)opaque;
    kith_snapshot_destroy(kept.snapshot);
    free(kept.from);
    free(kept.to);
    memset(&kept, 0, sizeof kept);
    return 0;
}

#define BESIDE_MEMCPY(work)                                                                        \
    .tasks =                                                                                       \
        (const bench_task[]){                                                                      \
            {BENCH_OWN_WORK, "kith", &bench_kith_engine, work, take_first, release},               \
            {BENCH_OWN_WORK, "memcpy", &bench_kith_engine, copy_block, make_blocks, release},      \
            {0}},                                                                                  \
    .make = bench_make_gets, .rank = BENCH_NOTABLE, .sized = "entities", .last_state = BENCH_WARM, \
    .populated = true, .steady = true, .passes = 3, .visits = 200000,                              \
    .targets = {BENCH_WITHIN_OF("memcpy", 2)}

const bench_row bench_snapshots_rows[] = {
    {"snapshot-take", "Refill a snapshot", BESIDE_MEMCPY(refill)},
    {"snapshot-restore", "Restore a snapshot", BESIDE_MEMCPY(restore)},
    {0}};
